// Shapes whose tops are not level: ramps and terrain. A cylinder stands on one at the height under
// its centre. It walks up what is gentle; what is too steep is a wall wherever it rises above the
// feet, and no floor.
#pragma once

#include "collide/shape.h"

// The top of a shape that has a slope, over a point that may lie beyond its plan.
Facet slope_facet(const Shape *shape, Point point);

Vector facet_normal(Facet facet);

// As shape_cast, for a shape that has a slope.
Hit slope_cast(const Shape *shape, Vector from, Vector direction, double reach);

// Whether a shape is a ramp, or the side of one, that rises by more than `steepest` a unit.
bool slope_is_steep(const Shape *shape, double steepest);

typedef struct {
  Hit wall;    // found if the way is barred; `at` is the share of the motion made
  double feet; // the height that the cylinder is lifted to by then
} Ascent;

// Sweeps a cylinder sideways over the slopes that it is on or above.
Ascent slopes_ascend(const ShapeList *shapes, const Cylinder *cylinder, Point by, double steepest);
