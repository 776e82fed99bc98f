// Draws one tile of a view. Opaque slots do not overlap, so they need no depth and no order: walls
// and sky go a packet at a time, and flats a row at a time. Then come terrain and overlays.
#include "render/kernels/parts.h"

static void clear(const Tile *tile, const DrawArray *array, Box box) {
  for (int row = box.top; row < box.bottom; row++) {
    uint32_t *pixels = image_line(&tile->target, row);
    uint32_t colour = array->background[row + 0.5 > array->camera.centre_y];
    for (int x = box.left; x < box.right; x++) pixels[x] = colour;
  }
}

void KERNEL(draw_view)(const Tile *tile, const DrawArray *array) {
  Box box = box_meet(tile->box, array->camera.box);
  if (box_is_empty(box)) return;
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
  KERNEL(draw_overlays)(tile, array, known);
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
