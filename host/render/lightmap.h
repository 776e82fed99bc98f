// Lightmaps: the light that lamps throw on a face or flat, worked out at points (luxels) about
// LUXEL_SPACING apart and blended between them as it is drawn.
#pragma once

#include "render/sight.h"

#include <stddef.h>
#include <stdint.h>

enum { LUXEL_SPACING = 16 };

typedef struct {
  double at[3], reach;
  float colour[3]; // red, green, blue, times its brightness
} Lamp;

// In 256ths of full light, in the order of a pixel's channels.
typedef struct {
  uint16_t blue, green, red, spare;
} Luxel;

// Luxel (i, j) lies at `origin + i * across + j * down`. Width and height are at least 2.
typedef struct {
  Luxel *luxels;
  int width, height;
  double origin[3], across[3], down[3], normal[3];
  size_t lamps_done; // one more than there are lamps, once it is finished
  bool wanted;       // it has been seen unfinished
} Lightmap;

// Shrinks a rectangle, given as a lightmap of 2 by 2, to what the lamps reach, and gives it luxels.
// Leaves `luxels` NULL if none reaches it. False when memory runs out.
bool lightmap_fit(Lightmap *map, const Lamp *lamps, size_t count);

// Goes on adding lamps until it has spent `*rays`, which it counts down. True once it is finished.
bool lightmap_bake(Lightmap *map, const Lamp *lamps, size_t count, Sight sight, long *rays);

// The light at the place nearest to a point: red, green and blue, where 1 is full light.
void lightmap_read(const Lightmap *map, const double point[3], float colour[3]);
