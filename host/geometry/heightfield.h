// A heightfield: a grid of heights over a rectangle of the plan, shared by reference count. It is
// the one description of terrain that both the renderer and collision read.
//
//   NW +---+      Each cell is two triangles, parted from north-west to south-east.
//      | \ |
//      +---+ SE
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  HEIGHTFIELD_MAX_SIDE = 4097, // points
  HEIGHTFIELD_TOP_SAMPLE = 65535,
  PEAKS_FINEST = 2, // the first level of peaks that is kept
  PEAKS_LEVELS = 13,
};

// Level L parts the grid into blocks of 2^L cells a side, and holds for each the highest sample in
// it and in the blocks to its east, south and south-east. So one look-up bounds any path that stays
// within 2^L cells of its own north-west corner.
typedef struct {
  uint16_t *samples;
  int columns, rows;
} Peaks;

typedef struct {
  double west, north, east, south;
  double bottom, top; // the heights of samples 0 and HEIGHTFIELD_TOP_SAMPLE
} Extent3;

typedef struct {
  Extent3 extent;
  int columns, rows;     // of points; the first row is the northern one
  double cell_x, cell_z; // units between points
  double step;           // units between one sample value and the next
  uint16_t *samples;     // here and in the peaks, one more may be read past the last
  Peaks peaks[PEAKS_LEVELS];
  int coarsest; // the level of peaks that is a single block
  int references;
} Heightfield;

// A triangle's plane at some place: its height, and what that gains with a unit east and south.
typedef struct {
  double height, east, south;
} Facet;

// A line over the plan: it is at (x + dx * t, z + dz * t).
typedef struct {
  double x, z, dx, dz;
} Path;

// Copies the samples. Sides are 2 to HEIGHTFIELD_MAX_SIDE points. NULL when memory runs out.
Heightfield *heightfield_new(int columns, int rows, const uint16_t *samples, Extent3 extent);
Heightfield *heightfield_retain(Heightfield *field); // both accept NULL
void heightfield_release(Heightfield *field);

static inline bool heightfield_holds(const Heightfield *field, double x, double z) {
  const Extent3 *extent = &field->extent;
  return x >= extent->west && x <= extent->east && z >= extent->north && z <= extent->south;
}

// Off the map, this is the facet at the nearest place on it.
Facet heightfield_at(const Heightfield *field, double x, double z);

// Narrows `*from` and `*to` to the part of a path that is over the map. False if none is.
bool heightfield_clip(const Heightfield *field, Path path, double *from, double *to);

// The facet that a path is over just after `from`, with its height there. Brings `*to` back to
// where the path leaves that triangle.
Facet heightfield_follow(const Heightfield *field, Path path, double from, double *to);

// Follows a path that begins at height `y` and gains `dy`, from `*at` up to `to`, until it goes
// under the surface. If it does, sets `*at` and `*facet` to that place.
bool heightfield_cast(const Heightfield *field, Path path, double y, double dy, double *at,
                      double to, Facet *facet);
