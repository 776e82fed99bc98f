// Makes a texture's mipmaps. Each level is half the size of the one before, rounded up, and covers
// the same area, so images of any size repeat at the same distance on every level.
#include "base/memory.h"
#include "render/texture.h"

// Colours are weighted by alpha, so that clear texels do not darken their neighbours.
static uint32_t mean(const uint32_t *texels, int count) {
  uint64_t red = 0, green = 0, blue = 0, alpha = 0;
  for (int i = 0; i < count; i++) {
    uint64_t weight = texels[i] >> 24;
    red += (texels[i] >> 16 & 255) * weight;
    green += (texels[i] >> 8 & 255) * weight;
    blue += (texels[i] & 255) * weight;
    alpha += weight;
  }
  if (!alpha) return 0;
  uint64_t half = alpha / 2;
  return (uint32_t)(alpha / (uint64_t)count << 24 | (red + half) / alpha << 16 |
                    (green + half) / alpha << 8 | (blue + half) / alpha);
}

static uint32_t mean_of_four(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  if ((a & b & c & d) < 0xFF000000) return mean((uint32_t[]){a, b, c, d}, 4);
  const uint32_t pair = 0x00FF00FF, half = 0x00020002;
  uint32_t even = (a & pair) + (b & pair) + (c & pair) + (d & pair) + half;
  uint32_t odd = (a >> 8 & pair) + (b >> 8 & pair) + (c >> 8 & pair) + (d >> 8 & pair) + half;
  return (even >> 2 & pair) | (odd >> 2 & pair) << 8;
}

// `lines` and `length` are the larger image's.
static void halve(const Image *from, const Image *to, int lines, int length) {
  for (int line = 0; line < lines; line += 2) {
    const uint32_t *a = image_line(from, line), *b = image_line(from, int_min(line + 1, lines - 1));
    uint32_t *out = image_line(to, line / 2);
    for (int i = 0; i < length; i += 2) {
      int j = int_min(i + 1, length - 1);
      out[i / 2] = mean_of_four(a[i], a[j], b[i], b[j]);
    }
  }
}

static void transpose(const Image *rows, const Image *columns) {
  enum { BAND = 16 }; // rows taken together, so that each line written is finished at once
  for (int top = 0; top < rows->height; top += BAND) {
    int bottom = int_min(top + BAND, rows->height);
    for (int x = 0; x < rows->width; x++) {
      uint32_t *column = image_line(columns, x);
      for (int y = top; y < bottom; y++) column[y] = image_line(rows, y)[x];
    }
  }
}

static void repeat_into_padding(const Image *columns) {
  for (int x = 0; x < columns->width; x++) {
    uint32_t *column = image_line(columns, x);
    for (int y = 0; y < TEXTURE_PAD; y++) column[columns->height + y] = column[y];
  }
  uint32_t *past = image_line(columns, columns->width);
  for (int i = 0; i < TEXTURE_PAD_COLUMNS * columns->pitch; i++) past[i] = columns->texels[i];
}

// Fills in each level's size, and its texels if the block is there. Returns the texels needed.
static size_t lay_out(const Texture *texture, Mipmaps *mipmaps, bool by_columns) {
  size_t total = 0;
  int width = texture->image.width, height = texture->image.height;
  for (mipmaps->count = 0;; width = (width + 1) / 2, height = (height + 1) / 2) {
    Image *level = &mipmaps->levels[mipmaps->count++];
    if (by_columns || mipmaps->count > 1) {
      uint32_t *texels = mipmaps->block ? (uint32_t *)mipmaps->block + total : NULL;
      *level = (Image){texels, width, height, by_columns ? height + TEXTURE_PAD : width};
      mipmaps->starts[mipmaps->count - 1] = (int32_t)total;
      total += (size_t)level->pitch * (size_t)(by_columns ? width + TEXTURE_PAD_COLUMNS : height);
    } else {
      *level = texture->image;
    }
    if (width == 1 && height == 1) return total + TEXTURE_PAD;
  }
}

bool texture_prepare(Texture *texture, TextureOrder order) {
  Mipmaps *mipmaps = &texture->mipmaps[order];
  if (mipmaps->count) return true;
  bool by_columns = order == TEXTURE_BY_COLUMNS;
  if (!mipmaps->block) {
    mipmaps->block = memory_new(lay_out(texture, mipmaps, by_columns) * sizeof(uint32_t));
    mipmaps->count = 0;
    if (!mipmaps->block) return false;
  }
  lay_out(texture, mipmaps, by_columns);

  const Image *image = &texture->image;
  if (by_columns) transpose(image, &mipmaps->levels[0]);
  for (int i = 0; i < mipmaps->count; i++) {
    const Image *level = &mipmaps->levels[i];
    if (by_columns) repeat_into_padding(level);
    if (i + 1 == mipmaps->count) break;
    if (by_columns) {
      halve(level, level + 1, level->width, level->height);
    } else {
      halve(level, level + 1, level->height, level->width);
    }
  }
  texture->top_colour = mean(image_line(image, 0), image->width);
  texture->bottom_colour = mean(image_line(image, image->height - 1), image->width);
  return true;
}
