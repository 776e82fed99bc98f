#include "collide/shape.h"

#include <math.h>

#include "collide/slope.h"

// From the nearest point of the segment a-b to p.
static Point segment_offset(Point a, Point b, Point p) {
  Point edge = point_minus(b, a), from_a = point_minus(p, a);
  double along = point_dot(from_a, edge), squared = point_dot(edge, edge);
  if (along <= 0) return from_a;
  if (along >= squared) return point_minus(p, b);
  Point across = {edge.z, -edge.x};
  double share = point_dot(from_a, across) / squared;
  return (Point){across.x * share, across.z * share};
}

// Counts crossings, which the tiny, ill-aimed edges of a split cell cannot upset.
static bool polygon_holds(const Shape *shape, Point p) {
  bool inside = false;
  Point a = shape->points[shape->count - 1];
  for (uint32_t i = 0; i < shape->count; i++) {
    Point b = shape->points[i];
    if ((a.z > p.z) != (b.z > p.z)) {
      double side = (b.x - a.x) * (p.z - a.z) - (p.x - a.x) * (b.z - a.z);
      inside ^= (side > 0) == (b.z > a.z);
    }
    a = b;
  }
  return inside;
}

bool shape_within(const Shape *shape, Point point, double distance) {
  Point p = point_minus(point, shape->origin);
  if (shape->count > 2 && polygon_holds(shape, p)) return true;
  double reach = most(distance + shape->radius, 0);
  uint32_t edges = shape->count > 2 ? shape->count : 1;
  Point a = shape->points[shape->count - 1];
  for (uint32_t i = 0; i < edges; i++) {
    Point offset = segment_offset(a, shape->points[i], p);
    if (point_dot(offset, offset) < reach * reach) return true;
    a = shape->points[i];
  }
  return false;
}

double shape_away(const Shape *shape, Point point, Point *direction) {
  Point a = shape->points[0], b = shape->points[shape->count - 1];
  Point offset = segment_offset(a, b, point_minus(point, shape->origin));
  double distance = sqrt(point_dot(offset, offset));
  if (distance == 0) offset = shape->count == 2 ? (Point){b.z - a.z, a.x - b.x} : (Point){1, 0};
  double length = distance == 0 ? sqrt(point_dot(offset, offset)) : distance;
  *direction = (Point){offset.x / length, offset.z / length};
  return distance - shape->radius;
}

// When p + by * time first lies within `radius` of the origin; INFINITY if it never does.
static double circle_entry(Point p, Point by, double radius) {
  double outside = point_dot(p, p) - radius * radius, closing = -point_dot(p, by);
  if (outside <= 0) return 0;
  if (closing <= 0) return INFINITY;
  double miss = p.x * by.z - p.z * by.x;
  double room = point_dot(by, by) * radius * radius - miss * miss;
  return room < 0 ? INFINITY : outside / (closing + sqrt(room));
}

// The same for the shape's segment:    .-------------.
// its two flat sides, else its ends.  (  a ------- b  )
//                                      '-------------'
static double capsule_entry(const Shape *shape, Point p, Point by, double radius) {
  Point from_a = point_minus(p, shape->points[0]);
  if (shape->count == 1) return circle_entry(from_a, by, radius);
  Point edge = point_minus(shape->points[1], shape->points[0]);
  double length = sqrt(point_dot(edge, edge));
  Point normal = {edge.z / length, -edge.x / length};
  double side = point_dot(from_a, normal), gap = fabs(side) - radius;
  double closing = side > 0 ? -point_dot(by, normal) : point_dot(by, normal);
  if (gap > 0 && closing <= 0) return INFINITY;
  double time = gap > 0 ? gap / closing : 0;
  double along = point_dot(point_along(from_a, by, time), edge);
  if (along < 0) return circle_entry(from_a, by, radius);
  if (along > length * length) return circle_entry(point_minus(p, shape->points[1]), by, radius);
  return time;
}

bool shape_sweep(const Shape *shape, Point from, Point by, double radius, Contact *contact) {
  Point p = point_minus(from, shape->origin);
  // The distance to a convex shape that is not falling now never will.
  Point offset = segment_offset(shape->points[0], shape->points[shape->count - 1], p);
  if (point_dot(offset, by) >= 0) return false;
  double reach = radius + shape->radius;
  if (capsule_entry(shape, p, by, reach - SKIN) > 1) return false;
  contact->time = least(capsule_entry(shape, p, by, reach), 1);
  contact->depth =
      radius - shape_away(shape, point_along(from, by, contact->time), &contact->normal);
  return true;
}

static Hit hit_at(double distance, int32_t tag, Vector normal) {
  return (Hit){true, tag, distance < SKIN ? 0 : distance, normal};
}

// Faces reach SKIN past their edges, so that no ray slips between two.
static Hit cast_side(const Shape *shape, Vector from, Vector direction) {
  Point start = {from.x, from.z}, by = {direction.x, direction.z}, normal;
  Point p = point_minus(point_minus(start, shape->origin), shape->points[0]);
  double distance;
  if (shape->count == 1) {
    distance = circle_entry(p, by, shape->radius);
    if (isinf(distance)) return (Hit){0};
    double gap = shape_away(shape, point_along(start, by, distance), &normal);
    if (gap < -SKIN || point_dot(by, normal) >= 0) return (Hit){0};
  } else {
    Point edge = point_minus(shape->points[1], shape->points[0]);
    double length = sqrt(point_dot(edge, edge));
    normal = (Point){edge.z / length, -edge.x / length};
    double closing = -point_dot(by, normal), gap = point_dot(p, normal);
    if (closing <= 0 || gap < -SKIN) return (Hit){0};
    distance = most(gap, 0) / closing;
    double along = point_dot(point_along(p, by, distance), edge) / length;
    if (!(along >= -SKIN && along <= length + SKIN)) return (Hit){0};
  }
  double y = from.y + direction.y * distance;
  if (y < shape->bottom - SKIN || y > shape->top + SKIN) return (Hit){0};
  return hit_at(distance, shape->top_tag, (Vector){normal.x, 0, normal.z});
}

static Hit cast_cap(const Shape *shape, Vector from, Vector direction) {
  bool down = direction.y < 0;
  double gap = down ? from.y - shape->top : shape->bottom - from.y;
  if (direction.y == 0 || gap < -SKIN) return (Hit){0};
  double distance = most(gap, 0) / fabs(direction.y);
  Point at = {from.x + direction.x * distance, from.z + direction.z * distance};
  if (!shape_within(shape, at, SKIN)) return (Hit){0};
  return hit_at(distance, down ? shape->top_tag : shape->bottom_tag, (Vector){0, down ? 1 : -1, 0});
}

Hit shape_cast(const Shape *shape, Vector from, Vector direction) {
  if (shape->count == 2) return cast_side(shape, from, direction);
  Hit hit = shape->count == 1 ? cast_side(shape, from, direction) : (Hit){0};
  if (!hit.found) hit = cast_cap(shape, from, direction);
  if (hit.found || from.y <= shape->bottom + SKIN || from.y >= shape->top - SKIN) return hit;
  // Looks a little way along, so that a ray may leave from a surface.
  Point ahead = {from.x + direction.x * SLACK, from.z + direction.z * SLACK};
  return shape_within(shape, ahead, 0) ? hit_at(0, shape->top_tag, (Vector){0}) : hit;
}

Hit shapes_floor(const ShapeList *shapes, const Cylinder *cylinder, double lowest) {
  Hit best = {.at = lowest - SLACK};
  Point centre = {cylinder->x, cylinder->z};
  for (size_t i = 0; i < shapes->count; i++) {
    const Shape *shape = &shapes->items[i];
    Facet top = shape->slope ? slope_facet(shape, centre) : (Facet){shape->top, 0, 0};
    if (top.height > cylinder->y + SLACK || top.height < best.at) continue;
    if (best.found && top.height == best.at && shape->top_tag <= best.tag) continue;
    if (!shape_within(shape, centre, cylinder->radius - SLACK)) continue;
    best = (Hit){true, shape->top_tag, top.height, {0, 1, 0}};
    if (shape->slope) best.normal = facet_normal(top);
  }
  return best;
}

Hit shapes_ceiling(const ShapeList *shapes, const Cylinder *cylinder, double highest) {
  Hit best = {.at = highest, .normal = {0, -1, 0}};
  for (size_t i = 0; i < shapes->count; i++) {
    const Shape *shape = &shapes->items[i];
    if (shape->bottom < cylinder->y + cylinder->height - SLACK || shape->bottom > best.at) continue;
    if (best.found && shape->bottom == best.at && shape->bottom_tag <= best.tag) continue;
    if (shape_within(shape, (Point){cylinder->x, cylinder->z}, cylinder->radius - SLACK))
      best = (Hit){true, shape->bottom_tag, shape->bottom, best.normal};
  }
  return best;
}
