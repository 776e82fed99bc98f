// The glyph cache: rasterised glyphs of every face and size, packed into a few shared textures.
// When they are full it starts afresh; queues hold on to the textures they still use.
// Main thread only.
#pragma once

#include "render/texture.h"
#include "render/typeface.h"

enum {
  GLYPH_MAX_SIZE = 512,
  GLYPH_PHASES = 4, // positions within a pixel at which a glyph may start
};

typedef struct {
  uint32_t key;
  Texture *texture;            // white, with the coverage as alpha; NULL if nothing shows
  int16_t x, y, width, height; // within the texture
  int16_t left, top;           // from the pen, on the baseline
} Glyph;

// The result lasts until the next call. NULL when memory runs out.
const Glyph *glyphs_find(Typeface face, int size, int index, int phase);

// Frees the cache.
void glyphs_clear(void);
