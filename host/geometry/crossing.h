// Finds where a polygon with holes crosses itself. Touching is allowed.
//
// x runs east and z south. Outlines go clockwise and holes the other way, so a hole that is outside
// its outline, or over another hole, is found too.
#pragma once

#include <stdbool.h>

typedef struct {
  double x, z;
  int next; // the point after it in its ring, which must be somewhere else
} RingPoint;

// Segments are numbered by the points they start at.
typedef struct {
  double x, z;
  int segment; // one that is at fault; -1 if the polygon is sound
  int other;   // the one it crosses, or -1
} Crossing;

// Returns false if memory runs out.
bool crossing_find(const RingPoint *points, int count, Crossing *found);
