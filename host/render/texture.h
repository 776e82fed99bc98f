// Textures: true-colour images with straight alpha, shared by reference count. A texture is also
// what a queue draws into. Pixels are 0xAARRGGBB words.
//
// A texture keeps the rows it was made with. Mipmaps are derived on first use, in the order their
// reader wants: by rows for sprites, by columns for walls and floors.
#pragma once

#include "render/box.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  TEXTURE_MAX_SIDE = 16384,
  TEXTURE_MAX_LEVELS = 15,
  TEXTURE_PAD = 16,        // texels that may be read past the end of any line
  TEXTURE_PAD_COLUMNS = 3, // columns that may be read past the last
};

#define TEXTURE_OPAQUE 0xFF000000U

// The next smaller mipmap takes over at this many texels to a pixel.
#define TEXTURE_MOST_DENSE 1.5f

typedef enum { TEXTURE_BY_ROWS, TEXTURE_BY_COLUMNS } TextureOrder;

// One mipmap level. A line is a row or a column, and lines are `pitch` texels apart. By columns,
// the padding repeats the image, so that a small window can be read anywhere with no wrapping.
typedef struct {
  uint32_t *texels;
  int width, height, pitch;
} Image;

static inline uint32_t *image_line(const Image *image, int line) {
  return image->texels + (ptrdiff_t)line * image->pitch;
}

typedef struct {
  Image levels[TEXTURE_MAX_LEVELS];
  int32_t starts[TEXTURE_MAX_LEVELS + 1]; // by columns: each level's offset from the first
  int count;                              // 0 until made
  void *block;
} Mipmaps;

typedef struct Texture {
  Image image; // by rows; each starts on a cache line and is padded to a whole one
  Mipmaps mipmaps[2];
  uint32_t top_colour, bottom_colour; // means of the first and last row, made with the mipmaps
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

// Writes width * height * 4 bytes.
void texture_to_rgba(const Texture *texture, uint8_t *rgba);

// The smallest box holding every texel that is not wholly clear; empty if there is none.
Box texture_bounds(const Texture *texture);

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
