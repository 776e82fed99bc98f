// Draws one tile of a view. Opaque slots do not overlap, so they need no depth and no order: walls
// and sky go a packet at a time, and flats a row at a time. Then come terrain and overlays.
#include "render/kernels/parts.h"
#include "render/mesh.h"

enum { BAND_HEIGHT = 128, FEW_TRIANGLES = 10000 };

static void clear(const Tile *tile, const DrawArray *array, Box box) {
  for (int row = box.top; row < box.bottom; row++) {
    uint32_t *pixels = image_line(&tile->target, row);
    uint32_t colour = array->background[row + 0.5 > array->camera.centre_y];
    for (int x = box.left; x < box.right; x++) pixels[x] = colour;
  }
}

// Whether simple meshes cover much of a tile, and all its overlays can be cut off at any row. Each
// band sets up its triangles anew, which does not pay where there are many.
static bool suits_bands(const DrawArray *array, Box box) {
  int64_t covered = 0;
  for (size_t i = 0; array->instances.count && !array->terrain && i < array->overlays.count; i++) {
    const Overlay *overlay = &array->overlays.items[i];
    Box part = box_meet(box, overlay->box);
    if (box_is_empty(part)) continue;
    if (overlay->packets.count) return false;
    if (!overlay->instance) continue;
    if (array->instances.items[overlay->instance - 1].mesh->triangles > FEW_TRIANGLES) return false;
    covered += (int64_t)(part.right - part.left) * (part.bottom - part.top);
  }
  return covered > (int64_t)TILE_WIDTH * BAND_HEIGHT * 3;
}

// Gives the background to the pixels that still have no depth.
static void clear_behind(const Tile *tile, const DrawArray *array, Box box) {
  Ints inside[TILE_BUNDLES];
  int first = first_bundle(box), count = end_bundle(box) - first;
  for (int i = 0; i < count; i++)
    inside[i] = lanes_within((first + i) * LANES, box.left, box.right);
  for (int row = box.top; row < box.bottom; row++) {
    uint32_t *pixels = image_line(&tile->target, row) + (ptrdiff_t)first * LANES;
    const float *depth = depth_at(tile, first, row);
    Ints colour = ints((int32_t)array->background[row + 0.5 > array->camera.centre_y]);
    for (int i = 0; i < count; i++, pixels += LANES, depth += LANES) {
      Ints open = (load(depth) - 1) & inside[i];
      unsigned bits = lane_bits(open);
      if (!bits) continue;
      __builtin_prefetch(pixels + (ptrdiff_t)ROWS_AHEAD * tile->target.pitch, 1);
      store(pixels, bits == 0xFF ? colour : pick(open, colour, load(pixels)));
    }
  }
}

// With no slots, the solid meshes go first and the background only where they leave room.
static void draw_solids_in_void(const Tile *band, const DrawArray *array,
                                Rows known[TILE_BUNDLES]) {
  Box box = band->box;
  memset(depth_at(band, first_bundle(box), box.top), 0,
         sizeof(float) * DEPTH_PITCH * (size_t)(box.bottom - box.top));
  for (int i = 0; i < TILE_BUNDLES; i++) known[i] = (Rows){box.top, box.bottom};
  KERNEL(draw_solids)(band, array, known);
  clear_behind(band, array, box_meet(box, array->camera.box));
}

// A whole tile's pixels and depths overflow the cache. Bands all use the last rows of its depths.
static void draw_in_bands(const Tile *tile, const DrawArray *array, Box box, bool in_void) {
  for (int top = box.top; top < box.bottom; top += BAND_HEIGHT) {
    Tile band = *tile;
    band.box.top = top;
    band.box.bottom = int_min(top + BAND_HEIGHT, box.bottom);
    band.depth += (ptrdiff_t)(box.bottom - band.box.bottom) * DEPTH_PITCH;
    Rows known[TILE_BUNDLES] = {{0}};
    (in_void ? draw_solids_in_void : KERNEL(draw_solids))(&band, array, known);
    KERNEL(draw_overlays)(&band, array, known);
  }
}

void KERNEL(draw_view)(const Tile *tile, const DrawArray *array) {
  Box box = box_meet(tile->box, array->camera.box);
  if (box_is_empty(box)) return;
  bool banded = suits_bands(array, box);
  if (banded && array->packets.count == 1) {
    draw_in_bands(tile, array, box, true);
    return;
  }
  if (array->rewritten || array->open_bundles) clear(tile, array, box);
  for (int bundle = first_bundle(box); bundle < end_bundle(box); bundle++) {
    uint32_t *pixels = tile->target.texels + (ptrdiff_t)bundle * LANES;
    for (uint32_t i = array->bundles.items[bundle].packets; i; i = array->packets.items[i].next) {
      const Packet *packet = &array->packets.items[i];
      const Plane *plane = &array->planes.items[packet->plane];
      if (packet->overlaid || plane->kind == PLANE_FLAT) continue;
      if (array->terrain && plane_is_backdrop(plane)) continue;
      KERNEL(draw_packet)(array, packet, pixels, tile->target.pitch);
    }
  }
  KERNEL(draw_flats)(tile, array);
  Rows known[TILE_BUNDLES] = {{0}};
  if (array->terrain) KERNEL(draw_terrain)(tile, array, known);
  if (banded) {
    draw_in_bands(tile, array, box, false);
  } else {
    KERNEL(draw_solids)(tile, array, known);
    KERNEL(draw_overlays)(tile, array, known);
  }
}

const Kernels KERNEL(kernels) = {
    .fill_group = KERNEL(fill_group),
    .sees_group = KERNEL(sees_group),
    .fill_rest = KERNEL(fill_rest),
    .fill_prisms = KERNEL(fill_prisms),
    .draw_view = KERNEL(draw_view),
    .mix_anaglyph = KERNEL(mix_anaglyph),
    .draw_sprite = KERNEL(draw_sprite),
};
