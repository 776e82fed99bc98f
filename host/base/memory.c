#define _DEFAULT_SOURCE // NOLINT: for madvise

#include "base/memory.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

// Stands before each block, so that freeing it can give its size back to the total.
typedef union {
  size_t size;
  max_align_t alignment;
} Header;

static atomic_size_t held, allocations;
static atomic_size_t cap = SIZE_MAX / 2;
static atomic_long successes_left = -1;

static bool may_grow(size_t from, size_t to) {
  if (successes_left == 0) return false;
  if (successes_left > 0) successes_left--;
  return to <= from || (to <= cap && held + (to - from) <= cap);
}

static void *record(Header *header, size_t from, size_t to) {
  if (!header) return NULL;
  header->size = to;
  held += to - from;
  allocations++;
  return header + 1;
}

// A frame is written down its columns, which with small pages is a page for every pixel.
static void *prefer_huge_pages(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
  const size_t huge = (size_t)2 << 20;
  size_t skipped = -(uintptr_t)block % huge;
  if (block && size >= skipped + huge) {
    madvise((char *)block + skipped, (size - skipped) / huge * huge, MADV_HUGEPAGE);
  }
#endif
  return block;
}

void *memory_new(size_t size) {
  if (!may_grow(0, size)) return NULL;
  return record(prefer_huge_pages(calloc(1, sizeof(Header) + size), size), 0, size);
}

void *memory_resize(void *block, size_t size) {
  Header *header = block ? (Header *)block - 1 : NULL;
  size_t from = header ? header->size : 0;
  return may_grow(from, size) ? record(realloc(header, sizeof(Header) + size), from, size) : NULL;
}

void memory_free(void *block) {
  if (!block) return;
  Header *header = (Header *)block - 1;
  held -= header->size;
  free(header);
}

bool memory_reserve(void *items, size_t *capacity, size_t count, size_t size) {
  if (count <= *capacity) return true;
  if (count > SIZE_MAX / 4 / size) return false;
  size_t wanted = count > *capacity * 2 ? count : *capacity * 2;
  void *block;
  memcpy(&block, items, sizeof block);
  block = memory_resize(block, wanted * size);
  if (!block) return false;
  memcpy(items, &block, sizeof block);
  *capacity = wanted;
  return true;
}

void memory_set_cap(size_t bytes) {
  cap = bytes;
}

void memory_fail_after(long count) {
  successes_left = count;
}

size_t memory_held(void) {
  return held;
}

size_t memory_allocations(void) {
  return allocations;
}
