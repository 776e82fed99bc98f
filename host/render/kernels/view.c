// Draws one tile of a view in three passes. Walls and sky go down scratch columns, which are then
// transposed onto the target, spilling over rows that belong to flats. Flats go along the target's
// rows, exactly. Overlays come last, and only they use depth.
#include "render/kernels/parts.h"

enum { STEP = 4, WIDE = SCRATCH_BUNDLES * LANES }; // rows and columns transposed at once

// Copies rows from `top` up to `bottom` of the scratch columns to the target, within `box`.
static void transpose_rows(const Tile *tile, Box box, int x, int top, int bottom) {
  ptrdiff_t pitch = tile->column_pitch, line = tile->target.pitch;
  const uint32_t *columns = tile->columns;
  uint32_t *out = image_line(&tile->target, top) + x;
  bool whole_width = x >= box.left && x + WIDE <= box.right;
  for (int y = top; y < bottom; y += STEP, out += STEP * line) {
    Ints rows[SCRATCH_BUNDLES][STEP];
    for (int i = 0; i < SCRATCH_BUNDLES; i++)
      transpose(columns + i * LANES * pitch + y, pitch, rows[i]);
    if (whole_width && y >= box.top && y + STEP <= box.bottom) {
#pragma GCC unroll 4
      for (int j = 0; j < STEP; j++) {
        for (int i = 0; i < SCRATCH_BUNDLES; i++)
          store(out + j * line + (ptrdiff_t)i * LANES, rows[i][j]);
      }
      continue;
    }
    for (int j = 0; j < STEP; j++) {
      for (int i = 0; i < SCRATCH_BUNDLES && y + j >= box.top && y + j < box.bottom; i++) {
        uint32_t *pixels = out + j * line + (ptrdiff_t)i * LANES;
        store(pixels,
              pick(lanes_within(x + i * LANES, box.left, box.right), rows[i][j], load(pixels)));
      }
    }
  }
}

static void clear_columns(const Tile *tile, uint32_t colour) {
  for (int i = 0; i < WIDE * tile->column_pitch; i += LANES) {
    store(tile->columns + i, ints((int32_t)colour | OPAQUE));
  }
}

// Draws every opaque slot but the flats' in the WIDE columns from `x`.
static void draw_uprights(const Tile *tile, const DrawArray *array, Box box, int x) {
  uint8_t wanted[TEXTURE_MAX_SIDE / STEP + 1];
  int steps = (box.bottom + STEP - 1) / STEP;
  bool has_holes = array->rewritten || array->open_bundles;
  memset(wanted, has_holes, (size_t)steps);
  wanted[steps] = 0;
  if (has_holes) clear_columns(tile, array->atmosphere.background);

  for (int bundle = x / LANES; bundle < int_min((x + WIDE) / LANES, end_bundle(box)); bundle++) {
    uint32_t *columns = tile->columns + (ptrdiff_t)(bundle * LANES - x) * tile->column_pitch;
    for (uint32_t i = array->bundles.items[bundle].packets; i; i = array->packets.items[i].next) {
      const Packet *packet = &array->packets.items[i];
      if (packet->overlaid || array->planes.items[packet->plane].kind == PLANE_FLAT) continue;
      Rows rows = packet_rows(packet);
      if (rows.top >= rows.bottom) continue;
      KERNEL(draw_columns)(array, packet, columns, tile->column_pitch);
      int first = rows.top / STEP, count = (rows.bottom + STEP - 1) / STEP - first;
      memset(wanted + first, 1, (size_t)count);
    }
  }
  const uint8_t *end = wanted + box.top / STEP, *limit = wanted + steps + 1;
  for (const uint8_t *from; (from = memchr(end, 1, (size_t)(limit - end)));) {
    end = memchr(from, 0, (size_t)(limit - from));
    transpose_rows(tile, box, x, (int)(from - wanted) * STEP, (int)(end - wanted) * STEP);
  }
}

void KERNEL(draw_view)(const Tile *tile, const DrawArray *array) {
  Box box = box_meet(tile->box, array->camera.box);
  if (box_is_empty(box)) return;
  for (int x = box.left / WIDE * WIDE; x < box.right; x += WIDE) draw_uprights(tile, array, box, x);
  KERNEL(draw_flats)(tile, array);
  KERNEL(draw_overlays)(tile, array);
}

const Kernels KERNEL(kernels) = {
    .fill_group = KERNEL(fill_group),
    .sees_group = KERNEL(sees_group),
    .fill_rest = KERNEL(fill_rest),
    .fill_prisms = KERNEL(fill_prisms),
    .draw_view = KERNEL(draw_view),
    .draw_sprite = KERNEL(draw_sprite),
};
