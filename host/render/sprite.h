// A sprite: a rectangle of a texture drawn on a rectangle of pixels, unfiltered when magnified.
// A pixel is drawn when its centre lies inside.
#pragma once

#include "render/texture.h"

enum { SPRITE_UNCLIPPED = 1 << 24 }; // a clip edge this far out, either way, clips nothing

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

typedef struct {
  Texture *texture; // NULL is plain white
  Rect place;       // in pixels
  Rect source;      // in texels; repeats past the edges; from x, y backward if a size is negative
  Box clip;
  float tint[3], alpha; // red, green, blue and opacity; 1 leaves the texture as it is
  Blend blend;
  float layer; // higher layers are drawn later
} Sprite;

// The pixels that a sprite covers.
static inline Box sprite_box(const Sprite *sprite) {
  Rect at = sprite->place;
  Box clip = sprite->clip;
  return (Box){pixel_at(at.x, clip.left, clip.right), pixel_at(at.y, clip.top, clip.bottom),
               pixel_at((double)at.x + at.width, clip.left, clip.right),
               pixel_at((double)at.y + at.height, clip.top, clip.bottom)};
}

// Texels to a pixel, along the less shrunken axis.
static inline float sprite_density(const Sprite *sprite) {
  float across = fabsf(sprite->source.width / sprite->place.width);
  float down = fabsf(sprite->source.height / sprite->place.height);
  return across < down ? across : down;
}

// Makes the mipmaps that the sprite will read, if any. False when memory runs out.
static inline bool sprite_prepare(const Sprite *sprite) {
  return !sprite->texture || !(sprite_density(sprite) >= TEXTURE_MOST_DENSE) ||
         texture_prepare(texture_resolve(sprite->texture), TEXTURE_BY_ROWS);
}
