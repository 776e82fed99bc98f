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

// Going up, takes up each strip's plane and wipes its mark. Sets each row's depths, negative where
// terrain is not seen. In the rows `tested`, it also meets the depth buffer.
static void find_depths(const Tile *tile, const Camera *camera, int bundle, const Survey *whole,
                        Rows rows, Rows tested) {
  const Survey survey = *whole;
  Floats base = floats(-1), rise = floats(0), farthest = survey.far + MURK;
  for (int row = rows.bottom - 1; row >= rows.top; row--) {
    TerrainRow *line = &tile->terrain[row];
    simde__m256 low = AS_FLOATS(load(line->planes)), high = AS_FLOATS(load(line->planes + 4));
    Ints mark = (Ints)simde_mm256_shuffle_ps(low, high, 0x88);
    base = pick_floats(mark, (Floats)mark, base);
    rise = pick_floats(mark, (Floats)simde_mm256_shuffle_ps(low, high, 0xDD), rise);
    store(line->planes, ints(0));
    store(line->planes + 4, ints(0));

    float above = rows_above_centre(camera, row);
    Floats depth = at_most(base / at_most(above - rise, floats(-1e-9f)), farthest);
    Floats seen = depth = pick_floats(row - survey.top, farthest, depth);
    if (survey.water * above > 0) {
      Floats water = floats(water_depth(&survey, above));
      water = pick_floats(water < survey.near, farthest, water);
      seen = at_most(depth, water);
      depth = at_most(depth, water + MURK);
    }
    Ints hidden = (row - survey.top) | ~(row - survey.bottom);
    if (row >= tested.top && row < tested.bottom) {
      float *held = depth_at(tile, bundle, row);
      Floats w = BEHIND / seen;
      hidden |= w <= (Floats)load(held);
      store(held, pick(hidden, load(held), (Ints)w));
    }
    store(line->depths, (Ints)at_least(depth, floats(NEAREST)) | (hidden & INT32_MIN));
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
    Rows tested = draw_backdrop(tile, array, bundle, &survey);
    tested = rows_join(tested, overlaid[bundle - first_bundle(tile->box)]);
    Rows rows = rows_used(survey.top, survey.bottom);
    if (rows.top >= rows.bottom) continue;
    tested = (Rows){int_max(tested.top, rows.top), int_min(tested.bottom, rows.bottom)};
    if (tested.top < tested.bottom) KERNEL(need_depth)(tile, array, known, bundle, tested);
    find_depths(tile, &array->camera, bundle, &survey, rows, tested);
    KERNEL(colour_ground)(tile, array, &layers, bundle, &survey, rows);
  }
}
