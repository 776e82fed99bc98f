#include "collide/slope.h"
#include "collide/store.h"

// Things are searched for a stretch of the ray at a time, so that a near hit ends the search.
#define SHORTEST_STRETCH 128.0

typedef struct {
  Vector from, direction;
  uint32_t mask;
  const Part *part;
  Hit first; // `at` is how far the ray still reaches
} Casting;

static double facing(const Hit *hit, Vector direction) {
  return -(hit->normal.x * direction.x + hit->normal.y * direction.y + hit->normal.z * direction.z);
}

static bool comes_first(const Hit *a, const Hit *b, Vector direction) {
  if (a->at != b->at) return a->at < b->at;
  if (!b->found) return true;
  double a_facing = facing(a, direction), b_facing = facing(b, direction);
  if (a_facing != b_facing) return a_facing > b_facing;
  if (a->tag != b->tag) return a->tag > b->tag;
  return a->normal.x != b->normal.x ? a->normal.x > b->normal.x : a->normal.z > b->normal.z;
}

static void try_shape(Casting *casting, Shape shape) {
  if (!(shape.layers & casting->mask)) return;
  Hit hit = shape.slope ? slope_cast(&shape, casting->from, casting->direction, casting->first.at)
                        : shape_cast(&shape, casting->from, casting->direction);
  if (hit.found && comes_first(&hit, &casting->first, casting->direction)) casting->first = hit;
}

static void try_part_shape(void *context, size_t index) {
  Casting *casting = context;
  try_shape(casting, part_shape(casting->part, index));
}

static void try_part(Casting *casting, const Part *part) {
  Vector from = casting->from, offset = part->offset;
  casting->part = part;
  tree_cast(&part->tree, (Vector){from.x - offset.x, from.y - offset.y, from.z - offset.z},
            casting->direction, &casting->first.at, try_part_shape, casting);
}

static void try_thing(void *context, const Thing *thing) {
  if (thing->part)
    try_part(context, thing->part);
  else
    try_shape(context, body_shape(thing));
}

static Bounds stretch_bounds(Vector from, Vector by, double near, double far) {
  Vector a = {from.x + by.x * near, from.y + by.y * near, from.z + by.z * near};
  Vector b = {from.x + by.x * far, from.y + by.y * far, from.z + by.z * far};
  return (Bounds){{least(a.x, b.x), least(a.y, b.y), least(a.z, b.z)},
                  {most(a.x, b.x), most(a.y, b.y), most(a.z, b.z)}};
}

Hit world_cast(World *world, Vector from, Vector direction, double reach, Filter filter) {
  world_build(world);
  Casting casting = {from, direction, filter.mask, NULL, {.at = reach}};
  try_part(&casting, &world->fixed);
  for (double near = 0; near <= casting.first.at;) {
    double far = near + most(SHORTEST_STRETCH, near / 4);
    Bounds bounds = stretch_bounds(from, direction, near, least(far, casting.first.at + SLACK));
    grid_search(&world->grid, &bounds, filter, try_thing, &casting);
    near = far;
  }
  Hit hit = casting.first;
  if (hit.found && facing(&hit, direction) == 0)
    hit.normal = (Vector){-direction.x, -direction.y, -direction.z};
  return hit;
}
