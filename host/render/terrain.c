#include "render/terrain.h"

#include <math.h>

#include "base/memory.h"
#include "platform/workers.h"

enum {
  USUAL_CELLS = 800, // the cover is refined up to this many a side
  MOST_CELLS = 2048,
  UNPAINTED = 255,
};

#define FINE_CELL 32.0 // units: the width of a blend, where the map is small enough
#define RAGGED 0.45f   // how far borders wander, in cells of the heightmap or the painted map

// What the heightfield is like round one of its points.
typedef struct {
  float height, steepness, light; // steepness is a tangent
} Lie;

typedef struct {
  Terrain *terrain;
  const Image *paint;
  uint8_t *marks;            // for each pixel of the paint, the first ground that has its colour
  Lie *lies;                 // at the heightfield's points, or at fewer if the cover is coarser
  int lie_columns, lie_rows; // of points
  uint8_t *grounds, *lights; // at the corners of the cover's cells
  struct {
    float gentlest, steepest; // tangents
    int mark;
  } rules[TERRAIN_MOST_GROUNDS];
} Baking;

static float mix(float a, float b, float share) {
  return a + (b - a) * share;
}

// Where a coordinate lies between two of `count` points, of which there may be only one.
typedef struct {
  int before, after;
  float share;
} Between;

static Between between(float at, int count) {
  at = at > 0 ? at : 0;
  int before = int_min((int)at, count - 1);
  return (Between){before, int_min(before + 1, count - 1), at - (float)before};
}

static uint32_t hash(int i, int j) {
  uint32_t bits = (uint32_t)i * 0x9E3779B1U ^ (uint32_t)j * 0x85EBCA77U;
  bits = (bits ^ bits >> 15) * 0xC2B2AE3DU;
  return bits ^ bits >> 16;
}

// One of three unrelated numbers from -1 to 1 that a hash holds.
static float chance(uint32_t bits, int which) {
  return (float)(bits >> which * 10 & 1023) / 511.5f - 1;
}

// Smooth noise from -1 to 1, with features a unit wide.
static float cloud(float x, float y) {
  int i = (int)x, j = (int)y;
  float u = x - (float)i, v = y - (float)j;
  u *= u * (3 - 2 * u), v *= v * (3 - 2 * v);
  return mix(mix(chance(hash(i, j), 2), chance(hash(i + 1, j), 2), u),
             mix(chance(hash(i, j + 1), 2), chance(hash(i + 1, j + 1), 2), u), v);
}

// Level ground has light 1, as a block's top does. Faint patches hide that textures repeat.
static void survey_row(void *context, int row, int worker) {
  (void)worker;
  const Baking *baking = context;
  const Heightfield *field = baking->terrain->field;
  const TerrainLooks *looks = &baking->terrain->looks;
  int j = row * (field->rows - 1) / (baking->lie_rows - 1);
  int north = int_max(j - 1, 0), south = int_min(j + 1, field->rows - 1);
  const uint16_t *line = field->samples + (ptrdiff_t)j * field->columns;
  for (int column = 0; column < baking->lie_columns; column++) {
    int i = column * (field->columns - 1) / (baking->lie_columns - 1);
    int west = int_max(i - 1, 0), east = int_min(i + 1, field->columns - 1);
    int down = line[i + (south - j) * field->columns] - line[i + (north - j) * field->columns];
    float x = (float)((line[east] - line[west]) * field->step / (field->cell_x * (east - west)));
    float z = (float)(down * field->step / (field->cell_z * (south - north)));
    float up = 1 / sqrtf(1 + x * x + z * z), sunward = -(x * looks->sun_x + z * looks->sun_z) * up;
    float u = (float)(i * field->cell_x), v = (float)(j * field->cell_z);
    float patches = cloud(u / 1100, v / 1100) * 0.2f + cloud(u / 290, v / 290) * 0.14f;
    float shading = sunward * (sunward > 0 ? 1.3f : 1.7f) - (1 - up) * 0.5f + patches;
    baking->lies[row * baking->lie_columns + column] =
        (Lie){(float)(field->extent.bottom + line[i] * field->step), sqrtf(x * x + z * z),
              fminf(fmaxf(1 + looks->sun_strength * shading, 0.1f), 1.99f)};
  }
}

static Lie mix_lies(Lie a, Lie b, float share) {
  return (Lie){mix(a.height, b.height, share), mix(a.steepness, b.steepness, share),
               mix(a.light, b.light, share)};
}

static inline Lie lie_at(const Baking *baking, float x, float z) {
  Between u = between(x, baking->lie_columns), v = between(z, baking->lie_rows);
  const Lie *north = baking->lies + (ptrdiff_t)v.before * baking->lie_columns;
  const Lie *south = baking->lies + (ptrdiff_t)v.after * baking->lie_columns;
  return mix_lies(mix_lies(north[u.before], north[u.after], u.share),
                  mix_lies(south[u.before], south[u.after], u.share), v.share);
}

static int distance_between(uint32_t a, uint32_t b) {
  int sum = 0;
  for (int shift = 0; shift < 24; shift += 8) {
    int gap = (int)(a >> shift & 255) - (int)(b >> shift & 255);
    sum += gap * gap;
  }
  return sum;
}

// A pixel marks the ground whose colour is nearest, unless it is clear or black is nearer still.
static int mark_of(const TerrainLooks *looks, uint32_t pixel) {
  int mark = UNPAINTED, nearest = distance_between(pixel, 0) + 1;
  for (int i = 0; pixel >> 31 && i < looks->ground_count; i++) {
    int32_t paint = looks->grounds[i].paint;
    int distance = paint < 0 ? nearest : distance_between(pixel, (uint32_t)paint);
    if (distance < nearest) mark = i, nearest = distance;
  }
  return mark;
}

static void mark_row(void *context, int row, int worker) {
  (void)worker;
  const Baking *baking = context;
  const uint32_t *pixels = image_line(baking->paint, row);
  uint8_t *marks = baking->marks + (ptrdiff_t)row * baking->paint->width;
  for (int i = 0; i < baking->paint->width; i++) {
    bool same = i > 0 && pixels[i] == pixels[i - 1];
    marks[i] = same ? marks[i - 1] : (uint8_t)mark_of(&baking->terrain->looks, pixels[i]);
  }
}

// The four pixels round a place vote by nearness, which rounds off their corners.
static int mark_at(const Baking *baking, float x, float z) {
  Between u = between(x, baking->paint->width), v = between(z, baking->paint->height);
  const uint8_t *north = baking->marks + (ptrdiff_t)v.before * baking->paint->width;
  const uint8_t *south = baking->marks + (ptrdiff_t)v.after * baking->paint->width;
  int marks[] = {north[u.before], north[u.after], south[u.before], south[u.after]}, best = marks[0];
  if (marks[1] == best && marks[2] == best && marks[3] == best) return best;
  float most = 0;
  for (int i = 0; i < 4; i++) {
    float votes = mix(mix(marks[0] == marks[i], marks[1] == marks[i], u.share),
                      mix(marks[2] == marks[i], marks[3] == marks[i], u.share), v.share);
    if (votes > most) best = marks[i], most = votes;
  }
  return best;
}

static int ground_for(const Baking *baking, Lie lie, int mark) {
  int i = baking->terrain->looks.ground_count - 1;
  for (; i > 0; i--) {
    const Ground *ground = &baking->terrain->looks.grounds[i];
    if ((ground->paint < 0 || baking->rules[i].mark == mark) && lie.height >= ground->low &&
        lie.height <= ground->high && lie.steepness >= baking->rules[i].gentlest &&
        lie.steepness <= baking->rules[i].steepest)
      break;
  }
  return i;
}

static void choose_row(void *context, int row, int worker) {
  (void)worker;
  const Baking *baking = context;
  const Image *paint = baking->paint;
  int columns = baking->terrain->columns;
  float v = (float)row / (float)baking->terrain->rows, z = v * (float)(baking->lie_rows - 1);
  for (int column = 0; column <= columns; column++) {
    float u = (float)column / (float)columns, x = u * (float)(baking->lie_columns - 1);
    uint32_t bits = hash(column, row);
    float dx = chance(bits, 0) * RAGGED, dz = chance(bits, 1) * RAGGED;
    int mark = paint ? mark_at(baking, u * (float)(paint->width - 1) + dx / 2,
                               v * (float)(paint->height - 1) + dz / 2)
                     : UNPAINTED;
    int at = row * (columns + 1) + column;
    baking->grounds[at] = (uint8_t)ground_for(baking, lie_at(baking, x + dx, z + dz), mark);
    baking->lights[at] = (uint8_t)lrintf(lie_at(baking, x, z).light * COVER_FLAT_LIGHT);
  }
}

static uint32_t corners(const uint8_t *north, int pitch) {
  return north[0] | north[1] << 8 | north[pitch] << 16 | (uint32_t)north[pitch + 1] << 24;
}

static void pack_row(void *context, int row, int worker) {
  (void)worker;
  const Baking *baking = context;
  Terrain *terrain = baking->terrain;
  int pitch = terrain->columns + 1;
  const uint8_t *above = baking->grounds + (ptrdiff_t)int_max(row - 1, 0) * pitch;
  const uint8_t *below = baking->grounds + (ptrdiff_t)int_min(row + 1, terrain->rows - 1) * pitch;
  for (int column = 0; column < terrain->columns; column++) {
    int at = row * pitch + column;
    int left = int_max(column - 1, 0), right = int_min(column + 1, terrain->columns - 1);
    uint32_t same = baking->grounds[at] * 0x01010101U;
    bool plain = corners(above + left, pitch) == same && corners(above + right, pitch) == same &&
                 corners(below + left, pitch) == same && corners(below + right, pitch) == same;
    terrain->cover[row * terrain->columns + column] =
        corners(baking->grounds + at, pitch) | (plain ? 0 : COVER_NEAR_BLEND) |
        (CoverCell)corners(baking->lights + at, pitch) << 32;
  }
}

static float tangent_of(float degrees) {
  return degrees < 90 ? (float)tan(degrees * (M_PI / 180)) : INFINITY;
}

static bool bake(Terrain *terrain, const Image *paint) {
  const TerrainLooks *looks = &terrain->looks;
  Baking baking = {.terrain = terrain,
                   .paint = paint,
                   .lie_columns = int_min(terrain->field->columns, terrain->columns + 1),
                   .lie_rows = int_min(terrain->field->rows, terrain->rows + 1)};
  for (int i = 0; i < looks->ground_count; i++) {
    baking.rules[i].gentlest = tangent_of(looks->grounds[i].gentlest);
    baking.rules[i].steepest = tangent_of(looks->grounds[i].steepest);
    baking.rules[i].mark = mark_of(looks, 0xFF000000 | (uint32_t)looks->grounds[i].paint);
  }
  size_t lies = (size_t)baking.lie_columns * (size_t)baking.lie_rows;
  size_t points = (size_t)(terrain->columns + 1) * (size_t)(terrain->rows + 1);
  size_t pixels = paint ? (size_t)paint->width * (size_t)paint->height : 0;
  baking.lies = memory_new(lies * sizeof(Lie) + 2 * points + pixels);
  if (!baking.lies) return false;
  baking.grounds = (uint8_t *)(baking.lies + lies);
  baking.lights = baking.grounds + points;
  baking.marks = baking.lights + points;
  workers_run(survey_row, &baking, baking.lie_rows);
  if (paint) workers_run(mark_row, &baking, paint->height);
  workers_run(choose_row, &baking, terrain->rows + 1);
  workers_run(pack_row, &baking, terrain->rows);
  memory_free(baking.lies);
  return true;
}

// Cover cells along a side that has `cells` of the heightfield, each `size` units wide.
static int cover_side(int cells, double size, int painted) {
  int parts = int_min((int)fmin(ceil(size / FINE_CELL), USUAL_CELLS), USUAL_CELLS / cells);
  return int_min(int_max(cells * int_max(parts, 1), painted - 1), MOST_CELLS);
}

Terrain *terrain_new(Heightfield *field, const TerrainLooks *looks, const Image *paint) {
  int columns = cover_side(field->columns - 1, field->cell_x, paint ? paint->width : 0);
  int rows = cover_side(field->rows - 1, field->cell_z, paint ? paint->height : 0);
  Terrain *terrain = memory_new(sizeof *terrain + (size_t)columns * rows * sizeof(CoverCell));
  if (!terrain) return NULL;
  *terrain = (Terrain){heightfield_retain(field), *looks, columns, rows};
  if (bake(terrain, paint)) return terrain;
  terrain_free(terrain);
  return NULL;
}

void terrain_free(Terrain *terrain) {
  if (terrain) heightfield_release(terrain->field);
  memory_free(terrain);
}
