// Terrain's looks: which material and how much light each place on a heightfield has.
//
// Rules and a painted map are worked out once, into the cover: a grid of its own, finer than the
// heightfield where that is coarse. Drawing blends between the four corners of a cover cell.
#pragma once

#include "geometry/heightfield.h"
#include "render/texture.h"

enum {
  TERRAIN_MOST_GROUNDS = 100,
  COVER_FLAT_LIGHT = 128,
  COVER_NEAR_BLEND = 0x80, // added to a cell's first ground if another shows in or beside it
};

// A surface, and where it lies.
typedef struct {
  uint32_t surface;
  float low, high;
  float gentlest, steepest; // degrees
  int32_t paint;            // the colour that marks it on the painted map; below 0 for anywhere
} Ground;

typedef struct {
  Ground grounds[TERRAIN_MOST_GROUNDS]; // the last that fits wins; the first, if none does
  int ground_count;
  uint32_t water; // a surface; 0 for none
  double water_level;
  float sun_x, sun_z, sun_strength; // the unit direction toward the sun, on the plan
} TerrainLooks;

// From the lowest byte: the ground at each corner, then the light at each. Corners go north-west,
// north-east, south-west, south-east.
typedef uint64_t CoverCell;

typedef struct {
  Heightfield *field;
  TerrainLooks looks;
  int columns, rows; // of cover cells
  CoverCell cover[];
} Terrain;

// `paint` is stretched over the map, and may be NULL. Returns NULL when memory runs out.
Terrain *terrain_new(Heightfield *field, const TerrainLooks *looks, const Image *paint);
void terrain_free(Terrain *terrain); // accepts NULL
