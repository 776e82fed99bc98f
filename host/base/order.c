#include "base/order.h"

#include <string.h>

// Merges the sorted runs before and from `middle`, through `spare`.
static void merge(Ranked *items, size_t middle, size_t end, Ranked *spare) {
  if (!(items[middle].key < items[middle - 1].key)) return;
  memcpy(spare, items, middle * sizeof *items);
  for (size_t left = 0, right = middle, out = 0; left < middle; out++) {
    bool from_right = right < end && items[right].key < spare[left].key;
    items[out] = from_right ? items[right++] : spare[left++];
  }
}

bool order_sort(Order *order) {
  size_t count = order->count;
  if (!LIST_RESERVE(*order, count * 2)) return false;
  for (size_t run = 1; run < count; run *= 2) {
    for (size_t start = 0; start + run < count; start += run * 2) {
      size_t end = count - start < run * 2 ? count - start : run * 2;
      merge(order->items + start, run, end, order->items + count);
    }
  }
  return true;
}
