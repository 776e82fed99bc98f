#include "render/imaging.h"

#include <string.h>

#define OPAQUE 0xFF000000U

Texture *imaging_crop(const Image *from, Box box) {
  Texture *texture = texture_new(box.right - box.left, box.bottom - box.top);
  Box held = box_meet(box, (Box){0, 0, from->width, from->height});
  if (!texture || box_is_empty(held)) return texture;
  for (int y = held.top; y < held.bottom; y++) {
    memcpy(image_line(&texture->image, y - box.top) + (held.left - box.left),
           image_line(from, y) + held.left, (size_t)(held.right - held.left) * sizeof(uint32_t));
  }
  return texture;
}

static uint32_t dye_texel(uint32_t texel, uint32_t mask, uint32_t colour) {
  uint32_t share = (mask >> 8 & 255) * (mask >> 24) / 255, dyed = texel & OPAQUE;
  if (!share) return texel;
  for (int shift = 0; shift < 24; shift += 8) {
    uint32_t kept = 255 * 255 - share * (255 - (colour >> shift & 255));
    dyed |= ((texel >> shift & 255) * kept + 255 * 255 / 2) / (255 * 255) << shift;
  }
  return dyed;
}

Texture *imaging_dye(const Image *from, const Image *mask, uint32_t colour) {
  Texture *texture = texture_new(from->width, from->height);
  for (int y = 0; texture && y < from->height; y++) {
    const uint32_t *texels = image_line(from, y), *shares = image_line(mask, y);
    uint32_t *dyed = image_line(&texture->image, y);
    for (int x = 0; x < from->width; x++) dyed[x] = dye_texel(texels[x], shares[x], colour);
  }
  return texture;
}

static uint64_t little_endian(const uint8_t *bytes, int count) {
  uint64_t value = 0;
  while (count-- > 0) value = value << 8 | bytes[count];
  return value;
}

static uint32_t from_565(uint32_t packed) {
  uint32_t red = packed >> 11, green = packed >> 5 & 63, blue = packed & 31;
  return (red << 3 | red >> 2) << 16 | (green << 2 | green >> 4) << 8 | (blue << 3 | blue >> 2);
}

// Each of three channels, `step` of `steps` of the way from one value to another.
static uint32_t between(uint32_t from, uint32_t to, uint32_t step, uint32_t steps) {
  uint32_t mixed = 0;
  for (int shift = 0; shift < 24; shift += 8) {
    mixed |= ((from >> shift & 255) * (steps - step) + (to >> shift & 255) * step) / steps << shift;
  }
  return mixed;
}

// Two colours, then two bits a texel. In DXT1, rising colours trade one blend for transparency.
static void decode_colours(const uint8_t *block, BlockFormat format, uint32_t texels[16]) {
  uint32_t first = (uint32_t)little_endian(block, 2), last = (uint32_t)little_endian(block + 2, 2);
  uint32_t from = from_565(first), to = from_565(last);
  bool four = first > last || format == BLOCK_DXT5;
  uint32_t palette[] = {OPAQUE | from, OPAQUE | to, OPAQUE | between(from, to, 1, four ? 3 : 2),
                        four ? OPAQUE | between(from, to, 2, 3) : 0};
  uint64_t choices = little_endian(block + 4, 4);
  for (int i = 0; i < 16; i++, choices >>= 2) texels[i] = palette[choices & 3];
}

// Two alphas, then three bits a texel. Rising alphas trade two blends for 0 and 255.
static void decode_alphas(const uint8_t *block, uint32_t texels[16]) {
  uint32_t palette[8] = {block[0], block[1], [7] = 255}, steps = block[0] > block[1] ? 7 : 5;
  for (uint32_t i = 1; i < steps; i++) palette[i + 1] = between(block[0], block[1], i, steps);
  uint64_t choices = little_endian(block + 2, 6);
  for (int i = 0; i < 16; i++, choices >>= 3) {
    uint32_t alpha = palette[choices & 7];
    texels[i] = alpha ? alpha << 24 | (texels[i] & ~OPAQUE) : 0;
  }
}

Texture *imaging_from_blocks(int width, int height, BlockFormat format, const uint8_t *blocks) {
  Texture *texture = texture_new(width, height);
  for (int top = 0; texture && top < height; top += 4) {
    for (int left = 0; left < width; left += 4, blocks += format) {
      uint32_t texels[16];
      decode_colours(blocks + format - BLOCK_DXT1, format, texels);
      if (format == BLOCK_DXT5) decode_alphas(blocks, texels);
      for (int i = 0; i < 16; i++) {
        int x = left + i % 4, y = top + i / 4;
        if (x < width && y < height) image_line(&texture->image, y)[x] = texels[i];
      }
    }
  }
  return texture;
}
