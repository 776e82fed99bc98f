// A line sweeps from west to east, holding the segments it cuts in order from north to south. In a
// sound polygon they take turns to enter and leave it, and no two neighbours cross:
//
//     ---->----   enters: runs east
//     /////////
//     ----<----   leaves: runs west
#include "geometry/crossing.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TOUCH 1e-7    // a point this near a segment lies on it
#define PARALLEL 1e-9 // the sine of the angle between two segments that lie on each other

typedef struct {
  double x, z;
} Point;

// From its western end, or its northern one if it runs due south.
typedef struct {
  Point from, to, direction;
  bool enters;
} Segment;

// A place where the line stops.
typedef struct {
  Point at;
  int begins; // a segment, or -1
} Event;

typedef struct {
  Segment *segments;
  Event *events;
  int *cut, *fan;
  int size; // of `cut`
} Sweep;

static bool is_before(Point a, Point b) {
  return a.x < b.x || (a.x == b.x && a.z < b.z);
}

static int compare_events(const void *left, const void *right) {
  const Event *a = left, *b = right;
  return is_before(a->at, b->at) ? -1 : is_before(b->at, a->at) ? 1 : a->begins - b->begins;
}

// How far a point is to the south of a segment's line.
static double side(const Segment *segment, Point p) {
  return segment->direction.x * (p.z - segment->from.z) -
         segment->direction.z * (p.x - segment->from.x);
}

// How far along `b` it passes through the line of `a`, from 0 to 1; -1 if it does not.
static double passing(const Segment *a, const Segment *b) {
  double from = side(a, b->from), to = side(a, b->to);
  return (from > TOUCH && to < -TOUCH) || (from < -TOUCH && to > TOUCH) ? from / (from - to) : -1;
}

// Orders the segments that leave one point from north to south. Where some lie on each other, it
// picks the order in which they take turns. Returns one that is out of turn, or -1.
static int arrange(const Segment *segments, int *fan, int count, bool enters) {
  for (int i = 0; i < count; i++, enters = !enters) {
    for (int j = i + 1; j < count; j++) {
      Point a = segments[fan[i]].direction, b = segments[fan[j]].direction;
      double turn = a.x * b.z - a.z * b.x;
      bool together = fabs(turn) < PARALLEL && a.x * b.x + a.z * b.z > 0;
      if (together ? segments[fan[j]].enters == enters : turn < 0) {
        int held = fan[i];
        fan[i] = fan[j];
        fan[j] = held;
      }
    }
    if (segments[fan[i]].enters != enters) return fan[i];
  }
  return -1;
}

static void check_neighbours(const Sweep *sweep, int south, Crossing *found) {
  if (south == 0 || south >= sweep->size) return;
  int first = sweep->cut[south - 1], second = sweep->cut[south];
  const Segment *a = &sweep->segments[first], *b = &sweep->segments[second];
  double t = passing(a, b);
  if (t < 0 || passing(b, a) < 0) return;
  *found = (Crossing){b->from.x + (b->to.x - b->from.x) * t, b->from.z + (b->to.z - b->from.z) * t,
                      first, second};
}

// Passes a point at which the first `count` segments of the fan begin.
static void pass(Sweep *sweep, Point at, int count, Crossing *found) {
  int first = 0, *cut = sweep->cut;
  for (int high = sweep->size; first < high;) {
    int middle = (first + high) / 2;
    if (side(&sweep->segments[cut[middle]], at) > TOUCH) {
      first = middle + 1;
    } else {
      high = middle;
    }
  }
  int after = first; // those before it end at this point or pass through it
  for (; after < sweep->size && side(&sweep->segments[cut[after]], at) >= -TOUCH; after++) {
    if (is_before(at, sweep->segments[cut[after]].to)) sweep->fan[count++] = cut[after];
  }
  *found = (Crossing){at.x, at.z, arrange(sweep->segments, sweep->fan, count, first % 2 == 0), -1};
  if (first + count != after) {
    memmove(cut + first + count, cut + after, (size_t)(sweep->size - after) * sizeof *cut);
  }
  memcpy(cut + first, sweep->fan, (size_t)count * sizeof *cut);
  sweep->size += first + count - after;
  check_neighbours(sweep, first, found);
  check_neighbours(sweep, first + count, found);
}

static void run(Sweep *sweep, const RingPoint *points, int count, Crossing *found) {
  Event *event = sweep->events;
  for (int i = 0; i < count; i++) {
    Point a = {points[i].x, points[i].z}, b = {points[points[i].next].x, points[points[i].next].z};
    bool enters = is_before(a, b);
    Point from = enters ? a : b, to = enters ? b : a;
    double dx = to.x - from.x, dz = to.z - from.z, length = sqrt(dx * dx + dz * dz);
    sweep->segments[i] = (Segment){from, to, {dx / length, dz / length}, enters};
    *event++ = (Event){from, i};
    if (!enters) *event++ = (Event){a, -1};
  }
  const Event *end = event;
  qsort(sweep->events, (size_t)(end - sweep->events), sizeof *event, compare_events);
  for (event = sweep->events; event < end && found->segment < 0;) {
    Point at = event->at;
    int beginning = 0;
    for (; event < end && !is_before(at, event->at); event++) {
      if (event->begins >= 0) sweep->fan[beginning++] = event->begins;
    }
    pass(sweep, at, beginning, found);
  }
}

bool crossing_find(const RingPoint *points, int count, Crossing *found) {
  size_t most = (size_t)count + 1;
  Sweep sweep = {.segments = memory_new(most * sizeof(Segment)),
                 .events = memory_new(2 * most * sizeof(Event)),
                 .cut = memory_new(most * sizeof(int)),
                 .fan = memory_new(most * sizeof(int))};
  bool allocated = sweep.segments && sweep.events && sweep.cut && sweep.fan;
  *found = (Crossing){.segment = -1};
  if (allocated) run(&sweep, points, count, found);
  memory_free(sweep.segments);
  memory_free(sweep.events);
  memory_free(sweep.cut);
  memory_free(sweep.fan);
  return allocated;
}
