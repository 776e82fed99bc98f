// Looks for room in upright columns, in each of which the nearest free height is found exactly.
// Widening rings of columns find open space; columns just clear of each wall then find the nearest
// edge of it, and gaps too tight for a ring to hit.
#include <math.h>

#include "collide/store.h"

enum { RING_SIDE = 8, MOST_PUSHES = 4 };
#define RING_GROWTH 1.25

typedef struct {
  World *world;
  Filter filter;
  Cylinder from, best;
  double reach, squared; // `squared` is the distance to `best`, or the reach
  bool needs_floor, found;
} Search;

static bool is_better(const Search *search, const Cylinder *c, double squared) {
  if (squared != search->squared) return squared < search->squared;
  const Cylinder *best = &search->best;
  if (!search->found) return true;
  if (c->y != best->y) return c->y > best->y;
  return c->x != best->x ? c->x > best->x : c->z > best->z;
}

static void try_spot(Search *search, Cylinder c, double y) {
  c.y = y;
  double dx = c.x - search->from.x, dy = y - search->from.y, dz = c.z - search->from.z;
  double squared = dx * dx + dy * dy + dz * dz;
  if (!is_better(search, &c, squared) || most(fabs(y), most(fabs(c.x), fabs(c.z))) > WORLD_EDGE)
    return;
  const ShapeList *near = &search->world->near;
  for (size_t i = 0; i < near->count; i++)
    if (shape_meets(&near->items[i], &c, -SLACK)) return;
  if (search->needs_floor && !shapes_floor(near, &c, -INFINITY).found) return;
  search->best = c, search->squared = squared, search->found = true;
}

// Leaves the column's shapes in `near`.
static void try_column(Search *search, Point at) {
  Cylinder c = search->from;
  c.x = at.x, c.z = at.z;
  Bounds bounds = cylinder_bounds(c, 0);
  bounds.low.y = -4 * WORLD_EDGE, bounds.high.y += search->reach;
  ShapeList *near = &search->world->near;
  world_gather(search->world, near, bounds, search->filter);
  try_spot(search, c, c.y);
  for (size_t i = 0; i < near->count; i++) {
    if (!shape_within(&near->items[i], at, c.radius - SLACK)) continue;
    try_spot(search, c, shape_top(&near->items[i], at));
    try_spot(search, c, near->items[i].bottom - c.height);
  }
}

// The directions come from a square, as sines would differ between machines.
static void try_ring(Search *search, double radius) {
  Point centre = {search->from.x, search->from.z};
  for (int i = 0; i < RING_SIDE; i++) {
    Point way = {1, 2.0 * i / RING_SIDE - 1};
    for (int turn = 0; turn < 4; turn++) {
      try_column(search, point_along(centre, way, radius / sqrt(point_dot(way, way))));
      way = (Point){-way.z, way.x};
    }
  }
}

// The nearest place to `at` that is clear of a body, or of a wall's front.
static Point clear_of(const Shape *shape, Point at, double radius) {
  Point away;
  double gap = shape_away(shape, at, &away);
  if (shape->count == 2) {
    Point edge = point_minus(shape->points[1], shape->points[0]);
    double length = sqrt(point_dot(edge, edge));
    Point front = {edge.z / length, -edge.x / length};
    if (point_dot(away, front) < 0) return point_along(point_along(at, away, -gap), front, radius);
  }
  return point_along(at, away, radius - gap);
}

// Tries beside a wall and, as that may be in a corner, beside whatever is then in the way.
static void try_beside(Search *search, const Shape *shape) {
  Cylinder c = search->from;
  Point at = clear_of(shape, (Point){c.x, c.z}, c.radius);
  for (int pushes = 0; pushes < MOST_PUSHES; pushes++) {
    try_column(search, at);
    c.x = at.x, c.z = at.z;
    bool pushed = false;
    const ShapeList *near = &search->world->near;
    for (size_t i = 0; i < near->count; i++) {
      if (near->items[i].count > 2 || !shape_meets(&near->items[i], &c, -SLACK)) continue;
      Point next = clear_of(&near->items[i], (Point){c.x, c.z}, c.radius);
      if (!pushed || next.x > at.x || (next.x == at.x && next.z > at.z)) at = next;
      pushed = true;
    }
    if (!pushed) return;
  }
}

static void search_around(Search *search) {
  try_column(search, (Point){search->from.x, search->from.z});
  double radius = 1;
  while (radius * radius < search->squared) {
    try_ring(search, radius);
    radius *= RING_GROWTH;
  }
  double bound = sqrt(search->squared);
  ShapeList *walls = &search->world->outer;
  world_gather(search->world, walls, cylinder_bounds(search->from, bound), search->filter);
  for (size_t i = 0; i < walls->count; i++)
    if (walls->items[i].count <= 2 && shape_meets(&walls->items[i], &search->from, bound))
      try_beside(search, &walls->items[i]);
}

// What is under the ground, or floats and is under water, comes straight up from any depth.
static void surface(World *world, Cylinder *c, Filter filter) {
  Bounds bounds = cylinder_bounds(*c, 0);
  bounds.high.y = 4 * WORLD_EDGE;
  world_gather(world, &world->near, bounds, filter);
  Point centre = {c->x, c->z};
  for (size_t i = 0; i < world->near.count; i++) {
    const Shape *shape = &world->near.items[i];
    if ((shape->layers == LAYER_WATER || (shape->slope && shape->slope->field)) &&
        shape_within(shape, centre, c->radius - SLACK) && shape_top(shape, centre) > c->y + SLACK)
      c->y = shape_top(shape, centre);
  }
}

bool world_free_spot(World *world, Cylinder *cylinder, double reach, Filter filter) {
  if (world->terrain) surface(world, cylinder, filter);
  if (!world_overlap(world, *cylinder, filter).found) return true;
  Search search = {world, filter, *cylinder, *cylinder, reach, reach * reach, true, false};
  search_around(&search);
  search.needs_floor = false;
  if (!search.found) search_around(&search);
  *cylinder = search.best;
  return search.found;
}
