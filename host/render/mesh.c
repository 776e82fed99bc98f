#include "render/mesh.h"

#include <float.h>

enum { CURVE_BITS = 8 }; // for each axis: together they fit a float exactly

Mesh *mesh_new(void) {
  Mesh *mesh = memory_new(sizeof *mesh);
  if (mesh) mesh->references = 1;
  return mesh;
}

Mesh *mesh_retain(Mesh *mesh) {
  mesh->references++;
  return mesh;
}

void mesh_release(Mesh *mesh) {
  if (!mesh || --mesh->references > 0) return;
  for (size_t i = 0; i < mesh->parts.count; i++) {
    texture_release(mesh->parts.items[i].finish.texture);
  }
  memory_free(mesh->parts.items);
  memory_free(mesh->batches.items);
  memory_free(mesh->clusters.items);
  memory_free(mesh);
}

typedef struct {
  float low[3], high[3];
} Extent;

#define NO_EXTENT ((Extent){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

static void extend(Extent *extent, const Triangle *triangle) {
  for (int corner = 0; corner < 3; corner++) {
    for (int axis = 0; axis < 3; axis++) {
      float value = triangle->corners[corner].place[axis];
      if (value < extent->low[axis]) extent->low[axis] = value;
      if (value > extent->high[axis]) extent->high[axis] = value;
    }
  }
}

// How far along a Z-order curve through `extent` a triangle's centre lies.
static float curve_position(const Triangle *triangle, const Extent *extent) {
  float size = FLT_MIN;
  for (int axis = 0; axis < 3; axis++) size = fmaxf(size, extent->high[axis] - extent->low[axis]);
  int position = 0;
  for (int axis = 0; axis < 3; axis++) {
    float sum = 0;
    for (int i = 0; i < 3; i++) sum += triangle->corners[i].place[axis] - extent->low[axis];
    int cell = int_min((int)(sum / size / 3 * (1 << CURVE_BITS)), (1 << CURVE_BITS) - 1);
    for (int bit = 0; bit < CURVE_BITS; bit++) position |= (cell >> bit & 1) << (bit * 3 + axis);
  }
  return (float)position;
}

// The unit normal at a corner: the one given, or else the triangle's own.
static void corner_normal(const Triangle *triangle, int corner, double normal[3]) {
  const float *given = triangle->corners[corner].normal, *a = triangle->corners[0].place;
  const float *b = triangle->corners[1].place, *c = triangle->corners[2].place;
  bool flat = given[0] == 0 && given[1] == 0 && given[2] == 0;
  for (int i = 0; i < 3; i++) {
    int j = (i + 1) % 3, k = (i + 2) % 3;
    normal[i] = flat ? (double)(b[j] - a[j]) * (c[k] - a[k]) - (double)(b[k] - a[k]) * (c[j] - a[j])
                     : given[i];
  }
  double length = sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
  for (int i = 0; length > 0 && i < 3; i++) normal[i] /= length;
}

static void fill_lane(Batch *batch, size_t lane, const Triangle *triangle) {
  for (int corner = 0; corner < 3; corner++) {
    const Vertex *vertex = &triangle->corners[corner];
    double normal[3];
    corner_normal(triangle, corner, normal);
    for (int axis = 0; axis < 3; axis++) {
      batch->place[corner][axis][lane] = vertex->place[axis];
      batch->normal[corner][axis][lane] = (float)normal[axis];
      if (axis < 2) batch->uv[corner][axis][lane] = vertex->uv[axis];
    }
  }
}

static void fill_batches(Mesh *mesh, const Triangle *triangles, const Order *order) {
  for (size_t first = 0; first < order->count; first += LANES) {
    size_t seat = first / LANES % LANES;
    if (!seat) mesh->clusters.items[mesh->clusters.count++] = (Cluster){0};
    Cluster *cluster = &mesh->clusters.items[mesh->clusters.count - 1];
    Batch *batch = &mesh->batches.items[mesh->batches.count++];
    Extent extent = NO_EXTENT;
    for (size_t lane = 0; lane < LANES && first + lane < order->count; lane++) {
      const Triangle *triangle = &triangles[order->items[first + lane].index];
      fill_lane(batch, lane, triangle);
      extend(&extent, triangle);
    }
    Vertex spare = triangles[order->items[first].index].corners[0];
    for (size_t lane = order->count - first; lane < LANES; lane++) {
      fill_lane(batch, lane, &(Triangle){{spare, spare, spare}});
    }
    for (int axis = 0; axis < 3; axis++) {
      cluster->centre[axis][seat] = (extent.low[axis] + extent.high[axis]) / 2;
      cluster->reach[axis][seat] = (extent.high[axis] - extent.low[axis]) / 2;
    }
  }
}

static void include_part(Mesh *mesh, Part part, const Extent *extent, size_t count) {
  for (int axis = 0; axis < 3; axis++) {
    mesh->low[axis] = fminf(extent->low[axis], mesh->triangles ? mesh->low[axis] : FLT_MAX);
    mesh->high[axis] = fmaxf(extent->high[axis], mesh->triangles ? mesh->high[axis] : -FLT_MAX);
  }
  texture_retain(part.finish.texture);
  mesh->parts.items[mesh->parts.count++] = part;
  mesh->triangles += count;
  mesh->any_clear |= part.finish.alpha < 1;
  mesh->any_solid |= part.finish.alpha >= 1;
}

bool mesh_add_part(Mesh *mesh, Finish finish, const Triangle *triangles, size_t count) {
  if (!count) return true;
  size_t batches = (count + LANES - 1) / LANES, clusters = (batches + LANES - 1) / LANES;
  Extent extent = NO_EXTENT;
  for (size_t i = 0; i < count; i++) extend(&extent, &triangles[i]);
  Order order = {0};
  bool room = LIST_RESERVE(mesh->parts, mesh->parts.count + 1) &&
              LIST_RESERVE(mesh->batches, mesh->batches.count + batches) &&
              LIST_RESERVE(mesh->clusters, mesh->clusters.count + clusters) &&
              LIST_RESERVE(order, count);
  for (size_t i = 0; room && i < count; i++) {
    order.items[order.count++] = (Ranked){curve_position(&triangles[i], &extent), (uint32_t)i};
  }
  room = room && order_sort(&order);
  if (room) {
    Range range = {(uint32_t)mesh->batches.count, (uint32_t)batches};
    include_part(mesh, (Part){finish, range, (uint32_t)mesh->clusters.count}, &extent, count);
    fill_batches(mesh, triangles, &order);
  }
  memory_free(order.items);
  return room;
}

double mesh_radius(const Mesh *mesh) {
  double most = 0;
  for (size_t i = 0; i < mesh->batches.count; i++) {
    for (int corner = 0; corner < 3 * LANES; corner++) {
      double away[3];
      for (int axis = 0; axis < 3; axis++) {
        away[axis] = mesh->batches.items[i].place[corner / LANES][axis][corner % LANES] -
                     ((double)mesh->low[axis] + mesh->high[axis]) / 2;
      }
      if (dot(away, away) > most) most = dot(away, away);
    }
  }
  return sqrt(most);
}

bool mesh_prepare(const Mesh *mesh) {
  for (size_t i = 0; i < mesh->parts.count; i++) {
    Texture *texture = mesh->parts.items[i].finish.texture;
    if (texture && !texture_prepare(texture_resolve(texture), TEXTURE_BY_COLUMNS)) return false;
  }
  return true;
}
