#include "render/texture.h"

#include "base/memory.h"

enum { LINE_TEXELS = 16, LINE_BYTES = 64 };

static Texture *allocate(void) {
  Texture *texture = memory_new(sizeof *texture);
  if (texture) texture->references = 1;
  return texture;
}

Texture *texture_new(int width, int height) {
  Texture *texture = allocate();
  if (!texture) return NULL;
  // An odd number of cache lines keeps a column's pixels from competing for the same cache sets.
  int pitch = ((width + LINE_TEXELS - 1) / LINE_TEXELS | 1) * LINE_TEXELS;
  size_t texels = (size_t)pitch * (size_t)height + TEXTURE_PAD;
  texture->block = memory_new(texels * sizeof(uint32_t) + LINE_BYTES);
  if (!texture->block) {
    memory_free(texture);
    return NULL;
  }
  texture->image = (Image){memory_align(texture->block), width, height, pitch};
  return texture;
}

Texture *texture_from_rgba(int width, int height, const uint8_t *rgba) {
  Texture *texture = texture_new(width, height);
  if (!texture) return NULL;
  for (int y = 0; y < height; y++) {
    uint32_t *row = image_line(&texture->image, y);
    for (int x = 0; x < width; x++, rgba += 4) {
      // Editors leave any colour under a clear texel; dropping it makes equal images equal.
      uint32_t colour = (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
      row[x] = rgba[3] ? (uint32_t)rgba[3] << 24 | colour : 0;
    }
  }
  return texture;
}

void texture_to_rgba(const Texture *texture, uint8_t *rgba) {
  for (int y = 0; y < texture->image.height; y++) {
    const uint32_t *row = image_line(&texture->image, y);
    for (int x = 0; x < texture->image.width; x++) {
      *rgba++ = (uint8_t)(row[x] >> 16);
      *rgba++ = (uint8_t)(row[x] >> 8);
      *rgba++ = (uint8_t)row[x];
      *rgba++ = (uint8_t)(row[x] >> 24);
    }
  }
}

Box texture_bounds(const Texture *texture) {
  Box bounds = {texture->image.width, texture->image.height, 0, 0};
  for (int y = 0; y < texture->image.height; y++) {
    const uint32_t *row = image_line(&texture->image, y);
    int left = 0, right = texture->image.width;
    while (left < right && !(row[left] >> 24)) left++;
    while (left < right && !(row[right - 1] >> 24)) right--;
    if (left < right) bounds = box_join(bounds, (Box){left, y, right, y + 1});
  }
  return bounds;
}

Texture *texture_new_alias(Texture *shown) {
  Texture *alias = allocate();
  if (alias) texture_show(alias, shown);
  return alias;
}

Texture *texture_retain(Texture *texture) {
  if (texture) texture->references++;
  return texture;
}

void texture_release(Texture *texture) {
  while (texture && --texture->references == 0) {
    Texture *shown = texture->shown;
    memory_free(texture->mipmaps[TEXTURE_BY_ROWS].block);
    memory_free(texture->mipmaps[TEXTURE_BY_COLUMNS].block);
    memory_free(texture->block);
    memory_free(texture);
    texture = shown;
  }
}

void texture_show(Texture *alias, Texture *shown) {
  Texture *before = alias->shown;
  alias->shown = texture_retain(texture_resolve(shown));
  texture_release(before);
}

void texture_changed(Texture *texture) {
  texture->mipmaps[TEXTURE_BY_ROWS].count = 0;
  texture->mipmaps[TEXTURE_BY_COLUMNS].count = 0;
}
