// Terrain is drawn a bundle at a time, in three steps that hand on their work in the tile's
// TerrainRows: the march finds the strips (march.c), they are turned into a depth for each pixel
// (terrain.c), and the pixels are coloured (ground.c).
//
// Heights here are measured from the eye and multiplied by the focal length, so that a height
// divided by its depth is a number of rows above the projection centre.
#pragma once

#include "render/kernels/parts.h"

#define MURK 200.0f // how far a ray goes through water before the bed is lost to sight

// What the march finds out about a bundle's eight columns.
typedef struct {
  Floats east, south; // each ray's way over the plan, for a unit of depth
  Floats near, far;   // the depths between which it is over the map
  Ints top, bottom;   // the rows that terrain covers
  float water;        // the height of its surface; 0 if there is none
} Survey;

// A layer of ground or water, set up for one camera. Texture coordinates are in 65536ths of the
// whole texture, so that any size of image wraps by itself.
typedef struct {
  const Mipmaps *mipmaps;
  float u, v; // under the eye
  float u_rate, v_rate;
  float texels, glow; // the first is to a unit
} Layer;

typedef struct {
  Layer grounds[TERRAIN_MOST_GROUNDS], water;
} Layers;

// Marks the lowest row of each strip with its plane.
void KERNEL(march)(const Tile *tile, const DrawArray *array, int bundle, Survey *survey);

void KERNEL(set_up_layers)(Layers *layers, const DrawArray *array);

// Colours the pixels of some rows whose depth is above 0.
void KERNEL(colour_ground)(const Tile *tile, const DrawArray *array, const Layers *layers,
                           int bundle, const Survey *survey, Rows rows);

static inline float rows_above_centre(const Camera *camera, int row) {
  return (float)(camera->centre_y - 0.5) - (float)row;
}

// The depth at which a row's rays meet the water, or infinity.
static inline float water_depth(const Survey *survey, float above) {
  return survey->water * above > 0 ? survey->water / above : INFINITY;
}

typedef uint64_t Pairs __attribute__((vector_size(32)));

// Each undoes interleave_low and interleave_high, for one of the two vectors that they mixed.
VECTOR Ints firsts(Ints low, Ints high) {
  return (Ints)simde_mm256_shuffle_ps(AS_FLOATS(low), AS_FLOATS(high), 0x88);
}

VECTOR Ints seconds(Ints low, Ints high) {
  return (Ints)simde_mm256_shuffle_ps(AS_FLOATS(low), AS_FLOATS(high), 0xDD);
}

// As to_ints, but a value that does not fit gives INT32_MIN.
VECTOR Ints to_any_ints(Floats value) {
  return (Ints)simde_mm256_cvttps_epi32(AS_FLOATS(value));
}
