// New textures made from old ones, or from compressed blocks. Each function returns a texture with
// one reference, or NULL when memory runs out.
#pragma once

#include "render/texture.h"

// The texels in `box`, whose sides are 1 to TEXTURE_MAX_SIDE. What lies outside `from` is clear.
Texture *imaging_crop(const Image *from, Box box);

// Multiplies each texel by `colour`, as far as the same texel of `mask` is bright and opaque. The
// two images are of one size.
Texture *imaging_dye(const Image *from, const Image *mask, uint32_t colour);

// A block holds 4 x 4 texels. Its value here is its size in bytes.
typedef enum { BLOCK_DXT1 = 8, BLOCK_DXT5 = 16 } BlockFormat;

static inline size_t imaging_blocks_size(int width, int height, BlockFormat format) {
  return (size_t)((width + 3) / 4) * (size_t)((height + 3) / 4) * format;
}

// Decodes imaging_blocks_size() bytes of blocks, in rows from the top.
Texture *imaging_from_blocks(int width, int height, BlockFormat format, const uint8_t *blocks);
