// Scenery: what scripts tell the host once about a level's looks, so that a frame can fill the draw
// array with one call for each group of borders. The host does not know how the groups are ordered.
//
//          far stack             A border is an upright line on the plan. Each side of it has a
//     ____________________       stack (the level floors and ceilings that end there) and the
//    |       face         |      faces that are seen from that side.
//    |____________________|
//   /   near stack's flat  \     Things are added in order, and each joins the latest of its
//  /________________________\    parent kind: flats a stack, faces a border, borders a group or a
//                                prism.
#pragma once

#include "base/list.h"
#include "render/lightmap.h"
#include "render/sprite.h"
#include "render/terrain.h"

// How something is lit, before the view's lantern and fog.
typedef struct {
  float level;   // 1 shows the texture as it is
  float tint[3]; // red, green, blue
  float glow;    // the least light it is shown with
  float alpha;
} Light;

typedef struct {
  double west, north, east, south;
} Bounds;

typedef struct {
  Texture *texture;
  Light light;
  Blend blend;
  bool clear;              // drawn over what lies behind it, by its texture's alpha
  double u, v;             // the texel at the world's origin, for flats
  double u_scale, v_scale; // texels to a unit
  float sky_repeats;       // above 0: a panorama, shown this many times in a full turn
  float sky_horizon;       // its row at eye level
  int entry;               // the script's own number for where it came from
  Bounds bounds;           // of its flats, which must lie at one height if lamps are to light them
  uint32_t lightmap;       // of its flats, counted from 1
} Surface;

typedef struct {
  uint32_t first, count;
} Range;

typedef struct {
  double height;
  uint32_t surface;
  bool is_floor;
} Flat;

typedef struct {
  double bottom, top;
  double u_left, u_right, v; // texels: at its ends as seen, and at height 0
  float shade;               // multiplies the surface's tint
  uint32_t surface;
  uint32_t
      prism; // above 0: a side of that prism, shown here while it stands on its first footprint
  uint32_t lightmap; // counted from 1
  bool on_front;
} Face;

// Its front is on the side of the normal (dz, -dx).
typedef struct {
  double x1, z1, x2, z2;
  uint32_t front, back; // stacks
  Range faces;
} Border;

typedef struct {
  Bounds bounds;  // of everything that is skipped when the group is not seen
  double top;     // its greatest height
  double ceiling; // its highest ceiling
  Range borders;
} Group;

// Something outside the groups, tested against the depth buffer: a door, a lift, a pane of glass.
// Its top and bottom are convex pieces, each a ring of borders with the flats as their back stack.
typedef struct {
  Bounds bounds;
  double dx, dy, dz; // how far it has moved
  Facet slope;       // of a ramp's top, at the world's origin; level for any other prism
  float slope_shade;
  Range borders;
  bool in_groups; // groups hold its sides too
  bool hidden;
} Prism;

// Number 0 of the surfaces, stacks, groups and prisms is there from the start, and is empty.
typedef struct {
  LIST(Surface) surfaces;
  LIST(Flat) flats;
  LIST(Range) stacks; // of flats, from the lowest up
  LIST(Face) faces;
  LIST(Border) borders;
  LIST(Group) groups;
  LIST(Prism) prisms;
  LIST(Lamp) lamps;
  LIST(Lightmap) lightmaps;
  Terrain *terrain;  // or NULL
  bool adding_prism; // the latest parent for borders is a prism, not a group
  int references;
} Scenery;

Scenery *scenery_new(void); // NULL when memory runs out
Scenery *scenery_retain(Scenery *scenery);
void scenery_release(Scenery *scenery); // accepts NULL

// Each returns false when memory runs out. Numbers that name other things must be in range.
bool scenery_add_surface(Scenery *scenery, const Surface *surface);
bool scenery_add_stack(Scenery *scenery);
bool scenery_add_flat(Scenery *scenery, Flat flat);
bool scenery_add_group(Scenery *scenery, Group group);
bool scenery_add_prism(Scenery *scenery, Prism prism);
bool scenery_add_border(Scenery *scenery, Border border);
bool scenery_add_face(Scenery *scenery, Face face); // there must be a border

static inline bool prism_is_ramp(const Prism *prism) {
  return prism->slope.east != 0 || prism->slope.south != 0;
}

static inline bool prism_is_in_groups(const Prism *prism) {
  return prism->in_groups && !prism->hidden && prism->dx == 0 && prism->dz == 0;
}
