// Laying pixels with straight alpha over others.
#pragma once

#include "render/kernels/shading.h"

// a * b / 255, rounded, for channels of 0 to 255.
VECTOR Halves times(Halves a, Halves b) {
  return (Halves)simde_mm256_mulhi_epu16(AS_INTS(a * b + 128), simde_mm256_set1_epi16(257));
}

VECTOR Halves hard_light(Halves over, Halves under) {
  Halves bright = (Halves)(over > 127), dark = times((over * 2) & ~bright, under);
  return dark | ((255 - times(((255 - over) * 2) & bright, 255 - under)) & bright);
}

VECTOR Ints dodge(Ints over, Ints under) {
  Floats quotient = to_floats(under * 255) / to_floats(most(255 - over, ints(1)));
  return to_ints(at_most(quotient + 0.5f, floats(255)));
}

VECTOR Halves blend_channels(Blend blend, Halves over, Halves under, Halves alpha) {
  Halves mixed = over;
  switch (blend) {
  case BLEND_ALPHA:
  case BLEND_ADD: // see add_light()
    break;
  case BLEND_SCREEN:
    mixed = 255 - times(255 - over, 255 - under);
    break;
  case BLEND_MULTIPLY:
    mixed = times(over, under);
    break;
  case BLEND_OVERLAY:
    mixed = hard_light(under, over);
    break;
  case BLEND_HARDLIGHT:
    mixed = hard_light(over, under);
    break;
  case BLEND_DODGE:
    mixed = (Halves)(dodge((Ints)over & 255, (Ints)under & 255) |
                     dodge((Ints)over >> 16, (Ints)under >> 16) << 16);
    break;
  case BLEND_AVERAGE:
    mixed = (over + under + 1) >> 1;
    break;
  }
  Halves sum = mixed * alpha + under * (255 - alpha) + 128;
  return (Halves)simde_mm256_mulhi_epu16(AS_INTS(sum), simde_mm256_set1_epi16(257));
}

VECTOR Halves low_channels(Ints pixels) {
  return (Halves)simde_mm256_unpacklo_epi8(AS_INTS(pixels), simde_mm256_setzero_si256());
}

VECTOR Halves high_channels(Ints pixels) {
  return (Halves)simde_mm256_unpackhi_epi8(AS_INTS(pixels), simde_mm256_setzero_si256());
}

// Each pixel's channels times its alpha: what it adds with BLEND_ADD.
VECTOR Ints light_of(Ints over) {
  Ints alpha = (Ints)((Words)over >> 24), twice = alpha | alpha << 16;
  Halves low = times(low_channels(over | OPAQUE), (Halves)interleave_low(twice, twice));
  Halves high = times(high_channels(over | OPAQUE), (Halves)interleave_high(twice, twice));
  return (Ints)simde_mm256_packus_epi16(AS_INTS(low), AS_INTS(high));
}

VECTOR void add_light(uint32_t *pixels, Ints light) {
  store(pixels, (Ints)simde_mm256_adds_epu8(AS_INTS(load(pixels)), AS_INTS(light)));
}

// Draws `over` on eight pixels; a lane with no alpha changes nothing. If `depth` is given, only
// where `w` is at least what it holds, and what is opaque then hides whatever comes later behind
// it.
VECTOR void compose(uint32_t *pixels, Ints over, Blend blend, float *depth, Floats w) {
  Floats held = {0};
  if (depth) {
    held = (Floats)load(depth);
    over &= w >= held;
  }
  Ints alpha = (Ints)((Words)over >> 24), solid = alpha == 255;
  unsigned clear = lane_bits(alpha == 0);
  if (clear == 0xFF) return;
  if (blend == BLEND_ADD) {
    add_light(pixels, light_of(over));
    return;
  }
  if (blend == BLEND_ALPHA) {
    if (depth) store(depth, (Ints)pick_floats(solid, w, held));
    if ((clear | lane_bits(solid)) == 0xFF) {
      store(pixels, clear ? pick(solid, over, load(pixels)) : over);
      return;
    }
  }
  Ints under = load(pixels), twice = alpha | alpha << 16;
  over |= OPAQUE;
  Halves low = blend_channels(blend, low_channels(over), low_channels(under),
                              (Halves)interleave_low(twice, twice));
  Halves high = blend_channels(blend, high_channels(over), high_channels(under),
                               (Halves)interleave_high(twice, twice));
  store(pixels, (Ints)simde_mm256_packus_epi16(AS_INTS(low), AS_INTS(high)) | (under & OPAQUE));
}
