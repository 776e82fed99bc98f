#include "render/typeface.h"

#include "files/embedded.h"

#include <stdint.h>

// Searching a font's tables costs more than queueing a glyph, so the latest answers are kept.
enum { LETTER_SLOTS = 512, PAIR_BITS = 12 };

typedef struct {
  uint32_t pair;
  int kerning;
} Pair;

static struct {
  stbtt_fontinfo info;
  Letter letters[LETTER_SLOTS];
  Pair pairs[1 << PAIR_BITS];
} faces[TYPEFACE_COUNT];

const stbtt_fontinfo *typeface_info(Typeface face) {
  static const char *const files[] = {"sans.ttf", "bold.ttf", "mono.ttf"};
  size_t size;
  if (!faces[face].info.data)
    stbtt_InitFont(&faces[face].info, (const uint8_t *)embedded_find(files[face], &size), 0);
  return &faces[face].info;
}

Letter typeface_letter(Typeface face, int codepoint) {
  Letter *letter = &faces[face].letters[codepoint % LETTER_SLOTS];
  if (letter->codepoint != codepoint) {
    letter->codepoint = codepoint;
    letter->index = stbtt_FindGlyphIndex(typeface_info(face), codepoint);
    stbtt_GetGlyphHMetrics(typeface_info(face), letter->index, &letter->advance, NULL);
  }
  return *letter;
}

int typeface_kerning(Typeface face, int left, int right) {
  uint32_t pair = (uint32_t)left << 16 | (uint32_t)right;
  Pair *slot = &faces[face].pairs[(pair * 2654435761U) >> (32 - PAIR_BITS)];
  if (slot->pair != pair)
    *slot = (Pair){pair, stbtt_GetGlyphKernAdvance(typeface_info(face), left, right)};
  return slot->kerning;
}
