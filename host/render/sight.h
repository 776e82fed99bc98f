// What lighting asks of a level's solid, without knowing how it is kept.
#pragma once

#include <stdbool.h>

typedef struct {
  void *solid;
  // Whether nothing lies within `reach` of a point along a unit direction, the point included.
  bool (*is_clear)(void *solid, const double from[3], const double direction[3], double reach);
} Sight;
