#include "render/glyphs.h"

#include "base/memory.h"

#include <string.h>

enum {
  PAGE_SIDE = 512,
  MAX_PAGES = 12,
  SLOT_BITS = 13,
  SLOTS = 1 << SLOT_BITS,
};

// Glyphs fill the newest page in shelves, left to right and then downward.
static struct {
  Glyph slots[SLOTS];
  Texture *pages[MAX_PAGES];
  int glyph_count, page_count;
  int x, y, shelf_height;
} cache;

void glyphs_clear(void) {
  for (int i = 0; i < cache.page_count; i++) texture_release(cache.pages[i]);
  memset(&cache, 0, sizeof cache);
}

static Glyph *slot_for(uint32_t key) {
  uint32_t at = (key * 2654435761U) >> (32 - SLOT_BITS);
  while (cache.slots[at].key && cache.slots[at].key != key) at = (at + 1) % SLOTS;
  return &cache.slots[at];
}

static int larger(int a, int b) {
  return a > b ? a : b;
}

static bool place(Glyph *glyph) {
  Texture *page = cache.page_count ? cache.pages[cache.page_count - 1] : NULL;
  if (cache.x + glyph->width > PAGE_SIDE) {
    cache.y += cache.shelf_height;
    cache.x = cache.shelf_height = 0;
  }
  if (!page || glyph->width > page->image.width || cache.y + glyph->height > PAGE_SIDE) {
    if (cache.page_count == MAX_PAGES) glyphs_clear();
    page = texture_new(larger(PAGE_SIDE, glyph->width), larger(PAGE_SIDE, glyph->height));
    if (!page) return false;
    cache.pages[cache.page_count++] = page;
    cache.x = cache.y = cache.shelf_height = 0;
  }
  glyph->texture = page;
  glyph->x = (int16_t)cache.x;
  glyph->y = (int16_t)cache.y;
  cache.x += glyph->width;
  cache.shelf_height = larger(cache.shelf_height, glyph->height);
  return true;
}

static void paint(const Glyph *glyph, const uint8_t *coverage) {
  const Image *image = &glyph->texture->image;
  for (int y = 0; y < glyph->height; y++) {
    uint32_t *row = image->texels + (ptrdiff_t)(glyph->y + y) * image->pitch + glyph->x;
    for (int x = 0; x < glyph->width; x++) {
      // Blending is not in linear light, which would make unadjusted strokes look thin.
      uint32_t cover = *coverage++;
      row[x] = (cover + cover * (255 - cover) / 768) << 24 | 0xFFFFFFU;
    }
  }
  texture_changed(glyph->texture);
}

static bool rasterise(Glyph *glyph, Typeface face, int size, int index, int phase) {
  const stbtt_fontinfo *info = typeface_info(face);
  float scale = stbtt_ScaleForMappingEmToPixels(info, (float)size);
  float shift = (float)phase / GLYPH_PHASES;
  int left, top, right, bottom;
  stbtt_GetGlyphBitmapBoxSubpixel(info, index, scale, scale, shift, 0, &left, &top, &right,
                                  &bottom);
  int width = right - left, height = bottom - top;
  if (width <= 0 || height <= 0 || stbtt_IsGlyphEmpty(info, index)) return true;
  glyph->left = (int16_t)left;
  glyph->top = (int16_t)top;
  glyph->width = (int16_t)width;
  glyph->height = (int16_t)height;

  uint8_t *coverage = memory_new((size_t)width * (size_t)height);
  bool made = coverage && place(glyph);
  if (made) {
    stbtt_MakeGlyphBitmapSubpixel(info, coverage, width, height, width, scale, scale, shift, 0,
                                  index);
    paint(glyph, coverage);
  }
  memory_free(coverage);
  return made;
}

const Glyph *glyphs_find(Typeface face, int size, int index, int phase) {
  uint32_t style = ((uint32_t)size * TYPEFACE_COUNT + face) * GLYPH_PHASES + (uint32_t)phase;
  Glyph glyph = {.key = style << 16 | (uint32_t)index};
  Glyph *slot = slot_for(glyph.key);
  if (slot->key) return slot;

  if (cache.glyph_count >= SLOTS * 3 / 4) glyphs_clear();
  if (!rasterise(&glyph, face, size, index, phase)) return NULL;
  slot = slot_for(glyph.key);
  *slot = glyph;
  cache.glyph_count++;
  return slot;
}
