// What meshes.c, which finds and clips a tile's triangles, hands to triangles.c, which draws them.
#pragma once

#include "render/kernels/parts.h"
#include "render/mesh.h"

// One part of one instance, on one tile.
typedef struct {
  const Tile *tile;
  const Atmosphere *air;
  const Instance *instance;
  const Mipmaps *mipmaps; // NULL for a plain colour
  uint32_t colour;
  Light light;
  Box box;
  float
      guard; // pixels from the origin at which triangles are cut, so that floats stay exact enough
  bool clear;
} Brush;

// One corner of eight triangles. Pixel centres lie at whole x and y.
typedef struct {
  Floats x, y, w;
  Floats u, v, sun;
} Corner;

// Draws the triangles that have a bit in `lanes`. They must have some area.
void KERNEL(draw_triangles)(const Brush *brush, const Corner corners[3], unsigned lanes);

VECTOR Floats least_of(Floats a, Floats b, Floats c) {
  return at_most(at_most(a, b), c);
}

VECTOR Floats most_of(Floats a, Floats b, Floats c) {
  return at_least(at_least(a, b), c);
}

// Twice the area on the screen: negative where the corners run anticlockwise.
VECTOR Floats double_area(const Corner c[3]) {
  return (c[1].x - c[0].x) * (c[2].y - c[0].y) - (c[2].x - c[0].x) * (c[1].y - c[0].y);
}

// The first row or column at or past an edge, held to `low`..`high`.
VECTOR Floats pixels_at(Floats edge, int low, int high) {
  return round_up(clamp(edge, (float)low, (float)high));
}
