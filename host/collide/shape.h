// The one form that queries see: a plan (a point, a segment or a polygon, grown by a radius)
// between two heights. A body is a point with a radius, a wall a segment, a platform a polygon.
#pragma once

#include "collide/world.h"

// A sweep may sink this far into a wall unhindered, so rounding never snags a slide along it.
#define SKIN 1e-6
// Anything shallower than this is touching, not overlapping.
#define SLACK (4 * SKIN)

// What makes a shape's top other than level: see collide/slope.h.
typedef struct {
  Point rise;         // a ramp's, for a unit east and south
  double at, low;     // its height at the shape's origin, and its lowest; both less the shape's top
  Heightfield *field; // terrain's
  bool unseen;        // rays pass through it
} Slope;

typedef struct {
  const Point *points; // relative to `origin`
  Point origin;
  double radius, bottom, top;
  int32_t bottom_tag, top_tag;
  uint32_t count, layers;
  Slope *slope; // or NULL
} Shape;

typedef struct {
  Shape *items;
  size_t count, capacity;
} ShapeList;

typedef struct {
  Vector low, high;
} Bounds;

// Where a sweep meets a shape.
typedef struct {
  double time;  // the share of the motion made before it, 0 to 1
  double depth; // how far inside it already is
  Point normal;
} Contact;

// Unlike fmin and fmax, these compile to one instruction.
static inline double least(double a, double b) {
  return a < b ? a : b;
}

static inline double most(double a, double b) {
  return a > b ? a : b;
}

static inline double point_dot(Point a, Point b) {
  return a.x * b.x + a.z * b.z;
}

static inline Point point_minus(Point a, Point b) {
  return (Point){a.x - b.x, a.z - b.z};
}

static inline Point point_along(Point from, Point by, double times) {
  return (Point){from.x + by.x * times, from.z + by.z * times};
}

static inline Bounds cylinder_bounds(Cylinder c, double margin) {
  double reach = c.radius + margin;
  return (Bounds){{c.x - reach, c.y - margin, c.z - reach},
                  {c.x + reach, c.y + c.height + margin, c.z + reach}};
}

double slope_top(const Shape *shape, Point point);

// The height of the top, for a cylinder whose centre is at a point.
static inline double shape_top(const Shape *shape, Point point) {
  return shape->slope ? slope_top(shape, point) : shape->top;
}

// Whether the plan comes nearer than `distance` to a point.
bool shape_within(const Shape *shape, Point point, double distance);

// Whether a cylinder, grown all round by `margin`, overlaps the shape. -SLACK asks "is it inside?"
static inline bool shape_meets(const Shape *shape, const Cylinder *c, double margin) {
  Point centre = {c->x, c->z};
  return shape_top(shape, centre) > c->y - margin && shape->bottom < c->y + c->height + margin &&
         shape_within(shape, centre, c->radius + margin);
}

// The distance from a wall or body to a point, and the unit direction from the first to the second.
double shape_away(const Shape *shape, Point point, Point *direction);

// Sweeps a disc against a wall or body. A disc already inside may move any way but deeper.
bool shape_sweep(const Shape *shape, Point from, Point by, double radius, Contact *contact);

// Casts a ray with a unit direction. A ray that starts inside hits at 0, with a zero normal.
Hit shape_cast(const Shape *shape, Vector from, Vector direction);

// The highest top from the cylinder's feet down to `lowest`. Of equals, the one with the highest
// tag.
Hit shapes_floor(const ShapeList *shapes, const Cylinder *cylinder, double lowest);

// The lowest bottom from the cylinder's head up to `highest`.
Hit shapes_ceiling(const ShapeList *shapes, const Cylinder *cylinder, double highest);
