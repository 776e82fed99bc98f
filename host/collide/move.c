// A move is made of straight sweeps, each stopped by the first thing in its way, so no speed
// tunnels. Sideways comes first: at each wall the cylinder climbs, if the wall is low, or else goes
// on with what is left of its wish laid along the wall. Then one sweep goes up or down.
#include <math.h>

#include "collide/store.h"

enum {
  MOST_SWEEPS = 16,
  MOST_STALLS = 4, // sweeps in a row that get nowhere: the cylinder is wedged
};

typedef struct {
  const Shape *shape; // NULL if the way is clear
  Contact contact;
} Obstacle;

static bool comes_first(const Obstacle *a, const Obstacle *b) {
  if (a->contact.time != b->contact.time) return a->contact.time < b->contact.time;
  if (a->shape->top != b->shape->top) return a->shape->top > b->shape->top;
  Point m = a->contact.normal, n = b->contact.normal;
  if (m.x != n.x) return m.x > n.x;
  if (m.z != n.z) return m.z > n.z;
  if (a->contact.depth != b->contact.depth) return a->contact.depth > b->contact.depth;
  return a->shape->top_tag > b->shape->top_tag;
}

static Obstacle sweep(const ShapeList *near, const Cylinder *c, Point by) {
  Obstacle first = {0};
  for (size_t i = 0; i < near->count; i++) {
    Obstacle next = {.shape = &near->items[i]};
    if (next.shape->count > 2 || next.shape->top <= c->y + SLACK ||
        next.shape->bottom >= c->y + c->height - SLACK)
      continue;
    if (shape_sweep(next.shape, (Point){c->x, c->z}, by, c->radius, &next.contact) &&
        (!first.shape || comes_first(&next, &first)))
      first = next;
  }
  return first;
}

// Lifts the cylinder onto the wall it has met, by no more than it must, so that it still fits under
// whatever is above. A wall may be several faces, one over another: it must clear them all.
static bool climb(const ShapeList *near, Cylinder *c, Point by, Obstacle wall, double highest) {
  Cylinder lifted = *c;
  for (Obstacle next = wall;;) {
    lifted.y = next.shape->top;
    if (next.shape->count == 1 || lifted.y > highest + SLACK) return false;
    next = sweep(near, &lifted, by);
    bool same_wall = next.shape && next.contact.time * sqrt(point_dot(by, by)) < SLACK &&
                     point_dot(next.contact.normal, wall.contact.normal) > 1 - SKIN;
    if (!same_wall) break;
  }
  if (shapes_ceiling(near, c, lifted.y + c->height - 2 * SKIN).found) return false;
  c->y = lifted.y;
  return true;
}

// Shortens a motion that would pass the world's edge.
static double confine(double at, double by) {
  return most(least(by, most(WORLD_EDGE - at, 0)), least(-WORLD_EDGE - at, 0));
}

static Hit slide(const ShapeList *near, Cylinder *c, Point wish, double step) {
  Hit wall = {0};
  double highest = least(c->y + step, WORLD_EDGE);
  Point by = wish;
  for (int sweeps = 0, stalls = 0; sweeps < MOST_SWEEPS; sweeps++) {
    by = (Point){confine(c->x, by.x), confine(c->z, by.z)};
    if (by.x == 0 && by.z == 0) break;
    Obstacle obstacle = sweep(near, c, by);
    double time = obstacle.shape ? obstacle.contact.time : 1;
    c->x += by.x * time, c->z += by.z * time;
    if (!obstacle.shape) break;

    bool stalled = time * time * point_dot(by, by) < SLACK * SLACK;
    wish = point_along(wish, wish, -time);
    by = point_along(by, by, -time);
    if (climb(near, c, by, obstacle, highest)) continue;

    Point normal = obstacle.contact.normal;
    wall = (Hit){.found = true, .tag = obstacle.shape->top_tag};
    stalls = stalled ? stalls + 1 : 0;
    if (stalls == MOST_STALLS) break;
    wall.normal = (Vector){normal.x, 0, normal.z};
    // Easing out of the skin keeps rounding from adding up over a long slide.
    double ease = obstacle.contact.depth > SKIN / 4 ? least(obstacle.contact.depth, SKIN) : 0;
    by = point_along(wish, normal, ease + most(-point_dot(wish, normal), 0));
  }
  return wall;
}

static bool inside_scenery(const ShapeList *near, const Cylinder *c) {
  for (size_t i = 0; i < near->count; i++)
    if (near->items[i].count > 1 && shape_meets(&near->items[i], c, -SLACK)) return true;
  return false;
}

Moved world_move(World *world, Cylinder cylinder, Motion motion, Filter filter) {
  Point wish = {motion.by.x, motion.by.z};
  double goal = cylinder.y + confine(cylinder.y, motion.by.y);
  bool rising = motion.by.y > 0;
  double lowest = rising ? goal : least(goal, cylinder.y - motion.drop);

  Bounds bounds = cylinder_bounds(cylinder, sqrt(point_dot(wish, wish)) + MOST_SWEEPS * SKIN);
  bounds.low.y = least(lowest, cylinder.y) - SLACK;
  bounds.high.y = most(goal, cylinder.y + motion.step) + cylinder.height + SLACK;
  const ShapeList *near = &world->near;
  world_gather(world, &world->near, bounds, filter);

  Moved moved = {.stuck = inside_scenery(near, &cylinder)};
  if (!moved.stuck) {
    moved.wall = slide(near, &cylinder, wish, motion.step);
    if (goal > cylinder.y) {
      moved.ceiling = shapes_ceiling(near, &cylinder, goal + cylinder.height);
      cylinder.y =
          moved.ceiling.found ? most(cylinder.y, moved.ceiling.at - cylinder.height) : goal;
    } else {
      moved.floor = shapes_floor(near, &cylinder, lowest);
      cylinder.y = moved.floor.found ? moved.floor.at : goal;
      moved.floor.found &= !rising; // a jump goes on past a ledge that it caught
    }
  }
  moved.to = (Vector){cylinder.x, cylinder.y, cylinder.z};
  Thing *body = filter.self > 0 ? grid_find(&world->grid, filter.self) : NULL;
  if (body) grid_move(&world->grid, body, cylinder);
  return moved;
}
