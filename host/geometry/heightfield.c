#include "geometry/heightfield.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

#define HAIR 1e-9 // of a cell: a path this near to a line has crossed it

static int lesser(int a, int b) {
  return a < b ? a : b;
}

// Not a number gives 0.
static double within(double value, double most) {
  return value > 0 ? (value < most ? value : most) : 0;
}

static uint16_t highest(const Peaks *grid, int column, int row, int side) {
  uint16_t peak = 0;
  for (int j = row; j < lesser(row + side, grid->rows); j++) {
    const uint16_t *line = grid->samples + (ptrdiff_t)j * grid->columns;
    for (int i = column; i < lesser(column + side, grid->columns); i++) {
      if (line[i] > peak) peak = line[i];
    }
  }
  return peak;
}

// Sets each item of `to` to the highest in a square of `from`. They may be the same grid.
static void gather_peaks(const Peaks *from, const Peaks *to, int stride, int side) {
  for (int j = 0; j < to->rows; j++) {
    for (int i = 0; i < to->columns; i++) {
      to->samples[j * to->columns + i] = highest(from, i * stride, j * stride, side);
    }
  }
}

static bool find_peaks(Heightfield *field) {
  const Peaks points = {field->samples, field->columns, field->rows};
  for (int level = PEAKS_FINEST; !field->coarsest; level++) {
    Peaks *peaks = &field->peaks[level];
    peaks->columns = ((field->columns - 2) >> level) + 1;
    peaks->rows = ((field->rows - 2) >> level) + 1;
    peaks->samples = memory_new(((size_t)peaks->columns * peaks->rows + 1) * sizeof(uint16_t));
    if (!peaks->samples) return false;
    if (level == PEAKS_FINEST) {
      gather_peaks(&points, peaks, 1 << level, (1 << level) + 1);
    } else {
      gather_peaks(peaks - 1, peaks, 2, 2);
    }
    if (peaks->columns * peaks->rows == 1) field->coarsest = level;
  }
  for (int level = PEAKS_FINEST; level < field->coarsest; level++) {
    gather_peaks(&field->peaks[level], &field->peaks[level], 1, 2);
  }
  return true;
}

Heightfield *heightfield_new(int columns, int rows, const uint16_t *samples, Extent3 extent) {
  Heightfield *field = memory_new(sizeof *field);
  if (!field) return NULL;
  size_t size = (size_t)columns * (size_t)rows * sizeof *samples;
  *field = (Heightfield){.extent = extent,
                         .columns = columns,
                         .rows = rows,
                         .cell_x = (extent.east - extent.west) / (columns - 1),
                         .cell_z = (extent.south - extent.north) / (rows - 1),
                         .step = (extent.top - extent.bottom) / HEIGHTFIELD_TOP_SAMPLE,
                         .samples = memory_new(size + sizeof *samples),
                         .references = 1};
  if (field->samples) memcpy(field->samples, samples, size);
  if (field->samples && find_peaks(field)) return field;
  heightfield_release(field);
  return NULL;
}

Heightfield *heightfield_retain(Heightfield *field) {
  if (field) field->references++;
  return field;
}

void heightfield_release(Heightfield *field) {
  if (!field || --field->references > 0) return;
  for (int level = 0; level < PEAKS_LEVELS; level++) memory_free(field->peaks[level].samples);
  memory_free(field->samples);
  memory_free(field);
}

// The same path, measured in cells from the north-west corner.
static Path in_cells(const Heightfield *field, Path path) {
  return (Path){(path.x - field->extent.west) / field->cell_x,
                (path.z - field->extent.north) / field->cell_z, path.dx / field->cell_x,
                path.dz / field->cell_z};
}

Facet heightfield_at(const Heightfield *field, double x, double z) {
  Path at = in_cells(field, (Path){x, z, 0, 0});
  double u = within(at.x, field->columns - 1), v = within(at.z, field->rows - 1);
  int i = lesser((int)u, field->columns - 2), j = lesser((int)v, field->rows - 2);
  const uint16_t *north = field->samples + (ptrdiff_t)j * field->columns + i;
  const uint16_t *south = north + field->columns;
  u -= i, v -= j;
  int eastward = u > v ? north[1] - north[0] : south[1] - south[0];
  int southward = u > v ? south[1] - north[1] : south[0] - north[0];
  double sample = north[0] + u * eastward + v * southward, range = field->extent.top;
  range -= field->extent.bottom; // not `step`, whose rounding would spoil whole heights
  return (Facet){field->extent.bottom + sample * range / HEIGHTFIELD_TOP_SAMPLE,
                 eastward * field->step / field->cell_x, southward * field->step / field->cell_z};
}

static bool clip_axis(double at, double by, double low, double high, double *from, double *to) {
  if (by == 0) return at >= low && at <= high;
  double enters = ((by > 0 ? low : high) - at) / by, leaves = ((by > 0 ? high : low) - at) / by;
  if (enters > *from) *from = enters;
  if (leaves < *to) *to = leaves;
  return *from <= *to;
}

bool heightfield_clip(const Heightfield *field, Path path, double *from, double *to) {
  return clip_axis(path.x, path.dx, field->extent.west, field->extent.east, from, to) &&
         clip_axis(path.z, path.dz, field->extent.north, field->extent.south, from, to);
}

// Brings `*to` back to when `at + by * t` is next a whole number.
static void stop_at_line(double at, double by, double from, double *to) {
  if (by == 0) return;
  double now = at + by * from;
  double when = ((by > 0 ? floor(now + HAIR) + 1 : ceil(now - HAIR) - 1) - at) / by;
  if (when > from && when < *to) *to = when;
}

Facet heightfield_follow(const Heightfield *field, Path path, double from, double *to) {
  Path cells = in_cells(field, path);
  stop_at_line(cells.x, cells.dx, from, to);
  stop_at_line(cells.z, cells.dz, from, to);
  stop_at_line(cells.x - cells.z, cells.dx - cells.dz, from, to);
  double middle = (from + *to) / 2;
  Facet facet = heightfield_at(field, path.x + path.dx * middle, path.z + path.dz * middle);
  facet.height -= (facet.east * path.dx + facet.south * path.dz) * (middle - from);
  return facet;
}

// The highest ground near a stretch of a path, which spans at most 2^level cells.
static double peak_near(const Heightfield *field, Path cells, double from, double to, int level) {
  const Peaks *peaks = &field->peaks[level];
  int i = (int)within(cells.x + cells.dx * (cells.dx > 0 ? from : to), field->columns - 2);
  int j = (int)within(cells.z + cells.dz * (cells.dz > 0 ? from : to), field->rows - 2);
  uint16_t sample = peaks->samples[(j >> level) * peaks->columns + (i >> level)];
  return field->extent.bottom + (sample + 1) * field->step;
}

bool heightfield_cast(const Heightfield *field, Path path, double y, double dy, double *at,
                      double to, Facet *facet) {
  Path cells = in_cells(field, path);
  double pace = fmax(fabs(cells.dx), fabs(cells.dz)), from = *at;
  for (int level = PEAKS_FINEST; from < to;) {
    double end = pace > 0 ? fmin(from + (1 << level) / pace, to) : to;
    if (end <= from) return false; // too far off for a cell to count
    if (y + dy * (dy > 0 ? from : end) > peak_near(field, cells, from, end, level)) {
      from = end;
      level += level < field->coarsest;
    } else if (level > PEAKS_FINEST) {
      level--;
    } else {
      while (from < end) {
        double leaves = end;
        *facet = heightfield_follow(field, path, from, &leaves);
        double closing = facet->east * path.dx + facet->south * path.dz - dy;
        double gap = fmax(y + dy * from - facet->height, 0);
        if (closing > 0 && gap <= closing * (leaves - from)) {
          *at = from + gap / closing;
          return true;
        }
        from = leaves;
      }
    }
  }
  return false;
}
