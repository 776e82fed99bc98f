// Textures: true-colour images with straight alpha, shared by reference count. A texture is also
// what a queue draws into. Pixels are 0xAARRGGBB words.
//
// A texture keeps the rows it was made with. Mipmaps are derived on first use, in the order their
// reader wants: by rows for sprites, by columns for walls and floors.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  TEXTURE_MAX_SIDE = 16384,
  TEXTURE_MAX_LEVELS = 15,
  TEXTURE_PAD = 8, // texels that may be read past the end of any line
};

typedef enum { TEXTURE_BY_ROWS, TEXTURE_BY_COLUMNS } TextureOrder;

// One mipmap level. A line is a row or a column, and lines are `pitch` texels apart.
typedef struct {
  uint32_t *texels;
  int width, height, pitch;
} Image;

typedef struct {
  Image levels[TEXTURE_MAX_LEVELS];
  int count; // 0 until made
  void *block;
} Mipmaps;

typedef struct Texture {
  Image image; // by rows; each starts on a cache line and is padded to a whole one
  Mipmaps mipmaps[2];
  uint32_t top_colour, bottom_colour; // means of the first and last row, made with the mipmaps
  bool opaque;                        // no texel is see-through; found with the mipmaps
  struct Texture *shown;              // what an alias stands for, else NULL
  void *block;
  int references;
} Texture;

// Each maker returns a texture with one reference, or NULL when memory runs out.
Texture *texture_new(int width, int height); // transparent; sides are 1 to TEXTURE_MAX_SIDE
Texture *texture_from_rgba(int width, int height, const uint8_t *rgba);
Texture *texture_new_alias(Texture *shown);

Texture *texture_retain(Texture *texture); // both accept NULL
void texture_release(Texture *texture);

// Points an alias at another texture.
void texture_show(Texture *alias, Texture *shown);

// The texture that holds the pixels: the one an alias stands for, or `texture` itself.
static inline Texture *texture_resolve(Texture *texture) {
  return texture->shown ? texture->shown : texture;
}

// Call after writing to `image`, so that the mipmaps are made again.
void texture_changed(Texture *texture);

// Makes the mipmaps in one order unless they are there. False when memory runs out.
bool texture_prepare(Texture *texture, TextureOrder order);
