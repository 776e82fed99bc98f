// Meshes: triangles that never change, shared by reference count and drawn as overlays of a view.
//
// A mesh is a list of parts, one for each material. A part's triangles are sorted so that
// neighbours lie together, and kept in batches of eight with their corners written out, so that the
// kernels load them straight into vectors. A tile tests the boxes of eight batches at once and
// sets up only the batches that touch it. Nothing is kept from one tile or frame to the next.
#pragma once

#include "render/draw_array.h"

enum { MESH_MOST_TRIANGLES = 1000000 };

#define MESH_NEAR 0.0625f // units; what lies nearer the eye is cut off

typedef struct {
  float place[3], normal[3]; // a normal of zero stands for the triangle's own
  float uv[2];               // 0 to 1 across the texture, from its top left
} Vertex;

// Its front is the side from which the corners run anticlockwise.
typedef struct {
  Vertex corners[3];
} Triangle;

// Each is indexed by corner, axis and lane. Spare lanes hold triangles of no area.
typedef struct {
  float place[3][3][LANES], normal[3][3][LANES], uv[3][2][LANES];
} Batch;

// The boxes round eight batches.
typedef struct {
  float centre[3][LANES], reach[3][LANES];
} Cluster;

typedef struct {
  Texture *texture; // NULL shows the colour
  uint32_t colour;
  float glow, alpha;
} Finish;

typedef struct {
  Finish finish;
  Range batches;
  uint32_t first_cluster;
} Part;

typedef struct Mesh {
  LIST(Part) parts;
  LIST(Batch) batches;
  LIST(Cluster) clusters;
  float low[3], high[3]; // its bounds
  size_t triangles;
  bool any_solid, any_clear; // among the parts
  int references;
} Mesh;

Mesh *mesh_new(void); // NULL when memory runs out
Mesh *mesh_retain(Mesh *mesh);
void mesh_release(Mesh *mesh); // accepts NULL

// False when memory runs out.
bool mesh_add_part(Mesh *mesh, Finish finish, const Triangle *triangles, size_t count);

// A mesh as it stands in the world.
typedef struct {
  Mesh *mesh;
  double place[3];
  double axes[3][3]; // where its x, y and z point: unit vectors at right angles
  double scale[3];   // along each; a negative one mirrors
  Light light;
  Blend blend;
} Placing;

void draw_array_add_mesh(DrawArray *array, const Placing *placing);

// How far its farthest corner is from the middle of its bounds.
double mesh_radius(const Mesh *mesh);

// Makes the mipmaps that the mesh will read. False when memory runs out.
bool mesh_prepare(const Mesh *mesh);

// Whether a part is blended with what lies behind it, and so must be drawn in order.
static inline bool part_is_clear(const Part *part, const Instance *instance) {
  return part->finish.alpha < 1 || instance->light.alpha < 1 || instance->blend != BLEND_ALPHA;
}
