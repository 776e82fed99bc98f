// Draws a tile's terrain over its opaque slots, and the sky in what is then left.
#include "render/kernels/terrain.h"

#define BEHIND 0.9998f // a block's top shows where it lies flush with the ground
#define NEAREST 1e-3f

static Rows rows_join(Rows a, Rows b) {
  if (a.top >= a.bottom) return b;
  return b.top < b.bottom ? (Rows){int_min(a.top, b.top), int_max(a.bottom, b.bottom)} : a;
}

// Draws the backdrop above and below the terrain. Returns the rows of the other opaque slots.
static Rows draw_backdrop(const Tile *tile, const DrawArray *array, int bundle,
                          const Survey *survey) {
  uint32_t *pixels = tile->target.texels + (ptrdiff_t)bundle * LANES;
  Rows others = {0, 0};
  for (uint32_t i = array->bundles.items[bundle].packets; i; i = array->packets.items[i].next) {
    const Packet *packet = &array->packets.items[i];
    if (packet->overlaid) continue;
    if (!plane_is_backdrop(&array->planes.items[packet->plane])) {
      others = rows_join(others, packet_rows(packet));
      continue;
    }
    Ints top = load_shorts(packet->top), bottom = load_shorts(packet->bottom);
    Packet part = *packet;
    store_shorts(part.bottom, most(top, least(bottom, survey->top)));
    KERNEL(draw_packet)(array, &part, pixels, tile->target.pitch);
    part = *packet;
    store_shorts(part.top, least(bottom, most(top, survey->bottom)));
    KERNEL(draw_packet)(array, &part, pixels, tile->target.pitch);
  }
  return others;
}

// What a run of rows does with the depth buffer.
typedef enum { IGNORE_DEPTH, WRITE_DEPTH, TEST_DEPTH } DepthUse;

// The plane of the strip that each lane is in.
typedef struct {
  Floats base, rise;
} Strips;

// Going up, takes up each strip's plane and wipes its mark. Sets each row's depths, negative where
// terrain is not seen.
VECTOR void find_depths(const Tile *tile, const Camera *camera, int bundle, const Survey *survey,
                        Strips *strips, Rows rows, DepthUse use) {
  Floats base = strips->base, rise = strips->rise, farthest = survey->far + MURK;
  Floats least_w = 1 / farthest;
  Ints below_top = rows.bottom - 1 - survey->top, past = rows.bottom - 1 - survey->bottom;
  float above = rows_above_centre(camera, rows.bottom - 1), level = survey->water;
  float *held = depth_at(tile, bundle, rows.bottom);
  for (TerrainRow *line = tile->terrain + rows.bottom, *end = tile->terrain + rows.top;
       line-- > end; above += 1, below_top -= 1, past -= 1) {
    Ints low = load(line->planes), high = load(line->planes + 4), marks = firsts(low, high);
    base = pick_floats(marks, (Floats)marks, base);
    rise = pick_floats(marks, (Floats)seconds(low, high), rise);
    store(line->planes, ints(0));
    store(line->planes + 4, ints(0));

    Floats closing = at_most(above - rise, floats(-1e-9f)), w = closing / base;
    Floats depth = pick_floats(below_top, farthest, at_most(base / closing, farthest));
    if (level * above > 0) {
      Floats water = floats(level / above);
      Ints short_of_map = water < survey->near;
      w = at_least(w, (Floats)((Ints)floats(above / level) & ~short_of_map));
      depth = pick_floats(short_of_map, depth, at_most(depth, water + MURK));
    }
    Ints hidden = below_top | ~past;
    if (use != IGNORE_DEPTH) {
      held -= DEPTH_PITCH;
      __builtin_prefetch(held - 8 * (ptrdiff_t)DEPTH_PITCH, 1);
      w = at_least(w * BEHIND, least_w);
      Floats before = use == TEST_DEPTH ? (Floats)load(held) : floats(0);
      if (use == TEST_DEPTH) hidden |= w <= before;
      store(held, (Ints)pick_floats(hidden, before, w));
    }
    store(line->depths, (Ints)at_least(depth, floats(NEAREST)) | (hidden & INT32_MIN));
  }
  *strips = (Strips){base, rise};
}

// The part of `rows` within `limit`. If there is none, it is empty and still within `limit`.
static Rows rows_within(Rows rows, Rows limit) {
  int top = int_min(int_max(rows.top, limit.top), limit.bottom);
  return (Rows){top, int_min(int_max(rows.bottom, top), limit.bottom)};
}

// Terrain is tested against depth only in the rows where there are `slots`, and gives its own only
// there and in the rows that are `overlaid`.
static void settle_depths(const Tile *tile, const DrawArray *array, Rows *known, int bundle,
                          const Survey *survey, Rows slots, Rows overlaid) {
  Rows all = rows_used(survey->top, survey->bottom);
  Rows written = rows_within(rows_join(slots, overlaid), all), tested = rows_within(slots, written);
  if (tested.top < tested.bottom) KERNEL(need_depth)(tile, array, known, bundle, tested);
  known[bundle - first_bundle(tile->box)] = written;
  const Rows runs[] = {{written.bottom, all.bottom},
                       {tested.bottom, written.bottom},
                       tested,
                       {written.top, tested.top},
                       {all.top, written.top}};
  const Camera *camera = &array->camera;
  Strips strips = {floats(-1), floats(0)};
  for (int i = 0; i < 5; i++) {
    if (i == 2) {
      find_depths(tile, camera, bundle, survey, &strips, runs[i], TEST_DEPTH);
    } else if (i % 2) {
      find_depths(tile, camera, bundle, survey, &strips, runs[i], WRITE_DEPTH);
    } else {
      find_depths(tile, camera, bundle, survey, &strips, runs[i], IGNORE_DEPTH);
    }
  }
}

// The rows of each bundle that overlays will test against the depth buffer.
static void find_overlaid(const Tile *tile, const DrawArray *array, Rows overlaid[TILE_BUNDLES]) {
  for (size_t i = 0; i < array->overlays.count; i++) {
    const Overlay *overlay = &array->overlays.items[i];
    Box box = box_meet(tile->box, overlay->box);
    for (int bundle = first_bundle(box); !box_is_empty(box) && bundle < end_bundle(box); bundle++) {
      Rows *rows = &overlaid[bundle - first_bundle(tile->box)];
      *rows = rows_join(*rows, (Rows){box.top, box.bottom});
    }
  }
}

void KERNEL(draw_terrain)(const Tile *tile, const DrawArray *array, Rows known[TILE_BUNDLES]) {
  Box box = box_meet(tile->box, array->camera.box);
  Rows overlaid[TILE_BUNDLES] = {{0}};
  find_overlaid(tile, array, overlaid);
  Layers layers;
  KERNEL(set_up_layers)(&layers, array);
  for (int bundle = first_bundle(box); bundle < end_bundle(box); bundle++) {
    Survey survey;
    KERNEL(march)(tile, array, bundle, &survey);
    Rows slots = draw_backdrop(tile, array, bundle, &survey);
    Rows rows = rows_used(survey.top, survey.bottom);
    if (rows.top >= rows.bottom) continue;
    settle_depths(tile, array, known, bundle, &survey, slots,
                  overlaid[bundle - first_bundle(tile->box)]);
    KERNEL(colour_ground)(tile, array, &layers, bundle, &survey, rows);
  }
}
