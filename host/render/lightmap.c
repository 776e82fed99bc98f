#include "render/lightmap.h"

#include "base/memory.h"
#include "render/box.h"
#include "render/rotation.h"

enum { MOST_LUXELS_A_SIDE = 1024, BRIGHTEST = 4 * 256 };

#define STAND_OFF 0.25    // units from the surface at which its light is found
#define LIGHT_EDGE_ON 0.4 // the share that a surface gets even when a lamp only grazes it

// A point in luxels across and down, and in units in front of the surface.
typedef struct {
  double i, j, height;
} Place;

static Place place_of(const Lightmap *map, const double point[3]) {
  double to[3];
  for (int axis = 0; axis < 3; axis++) to[axis] = point[axis] - map->origin[axis];
  // On a ramp the two sides need not be square to each other.
  double wide = dot(map->across, map->across), tall = dot(map->down, map->down);
  double skew = dot(map->across, map->down), i = dot(to, map->across), j = dot(to, map->down);
  return (Place){(i - j * skew / tall) / (wide - skew * skew / tall),
                 (j - i * skew / wide) / (tall - skew * skew / wide), dot(to, map->normal)};
}

static void point_of(const Lightmap *map, double i, double j, double point[3]) {
  for (int axis = 0; axis < 3; axis++) {
    point[axis] = map->origin[axis] + i * map->across[axis] + j * map->down[axis] +
                  STAND_OFF * map->normal[axis];
  }
}

typedef struct {
  double left, top, right, bottom;
} Patch;

// The part of a map within a lamp's reach, in luxels. False if there is none.
static bool reached(const Lightmap *map, const Lamp *lamp, Patch *patch) {
  Place at = place_of(map, lamp->at);
  if (!(at.height > 0 && at.height < lamp->reach)) return false;
  double radius = sqrt(lamp->reach * lamp->reach - at.height * at.height);
  double wide = radius / sqrt(dot(map->across, map->across)),
         tall = radius / sqrt(dot(map->down, map->down));
  *patch = (Patch){fmax(at.i - wide, 0), fmax(at.j - tall, 0), fmin(at.i + wide, map->width - 1),
                   fmin(at.j + tall, map->height - 1)};
  return at.i + wide > 0 && at.j + tall > 0 && patch->left < patch->right &&
         patch->top < patch->bottom;
}

// Divides the part of a side from `from` to `to`, out of 1, into steps. Returns its luxels.
static int divide(double origin[3], double side[3], double from, double to) {
  double steps =
      fmin(ceil((to - from) * sqrt(dot(side, side)) / LUXEL_SPACING), MOST_LUXELS_A_SIDE - 1);
  steps = fmax(steps, 1);
  for (int axis = 0; axis < 3; axis++) {
    origin[axis] += side[axis] * from;
    side[axis] *= (to - from) / steps;
  }
  return (int)steps + 1;
}

bool lightmap_fit(Lightmap *map, const Lamp *lamps, size_t count) {
  Patch all = {1, 1, 0, 0}, patch;
  for (size_t i = 0; i < count; i++) {
    if (!reached(map, &lamps[i], &patch)) continue;
    all = (Patch){fmin(all.left, patch.left), fmin(all.top, patch.top),
                  fmax(all.right, patch.right), fmax(all.bottom, patch.bottom)};
  }
  if (all.left >= all.right) return true;
  map->width = divide(map->origin, map->across, all.left, all.right);
  map->height = divide(map->origin, map->down, all.top, all.bottom);
  map->luxels = memory_new((size_t)map->width * (size_t)map->height * sizeof(Luxel));
  return map->luxels;
}

static Luxel *luxel_at(const Lightmap *map, int i, int j) {
  return &map->luxels[(ptrdiff_t)j * map->width + i];
}

static void brighten(uint16_t *channel, double by) {
  *channel = (uint16_t)fmin(*channel + fmax(by, 0) * 256 + 0.5, BRIGHTEST);
}

// Returns the rays cast. Until the map is finished, `spare` marks the luxels that a lamp sees.
static long add_lamp(const Lightmap *map, const Lamp *lamp, Patch patch, Sight sight) {
  long rays = 0;
  for (int j = (int)ceil(patch.top); j <= (int)patch.bottom; j++) {
    for (int i = (int)ceil(patch.left); i <= (int)patch.right; i++) {
      // Luxels on the rim are found a little inside it, clear of whatever the surface ends against.
      double from[3], way[3], inset = 0.02;
      point_of(map, fmin(fmax(i, inset), map->width - 1 - inset),
               fmin(fmax(j, inset), map->height - 1 - inset), from);
      for (int axis = 0; axis < 3; axis++) way[axis] = lamp->at[axis] - from[axis];
      double distance = sqrt(dot(way, way)), nearness = 1 - distance / lamp->reach;
      if (!(nearness > 0 && distance > 0)) continue;
      for (int axis = 0; axis < 3; axis++) way[axis] /= distance;
      rays++;
      if (!sight.is_clear(sight.solid, from, way, distance)) continue;
      double facing = LIGHT_EDGE_ON + (1 - LIGHT_EDGE_ON) * dot(way, map->normal);
      double light = nearness * (1 + nearness) * facing;
      Luxel *luxel = luxel_at(map, i, j);
      brighten(&luxel->red, light * lamp->colour[0]);
      brighten(&luxel->green, light * lamp->colour[1]);
      brighten(&luxel->blue, light * lamp->colour[2]);
      luxel->spare = 1;
    }
  }
  return rays;
}

static bool is_buried(const Lightmap *map, double i, double j, Sight sight) {
  double point[3];
  point_of(map, i, j, point);
  return !sight.is_clear(sight.solid, point, map->normal, STAND_OFF);
}

// A luxel inside a wall would darken the floor beside it. So it copies a lit neighbour, if it lies
// in the near half of the way to it: the other half is left dark for the room beyond.
static void light_buried(const Lightmap *map, int i, int j, Sight sight) {
  static const int ways[8][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                 {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
  for (int way = 0; way < 8; way++) {
    int x = i + ways[way][0], y = j + ways[way][1];
    if (x < 0 || y < 0 || x >= map->width || y >= map->height || !luxel_at(map, x, y)->spare)
      continue;
    if (!is_buried(map, i, j, sight)) return;
    if (is_buried(map, i + 0.6 * ways[way][0], j + 0.6 * ways[way][1], sight)) continue;
    *luxel_at(map, i, j) = *luxel_at(map, x, y);
    luxel_at(map, i, j)->spare = 0;
    return;
  }
}

bool lightmap_bake(Lightmap *map, const Lamp *lamps, size_t count, Sight sight, long *rays) {
  for (; map->lamps_done < count; map->lamps_done++) {
    if (*rays <= 0) return false;
    Patch patch;
    if (reached(map, &lamps[map->lamps_done], &patch))
      *rays -= add_lamp(map, &lamps[map->lamps_done], patch, sight);
  }
  if (map->lamps_done > count) return true;
  for (int j = 0; j < map->height; j++) {
    for (int i = 0; i < map->width; i++) {
      if (!luxel_at(map, i, j)->spare) light_buried(map, i, j, sight);
    }
  }
  bool lit = false;
  for (int i = 0; i < map->width * map->height; i++) {
    lit |= map->luxels[i].spare;
    map->luxels[i].spare = 0;
  }
  if (!lit) { // it is wholly in shadow, and need cost nothing to draw
    memory_free(map->luxels);
    map->luxels = NULL;
  }
  map->lamps_done++;
  return true;
}

void lightmap_read(const Lightmap *map, const double point[3], float colour[3]) {
  colour[0] = colour[1] = colour[2] = 0;
  if (!map->luxels) return;
  Place at = place_of(map, point);
  double x = fmin(fmax(at.i, 0), map->width - 1.001), y = fmin(fmax(at.j, 0), map->height - 1.001);
  for (int j = (int)y; j <= (int)y + 1; j++) {
    for (int i = (int)x; i <= (int)x + 1; i++) {
      float weight = (float)((1 - fabs(i - x)) * (1 - fabs(j - y)) / 256);
      colour[0] += weight * (float)luxel_at(map, i, j)->red;
      colour[1] += weight * (float)luxel_at(map, i, j)->green;
      colour[2] += weight * (float)luxel_at(map, i, j)->blue;
    }
  }
}
