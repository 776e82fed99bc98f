#include "collide/store.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

World *world_new(void) {
  return memory_new(sizeof(World));
}

static void part_clear(Part *part) {
  for (size_t i = 0; i < part->shapes.count; i++) {
    Slope *slope = part->shapes.items[i].slope;
    if (slope) heightfield_release(slope->field);
    memory_free(slope);
  }
  memory_free(part->shapes.items);
  memory_free(part->points);
  tree_free(&part->tree);
}

static void part_free(Part *part) {
  if (part) part_clear(part);
  memory_free(part);
}

void world_free(World *world) {
  if (!world) return;
  part_clear(&world->fixed);
  for (size_t i = 0; i < world->grid.count; i++) part_free(world->grid.things[i].part);
  grid_free(&world->grid);
  memory_free(world->near.items);
  memory_free(world->outer.items);
  memory_free(world->ids);
  memory_free(world);
}

bool world_failed(World *world) {
  bool failed = world->failed;
  world->failed = false;
  return failed;
}

static bool list_make_room(ShapeList *list) {
  return list->count < list->capacity ||
         memory_reserve(&list->items, &list->capacity, list->count + 1, sizeof *list->items);
}

static Part *part_to_extend(World *world, int32_t id, uint32_t layers) {
  Thing *thing = grid_find(&world->grid, id);
  if (!thing) {
    Part *part = memory_new(sizeof *part);
    thing = part ? grid_add(&world->grid, id, (Cylinder){0}) : NULL;
    if (!thing) {
      memory_free(part);
      return NULL;
    }
    thing->part = part;
  }
  thing->layers |= layers;
  return thing->part;
}

static void add_shape(World *world, const Scenery *scenery, const Slope *slope) {
  Point edge = point_minus(scenery->points[1], scenery->points[0]);
  if (scenery->count == 2 && point_dot(edge, edge) < SKIN * SKIN) return; // it has no direction
  Part *part = &world->fixed;
  if (scenery->part) part = part_to_extend(world, scenery->part, scenery->layers);
  Slope *kept = slope ? memory_new(sizeof *kept) : NULL;
  if ((scenery->part && !part) || (slope && !kept) || !list_make_room(&part->shapes) ||
      !memory_reserve(&part->points, &part->point_capacity, part->point_count + scenery->count,
                      sizeof *part->points)) {
    memory_free(kept);
    world->failed = true;
    return;
  }
  if (slope) {
    *kept = *slope;
    heightfield_retain(kept->field);
    world->terrain |= kept->field != NULL;
    world->sloped = true;
  }
  memcpy(part->points + part->point_count, scenery->points, scenery->count * sizeof(Point));
  part->point_count += scenery->count;
  part->shapes.items[part->shapes.count++] = (Shape){.bottom = scenery->bottom,
                                                     .top = scenery->top,
                                                     .bottom_tag = scenery->bottom_tag,
                                                     .top_tag = scenery->top_tag,
                                                     .count = (uint32_t)scenery->count,
                                                     .layers = scenery->layers,
                                                     .slope = kept};
  part->changed = world->changed = true;
}

void world_add(World *world, const Scenery *scenery) {
  const Facet *ramp = scenery->ramp;
  Slope slope = {.low = scenery->ramp_low - scenery->top};
  if (ramp) slope.rise = (Point){ramp->east, ramp->south}, slope.at = ramp->height - scenery->top;
  add_shape(world, scenery, ramp ? &slope : NULL);
}

bool world_add_terrain(World *world, Heightfield *field, int32_t tag) {
  if (world->terrain) return false;
  const double endless = 4 * WORLD_EDGE;
  Extent3 at = field->extent;
  // Going round this way, the walls face inward.
  Point ring[] = {{at.west, at.north},
                  {at.west, at.south},
                  {at.east, at.south},
                  {at.east, at.north},
                  {at.west, at.north}};
  Scenery scenery = {ring, 4, -endless, at.top, tag, tag, LAYER_SOLID, 0, NULL, 0};
  add_shape(world, &scenery, &(Slope){.field = field});
  scenery.count = 2, scenery.top = endless;
  for (; scenery.points < ring + 4; scenery.points++)
    add_shape(world, &scenery, &(Slope){.unseen = true});
  return true;
}

static Bounds bounds_join(Bounds a, Bounds b) {
  return (Bounds){{least(a.low.x, b.low.x), least(a.low.y, b.low.y), least(a.low.z, b.low.z)},
                  {most(a.high.x, b.high.x), most(a.high.y, b.high.y), most(a.high.z, b.high.z)}};
}

static void part_build(World *world, Part *part) {
  const Point *points = part->points;
  for (size_t i = 0; i < part->shapes.count; i++) {
    Shape *shape = &part->shapes.items[i];
    shape->points = points;
    points += shape->count;
    part->bounds = i ? bounds_join(part->bounds, shape_bounds(shape)) : shape_bounds(shape);
  }
  part->changed = !tree_build(&part->tree, &part->shapes);
  if (part->changed) world->changed = world->failed = true;
}

static Cylinder part_extent(const Part *part) {
  Vector low = part->bounds.low, high = part->bounds.high, offset = part->offset;
  return (Cylinder){(low.x + high.x) / 2 + offset.x, low.y + offset.y,
                    (low.z + high.z) / 2 + offset.z, most(high.x - low.x, high.z - low.z) / 2,
                    high.y - low.y};
}

void world_build(World *world) {
  if (!world->changed) return;
  world->changed = false;
  if (world->fixed.changed) part_build(world, &world->fixed);
  for (size_t i = 0; i < world->grid.count; i++) {
    Thing *thing = &world->grid.things[i];
    if (!thing->part || !thing->part->changed) continue;
    part_build(world, thing->part);
    grid_move(&world->grid, thing, part_extent(thing->part));
  }
}

bool world_place(World *world, int32_t part, Vector offset) {
  Thing *thing = grid_find(&world->grid, part);
  if (!thing || !thing->part) return false;
  thing->part->offset = offset;
  grid_move(&world->grid, thing, part_extent(thing->part));
  return true;
}

void world_set_body(World *world, int32_t id, Cylinder cylinder, uint32_t layers) {
  Thing *thing = grid_find(&world->grid, id);
  if (!thing) thing = grid_add(&world->grid, id, cylinder);
  if (!thing) {
    world->failed = true;
    return;
  }
  thing->layers = layers;
  grid_move(&world->grid, thing, cylinder);
}

void world_remove(World *world, int32_t id) {
  Thing *thing = grid_find(&world->grid, id);
  if (!thing) return;
  part_free(thing->part);
  grid_remove(&world->grid, thing);
}

Shape body_shape(const Thing *body) {
  static const Point centre = {0, 0};
  Cylinder c = body->extent;
  return (Shape){&centre,  {c.x, c.z}, c.radius, c.y,          c.y + c.height,
                 body->id, body->id,   1,        body->layers, NULL};
}

Shape part_shape(const Part *part, size_t index) {
  Shape shape = part->shapes.items[index];
  shape.origin = (Point){part->offset.x, part->offset.z};
  shape.bottom += part->offset.y;
  shape.top += part->offset.y;
  return shape;
}

typedef struct {
  World *world;
  ShapeList *list;
  Bounds bounds;
  uint32_t mask;
  const Part *part;
} Gathering;

static inline void gather(Gathering *gathering, Shape shape) {
  ShapeList *list = gathering->list;
  if (list_make_room(list))
    list->items[list->count++] = shape;
  else
    gathering->world->failed = true;
}

static void gather_shape(void *context, size_t index) {
  Gathering *gathering = context;
  if (gathering->part->shapes.items[index].layers & gathering->mask)
    gather(gathering, part_shape(gathering->part, index));
}

static void gather_part(Gathering *gathering, const Part *part) {
  Vector low = gathering->bounds.low, high = gathering->bounds.high, by = part->offset;
  Bounds local = {{low.x - by.x, low.y - by.y, low.z - by.z},
                  {high.x - by.x, high.y - by.y, high.z - by.z}};
  gathering->part = part;
  tree_search(&part->tree, &local, gather_shape, gathering);
}

static void gather_thing(void *context, const Thing *thing) {
  if (thing->part)
    gather_part(context, thing->part);
  else
    gather(context, body_shape(thing));
}

void world_gather(World *world, ShapeList *list, Bounds bounds, Filter filter) {
  world_build(world);
  list->count = 0;
  Gathering gathering = {world, list, bounds, filter.mask, NULL};
  gather_part(&gathering, &world->fixed);
  grid_search(&world->grid, &bounds, filter, gather_thing, &gathering);
}

void world_gather_part(World *world, ShapeList *list, Bounds bounds, const Part *part) {
  list->count = 0;
  gather_part(&(Gathering){world, list, bounds, UINT32_MAX, NULL}, part);
}
