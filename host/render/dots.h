// Points and lines. Both are drawn as small boxes of one colour.
#pragma once

#include "render/draw_array.h"

#define DOT_LARGEST 256.0 // pixels, for a point's side or a line's width

// Takes one box of a line, and 1/z at its middle.
typedef void LinePiece(void *context, Box box, double w);

// Cuts a line on the screen into boxes that do not overlap, leaving out what lies beyond `clip`.
// Its ends' depths must be above zero.
void line_walk(Shown from, Shown to, double width, Box clip, LinePiece *piece, void *context);

typedef struct {
  uint32_t colour; // 0xAARRGGBB
  Blend blend;
  double size; // pixels: a point's side, or a line's width
} Pen;

// These show in a view wherever nothing solid is nearer, over its other overlays. They are fogged
// but not lit.
void draw_array_add_point(DrawArray *array, const double place[3], Pen pen);
void draw_array_add_line(DrawArray *array, const double from[3], const double to[3], Pen pen);
