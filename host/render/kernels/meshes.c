// Finds the triangles of a mesh that face the eye and touch a tile, eight at a time.
//
// A corner's place on the screen depends on nothing but the corner, and a cut edge is always
// measured from its inner end. So triangles that share an edge agree on it to the last bit.
#include "render/kernels/triangles.h"

#define SLACK 0.03125f // pixels; more than rounding can move an edge

enum { SIDES = 5, MOST_CORNERS = LANES + 2 };

// A corner before the division by depth: its x, y and z are as in Instance.project.
enum { X, Y, Z, U, V, SUN, VALUES };

typedef struct {
  Floats values[VALUES];
} Seen8;

typedef struct {
  float values[VALUES];
} Seen1;

typedef struct {
  Seen1 corners[MOST_CORNERS];
  int count;
} Polygon;

VECTOR Floats apply(const float row[4], const float vectors[3][LANES]) {
  return row[0] * (Floats)load(vectors[0]) + row[1] * (Floats)load(vectors[1]) +
         row[2] * (Floats)load(vectors[2]) + row[3];
}

// What the sun leaves of the light on surfaces with these normals.
VECTOR Floats sunlight(const Brush *brush, const float normals[3][LANES]) {
  const Instance *instance = brush->instance;
  Floats sunward = {0}, square = {0};
  for (int axis = 0; axis < 3; axis++) {
    Floats part = (Floats)load(normals[axis]) * instance->normal_scale[axis];
    sunward += part * instance->sun[axis];
    square += part * part;
  }
  if (instance->stretched) sunward /= (Floats)simde_mm256_sqrt_ps(AS_FLOATS(square));
  return 1 - (1 - clamp(sunward, -1, 1)) * (brush->air->sun_strength / 2);
}

// Places the corners on the screen. Returns the lanes that face the eye and may cover a pixel.
VECTOR unsigned place_corners(const Brush *brush, const Seen8 seen[3], Corner c[3]) {
  for (int i = 0; i < 3; i++) {
    c[i].w = 1 / seen[i].values[Z];
    c[i].x = seen[i].values[X] * c[i].w;
    c[i].y = seen[i].values[Y] * c[i].w;
  }
  Box box = brush->box;
  Floats area = brush->instance->mirrored ? -double_area(c) : double_area(c);
  Floats left = pixels_at(least_of(c[0].x, c[1].x, c[2].x) - SLACK, box.left, box.right);
  Floats right = pixels_at(most_of(c[0].x, c[1].x, c[2].x) + SLACK, box.left, box.right);
  Floats top = pixels_at(least_of(c[0].y, c[1].y, c[2].y), box.top, box.bottom);
  Floats bottom = pixels_at(most_of(c[0].y, c[1].y, c[2].y), box.top, box.bottom);
  return lane_bits((area < 0) & (left < right) & (top < bottom));
}

VECTOR void draw_seen(const Brush *brush, const Seen8 seen[3], Corner c[3], unsigned lanes) {
  for (int i = 0; i < 3; i++) {
    c[i].u = seen[i].values[U];
    c[i].v = seen[i].values[V];
    c[i].sun = seen[i].values[SUN];
  }
  if (lanes) KERNEL(draw_triangles)(brush, c, lanes);
}

// How far inside one side of the clipping volume a corner lies.
static double inside_by(const Seen1 *corner, int side, float guard) {
  if (side == 0) return (double)corner->values[Z] - MESH_NEAR;
  float along = corner->values[side <= 2 ? X : Y];
  return (double)guard * corner->values[Z] + (side % 2 ? along : -along);
}

static Seen1 cut_edge(const Seen1 *in, const Seen1 *out, int side, float guard) {
  double share =
      inside_by(in, side, guard) / (inside_by(in, side, guard) - inside_by(out, side, guard));
  Seen1 cut;
  for (int i = 0; i < VALUES; i++) {
    cut.values[i] = (float)(in->values[i] + share * ((double)out->values[i] - in->values[i]));
  }
  if (side == 0) cut.values[Z] = MESH_NEAR;
  return cut;
}

static Polygon cut_polygon(const Polygon *whole, int side, float guard) {
  Polygon kept = {.count = 0};
  for (int i = 0; i < whole->count && kept.count + 2 <= MOST_CORNERS; i++) {
    const Seen1 *a = &whole->corners[i], *b = &whole->corners[(i + 1) % whole->count];
    bool a_in = inside_by(a, side, guard) >= 0, b_in = inside_by(b, side, guard) >= 0;
    if (a_in) kept.corners[kept.count++] = *a;
    if (a_in != b_in)
      kept.corners[kept.count++] = cut_edge(a_in ? a : b, a_in ? b : a, side, guard);
  }
  return kept;
}

// Draws what is left of one triangle as a fan.
static void draw_clipped(const Brush *brush, const Seen8 seen[3], int lane) {
  Polygon polygon = {.count = 3};
  for (int i = 0; i < 3; i++) {
    for (int j = 0; j < VALUES; j++) polygon.corners[i].values[j] = seen[i].values[j][lane];
  }
  for (int side = 0; side < SIDES; side++) polygon = cut_polygon(&polygon, side, brush->guard);
  if (polygon.count < 3) return;
  // Values are measured from the hub, so it is the farthest corner: there they are smallest.
  int hub = 0;
  for (int i = 1; i < polygon.count; i++) {
    if (polygon.corners[i].values[Z] > polygon.corners[hub].values[Z]) hub = i;
  }
  Seen8 fan[3] = {0};
  for (int blade = 0; blade + 2 < polygon.count; blade++) {
    for (int i = 0; i < 3; i++) {
      const Seen1 *corner = &polygon.corners[(hub + (i ? blade + i : 0)) % polygon.count];
      for (int j = 0; j < VALUES; j++) fan[i].values[j][blade] = corner->values[j];
    }
  }
  Corner corners[3];
  draw_seen(brush, fan, corners, place_corners(brush, fan, corners));
}

// The triangles that lie wholly beyond one side of a box of pixels, and so need no clipping.
VECTOR unsigned lanes_beside(Box box, const Seen8 seen[3]) {
  Ints left = ints(-1), right = left, above = left, below = left;
  for (int i = 0; i < 3; i++) {
    const Floats *values = seen[i].values;
    left &= values[X] < (float)(box.left - 1) * values[Z];
    right &= values[X] > (float)box.right * values[Z];
    above &= values[Y] < (float)(box.top - 1) * values[Z];
    below &= values[Y] > (float)box.bottom * values[Z];
  }
  return lane_bits(left | right | above | below);
}

static void draw_batch(const Brush *brush, const Batch *batch) {
  Seen8 seen[3];
  Ints inside = ints(-1), any_ahead = {0};
  for (int i = 0; i < 3; i++) {
    Floats *values = seen[i].values;
    for (int j = X; j <= Z; j++) values[j] = apply(brush->instance->project[j], batch->place[i]);
    Ints ahead = values[Z] >= MESH_NEAR;
    inside &=
        ahead & (at_least(magnitude(values[X]), magnitude(values[Y])) <= brush->guard * values[Z]);
    any_ahead |= ahead;
  }
  Corner corners[3];
  unsigned whole = place_corners(brush, seen, corners) & lane_bits(inside);
  unsigned cut = lane_bits(any_ahead & ~inside);
  if (cut) cut &= ~lanes_beside(brush->box, seen);
  if (!(whole | cut)) return;
  for (int i = 0; i < 3; i++) {
    seen[i].values[SUN] = sunlight(brush, batch->normal[i]);
    seen[i].values[U] = brush->mipmaps ? (Floats)load(batch->uv[i][0]) : floats(0);
    seen[i].values[V] = brush->mipmaps ? (Floats)load(batch->uv[i][1]) : floats(0);
  }
  draw_seen(brush, seen, corners, whole);
  for (; cut; cut &= cut - 1) draw_clipped(brush, seen, __builtin_ctz(cut));
}

// The planes round what a box of pixels sees, in the mesh's own space, positive inside.
typedef struct {
  float planes[SIDES][4];
} Frustum;

static Frustum frustum_of(const Instance *instance, Box box) {
  Frustum frustum;
  for (int i = 0; i < 4; i++) {
    float x = instance->project[X][i], y = instance->project[Y][i], z = instance->project[Z][i];
    frustum.planes[0][i] = x - (float)(box.left - 1) * z;
    frustum.planes[1][i] = (float)box.right * z - x;
    frustum.planes[2][i] = y - (float)(box.top - 1) * z;
    frustum.planes[3][i] = (float)box.bottom * z - y;
    frustum.planes[4][i] = z;
  }
  return frustum;
}

// A bit for each of a cluster's batches that may reach into the frustum.
VECTOR unsigned batches_within(const Frustum *frustum, const Cluster *cluster) {
  unsigned within = (1 << LANES) - 1;
  for (int side = 0; side < SIDES && within; side++) {
    const float *plane = frustum->planes[side];
    float outward[4] = {fabsf(plane[0]), fabsf(plane[1]), fabsf(plane[2]), 0};
    within &= lane_bits(apply(plane, cluster->centre) + apply(outward, cluster->reach) >= 0);
  }
  return within;
}

static void draw_part(const Brush *brush, const Part *part, const Frustum *frustum) {
  const Mesh *mesh = brush->instance->mesh;
  const Cluster *cluster = &mesh->clusters.items[part->first_cluster];
  for (uint32_t first = 0; first < part->batches.count; first += LANES, cluster++) {
    for (unsigned bits = batches_within(frustum, cluster); bits; bits &= bits - 1) {
      uint32_t batch = first + (uint32_t)__builtin_ctz(bits);
      if (batch >= part->batches.count) break;
      draw_batch(brush, &mesh->batches.items[part->batches.first + batch]);
    }
  }
}

void KERNEL(draw_mesh)(const Tile *tile, const DrawArray *array, const Overlay *overlay) {
  static const Atmosphere no_air = {0};
  const Instance *instance = &array->instances.items[overlay->instance - 1];
  bool unlit = array->atmosphere.unlit;
  Brush brush = {.tile = tile,
                 .air = unlit ? &no_air : &array->atmosphere,
                 .instance = instance,
                 .box = box_meet(tile->box, overlay->box),
                 .guard = 2 * (float)int_max(array->camera.box.right, array->camera.box.bottom),
                 .clear = overlay->clear};
  Frustum frustum = frustum_of(instance, brush.box);
  for (size_t i = 0; i < instance->mesh->parts.count; i++) {
    const Part *part = &instance->mesh->parts.items[i];
    if (part_is_clear(part, instance) != overlay->clear) continue;
    Texture *texture = part->finish.texture;
    brush.mipmaps = texture ? &texture_resolve(texture)->mipmaps[TEXTURE_BY_COLUMNS] : NULL;
    brush.colour = part->finish.colour;
    brush.light = unlit ? (Light){.level = 1, .tint = {1, 1, 1}} : instance->light;
    brush.light.glow = fmaxf(brush.light.glow, unlit ? 0 : part->finish.glow);
    brush.light.alpha = instance->light.alpha * part->finish.alpha;
    draw_part(&brush, part, &frustum);
  }
}
