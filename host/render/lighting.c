#include "render/lighting.h"

// Sets `*number` to that of a new lightmap on a rectangle, if any lamp reaches it.
static bool add_lightmap(Scenery *scenery, Lightmap map, uint32_t *number) {
  if (*number) return true;
  map.width = map.height = 2;
  if (!LIST_RESERVE(scenery->lightmaps, scenery->lightmaps.count + 1) ||
      !lightmap_fit(&map, scenery->lamps.items, scenery->lamps.count)) {
    return false;
  }
  if (!map.luxels) return true;
  scenery->lightmaps.items[scenery->lightmaps.count++] = map;
  *number = (uint32_t)scenery->lightmaps.count;
  return true;
}

static bool plan_face(Scenery *scenery, const Border *border, Face *face) {
  double dx = border->x2 - border->x1, dz = border->z2 - border->z1;
  double outward = (face->on_front ? 1 : -1) / sqrt(dx * dx + dz * dz);
  Lightmap map = {.origin = {border->x1, face->top, border->z1},
                  .across = {dx, 0, dz},
                  .down = {0, face->bottom - face->top, 0},
                  .normal = {dz * outward, 0, -dx * outward}};
  return scenery->surfaces.items[face->surface].sky_repeats > 0 ||
         add_lightmap(scenery, map, &face->lightmap);
}

static bool plan_flat(Scenery *scenery, const Flat *flat) {
  Surface *surface = &scenery->surfaces.items[flat->surface];
  Bounds at = surface->bounds;
  Lightmap map = {.origin = {at.west, flat->height, at.north},
                  .across = {at.east - at.west, 0, 0},
                  .down = {0, 0, at.south - at.north},
                  .normal = {0, flat->is_floor ? 1 : -1, 0}};
  return add_lightmap(scenery, map, &surface->lightmap);
}

static bool plan_ramp(Scenery *scenery, const Prism *prism) {
  const Border *last = &scenery->borders.items[prism->borders.first + prism->borders.count - 1];
  Range stack = scenery->stacks.items[last->back];
  if (!stack.count) return true;
  const Flat *top = &scenery->flats.items[stack.first + stack.count - 1];
  Bounds at = prism->bounds;
  Facet slope = prism->slope;
  double width = at.east - at.west, depth = at.south - at.north;
  double up = 1 / sqrt(1 + slope.east * slope.east + slope.south * slope.south);
  double corner = slope.height + slope.east * at.west + slope.south * at.north;
  Lightmap map = {.origin = {at.west, corner, at.north},
                  .across = {width, slope.east * width, 0},
                  .down = {0, slope.south * depth, depth},
                  .normal = {-slope.east * up, up, -slope.south * up}};
  return add_lightmap(scenery, map, &scenery->surfaces.items[top->surface].lightmap);
}

bool lighting_plan(Scenery *scenery) {
  for (size_t i = 0; i < scenery->prisms.count; i++) {
    const Prism *prism = &scenery->prisms.items[i];
    if (prism_is_ramp(prism) && prism->borders.count && !plan_ramp(scenery, prism)) return false;
  }
  for (size_t i = 0; i < scenery->borders.count; i++) {
    const Border *border = &scenery->borders.items[i];
    for (uint32_t j = 0; j < border->faces.count; j++) {
      if (!plan_face(scenery, border, &scenery->faces.items[border->faces.first + j])) return false;
    }
  }
  for (size_t i = 0; i < scenery->flats.count; i++) {
    if (!plan_flat(scenery, &scenery->flats.items[i])) return false;
  }
  return true;
}

bool lighting_bake(Scenery *scenery, Sight sight, long rays) {
  for (int all = 0; all < 2; all++) {
    for (size_t i = 0; i < scenery->lightmaps.count; i++) {
      Lightmap *map = &scenery->lightmaps.items[i];
      if (!all && !map->wanted) continue;
      if (!lightmap_bake(map, scenery->lamps.items, scenery->lamps.count, sight, &rays))
        return false;
    }
  }
  return true;
}
