// Mixes two eyes' pictures for red and cyan glasses, by Eric Dubois's least-squares matrix.
#include "render/kernels/parts.h"

enum { SHIFT = 14 }; // bits after the point

// What each of red, green and blue takes from the left eye's three, then from the right eye's.
static const float DUBOIS[3][6] = {{0.437f, 0.449f, 0.164f, -0.011f, -0.032f, -0.007f},
                                   {-0.062f, -0.062f, -0.024f, 0.377f, 0.761f, 0.009f},
                                   {-0.048f, -0.050f, -0.017f, -0.026f, -0.093f, 1.234f}};

VECTOR Ints weights(float low, float high) {
  Words pair = (Words)to_ints((Floats){low, high} * (1 << SHIFT));
  return ints((int32_t)(pair[1] << 16 | (pair[0] & 0xFFFF)));
}

VECTOR Ints weigh(Ints pairs, Ints by) {
  return (Ints)simde_mm256_madd_epi16(AS_INTS(pairs), AS_INTS(by));
}

VECTOR Ints mix(Ints left, Ints right) {
  Ints greens = (left >> 8 & 0xFF) | (Ints)((Words)right << 8 & 0xFF0000), sums[3];
  for (int i = 0; i < 3; i++) {
    const float *row = DUBOIS[i];
    sums[i] = (weigh(left & 0xFF00FF, weights(row[2], row[0])) +
               weigh(right & 0xFF00FF, weights(row[5], row[3])) +
               weigh(greens, weights(row[1], row[4])) + (1 << (SHIFT - 1))) >>
              SHIFT;
  }
  // Packing holds each channel to a byte, but leaves four pixels' blues together, and so on.
  simde__m256i channels =
      simde_mm256_packus_epi16(simde_mm256_packs_epi32(AS_INTS(sums[2]), AS_INTS(sums[1])),
                               simde_mm256_packs_epi32(AS_INTS(sums[0]), AS_INTS(ints(255))));
  Ints by_pixel = 0x0C080400 + (LANE_NUMBERS & 3) * 0x01010101;
  return (Ints)simde_mm256_shuffle_epi8(channels, AS_INTS(by_pixel));
}

void KERNEL(mix_anaglyph)(const Tile *tile, const Image *left_eye) {
  Box box = tile->box;
  for (int row = box.top; row < box.bottom; row++) {
    const uint32_t *left = image_line(left_eye, row);
    const uint32_t *later = image_line(left_eye, int_min(row + ROWS_AHEAD, box.bottom - 1));
    uint32_t *right = image_line(&tile->target, row);
    for (int x = box.left; x < box.right; x += LANES) {
      __builtin_prefetch(later + x);
      store(right + x, mix(load(left + x), load(right + x)));
    }
  }
}
