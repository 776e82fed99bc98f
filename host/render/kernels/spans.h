// The pixels of one row of a triangle, eight at a time.
#pragma once

#include "render/kernels/blending.h"
#include "render/kernels/triangles.h"

#define TURN 65536.0f     // a texture's width or height, so that 16 bits wrap round it
#define FULL_RAYS 1024.0f // stands for a light of 1

// Without AVX2 every operation is many, and a copy in each loop would take minutes to compile.
#ifdef __AVX2__
#define COPIED_IF_SMALL VECTOR
#else
#define COPIED_IF_SMALL static __attribute__((noinline))
#endif

// How much of the light must be worked out: once, at the ends of each span, or for each pixel.
typedef enum { EVEN, GRADED, FULL } Lighting;

// What one loop over pixels is compiled to do.
typedef struct {
  bool textured, clear;
  Lighting lighting;
} Manner;

// What every pixel of a part shares, laid out for the vectors.
typedef struct {
  Ints tint; // 64 times a channel's value: for a texture 0 to 256, else that of the tinted colour
  Ints fog_colour, alpha;
  Shader even; // that of the triangle being drawn, at its corner 0
} Ink;

// One triangle's values at eight pixels, or what they gain from one pixel to another.
typedef struct {
  Floats w, u, v, rays;
} Values;

typedef struct {
  Ints sizes, pitches; // a mipmap level's height and width, and 1 and its pitch, in every lane
  const uint32_t *texels;
  uint32_t *pixels;
  float *depth;    // both begin at the tile's left
  ptrdiff_t ahead; // from a pixel to one in a later row that is worth fetching early
} Row;

VECTOR Floats light_left(const Brush *brush, Floats level, Floats sun, Floats fog) {
  return at_least(level * sun, floats(brush->light.glow)) * (1 - fog);
}

VECTOR Ints high_products(Ints a, Ints b) {
  return (Ints)simde_mm256_mulhi_epu16(AS_INTS(a), AS_INTS(b));
}

// Gives all four channels of each pixel the low half of its lane.
VECTOR Shader shader_of_values(Ints values, Ints fog) {
  Ints low = 0x01000100 + (LANE_NUMBERS >> 1 & 1) * 0x04040404;
  return (Shader){(Ints)simde_mm256_shuffle_epi8(AS_INTS(values), AS_INTS(low)),
                  (Ints)simde_mm256_shuffle_epi8(AS_INTS(values), AS_INTS(low + 0x08080808)), fog};
}

VECTOR Ints fog_added(const Ink *ink, Floats fog) {
  return shade_texels(ink->fog_colour, shader_of_values(in_256ths(fog), ints(0))) | OPAQUE;
}

VECTOR Floats rays_in_range(Floats rays) {
  return clamp(rays, 1, BRIGHTEST * FULL_RAYS);
}

// For a plain colour, the result holds the lit channels themselves.
VECTOR Shader tinted_shader(const Ink *ink, Floats rays, Ints fog) {
  Shader shader = shader_of_values((Ints)simde_mm256_cvttps_epi32(AS_FLOATS(rays)), fog);
  return (Shader){high_products(shader.low, ink->tint), high_products(shader.high, ink->tint), fog};
}

VECTOR Ink ink_of(const Brush *brush) {
  const float *tint = brush->light.tint, *fog = brush->air->fog_colour;
  Ints scale = in_256ths((Floats){tint[0], tint[1], tint[2], brush->light.alpha});
  Ints colour = ints((int32_t)brush->colour) >> (Ints){16, 8, 0} & 255;
  Ints tints = brush->mipmaps ? scale << 6 : (scale * colour >> 8 << 6) + 32;
  Ints channels = to_ints((Floats){fog[0], fog[1], fog[2]} + 0.5f);
  return (Ink){.tint = interleave_low(ints(tints[2] | tints[1] << 16), ints(tints[0])),
               .fog_colour = ints(channels[0] << 16 | channels[1] << 8 | channels[2]),
               .alpha = ints(scale[3] << 16)};
}

// A number too large for the conversion gives some texel of the image all the same.
VECTOR Ints places_of(const Row *row, const Values *at) {
  Floats z = 1 / at->w, u = at->u * z, v = at->v * z;
  simde__m256i across = simde_mm256_slli_epi32(simde_mm256_cvttps_epi32(AS_FLOATS(u)), 16);
  Ints both = (Ints)simde_mm256_blend_epi16(across, simde_mm256_cvttps_epi32(AS_FLOATS(v)), 0x55);
  return (Ints)simde_mm256_madd_epi16(AS_INTS(high_products(both, row->sizes)),
                                      AS_INTS(row->pitches));
}

VECTOR Shader shader_at(const Brush *brush, const Ink *ink, Lighting lighting, const Values *at,
                        Floats z) {
  if (lighting == EVEN) return ink->even;
  if (lighting == GRADED) return tinted_shader(ink, at->rays, ink->even.fog);
  Floats fog = fog_at(brush->air, z), level = level_at(brush->air, &brush->light, at->w);
  Floats light = light_left(brush, level, at->rays * z, fog);
  return tinted_shader(ink, rays_in_range(light * FULL_RAYS + 1), fog_added(ink, fog));
}

// Draws the lanes of `inside` that are negative, from a column of the tile; `whole` says that all
// are. A texel that is more than half clear is a hole in a solid part.
COPIED_IF_SMALL void draw_pixels(const Brush *brush, const Ink *ink, const Row *row, Manner manner,
                                 int column, const Values *at, const Places *places, Ints inside,
                                 bool whole) {
  uint32_t *pixels = row->pixels + column;
  float *depth = row->depth + column;
  Floats held = (Floats)load(depth), z = 1 / at->w;
  Ints shown = inside & (at->w >= held);
  if (manner.textured && !lane_bits(shown)) return;
  Shader shader = shader_at(brush, ink, manner.lighting, at, z);
  Ints texels = manner.textured ? load_places(row->texels, places) : ints(OPAQUE);
  if (manner.clear && all_zero(texels)) return;
  simde__m256i plain = simde_mm256_packus_epi16(AS_INTS(shader.low), AS_INTS(shader.high));
  Ints lit = manner.textured ? shade_texels(texels, shader)
                             : (Ints)simde_mm256_adds_epu8(plain, AS_INTS(shader.fog));
  if (manner.clear) {
    Words alpha = (Words)high_products(texels & OPAQUE, ink->alpha) << 8;
    Ints over = pick(shown, (lit & ~OPAQUE) | (Ints)alpha, ints(0));
    compose(pixels, over, brush->instance->blend, NULL, at->w);
    return;
  }
  if (manner.textured) shown &= texels;
  __builtin_prefetch(pixels + row->ahead, 1);
  if (whole && __builtin_expect(lane_bits(shown) == 0xFF, 1)) {
    store(depth, (Ints)at->w);
    store(pixels, lit);
    return;
  }
  store(depth, pick(shown, (Ints)at->w, (Ints)held));
  store(pixels, pick(shown, lit, load(pixels)));
}

VECTOR Values values_plus(Values at, const Values *steps, Floats times) {
  return (Values){at.w + steps->w * times, at.u + steps->u * times, at.v + steps->v * times,
                  at.rays + steps->rays * times};
}

// A span's ends and its values at `origin`. Columns count from the tile's left.
typedef struct {
  int left, right;
  Floats origin;
  Values start, steps;
} Span;

VECTOR Values values_from(const Span *span, int column) {
  return values_plus(span->start, &span->steps, to_floats(column + LANE_NUMBERS) - span->origin);
}

// Draws a span of LANES pixels at most as one vector, which begins no later than column `last`.
VECTOR void draw_short_span(const Brush *brush, const Ink *ink, const Row *row, Manner manner,
                            const Span *span, int last) {
  int column = int_min(span->left, last);
  Ints columns = column + LANE_NUMBERS;
  Values at = values_from(span, column);
  Places places;
  if (manner.textured) places.all = places_of(row, &at);
  draw_pixels(brush, ink, row, manner, column, &at, &places,
              (columns - span->right) & ~(columns - span->left), false);
}

// Draws a longer span as aligned vectors. The way from a pixel to its texel is so long that the
// processor would stand waiting, so all the texels' places are found first.
VECTOR void draw_long_span(const Brush *brush, const Ink *ink, const Row *row, Manner manner,
                           const Span *span) {
  int column = span->left & -LANES, right = span->right;
  Values at = values_from(span, column);
  Places all_places[TILE_BUNDLES], *places = all_places;
  if (manner.textured) {
    while (!lane_bits(at.w >= (Floats)load(row->depth + column))) { // hidden
      if ((column += LANES) >= right) return;
      at = values_plus(at, &span->steps, floats(LANES));
    }
    Values next = at;
    for (int i = 0; column + i * LANES < right; i++) {
      places[i].all = places_of(row, &next);
      next = values_plus(next, &span->steps, floats(LANES));
    }
  }
  Ints inside = (span->left - column - 1) - LANE_NUMBERS;
  if (manner.textured) inside &= LANE_NUMBERS + (column - right);
  draw_pixels(brush, ink, row, manner, column, &at, places++, inside, false);
  for (column += LANES; column + LANES <= right; column += LANES) {
    at = values_plus(at, &span->steps, floats(LANES));
    draw_pixels(brush, ink, row, manner, column, &at, places++, ints(-1), true);
  }
  if (column >= right) return;
  at = values_plus(at, &span->steps, floats(LANES));
  draw_pixels(brush, ink, row, manner, column, &at, places, LANE_NUMBERS + (column - right), false);
}
