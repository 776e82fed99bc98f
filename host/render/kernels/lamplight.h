// Reads lightmaps. Lamplight changes slowly, so it is read only every luxel or so, two places at
// once, and the pixels between take even steps from one reading to the next.
#pragma once

#include "render/kernels/shading.h"

// Up to eight places on a lightmap, ready to be read.
typedef struct {
  Ints index;
  Ints weights; // toward the next luxel across in the low half, and down in the high, out of 2^15
  Ints clarity; // what fog leaves of the light, out of 2^15, in both halves
} Readings;

// Multiplies each 16-bit channel by a weight out of 2^15.
VECTOR Ints scale_by(Ints channels, Ints weight) {
  return (Ints)simde_mm256_mulhrs_epi16(AS_INTS(channels), AS_INTS(weight));
}

VECTOR Ints add_channels(Ints a, Ints b) {
  return (Ints)((Halves)a + (Halves)b);
}

VECTOR Ints less_channels(Ints a, Ints b) {
  return (Ints)((Halves)a - (Halves)b);
}

VECTOR Ints mix(Ints from, Ints to, Ints weight) {
  return add_channels(from, scale_by(less_channels(to, from), weight));
}

// A fraction of 0 to 1 as a weight in both halves of each lane.
VECTOR Ints weight_of(Floats fraction) {
  Ints weight = to_ints(clamp(fraction, 0, 1) * 32767);
  return weight | weight << 16;
}

VECTOR Ints clarity_at(const Atmosphere *air, Floats z) {
  return weight_of(1 - (z - air->fog_near) * air->fog_rate);
}

// The places where a plane's s/w and t/w are `u` and `v`.
VECTOR Readings readings_at(const Lightmap *map, const Lamplight *lamplight, Floats u, Floats v,
                            Ints clarity) {
  Floats x = clamp(lamplight->i + lamplight->i_rate * u, 0, (float)map->width - 1.001f);
  Floats y = clamp(lamplight->j + lamplight->j_rate * v, 0, (float)map->height - 1.001f);
  Floats i = round_down(x), j = round_down(y);
  return (Readings){to_ints(j * (float)map->width + i),
                    to_ints((x - i) * 32767) | to_ints((y - j) * 32767) << 16, clarity};
}

// The light at two of them, each as four channels twice over: `a` in the low half, `b` in the high.
VECTOR Ints read_two(const Lightmap *map, const Readings *a, int a_lane, const Readings *b,
                     int b_lane) {
  const Luxel *low = map->luxels + a->index[a_lane], *high = map->luxels + b->index[b_lane];
  Ints weights = __builtin_shufflevector(ints(a->weights[a_lane]), ints(b->weights[b_lane]), 0, 1,
                                         2, 3, 12, 13, 14, 15);
  Ints across = (Ints)simde_mm256_shuffle_epi8(AS_INTS(weights), AS_INTS(ints(0x01000100)));
  Ints down = (Ints)simde_mm256_shuffle_epi8(AS_INTS(weights), AS_INTS(ints(0x03020302)));
  Ints pairs = mix(load_pair(low, high), load_pair(low + map->width, high + map->width), down);
  Ints light = mix(__builtin_shufflevector(pairs, pairs, 0, 1, 0, 1, 4, 5, 4, 5),
                   __builtin_shufflevector(pairs, pairs, 2, 3, 2, 3, 6, 7, 6, 7), across);
  return scale_by(light, ints(a->clarity[a_lane]));
}

// Light that runs evenly from the low half of `ends` toward its high half.
typedef struct {
  Ints first, change;
} Ramp;

VECTOR Ramp ramp_between(Ints ends) {
  Ints first = __builtin_shufflevector(ends, ends, 0, 1, 2, 3, 0, 1, 2, 3);
  return (Ramp){first,
                less_channels(__builtin_shufflevector(ends, ends, 4, 5, 6, 7, 4, 5, 6, 7), first)};
}

// Adds a ramp's light to a shader, each pixel as far along it as its lane of `weights` says.
VECTOR Shader shader_with_ramp(Shader shader, Ramp ramp, Ints weights) {
  shader.low = add_channels(add_channels(shader.low, ramp.first),
                            scale_by(ramp.change, interleave_low(weights, weights)));
  shader.high = add_channels(add_channels(shader.high, ramp.first),
                             scale_by(ramp.change, interleave_high(weights, weights)));
  return shader;
}

// Lamplight across a packet's columns, read at the first and last that have slots.
typedef struct {
  const Lightmap *map; // NULL if there is none
  const Lamplight *lamplight;
  int first, last;
  Ints weights, clarity;
} Crossing;

VECTOR void cross_lightmap(Crossing *crossing, const DrawArray *array, const Plane *plane,
                           Ints used, Floats z) {
  crossing->map = plane_lightmap(array, plane);
  if (!crossing->map) return;
  crossing->lamplight = &plane->lamplight;
  crossing->first = __builtin_ctz(lane_bits(used));
  crossing->last = 31 - __builtin_clz(lane_bits(used));
  crossing->weights = weight_of(to_floats(LANE_NUMBERS - crossing->first) /
                                (float)(crossing->last - crossing->first));
  crossing->clarity = clarity_at(&array->atmosphere, z);
}

VECTOR Shader shader_across(Shader shader, const Crossing *crossing, Floats u, Floats v) {
  Readings at = readings_at(crossing->map, crossing->lamplight, u, v, crossing->clarity);
  Ints ends = read_two(crossing->map, &at, crossing->first, &at, crossing->last);
  return shader_with_ramp(shader, ramp_between(ends), crossing->weights);
}
