// A move is made of straight sweeps, each stopped by the first thing in its way, so no speed
// tunnels. Sideways comes first: at each wall the cylinder climbs, if the wall is low, or else goes
// on with what is left of its wish laid along the wall. Then one sweep goes up or down.
#include <math.h>

#include "collide/slope.h"
#include "collide/store.h"

enum {
  MOST_SWEEPS = 16,
  MOST_STALLS = 4, // sweeps in a row that get nowhere: the cylinder is wedged
};

#define STEEPEST 89.9 // degrees

typedef struct {
  const Shape *shape; // NULL if the way is clear
  Contact contact;
} Obstacle;

// What a move works with.
typedef struct {
  const ShapeList *near;
  bool sloped;     // whether any of them may have a slope
  double steepest; // the greatest rise for a unit that is walked up
} Way;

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
    if (next.shape->count > 2 || shape_top(next.shape, (Point){c->x, c->z}) <= c->y + SLACK ||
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
static bool climb(const Way *way, Cylinder *c, Point by, Obstacle wall, double highest) {
  const ShapeList *near = way->near;
  Cylinder lifted = *c;
  for (Obstacle next = wall;;) {
    double top = shape_top(next.shape, (Point){c->x, c->z});
    bool steep = top > lifted.y + SLACK && slope_is_steep(next.shape, way->steepest);
    if (next.shape->count == 1 || top > highest + SLACK || steep) return false;
    lifted.y = most(lifted.y, top);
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

static bool inside_scenery(const ShapeList *near, const Cylinder *c) {
  for (size_t i = 0; i < near->count; i++)
    if (near->items[i].count > 1 && shape_meets(&near->items[i], c, -SLACK)) return true;
  return false;
}

// Takes the cylinder along `by`, and up any slopes. Returns the one that stopped it, if any did.
static Hit traverse(const Way *way, Cylinder *c, Point by) {
  Ascent ascent = {{.at = 1}, c->y};
  if (way->sloped && (by.x != 0 || by.z != 0))
    ascent = slopes_ascend(way->near, c, by, way->steepest);
  Cylinder there = *c;
  there.x += by.x * ascent.wall.at, there.y = ascent.feet, there.z += by.z * ascent.wall.at;
  if (there.y > c->y && inside_scenery(way->near, &there)) // lifted into something on the way
    return (Hit){.found = true, .tag = shapes_ceiling(way->near, c, INFINITY).tag};
  *c = there;
  return ascent.wall;
}

static Hit slide(const Way *way, Cylinder *c, Point wish, double step) {
  Hit wall = {0};
  double highest = least(c->y + step, WORLD_EDGE);
  Point by = wish;
  for (int sweeps = 0, stalls = 0; sweeps < MOST_SWEEPS; sweeps++) {
    by = (Point){confine(c->x, by.x), confine(c->z, by.z)};
    if (by.x == 0 && by.z == 0) break;
    Obstacle obstacle = sweep(way->near, c, by);
    double time = obstacle.shape ? obstacle.contact.time : 1;
    Hit slope = traverse(way, c, (Point){by.x * time, by.z * time});
    if (slope.found) {
      time *= slope.at;
      obstacle.contact = (Contact){.normal = {slope.normal.x, slope.normal.z}};
    } else if (!obstacle.shape) {
      break;
    }

    bool stalled = time * time * point_dot(by, by) < SLACK * SLACK;
    wish = point_along(wish, wish, -time);
    by = point_along(by, by, -time);
    if (!slope.found && climb(way, c, by, obstacle, highest)) continue;

    Point normal = obstacle.contact.normal;
    wall = (Hit){.found = true, .tag = slope.found ? slope.tag : obstacle.shape->top_tag};
    stalls = stalled ? stalls + 1 : 0;
    if (stalls == MOST_STALLS) break;
    wall.normal = (Vector){normal.x, 0, normal.z};
    // Easing out of the skin keeps rounding from adding up over a long slide.
    double ease = obstacle.contact.depth > SKIN / 4 ? least(obstacle.contact.depth, SKIN) : 0;
    by = point_along(wish, normal, ease + most(-point_dot(wish, normal), 0));
  }
  return wall;
}

// Lets the cylinder down to `goal`, or onto a floor as low as `lowest`. On a slope too steep to
// stand on it goes on downhill, as far as takes it to the goal.
static void descend(const Way *way, Cylinder *c, double goal, double lowest, bool walks,
                    Moved *moved) {
  Hit floor = shapes_floor(way->near, c, lowest);
  for (int tries = 0; walks && floor.found && floor.normal.y < 1; tries++) {
    Point downhill = {floor.normal.x / floor.normal.y, floor.normal.z / floor.normal.y};
    double squared = point_dot(downhill, downhill);
    if (squared <= way->steepest * way->steepest) break;
    if (floor.at <= goal || tries > 0) {
      moved->slid = floor.at > goal;
      c->y = most(floor.at, goal);
      return;
    }
    c->y = floor.at;
    slide(way, c, point_along((Point){0, 0}, downhill, (floor.at - goal) / squared), 0);
    floor = shapes_floor(way->near, c, goal);
  }
  moved->floor = floor;
  c->y = floor.found ? floor.at : goal;
}

static double slope_gain(const ShapeList *near, Hit floor, Point start) {
  for (size_t i = 0; floor.found && i < near->count; i++) {
    const Shape *shape = &near->items[i];
    if (shape->slope && !shape->slope->unseen && shape->top_tag == floor.tag)
      return floor.at - slope_top(shape, start);
  }
  return 0;
}

Moved world_move(World *world, Cylinder cylinder, Motion motion, Filter filter) {
  Point wish = {motion.by.x, motion.by.z};
  double goal = cylinder.y + confine(cylinder.y, motion.by.y);
  bool rising = motion.by.y > 0;
  double lowest = rising ? goal : least(goal, cylinder.y - motion.drop);

  Way way = {&world->near, world->sloped, 0};
  double length = sqrt(point_dot(wish, wish)), aside = 0;
  if (way.sloped && motion.walks) {
    // The margin keeps a slope of exactly that angle walkable, however it was rounded.
    way.steepest = tan(least(motion.steepest, STEEPEST) * (M_PI / 180)) + 1e-4;
    aside = least(most(cylinder.y + length * way.steepest - goal, 0) / way.steepest, WORLD_EDGE);
  }

  Bounds bounds = cylinder_bounds(cylinder, length + aside + MOST_SWEEPS * SKIN);
  bounds.low.y = least(lowest, cylinder.y) - SLACK;
  bounds.high.y = most(goal, cylinder.y + motion.step) + cylinder.height + SLACK;
  bounds.high.y += (length + aside) * way.steepest;
  const ShapeList *near = &world->near;
  world_gather(world, &world->near, bounds, filter);

  Moved moved = {.stuck = inside_scenery(near, &cylinder)};
  if (!moved.stuck) {
    Point start = {cylinder.x, cylinder.z};
    moved.wall = slide(&way, &cylinder, wish, motion.step);
    if (goal > cylinder.y) {
      moved.ceiling = shapes_ceiling(near, &cylinder, goal + cylinder.height);
      cylinder.y =
          moved.ceiling.found ? most(cylinder.y, moved.ceiling.at - cylinder.height) : goal;
    } else {
      descend(&way, &cylinder, goal, lowest, motion.walks, &moved);
      moved.floor.found &= !rising; // a jump goes on past a ledge that it caught
      if (way.sloped) moved.sloped = slope_gain(near, moved.floor, start);
    }
  }
  moved.to = (Vector){cylinder.x, cylinder.y, cylinder.z};
  Thing *body = filter.self > 0 ? grid_find(&world->grid, filter.self) : NULL;
  if (body) grid_move(&world->grid, body, cylinder);
  return moved;
}
