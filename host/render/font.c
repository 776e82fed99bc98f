#include "render/font.h"

#include <math.h>
#include <string.h>

enum {
  REPLACEMENT = 0xFFFD,
  TAB_SPACES = 4,
  LARGEST_PHASED = 32, // larger text is evenly spaced even on whole pixels
};

// Walks along one line, a character at a time. Distances are in font units.
typedef struct {
  const uint8_t *at, *end;
  Typeface face;
  int index;          // the latest glyph, or -1 after a character that has none
  int64_t start, pen; // where it starts and ends
} Walk;

static Walk walk_line(Text text) {
  const uint8_t *bytes = (const uint8_t *)text.bytes;
  const uint8_t *end = memchr(bytes, '\n', text.length);
  return (Walk){.at = bytes, .end = end ? end : bytes + text.length, text.face, .index = -1};
}

// Drops the line that `walk` covers from `text`. False if it was the last.
static bool next_line(Text *text, const Walk *walk) {
  size_t used = (size_t)((const char *)walk->end - text->bytes);
  if (used == text->length) return false;
  text->bytes += used + 1;
  text->length -= used + 1;
  return true;
}

static int decode(Walk *walk) {
  int lead = *walk->at++;
  if (lead < 0x80) return lead;
  if (lead < 0xC2 || lead > 0xF4) return REPLACEMENT;
  int more = 1 + (lead >= 0xE0) + (lead >= 0xF0);
  int codepoint = lead & (0x3F >> more);
  for (; more > 0; more--) {
    if (walk->at == walk->end || (*walk->at & 0xC0) != 0x80) return REPLACEMENT;
    codepoint = codepoint << 6 | (*walk->at++ & 0x3F);
  }
  return codepoint;
}

static bool step(Walk *walk) {
  if (walk->at == walk->end) return false;
  int codepoint = decode(walk);
  if (codepoint < ' ') {
    int stop = TAB_SPACES * typeface_letter(walk->face, ' ').advance;
    if (codepoint == '\t') walk->pen += stop - walk->pen % stop;
    walk->index = -1;
    return true;
  }
  Letter letter = typeface_letter(walk->face, codepoint);
  if (walk->index >= 0) walk->pen += typeface_kerning(walk->face, walk->index, letter.index);
  walk->index = letter.index;
  walk->start = walk->pen;
  walk->pen += letter.advance;
  return true;
}

static double pixels_per_unit(Typeface face, int size) {
  return stbtt_ScaleForMappingEmToPixels(typeface_info(face), (float)size);
}

static double line_width(Walk walk, double scale) {
  while (step(&walk)) continue;
  return (double)walk.pen * scale;
}

FontMetrics font_metrics(Typeface face, int size) {
  int ascent, descent, gap;
  stbtt_GetFontVMetrics(typeface_info(face), &ascent, &descent, &gap);
  double scale = pixels_per_unit(face, size);
  int above = (int)lround(ascent * scale);
  return (FontMetrics){above + (int)ceil((gap - descent) * scale), above};
}

double font_measure(Text text, size_t *lines) {
  double scale = pixels_per_unit(text.face, text.size), widest = 0;
  for (*lines = 1;; ++*lines) {
    Walk walk = walk_line(text);
    widest = fmax(widest, line_width(walk, scale));
    if (!next_line(&text, &walk)) return widest;
  }
}

size_t font_fit(Text text, double width) {
  double scale = pixels_per_unit(text.face, text.size);
  Walk walk = walk_line(text);
  const uint8_t *fits = walk.at;
  while (step(&walk) && (double)walk.pen * scale <= width) fits = walk.at;
  return (size_t)((const char *)fits - text.bytes);
}

static bool draw_glyph(Queue *queue, Text text, int index, double x, double baseline,
                       Sprite *sprite) {
  // No glyph reaches further than this from its pen, so clipped text is never rasterised.
  double reach = 3.0 * text.size;
  Box clip = sprite->clip;
  if (!(x + reach > clip.left && x - reach < clip.right && baseline + reach > clip.top &&
        baseline - reach < clip.bottom))
    return true;

  int phases = text.size <= LARGEST_PHASED ? GLYPH_PHASES : 1;
  double steps = floor(x * phases + 0.5), pixel = floor(steps / phases);
  const Glyph *glyph = glyphs_find(text.face, text.size, index, (int)(steps - pixel * phases));
  if (!glyph) return false;
  if (!glyph->texture) return true;
  sprite->texture = glyph->texture;
  sprite->source = (Rect){glyph->x, glyph->y, glyph->width, glyph->height};
  sprite->place = (Rect){(float)(pixel + glyph->left), (float)(baseline + glyph->top), glyph->width,
                         glyph->height};
  return queue_add_sprite(queue, sprite);
}

double font_draw(Queue *queue, Text text, const Sprite *style, double align) {
  FontMetrics metrics = font_metrics(text.face, text.size);
  double scale = pixels_per_unit(text.face, text.size), widest = 0;
  double baseline = floor(style->place.y + 0.5) + metrics.ascent;
  Sprite sprite = *style;
  for (;;) {
    Walk walk = walk_line(text);
    double indent = align > 0 ? align * line_width(walk, scale) : 0;
    double left = floor(style->place.x - indent + 0.5);
    while (step(&walk)) {
      double x = left + (double)walk.start * scale;
      if (walk.index >= 0 && !draw_glyph(queue, text, walk.index, x, baseline, &sprite)) return -1;
    }
    widest = fmax(widest, (double)walk.pen * scale);
    if (!next_line(&text, &walk)) return widest;
    baseline += metrics.line_height;
  }
}
