// A stable sort of indices by a float, which allocates nothing once it has grown. (The C
// library's qsort is not stable, and allocates on each call.)
#pragma once

#include "base/list.h"

typedef struct {
  float key;
  uint32_t index;
} Ranked;

typedef LIST(Ranked) Order;

// Sorts by rising key. False when memory runs out.
bool order_sort(Order *order);
