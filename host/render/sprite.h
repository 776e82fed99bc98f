// A sprite: a rectangle of a texture drawn on a rectangle of pixels, unfiltered when magnified.
// A pixel is drawn when its centre lies inside.
#pragma once

#include "render/texture.h"

typedef enum {
  BLEND_ALPHA,
  BLEND_ADD,
  BLEND_SCREEN,
  BLEND_MULTIPLY,
  BLEND_OVERLAY,
  BLEND_HARDLIGHT,
  BLEND_DODGE,
  BLEND_AVERAGE,
} Blend;

typedef struct {
  float x, y, width, height;
} Rect;

// Whole pixels; `right` and `bottom` lie just outside.
typedef struct {
  int left, top, right, bottom;
} Box;

typedef struct {
  Texture *texture; // NULL is plain white
  Rect place;       // in pixels
  Rect source;      // in texels; repeats past the edges; a negative width or height flips it
  Box clip;
  float tint[3], alpha; // red, green, blue and opacity; 1 leaves the texture as it is
  Blend blend;
  float layer; // higher layers are drawn later
} Sprite;
