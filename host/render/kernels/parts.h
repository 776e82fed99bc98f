// What the kernels' files share. Each name takes the suffix of the instruction set being compiled.
#pragma once

#include "render/kernels.h"
#include "render/kernels/shading.h"

#define JOIN(name, suffix) name##_##suffix
#define WITH_SUFFIX(name, suffix) JOIN(name, suffix)
#define KERNEL(name) WITH_SUFFIX(name, KERNEL_SUFFIX)

// A tile's rows lie too far apart for the processor to see the next ones coming, so they are
// fetched this much early.
enum { ROWS_AHEAD = 4 };

// These are described in render/kernels.h.
void KERNEL(fill_group)(DrawArray *array, const Group *group);
bool KERNEL(sees_group)(const DrawArray *array, const Group *group);
void KERNEL(fill_rest)(DrawArray *array, uint32_t surface);
void KERNEL(fill_prisms)(DrawArray *array);
void KERNEL(draw_view)(const Tile *tile, const DrawArray *array);
void KERNEL(draw_sprite)(const Tile *tile, const Sprite *sprite);
void KERNEL(mix_anaglyph)(const Tile *tile, const Image *left_eye);

// Draws a packet's slots, and no other pixels, on LANES columns that begin at `pixels` in row 0.
void KERNEL(draw_packet)(const DrawArray *array, const Packet *packet, uint32_t *pixels, int pitch);

// Draws the tile's opaque floors and ceilings along the target's rows.
void KERNEL(draw_flats)(const Tile *tile, const DrawArray *array);

// The rows from the highest top of a packet's slots to their lowest bottom.
typedef struct {
  int top, bottom;
} Rows;

// Draws the tile's terrain and its backdrop. `known` has, for each of its bundles, the rows in
// which the depth buffer is filled.
void KERNEL(draw_terrain)(const Tile *tile, const DrawArray *array, Rows known[TILE_BUNDLES]);

// Draws the solid parts of the tile's meshes, near to far.
void KERNEL(draw_solids)(const Tile *tile, const DrawArray *array, Rows known[TILE_BUNDLES]);

// Draws the tile's other overlays, far to near, against the depth of what is opaque.
void KERNEL(draw_overlays)(const Tile *tile, const DrawArray *array, Rows known[TILE_BUNDLES]);

// Extends the rows in which a bundle's depth is known to include `rows`.
void KERNEL(need_depth)(const Tile *tile, const DrawArray *array, Rows *known, int bundle,
                        Rows rows);

// Draws an overlay that is a mesh. The depth in its box must be known.
void KERNEL(draw_mesh)(const Tile *tile, const DrawArray *array, const Overlay *overlay);

// Draws a sprite in a given light. With `w` above zero it is tested against the depth buffer.
void KERNEL(draw_picture)(const Tile *tile, const Sprite *sprite, const Shade *shade, float w);

static inline const Surface *plane_surface(const DrawArray *array, const Plane *plane) {
  return &array->scenery->surfaces.items[plane->surface];
}

static inline const Texture *plane_texture(const DrawArray *array, const Plane *plane) {
  return texture_resolve(plane_surface(array, plane)->texture);
}

// Sky that has no depth, and so lies behind everything.
static inline bool plane_is_backdrop(const Plane *plane) {
  return plane->kind == PLANE_SKY && plane->w.at == 0 && plane->w.x == 0 && plane->w.y == 0;
}

VECTOR float *depth_at(const Tile *tile, int bundle, int row) {
  return tile->depth + (ptrdiff_t)row * DEPTH_PITCH + (bundle * LANES - tile->box.left);
}

// How far the centres of columns, or of rows, lie from the projection centre.
VECTOR Floats column_offsets(const Camera *camera, Ints columns) {
  return to_floats(columns) + (float)(0.5 - camera->centre_x);
}

VECTOR Floats row_offsets(const Camera *camera, Ints rows) {
  return to_floats(rows) + (float)(0.5 - camera->centre_y);
}

VECTOR Floats gradient_at(Gradient gradient, Floats x, Floats y) {
  return gradient.at + gradient.x * x + gradient.y * y;
}

// The bundles that a box touches are those from first_bundle() up to end_bundle().
static inline int first_bundle(Box box) {
  return box.left / LANES;
}

static inline int end_bundle(Box box) {
  return (box.right + LANES - 1) / LANES;
}

VECTOR Rows rows_used(Ints top, Ints bottom) {
  Ints used = top < bottom;
  return (Rows){lowest_small(pick(used, top, ints(TEXTURE_MAX_SIDE))),
                highest_small(bottom & used)};
}

VECTOR Rows packet_rows(const Packet *packet) {
  return rows_used(load_shorts(packet->top), load_shorts(packet->bottom));
}
