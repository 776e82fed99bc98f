// The draw array: one view's strips for one frame, in flat memory that is reused.
//
// A slot is a piece of one column, from a top row to a bottom row, showing a plane. The slots that
// a plane has in eight neighbouring columns (a bundle) lie together in a packet, so that they are
// clipped, set up and drawn a vector at a time. render/slots.h shows them to scripts one by one.
//
// Rows and columns are the target's. Depth is kept as w = 1/z, which is linear on the screen.
#pragma once

#include "base/order.h"
#include "render/rotation.h"
#include "render/scenery.h"

enum { LANES = 8 }; // columns in a bundle

#define EYE_W 1e9f  // stands for a depth of zero
#define FAR_W 1e-9f // and this for no end of depth

#define FLUSH_BIAS 1.0005f // times w: shows what lies flush with a wall

typedef struct {
  double x, y, z;
  double bearing;                   // radians clockwise from north
  double forward_x, forward_z;      // the same as a unit vector
  double right[3], up[3], ahead[3]; // level, unless there is no scenery to draw
  double focal;                     // pixels
  double centre_x, centre_y;        // where `forward` meets the screen
  Box box;                          // the part of the target that is drawn
  int crop;                         // scripts count columns from this far left of the target
} Camera;

typedef struct {
  float fog_colour[3]; // red, green, blue, each 0 to 255
  float fog_near, fog_rate;
  float lantern_reach, lantern_most; // adds min(most, reach / z) to the light, up to 1
  double sun[3];                     // toward it; shades meshes
  float sun_strength;
  bool unlit; // show the textures' own colours
} Atmosphere;

// A value at the projection centre, and what it gains with each pixel rightward and downward.
typedef struct {
  float at, x, y;
} Gradient;

typedef enum {
  PLANE_WALL, // depth and u are constant down a column
  PLANE_FLAT, // depth is constant along a row
  PLANE_ANY,
  PLANE_SKY,
} PlaneKind;

// The luxel at a pixel is (i + i_rate * s / w, j + j_rate * t / w).
typedef struct {
  uint32_t map; // counted from 1; 0 for none
  float i, i_rate, j, j_rate;
} Lamplight;

// The texel at a pixel is (u + s / w, v + t / w).
typedef struct {
  Gradient w, s, t;
  float u, v;
  Light light;
  Lamplight lamplight;
  uint32_t surface;
  PlaneKind kind;
  float bias; // multiplies w in depth tests, to settle ties between things that lie flush
} Plane;

// A lane with no slot has bottom equal to top.
typedef struct {
  int16_t top[LANES], bottom[LANES];
  uint32_t plane;
  uint32_t next; // the packet before it in its bundle's chain; 0 ends the chain
  uint16_t bundle;
  bool overlaid; // left out of the first pass, and tested against the depth buffer
} Packet;

// A mesh in a view: see render/mesh.h.
typedef struct {
  struct Mesh *mesh;
  float project[3][4];   // takes a point of the mesh to (column * z, row * z, z)
  float normal_scale[3]; // takes a normal to the mesh as it is scaled
  float sun[3];          // along the mesh's axes
  bool stretched, mirrored;
  Light light;
  Blend blend;
} Instance;

// A box of one colour in a bundle's chain: a point, or a piece of a line. See render/dots.h.
typedef struct {
  Box box;
  float w;
  uint32_t colour; // with its alpha
  Blend blend;
  uint32_t next; // counted from 1
} Dot;

// Something drawn after the opaque slots, tested against their depth: packets, a mesh or a
// billboard.
typedef struct {
  Box box;
  float w;
  Range packets;
  uint32_t instance; // counted from 1
  bool clear;        // whether it is that mesh's see-through parts, or its solid ones
  bool dots;         // it stands for all the view's dots
  Sprite sprite;     // used if it is nothing else
  Light light;
} Overlay;

// Rows still to be drawn in a bundle. A column may have several: under and over a bridge.
typedef struct {
  int32_t top[LANES], bottom[LANES];
  uint32_t next;
} Gap;

typedef struct {
  float w[LANES];          // of the last border passed while the column was open
  float near[LANES];       // of the front of the prism piece being added
  uint32_t gaps;           // a chain; 0 once every column is closed
  uint32_t packets;        // the latest in the chain of those that may be opaque
  uint32_t dots, last_dot; // the ends of a chain, counted from 1
  uint32_t open;           // a bit for each column with rows to draw
} Bundle;

// Remembers which plane shows a surface at a height, so that its slots merge into long rows.
typedef struct {
  double height;
  uint32_t plane, frame;
} FlatPlane;

typedef struct {
  Scenery *scenery;
  Camera camera;
  Atmosphere atmosphere;
  uint32_t background[2]; // for pixels that no slot covers, above and below the horizon
  LIST(Plane) planes;
  LIST(Packet) packets; // number 0 is unused
  LIST(Instance) instances;
  LIST(Dot) dots;
  size_t dot_overlay;
  LIST(Overlay) overlays;
  Order order;     // of the overlays, far to near
  Texture *shadow; // what billboards cast, once one has

  LIST(Bundle) bundles;
  LIST(Gap) gaps;              // number 0 is unused
  LIST(FlatPlane) flat_planes; // by surface
  int open_bundles;
  uint32_t frame;

  LIST(uint32_t) slots; // packet * LANES + lane of each slot, for the packets before `indexed`
  size_t indexed;
  bool terrain;   // the scenery's terrain is drawn too
  bool rewritten; // slots may overlap or leave holes
  bool failed;    // memory ran out, so something is missing
  int references;
} DrawArray;

DrawArray *draw_array_new(void); // NULL when memory runs out
DrawArray *draw_array_retain(DrawArray *array);
void draw_array_release(DrawArray *array); // accepts NULL

// Empties the array and opens every column. The camera's box lies within 0 to TEXTURE_MAX_SIDE.
// The functions that add to the array need this to have succeeded.
bool draw_array_begin(DrawArray *array, Scenery *scenery, const Camera *camera,
                      const Atmosphere *atmosphere);

// Adds a plane showing a surface, with its gradients zero. Returns NULL, and sets `failed`, when
// memory runs out; so does draw_array_add_packet.
Plane *draw_array_add_plane(DrawArray *array, uint32_t surface, PlaneKind kind);

// Adds a packet whose rows the caller must set.
static inline Packet *draw_array_add_packet(DrawArray *array, int bundle, uint32_t plane,
                                            bool chained) {
  Packet *packet = LIST_ADD(array->packets);
  if (!packet) {
    array->failed = true;
    return NULL;
  }
  packet->plane = plane;
  packet->bundle = (uint16_t)bundle;
  packet->overlaid = !chained;
  if (chained) {
    packet->next = array->bundles.items[bundle].packets;
    array->bundles.items[bundle].packets = (uint32_t)array->packets.count - 1;
  }
  return packet;
}

// Adds an overlay that is sorted as if at depth 1/w. Returns NULL as draw_array_add_plane does.
Overlay *draw_array_add_overlay(DrawArray *array, float w);

// Whether any column from `left` up to `right` is open, or closed farther away than 1/w.
bool draw_array_reaches(const DrawArray *array, int left, int right, float w);

// Makes packets, which run from left to right, into one overlay, sorted as if at depth 1/w.
void draw_array_overlay_packets(DrawArray *array, size_t first, size_t end, float w);

// Adds the scenery's terrain, if it has any and the eye is not under it.
void draw_array_add_terrain(DrawArray *array);

// Whether an upright cylinder may be seen past the columns that have closed.
bool draw_array_may_see(const DrawArray *array, double x, double z, double radius);

// Makes the array ready to draw. False if memory ran out, now or while it was filled.
bool draw_array_prepare(DrawArray *array);

static inline const Lightmap *plane_lightmap(const DrawArray *array, const Plane *plane) {
  if (!plane->lamplight.map) return NULL;
  const Lightmap *map = &array->scenery->lightmaps.items[plane->lamplight.map - 1];
  return map->luxels ? map : NULL;
}

// A point's distances to the camera's right and ahead of it.
typedef struct {
  double right, ahead;
} Seen;

static inline Seen camera_see(const Camera *camera, double x, double z) {
  double dx = x - camera->x, dz = z - camera->z;
  return (Seen){dz * camera->forward_x - dx * camera->forward_z,
                dx * camera->forward_x + dz * camera->forward_z};
}

// The first column at or right of a point ahead, held to the camera's box.
static inline int camera_column(const Camera *camera, Seen point) {
  return pixel_at(camera->centre_x + camera->focal * point.right / point.ahead, camera->box.left,
                  camera->box.right);
}

// Where a point meets the target, and its depth. The place means nothing unless it lies ahead.
typedef struct {
  double x, y, ahead;
} Shown;

static inline Shown camera_show(const Camera *camera, double x, double y, double z) {
  double from_eye[3] = {x - camera->x, y - camera->y, z - camera->z};
  double ahead = dot(camera->ahead, from_eye), scale = camera->focal / ahead;
  return (Shown){camera->centre_x + dot(camera->right, from_eye) * scale,
                 camera->centre_y - dot(camera->up, from_eye) * scale, ahead};
}
