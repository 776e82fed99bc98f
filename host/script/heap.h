// Lua's allocator. What Lua holds and what the host holds for it share one cap. A level's load
// makes millions of small blocks, so Lua takes its share a megabyte at a time, and each block costs
// only realloc and a sum. Main thread only.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Modules' scripts run with the reserve shut, so that when they reach the cap the engine still has
// room to say so. It starts open.
void heap_open_reserve(bool open);

// A lua_Alloc.
void *heap_resize(void *unused, void *block, size_t from, size_t to);
