#include "script/heap.h"

#include "base/memory.h"

#include <stdlib.h>

#define STEP ((size_t)1 << 20)
#define CAP (512 * STEP)
#define RESERVE (64 * STEP)

static size_t used, share, cap = CAP + RESERVE;

void heap_open_reserve(bool open) {
  cap = open ? CAP + RESERVE : CAP;
}

static bool take_share(size_t needed) {
  if (needed > share && needed + STEP + memory_held() > cap) return false;
  share = needed + STEP;
  memory_set_cap(share < CAP ? CAP - share : 0);
  return true;
}

void *heap_resize(void *unused, void *block, size_t from, size_t to) {
  (void)unused;
  if (!block) from = 0; // for a new block, Lua passes the object's type here
  if (to > CAP) return NULL;
  size_t needed = used - from + to;
  if ((needed > share || needed + 2 * STEP < share) && !take_share(needed)) return NULL;
  void *resized = NULL;
  if (to == 0) {
    free(block);
  } else {
    resized = block ? realloc(block, to) : malloc(to);
    if (!resized) return NULL;
  }
  used = needed;
  return resized;
}
