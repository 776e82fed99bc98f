// Lua's allocator. What Lua holds and what the host holds for it share one cap. A level's load
// makes millions of small blocks, so Lua takes its share a megabyte at a time, and each block costs
// only realloc and a sum. Main thread only.
#pragma once

#include <stddef.h>

#define HEAP_CAP ((size_t)512 << 20)

// A lua_Alloc.
void *heap_resize(void *unused, void *block, size_t from, size_t to);
