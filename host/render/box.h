// Rectangles of whole pixels.
#pragma once

#include <math.h>
#include <stdbool.h>

// `right` and `bottom` lie just outside.
typedef struct {
  int left, top, right, bottom;
} Box;

static inline int int_min(int a, int b) {
  return a < b ? a : b;
}

static inline int int_max(int a, int b) {
  return a > b ? a : b;
}

static inline bool box_is_empty(Box box) {
  return box.left >= box.right || box.top >= box.bottom;
}

static inline Box box_meet(Box a, Box b) {
  return (Box){int_max(a.left, b.left), int_max(a.top, b.top), int_min(a.right, b.right),
               int_min(a.bottom, b.bottom)};
}

static inline Box box_join(Box a, Box b) {
  return (Box){int_min(a.left, b.left), int_min(a.top, b.top), int_max(a.right, b.right),
               int_max(a.bottom, b.bottom)};
}

// The first pixel whose centre is at or past `edge`, held to `low`..`high`. Any number is safe.
static inline int pixel_at(double edge, int low, int high) {
  edge -= 0.5;
  if (!(edge > low)) return low;
  if (edge >= high) return high;
  int whole = (int)edge;
  return whole + (whole < edge);
}
