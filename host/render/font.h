// Text: measures UTF-8 and queues it as one unscaled sprite a glyph, on whole pixels.
// A stray byte shows as U+FFFD, '\n' starts a line and '\t' moves to the next stop of four spaces.
// Main thread only.
#pragma once

#include "render/glyphs.h"
#include "render/queue.h"

typedef struct {
  const char *bytes;
  size_t length;
  Typeface face;
  int size; // pixels to the em, 1 to GLYPH_MAX_SIZE
} Text;

typedef struct {
  int line_height, ascent;
} FontMetrics;

FontMetrics font_metrics(Typeface face, int size);

// Returns the width of the widest line, and counts the lines.
double font_measure(Text text, size_t *lines);

// How many bytes of the first line fit in `width`, in whole characters.
size_t font_fit(Text text, double width);

// Takes the clip, tint, alpha, blend and layer from `style`, and from its place the top of the
// first line and the x that each line is aligned to: 0 by its left end, 1 by its right.
// Returns the width of the widest line, or a negative number when memory runs out.
double font_draw(Queue *queue, Text text, const Sprite *style, double align);
