// Finds the strips of terrain in eight columns, by following their rays near to far over the very
// triangles of the heightfield. A strip is the part of a triangle that rises above its column's
// horizon: the highest row covered so far.
//
//      P'-------Q'      The triangles' edges run three ways. Each ray picks the two that its own
//     /  \  .  /  \     way lies between as axes `a` and `b`. Then the lines a + b = k are rungs,
//    /    \.  /    \    and between one rung and the next it crosses exactly two triangles. So
//   +------V-------+    every lane does the same work in a step, whichever way it goes, and needs
//    \   ./ \     /     no branch: the apex V of the first triangle is one end of the next rung.
//     \ ./   \   /
//      P-.-----Q        Stretches of 2^L rungs are skipped while the heightfield's peaks say that
//                       nothing in them reaches the horizon; L grows as long as that holds.
#include "render/kernels/terrain.h"

enum { RUNGS_AT_ONCE = 1 << PEAKS_FINEST };

#define UPRIGHT 1e9f // the rise of the map's side
#define ENDLESS 1e18f

// A ray in its own axes, which begin at a point of the grid beside the eye.
typedef struct {
  Floats a, b, a_rate, b_rate; // the rates are for a unit of depth, and never below 0
  Floats pace;                 // depth from one rung to the next
  Floats x, z, x_rate, z_rate; // the same ray in cells of the map
  Ints origin, across, onward; // of samples: the index of a = b = 0, from P to Q, and along b
} Rays;

typedef struct {
  Rays rays;
  Floats near, far;
  Ints horizon;
  const Heightfield *field;
  const Camera *camera;
  TerrainRow *rows;
  float scale, offset; // from samples to heights
} March;

// The axes for each sixth of the compass, as x and z of `a`, then of `b`.
static const int *axes_for(double dx, double dz) {
  static const int axes[6][4] = {{1, 1, 1, 0},  {1, 1, 0, 1},    {0, 1, -1, 0},
                                 {1, 0, 0, -1}, {0, -1, -1, -1}, {-1, 0, -1, -1}};
  if (dx >= 0) return axes[dz < 0 ? 3 : dx < dz];
  return axes[dz >= 0 ? 2 : dx < dz ? 5 : 4];
}

static void aim(March *march, const Survey *survey, int lane) {
  const Heightfield *field = march->field;
  const Camera *camera = march->camera;
  Path path = {camera->x, camera->z, survey->east[lane], survey->south[lane]};
  double near = 0, far = march->far[lane];
  if (!heightfield_clip(field, path, &near, &far)) near = far = 0;
  double dx = path.dx / field->cell_x, dz = path.dz / field->cell_z;
  double x = (path.x - field->extent.west) / field->cell_x;
  double z = (path.z - field->extent.north) / field->cell_z;
  int i = pixel_at(x, 0, field->columns), j = pixel_at(z, 0, field->rows);
  const int *axes = axes_for(dx, dz);
  int turn = axes[0] * axes[3] - axes[1] * axes[2]; // 1 or -1
  Rays *rays = &march->rays;
  march->near[lane] = (float)near, march->far[lane] = (float)far;
  rays->x[lane] = (float)x, rays->x_rate[lane] = (float)dx;
  rays->z[lane] = (float)z, rays->z_rate[lane] = (float)dz;
  rays->a[lane] = (float)(((x - i) * axes[3] - (z - j) * axes[2]) * turn);
  rays->b[lane] = (float)(((z - j) * axes[0] - (x - i) * axes[1]) * turn);
  rays->a_rate[lane] = (float)fabs(dx * axes[3] - dz * axes[2]);
  rays->b_rate[lane] = (float)fabs(dz * axes[0] - dx * axes[1]);
  rays->origin[lane] = j * field->columns + i;
  rays->onward[lane] = axes[3] * field->columns + axes[2];
  rays->across[lane] = axes[1] * field->columns + axes[0] - rays->onward[lane];
}

// An index off the map gives some other sample, which no strip is made from.
VECTOR Floats heights(const March *march, const uint16_t *samples, int count, Ints index) {
  index = (Ints)simde_mm256_min_epu32(AS_INTS(index), AS_INTS(ints(count - 1)));
  const int32_t *words = (const void *)samples;
  Ints pairs = (Ints)simde_mm256_i32gather_epi32(words, AS_INTS(index), 2);
  return to_floats(pairs & 0xFFFF) * march->scale + march->offset;
}

// The first row at or below something so many rows above the projection centre.
VECTOR Ints row_below(const Camera *camera, Floats above) {
  Floats row = (float)(camera->centre_y - 0.5) - above;
  return to_ints(round_up(clamp(row, (float)camera->box.top, (float)camera->box.bottom)));
}

// Gives the rows from the horizon up to `top` to the plane whose height is `base + rise * depth`.
// Lanes with no such rows write a blank over the blank that is there.
VECTOR void add_strips(March *march, Ints top, Floats base, Floats rise) {
  Ints shown = top < march->horizon;
  if (!lane_bits(shown)) return;
  Ints mark = (Ints)at_most(base, floats(-1e-6f)) & shown;
  uint64_t planes[LANES];
  int32_t rows[LANES];
  store(planes, interleave_low(mark, (Ints)rise));
  store(planes + 4, interleave_high(mark, (Ints)rise));
  store(rows, march->horizon - 1);
  static const int lanes[LANES] = {0, 1, 4, 5, 2, 3, 6, 7}; // as interleaving leaves them
  for (int i = 0; i < LANES; i++) march->rows[rows[lanes[i]]].planes[i] = planes[i];
  march->horizon = least(march->horizon, top);
}

// Adds the part of a triangle between two depths, at the first of which it has a height.
VECTOR void add_triangle(March *march, Floats from, Floats to, Floats height, Floats rise) {
  Floats base = height - rise * from;
  Ints on_map = (from < march->far) & (to > march->near);
  Ints top = row_below(march->camera, base / at_most(to, march->far) + rise);
  add_strips(march, pick(on_map, top, march->horizon), base, rise);
}

// Where the rays cross a rung.
typedef struct {
  Floats depth, cell, share; // `cell` is the `a` of P, and `share` the way from P to Q
} Rung;

VECTOR Floats depth_of(const Rays *rays, Floats k) {
  return (k - rays->a - rays->b) * rays->pace;
}

VECTOR Rung rung_at(const Rays *rays, Floats k) {
  Floats depth = depth_of(rays, k), a = rays->a + rays->a_rate * depth, cell = round_down(a);
  return (Rung){depth, cell, a - cell};
}

VECTOR void cross_rungs(March *march, Floats k, Floats a_pace, Floats b_pace) {
  const Rays *rays = &march->rays;
  const uint16_t *samples = march->field->samples;
  int count = march->field->columns * march->field->rows;
  Rung rung = rung_at(rays, k);
  Ints index = rays->origin + (Ints)((Words)to_any_ints(rung.cell) * (Words)rays->across +
                                     (Words)to_any_ints(k) * (Words)rays->onward);
  Floats p = heights(march, samples, count, index);
  Floats q = heights(march, samples, count, index + rays->across);
  for (int i = 0; i < RUNGS_AT_ONCE; i++) {
    k += 1;
    Rung next = rung_at(rays, k);
    Ints past_q = next.cell > rung.cell;
    next.share += next.cell - (rung.cell - to_floats(past_q)); // should rounding skip a cell
    next.cell = rung.cell - to_floats(past_q);
    index += rays->onward + (rays->across & past_q);
    Floats next_p = heights(march, samples, count, index);
    Floats next_q = heights(march, samples, count, index + rays->across);
    Floats apex = pick_floats(past_q, next_p, next_q), shared = pick_floats(past_q, q, p);
    Floats rise = rays->a_rate * (apex - p) + rays->b_rate * (apex - q);
    Floats next_rise = rays->a_rate * (next_q - shared) + rays->b_rate * (next_p - shared);
    Floats middle = rung.depth + at_most((1 - rung.share) * a_pace, rung.share * b_pace);
    Floats next_height = next_p + (next_q - next_p) * next.share;
    add_triangle(march, rung.depth, middle, p + (q - p) * rung.share, rise);
    add_triangle(march, middle, next.depth, next_height - next_rise * (next.depth - middle),
                 next_rise);
    rung = next, p = next_p, q = next_q;
  }
}

// The lanes in which ground between two depths may reach the first row above the horizon.
VECTOR Ints may_show(const March *march, Floats from, Floats to, int level) {
  const Rays *rays = &march->rays;
  const Peaks *peaks = &march->field->peaks[level];
  Floats x = rays->x + at_most(rays->x_rate * from, rays->x_rate * to);
  Floats z = rays->z + at_most(rays->z_rate * from, rays->z_rate * to);
  Ints i = to_ints(clamp(x, 0, (float)march->field->columns - 2)) >> level;
  Ints j = to_ints(clamp(z, 0, (float)march->field->rows - 2)) >> level;
  Floats peak =
      heights(march, peaks->samples, peaks->columns * peaks->rows, j * peaks->columns + i);
  Floats above = (float)(march->camera->centre_y + 0.5) - to_floats(march->horizon);
  return peak >= at_most(above * at_least(from, floats(0)), above * to);
}

static void follow_rays(March *march) {
  const Rays *rays = &march->rays;
  const Heightfield *field = march->field;
  Floats a_pace = at_most(1 / rays->a_rate, floats(ENDLESS));
  Floats b_pace = at_most(1 / rays->b_rate, floats(ENDLESS));
  Floats first = round_down(rays->a + rays->b + march->near / rays->pace);
  for (int done = 0, level = PEAKS_FINEST; done < field->columns + field->rows;) {
    Floats k = first + (float)done, from = depth_of(rays, k);
    Ints going = (from < march->far) & (march->horizon > march->camera->box.top);
    if (!lane_bits(going)) return;
    if (!lane_bits(going & may_show(march, from, from + rays->pace * (float)(1 << level), level))) {
      done += 1 << level;
      level += level < field->coarsest;
    } else if (level > PEAKS_FINEST) {
      level--;
    } else {
      cross_rungs(march, k, a_pace, b_pace);
      done += RUNGS_AT_ONCE;
    }
  }
}

// Seen from outside, the map is a slab: its side stands from its bottom up to the ground or water.
static void add_side(March *march, const Survey *survey) {
  const Camera *camera = march->camera;
  Floats ground;
  for (int lane = 0; lane < LANES; lane++) {
    double near = march->near[lane];
    Facet facet = heightfield_at(march->field, camera->x + survey->east[lane] * near,
                                 camera->z + survey->south[lane] * near);
    ground[lane] = (float)((facet.height - camera->y) * camera->focal);
  }
  if (survey->water != 0) ground = at_least(ground, floats(survey->water));
  add_strips(march, row_below(camera, ground / march->near), -UPRIGHT * march->near,
             floats(UPRIGHT));
}

// How far each column's ray is worth following: to the border that closed it, if any did.
static Floats reach_of(const DrawArray *array, int index) {
  const Bundle *bundle = &array->bundles.items[index];
  if (array->rewritten || bundle->open) return floats(1 / FAR_W);
  return 1.001f / at_least((Floats)load(bundle->w), floats(FAR_W));
}

void KERNEL(march)(const Tile *tile, const DrawArray *array, int bundle, Survey *survey) {
  const Camera *camera = &array->camera;
  const Terrain *terrain = array->scenery->terrain;
  const Heightfield *field = terrain->field;
  Floats right = column_offsets(camera, bundle * LANES + LANE_NUMBERS) / (float)camera->focal;
  survey->east = (float)camera->forward_x - (float)camera->forward_z * right;
  survey->south = (float)camera->forward_z + (float)camera->forward_x * right;
  double water = (terrain->looks.water_level - camera->y) * camera->focal;
  survey->water = terrain->looks.water ? (float)water : 0;

  March march = {.field = field,
                 .camera = camera,
                 .rows = tile->terrain,
                 .far = reach_of(array, bundle),
                 .scale = (float)(field->step * camera->focal),
                 .offset = (float)((field->extent.bottom - camera->y) * camera->focal)};
  for (int lane = 0; lane < LANES; lane++) aim(&march, survey, lane);
  march.rays.pace = 1 / (march.rays.a_rate + march.rays.b_rate);
  Ints used = lanes_within(bundle * LANES, camera->box.left, camera->box.right);
  used &= march.near < march.far;
  bool outside = !heightfield_holds(field, camera->x, camera->z);
  Ints bottom = outside ? row_below(camera, march.offset / march.near) : ints(camera->box.bottom);
  survey->bottom = march.horizon = pick(used, bottom, ints(camera->box.top));
  if (outside) add_side(&march, survey);
  follow_rays(&march);

  // Water may run on to the map's edge with no bed in sight, or lie overhead.
  Floats edge = survey->water / (survey->water > 0 ? march.near : march.far);
  Ints top = survey->water != 0 ? least(march.horizon, row_below(camera, edge)) : march.horizon;
  add_strips(&march, top, floats(-ENDLESS), floats(0));
  survey->top = top, survey->near = march.near, survey->far = march.far;
}
