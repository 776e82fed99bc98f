// The host's allocator. Everything a script can make the host hold goes through it, so that one
// cap covers it all, benchmarks can count allocations, and tests can make them fail.
// Every function is safe on any thread.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Returns zeroed bytes, or NULL past the cap or when the system has none.
void *memory_new(size_t size);

// As realloc; added bytes are not zeroed. On failure returns NULL and leaves `block` as it was.
void *memory_resize(void *block, size_t size);

void memory_free(void *block);

// The first cache line inside a block that was made 64 bytes larger than needed.
static inline void *memory_align(void *block) {
  return (char *)block + (-(uintptr_t)block & 63);
}

// Makes the growable array `*items` (pass its address) hold at least `count` items of `size`
// bytes, doubling `*capacity` as needed. Returns false, changing nothing, on failure.
bool memory_reserve(void *items, size_t *capacity, size_t count, size_t size);

// Refuses allocations that would bring the total held past `bytes`.
void memory_set_cap(size_t bytes);

// Lets `count` more allocations succeed and fails all later ones; a negative count ends that.
void memory_fail_after(long count);

size_t memory_held(void);

// How many allocations and resizes have succeeded so far.
size_t memory_allocations(void);
