// Puts meshes into a draw array: works out how each maps to the screen, and leaves out the unseen.
#include "render/mesh.h"

// A direction as the camera sees it, in the terms of Instance.project.
static void project_direction(const Camera *camera, const double direction[3], double out[3]) {
  double ahead = dot(camera->ahead, direction);
  out[0] = camera->focal * dot(camera->right, direction) + (camera->centre_x - 0.5) * ahead;
  out[1] = (camera->centre_y - 0.5) * ahead - camera->focal * dot(camera->up, direction);
  out[2] = ahead;
}

static Instance make_instance(const DrawArray *array, const Placing *placing) {
  const Camera *camera = &array->camera;
  const double *scale = placing->scale, *place = placing->place;
  Instance instance = {.mesh = placing->mesh, .light = placing->light, .blend = placing->blend};
  double seen[3];
  project_direction(
      camera, (double[]){place[0] - camera->x, place[1] - camera->y, place[2] - camera->z}, seen);
  for (int i = 0; i < 3; i++) instance.project[i][3] = (float)seen[i];
  for (int axis = 0; axis < 3; axis++) {
    project_direction(camera, placing->axes[axis], seen);
    for (int i = 0; i < 3; i++) instance.project[i][axis] = (float)(seen[i] * scale[axis]);
    instance.normal_scale[axis] = (float)(fabs(scale[0]) / scale[axis]);
    instance.sun[axis] = (float)dot(array->atmosphere.sun, placing->axes[axis]);
    instance.stretched |= fabs(scale[axis]) != fabs(scale[0]);
    instance.mirrored ^= scale[axis] < 0;
  }
  return instance;
}

typedef struct {
  Box box;
  double nearest, farthest;
} Cover;

// The pixels and depths that the mesh's bounds may cover.
static Cover cover_of(const Instance *instance, Box view) {
  const Mesh *mesh = instance->mesh;
  double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
  for (int corner = 0; corner < 8; corner++) {
    double seen[3];
    for (int i = 0; i < 3; i++) {
      seen[i] = instance->project[i][3];
      for (int axis = 0; axis < 3; axis++) {
        seen[i] += instance->project[i][axis] * (corner >> axis & 1 ? mesh->high : mesh->low)[axis];
      }
    }
    for (int i = 0; i < 3; i++) {
      double value = i == 2 ? seen[2] : seen[i] / seen[2];
      low[i] = value < low[i] ? value : low[i];
      high[i] = value > high[i] ? value : high[i];
    }
  }
  if (low[2] < MESH_NEAR) return (Cover){view, MESH_NEAR, high[2]};
  Box box = {pixel_at(low[0], view.left, view.right), pixel_at(low[1], view.top, view.bottom),
             pixel_at(high[0] + 1, view.left, view.right),
             pixel_at(high[1] + 1, view.top, view.bottom)};
  return (Cover){box, low[2], high[2]};
}

static void add_pass(DrawArray *array, Box box, float w, bool clear) {
  Overlay *overlay = draw_array_add_overlay(array, w);
  if (!overlay) return;
  overlay->box = box;
  overlay->instance = (uint32_t)array->instances.count;
  overlay->clear = clear;
}

void draw_array_add_mesh(DrawArray *array, const Placing *placing) {
  const Mesh *mesh = placing->mesh;
  if (!mesh->triangles || placing->scale[0] * placing->scale[1] * placing->scale[2] == 0) return;
  Instance instance = make_instance(array, placing);
  Cover cover = cover_of(&instance, array->camera.box);
  if (!(cover.farthest >= MESH_NEAR) || box_is_empty(cover.box) ||
      !draw_array_reaches(array, cover.box.left, cover.box.right, (float)(1 / cover.nearest))) {
    return;
  }
  Instance *kept = LIST_ADD(array->instances);
  array->failed |= !kept;
  if (!kept) return;
  *kept = instance;
  mesh_retain(instance.mesh);

  // Solid parts go before every other overlay, nearest first, so that less is drawn twice.
  float w = (float)(2 / (cover.nearest + cover.farthest));
  bool all_clear = part_is_clear(&(Part){.finish.alpha = 1}, &instance);
  if (mesh->any_solid && !all_clear) add_pass(array, cover.box, -w, false);
  if (mesh->any_clear || all_clear) add_pass(array, cover.box, w, true);
}
