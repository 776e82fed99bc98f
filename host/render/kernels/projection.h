// From borders and flats in the world to columns, rows and planes on the screen.
#pragma once

#include "render/kernels/parts.h"

// A border as the camera sees it.
typedef struct {
  Seen left, right; // its ends
  double turn;      // twice the area of the triangle that it makes with the eye
  bool from_front;
  int first, end; // columns
  const Border *border;
  Gradient w;
  float nearest, farthest; // w at its ends
} Edge;

// Projects a border moved by (dx, dz). False if it covers no column.
//
// Borders that share an end share its column exactly, and none is clipped at a near plane: an end
// behind the eye simply lies off that side of the screen. So no ray slips between two of them.
static inline bool edge_project(Edge *edge, const Camera *camera, const Border *border, double dx,
                                double dz) {
  Seen a = camera_see(camera, border->x1 + dx, border->z1 + dz);
  Seen b = camera_see(camera, border->x2 + dx, border->z2 + dz);
  if (!(a.ahead > 0 || b.ahead > 0)) return false;
  double turn = a.right * b.ahead - b.right * a.ahead;
  edge->border = border;
  edge->from_front = turn > 0;
  edge->left = edge->from_front ? b : a;
  edge->right = edge->from_front ? a : b;
  edge->turn = fabs(turn);
  edge->first = edge->left.ahead > 0 ? camera_column(camera, edge->left) : camera->box.left;
  edge->end = edge->right.ahead > 0 ? camera_column(camera, edge->right) : camera->box.right;
  double across = edge->right.right - edge->left.right, deep = edge->right.ahead - edge->left.ahead;
  const double edge_on = 1e-8; // units from the eye to the border's line
  if (edge->first >= edge->end || !(edge->turn > edge_on * (fabs(across) + fabs(deep))))
    return false;
  edge->w =
      (Gradient){(float)(across / edge->turn), (float)(-deep / (edge->turn * camera->focal)), 0};
  double near = a.ahead < b.ahead ? a.ahead : b.ahead, far = a.ahead < b.ahead ? b.ahead : a.ahead;
  edge->nearest = near > 1 / EYE_W ? 1 / (float)near : EYE_W;
  edge->farthest = 1 / (float)far;
  return true;
}

VECTOR Floats edge_w(const Edge *edge, const Camera *camera, int bundle) {
  Floats x = column_offsets(camera, bundle * LANES + LANE_NUMBERS);
  return clamp(edge->w.at + edge->w.x * x, edge->farthest, edge->nearest);
}

// What turns w into the rows below the horizon at which a height is seen.
static inline float drop_of(const Camera *camera, double height) {
  return (float)((camera->y - height) * camera->focal);
}

// The first row at or below a height. Faces and flats meet without cracks because both end here.
VECTOR Ints row_at(const Camera *camera, float drop, Floats w) {
  Floats row = drop * w + (float)(camera->centre_y - 0.5);
  return to_ints(round_up(clamp(row, (float)camera->box.top, (float)camera->box.bottom)));
}

// Takes whole textures off a texel coordinate, so that a float holds what is left exactly enough.
static inline float near_zero(double texel, int size) {
  return (float)(texel - floor(texel / size) * size);
}

#define NO_PLANE UINT32_MAX

// The lightmap that a plane is to read, if it has one that shows.
static inline const Lightmap *take_lightmap(DrawArray *array, Plane *plane, uint32_t number) {
  if (!number || array->atmosphere.unlit) return NULL;
  Lightmap *map = &array->scenery->lightmaps.items[number - 1];
  map->wanted = true;
  plane->lamplight.map = number;
  return map;
}

static inline uint32_t plane_of_face(DrawArray *array, const Edge *edge, const Face *face,
                                     double dy) {
  Plane *plane = draw_array_add_plane(array, face->surface, PLANE_WALL);
  if (!plane) return NO_PLANE;
  const Camera *camera = &array->camera;
  const Image *image = &plane_texture(array, plane)->image;
  double across = edge->right.right - edge->left.right, deep = edge->right.ahead - edge->left.ahead;
  double rate = (face->u_right - face->u_left) / (across * across + deep * deep);
  double v_scale = plane_surface(array, plane)->v_scale;
  double at_eye = face->u_left - rate * (edge->left.right * across + edge->left.ahead * deep);
  plane->w = edge->w;
  plane->s = (Gradient){(float)(rate * deep), (float)(rate * across / camera->focal), 0};
  plane->t = (Gradient){0, 0, (float)(v_scale / camera->focal)};
  plane->u = near_zero(at_eye, image->width);
  plane->v = near_zero(face->v - (camera->y - dy) * v_scale, image->height);
  for (int i = 0; i < 3; i++) plane->light.tint[i] *= face->shade;
  const Lightmap *map = take_lightmap(array, plane, face->lightmap);
  if (map) {
    // Luxels run from the border's first end, where u is `first`, to its second.
    const Border *border = edge->border;
    double first = edge->from_front ? face->u_right : face->u_left;
    double x = map->across[0], z = map->across[2], spacing = x * x + z * z;
    double start =
        ((border->x1 - map->origin[0]) * x + (border->z1 - map->origin[2]) * z) / spacing;
    double luxels = ((border->x2 - border->x1) * x + (border->z2 - border->z1) * z) / spacing;
    double i_rate = luxels / (face->u_left + face->u_right - 2 * first);
    plane->lamplight =
        (Lamplight){face->lightmap, (float)(start + (at_eye - first) * i_rate), (float)i_rate,
                    (float)((camera->y - dy - map->origin[1]) / map->down[1]),
                    (float)(-1 / (v_scale * map->down[1]))};
  }
  return (uint32_t)array->planes.count - 1;
}

// The plane of a flat that `moved` has carried along.
static inline uint32_t plane_of_flat(DrawArray *array, const Flat *flat, const Prism *moved) {
  Plane *plane = draw_array_add_plane(array, flat->surface, PLANE_FLAT);
  if (!plane) return NO_PLANE;
  const Camera *camera = &array->camera;
  const Surface *surface = plane_surface(array, plane);
  const Image *image = &plane_texture(array, plane)->image;
  double x = camera->forward_x, z = camera->forward_z, u = surface->u_scale, v = surface->v_scale;
  // A sky overhead has no depth, so that tall things may stand up into it.
  if (plane->kind != PLANE_SKY) plane->w.y = 1 / drop_of(camera, flat->height + moved->dy);
  plane->s = (Gradient){(float)(u * x), (float)(u * -z / camera->focal), 0};
  plane->t = (Gradient){(float)(v * z), (float)(v * x / camera->focal), 0};
  plane->u = near_zero(surface->u + (camera->x - moved->dx) * u, image->width);
  plane->v = near_zero(surface->v + (camera->z - moved->dz) * v, image->height);
  const Lightmap *map = take_lightmap(array, plane, surface->lightmap);
  if (map) {
    plane->lamplight = (Lamplight){
        surface->lightmap, (float)((camera->x - moved->dx - map->origin[0]) / map->across[0]),
        (float)(1 / (u * map->across[0])),
        (float)((camera->z - moved->dz - map->origin[2]) / map->down[2]),
        (float)(1 / (v * map->down[2]))};
  }
  return (uint32_t)array->planes.count - 1;
}

static inline bool flat_faces_eye(const Camera *camera, const Flat *flat, double dy) {
  return flat->is_floor ? flat->height + dy < camera->y : flat->height + dy > camera->y;
}

// Finds the columns that a rectangle of the plan may cover, and the w of its nearest corner.
static inline bool bounds_project(const Camera *camera, Bounds bounds, int *first, int *end,
                                  float *nearest) {
  *first = camera->box.left;
  *end = camera->box.right;
  *nearest = EYE_W;
  bool west = camera->x<bounds.west, east = camera->x> bounds.east;
  bool north = camera->z<bounds.north, south = camera->z> bounds.south;
  if (!(west || east || north || south)) return true;
  // The corners on its outline, as seen from that side or quarter.
  Seen left = camera_see(camera, north || (east && !south) ? bounds.east : bounds.west,
                         east || (south && !west) ? bounds.south : bounds.north);
  Seen right = camera_see(camera, south || (east && !north) ? bounds.east : bounds.west,
                          west || (south && !east) ? bounds.south : bounds.north);
  if (!(left.ahead > 0 || right.ahead > 0)) return false;
  if (left.ahead > 0) *first = camera_column(camera, left);
  if (right.ahead > 0) *end = camera_column(camera, right);
  double near = camera_see(camera, camera->forward_x > 0 ? bounds.west : bounds.east,
                           camera->forward_z > 0 ? bounds.north : bounds.south)
                    .ahead;
  if (near > 1 / EYE_W) *nearest = 1 / (float)near;
  return *first < *end;
}

VECTOR void packet_set_rows(Packet *packet, Ints top, Ints bottom) {
  store_shorts(packet->top, top);
  store_shorts(packet->bottom, most(top, bottom));
}
