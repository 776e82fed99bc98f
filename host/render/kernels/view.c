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

// A whole tile's pixels and depths overflow the cache. Bands all use the last rows of its depths.
static void draw_in_bands(const Tile *tile, const DrawArray *array, Box box, bool clearing) {
  for (int top = box.top; top < box.bottom; top += BAND_HEIGHT) {
    Tile band = *tile;
    band.box.top = top;
    band.box.bottom = int_min(top + BAND_HEIGHT, box.bottom);
    band.depth += (ptrdiff_t)(box.bottom - band.box.bottom) * DEPTH_PITCH;
    if (clearing) clear(&band, array, box_meet(band.box, box));
    KERNEL(draw_overlays)(&band, array, (Rows[TILE_BUNDLES]){{0}});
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
