#include "collide/slope.h"

#include <math.h>

// A sweep stops this far short of what is too steep, so that the feet stay on what is not.
#define SHORT 1e-4

// The height of a ramp's plane, which runs on past its ends.
static double ramp_plane(const Shape *shape, Point point) {
  return shape->top + shape->slope->at +
         point_dot(shape->slope->rise, point_minus(point, shape->origin));
}

Facet slope_facet(const Shape *shape, Point point) {
  const Slope *slope = shape->slope;
  if (slope->field) return heightfield_at(slope->field, point.x, point.z);
  double height = ramp_plane(shape, point), low = shape->top + slope->low;
  if (height <= low || height >= shape->top)
    return (Facet){least(most(height, low), shape->top), 0, 0};
  return (Facet){height, slope->rise.x, slope->rise.z};
}

double slope_top(const Shape *shape, Point point) {
  return slope_facet(shape, point).height;
}

Vector facet_normal(Facet facet) {
  double up = 1 / sqrt(1 + facet.east * facet.east + facet.south * facet.south);
  return (Vector){0 - facet.east * up, up, 0 - facet.south * up};
}

static Hit cast_terrain(const Shape *shape, Vector from, Vector direction, double reach) {
  const Heightfield *field = shape->slope->field;
  Path path = {from.x, from.z, direction.x, direction.z};
  Hit hit = {.tag = shape->top_tag};
  if (!heightfield_clip(field, path, &hit.at, &reach)) return hit;
  double x = from.x + path.dx * hit.at, y = from.y + direction.y * hit.at;
  Facet facet = heightfield_at(field, x, from.z + path.dz * hit.at);
  if (y < facet.height - SKIN) { // under the ground, or into the side of the map
    bool end_on = fabs(x - (path.dx > 0 ? field->extent.west : field->extent.east)) < SKIN;
    if (hit.at > 0 && end_on) hit.normal.x = path.dx > 0 ? -1 : 1;
    if (hit.at > 0 && !end_on) hit.normal.z = path.dz > 0 ? -1 : 1;
    hit.found = hit.at == 0 || y >= field->extent.bottom;
    return hit;
  }
  hit.found = heightfield_cast(field, path, from.y, direction.y, &hit.at, reach, &facet);
  hit.normal = facet_normal(facet);
  return hit;
}

static Point reached(Vector from, Vector direction, double distance) {
  return (Point){from.x + direction.x * distance, from.z + direction.z * distance};
}

Hit slope_cast(const Shape *shape, Vector from, Vector direction, double reach) {
  const Slope *slope = shape->slope;
  if (slope->unseen) return (Hit){0};
  if (slope->field) return cast_terrain(shape, from, direction, reach);
  double gap = from.y - ramp_plane(shape, (Point){from.x, from.z});
  double closing = point_dot(slope->rise, (Point){direction.x, direction.z}) - direction.y;
  if (shape->count > 2 && closing > 0 && gap >= -SKIN) {
    double distance = most(gap, 0) / closing;
    Vector normal = facet_normal((Facet){0, slope->rise.x, slope->rise.z});
    if (shape_within(shape, reached(from, direction, distance), SKIN))
      return (Hit){true, shape->top_tag, distance, normal};
  }
  // The rest is as for the whole block, but for what lies above the plane.
  Hit hit = shape_cast(shape, from, direction);
  bool inside = hit.normal.x == 0 && hit.normal.y == 0 && hit.normal.z == 0;
  hit.found &= hit.normal.y <= 0 && gap - closing * hit.at < (inside ? -SKIN : SKIN);
  return hit;
}

static bool is_steep(Point rise, double steepest) {
  return point_dot(rise, rise) > steepest * steepest;
}

bool slope_is_steep(const Shape *shape, double steepest) {
  return shape->slope && is_steep(shape->slope->rise, steepest);
}

typedef struct {
  Point from, by;
  double feet, highest, steepest; // `highest` is where the head would meet a ceiling
  Hit wall;
} Climb;

static void bar(Climb *climb, const Shape *shape, double time, Point uphill) {
  double length = sqrt(point_dot(uphill, uphill));
  Hit wall = {true, shape->top_tag, most(time - SHORT / sqrt(point_dot(climb->by, climb->by)), 0),
              (Vector){-uphill.x / length, 0, -uphill.z / length}};
  const Hit *first = &climb->wall;
  if (!first->found || wall.at < first->at || (wall.at == first->at && wall.tag > first->tag))
    climb->wall = wall;
}

static void climb_terrain(Climb *climb, const Shape *shape) {
  Path path = {climb->from.x, climb->from.z, climb->by.x, climb->by.z};
  double feet = climb->feet;
  Point behind = {0, 0}; // the rise of the last triangle, if that was walked on
  for (double from = 0; from < 1;) {
    double to = 1;
    Facet facet = heightfield_follow(shape->slope->field, path, from, &to);
    Point rise = {facet.east, facet.south};
    bool steep = is_steep(rise, climb->steepest);
    double rate = point_dot(rise, climb->by), end = facet.height + rate * (to - from);
    double limit = steep ? feet : climb->highest;
    if (rate > 0 && end > limit + SKIN) {
      // At the very foot of a steep triangle the wall is its edge, and elsewhere its contour.
      Point edge = point_minus(rise, behind);
      bool at_foot = steep && facet.height > feet - SLACK && point_dot(edge, climb->by) > 0;
      bar(climb, shape, from + most(limit - facet.height, 0) / rate, at_foot ? edge : rise);
      return;
    }
    // Feet that are on gentle ground follow it down as well as up.
    if (!steep && (facet.height > feet - SLACK || end > feet)) feet = end;
    behind = steep ? (Point){0, 0} : rise;
    from = to;
  }
}

static bool passes_over(const Shape *shape, Point from, Point by, double radius) {
  Contact contact;
  return shape_within(shape, point_along(from, by, 1), radius - SLACK) ||
         (shape->count == 2 && shape_sweep(shape, from, by, radius, &contact));
}

static void climb_ramp(Climb *climb, const Shape *shape) {
  double limit = slope_is_steep(shape, climb->steepest) ? climb->feet : climb->highest;
  if (slope_top(shape, point_along(climb->from, climb->by, 1)) <= limit + SKIN) return;
  double rate = point_dot(shape->slope->rise, climb->by);
  if (rate > 0)
    bar(climb, shape, (limit - ramp_plane(shape, climb->from)) / rate, shape->slope->rise);
}

static bool is_underfoot(const Shape *shape, const Cylinder *c, Point by) {
  Point from = {c->x, c->z};
  return shape->slope && slope_top(shape, from) <= c->y + SLACK &&
         passes_over(shape, from, by, c->radius);
}

Ascent slopes_ascend(const ShapeList *shapes, const Cylinder *cylinder, Point by, double steepest) {
  Cylinder there = *cylinder;
  there.x += by.x, there.z += by.z;
  Climb climb = {{cylinder->x, cylinder->z}, by, cylinder->y, 0, steepest, {.at = 1}};
  climb.highest = shapes_ceiling(shapes, &there, INFINITY).at - cylinder->height;
  for (size_t i = 0; i < shapes->count; i++) {
    const Shape *shape = &shapes->items[i];
    if (is_underfoot(shape, cylinder, by))
      (shape->slope->field ? climb_terrain : climb_ramp)(&climb, shape);
  }
  Ascent ascent = {climb.wall, cylinder->y};
  by = point_along((Point){0, 0}, by, climb.wall.at);
  for (size_t i = 0; i < shapes->count; i++) {
    if (is_underfoot(&shapes->items[i], cylinder, by))
      ascent.feet = most(ascent.feet, slope_top(&shapes->items[i], point_along(climb.from, by, 1)));
  }
  return ascent;
}
