// Growable arrays that keep their memory when emptied.
#pragma once

#include "base/memory.h"

#define LIST(Type)                                                                                 \
  struct {                                                                                         \
    Type *items;                                                                                   \
    size_t count, capacity;                                                                        \
  }

// Makes room for `total` items. False when memory runs out.
#define LIST_RESERVE(list, total)                                                                  \
  ((size_t)(total) <= (list).capacity ||                                                           \
   memory_reserve(&(list).items, &(list).capacity, (size_t)(total), sizeof *(list).items))

// Adds an item and gives its address, which holds until the list next grows, or NULL.
#define LIST_ADD(list) (LIST_RESERVE(list, (list).count + 1) ? &(list).items[(list).count++] : NULL)
