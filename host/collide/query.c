// Questions about one place: what is here, what is below, who is near.
#include <stdlib.h>

#include "base/memory.h"
#include "collide/store.h"

Hit world_overlap(World *world, Cylinder cylinder, Filter filter) {
  world_gather(world, &world->near, cylinder_bounds(cylinder, 0), filter);
  Hit hit = {0};
  for (size_t i = 0; i < world->near.count; i++) {
    const Shape *shape = &world->near.items[i];
    if ((!hit.found || shape->top_tag > hit.tag) && shape_meets(shape, &cylinder, -SLACK))
      hit = (Hit){.found = true, .tag = shape->top_tag};
  }
  return hit;
}

Hit world_floor(World *world, Cylinder cylinder, double reach, Filter filter) {
  Bounds bounds = cylinder_bounds(cylinder, SLACK);
  bounds.low.y -= reach;
  world_gather(world, &world->near, bounds, filter);
  return shapes_floor(&world->near, &cylinder, cylinder.y - reach);
}

typedef struct {
  World *world;
  const Thing *centre;
  double margin;
  size_t count;
} Listing;

static bool is_near(const Listing *listing, const Cylinder *body) {
  if (!listing->centre->part) {
    Shape shape = body_shape(listing->centre);
    return shape_meets(&shape, body, listing->margin);
  }
  ShapeList *near = &listing->world->near;
  world_gather_part(listing->world, near, cylinder_bounds(*body, listing->margin),
                    listing->centre->part);
  for (size_t i = 0; i < near->count; i++)
    if (shape_meets(&near->items[i], body, listing->margin)) return true;
  return false;
}

static void list_body(void *context, const Thing *thing) {
  Listing *listing = context;
  World *world = listing->world;
  if (thing->part || !is_near(listing, &thing->extent)) return;
  if (memory_reserve(&world->ids, &world->id_capacity, listing->count + 1, sizeof *world->ids))
    world->ids[listing->count++] = thing->id;
  else
    world->failed = true;
}

static int compare_ids(const void *a, const void *b) {
  return *(const int32_t *)a - *(const int32_t *)b;
}

static BodyList list_bodies(World *world, const Thing *centre, double margin, uint32_t mask) {
  Listing listing = {world, centre, margin < 0 ? -SLACK : margin + SLACK, 0};
  Bounds bounds = cylinder_bounds(centre->extent, listing.margin);
  grid_search(&world->grid, &bounds, (Filter){mask, centre->id, 0}, list_body, &listing);
  if (listing.count > 1) qsort(world->ids, listing.count, sizeof *world->ids, compare_ids);
  return (BodyList){world->ids, listing.count};
}

BodyList world_bodies(World *world, Cylinder cylinder, uint32_t mask) {
  return list_bodies(world, &(Thing){.extent = cylinder}, 0, mask);
}

BodyList world_bodies_near(World *world, int32_t id, double margin, uint32_t mask) {
  world_build(world);
  const Thing *centre = grid_find(&world->grid, id);
  return centre ? list_bodies(world, centre, margin, mask) : (BodyList){0};
}
