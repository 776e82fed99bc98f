// Vectors of eight lanes. Arithmetic uses the compiler's operators, where a comparison gives -1 or
// 0 in each lane; the rest goes through SIMDe, which has plain code for processors without AVX2.
#pragma once

#include <simde/x86/avx2.h>
#include <stdint.h>
#include <string.h>

#define VECTOR static inline __attribute__((always_inline))

typedef int32_t Ints __attribute__((vector_size(32))); // also eight pixels
typedef uint32_t Words __attribute__((vector_size(32)));
typedef uint16_t Halves __attribute__((vector_size(32))); // the channels of four pixels
typedef float Floats __attribute__((vector_size(32)));

#define AS_INTS(v) ((simde__m256i)(v))
#define AS_FLOATS(v) ((simde__m256)(v))
#define LANE_NUMBERS ((Ints){0, 1, 2, 3, 4, 5, 6, 7})

VECTOR Ints ints(int32_t value) {
  return (Ints){0} + value;
}

VECTOR Floats floats(float value) {
  return (Floats){value, value, value, value, value, value, value, value};
}

VECTOR Ints load(const void *from) {
  return (Ints)simde_mm256_loadu_si256(from);
}

VECTOR void store(void *to, Ints value) {
  simde_mm256_storeu_si256(to, AS_INTS(value));
}

// Four lanes from each of two places.
VECTOR Ints load_pair(const void *low, const void *high) {
  simde__m256i first = simde_mm256_castsi128_si256(simde_mm_loadu_si128(low));
  return (Ints)simde_mm256_inserti128_si256(first, simde_mm_loadu_si128(high), 1);
}

VECTOR Ints load_shorts(const int16_t *from) {
  return (Ints)simde_mm256_cvtepi16_epi32(simde_mm_loadu_si128((const void *)from));
}

VECTOR void store_shorts(int16_t *to, Ints value) {
  simde__m128i low = simde_mm256_castsi256_si128(AS_INTS(value));
  simde__m128i high = simde_mm256_extracti128_si256(AS_INTS(value), 1);
  simde_mm_storeu_si128((void *)to, simde_mm_packs_epi32(low, high));
}

VECTOR Floats to_floats(Ints value) {
  return __builtin_convertvector(value, Floats);
}

// Rounds toward zero. The value must fit.
VECTOR Ints to_ints(Floats value) {
  return __builtin_convertvector(value, Ints);
}

// `yes` in the lanes where `mask` is negative, `no` elsewhere.
VECTOR Ints pick(Ints mask, Ints yes, Ints no) {
  return (Ints)simde_mm256_blendv_ps(AS_FLOATS(no), AS_FLOATS(yes), AS_FLOATS(mask));
}

VECTOR Floats pick_floats(Ints mask, Floats yes, Floats no) {
  return (Floats)pick(mask, (Ints)yes, (Ints)no);
}

// A bit for each negative lane.
VECTOR unsigned lane_bits(Ints mask) {
  return (unsigned)simde_mm256_movemask_ps(AS_FLOATS(mask));
}

VECTOR bool all_zero(Ints value) {
  return lane_bits(value == 0) == 0xFF;
}

// The lanes that hold columns from `left` up to `right`, when the first lane holds column `x`.
VECTOR Ints lanes_within(int x, int left, int right) {
  return (LANE_NUMBERS > left - x - 1) & (LANE_NUMBERS < right - x);
}

VECTOR Ints least(Ints a, Ints b) {
  return (Ints)simde_mm256_min_epi32(AS_INTS(a), AS_INTS(b));
}

VECTOR Ints most(Ints a, Ints b) {
  return (Ints)simde_mm256_max_epi32(AS_INTS(a), AS_INTS(b));
}

// Both give `limit` where `value` is not a number.
VECTOR Floats at_most(Floats value, Floats limit) {
  return (Floats)simde_mm256_min_ps(AS_FLOATS(value), AS_FLOATS(limit));
}

VECTOR Floats at_least(Floats value, Floats limit) {
  return (Floats)simde_mm256_max_ps(AS_FLOATS(value), AS_FLOATS(limit));
}

VECTOR Floats clamp(Floats value, float low, float high) {
  return at_most(at_least(value, floats(low)), floats(high));
}

VECTOR Floats magnitude(Floats value) {
  return (Floats)((Ints)value & INT32_MAX);
}

VECTOR Floats round_down(Floats value) {
  return (Floats)simde_mm256_floor_ps(AS_FLOATS(value));
}

VECTOR Floats round_up(Floats value) {
  return (Floats)simde_mm256_ceil_ps(AS_FLOATS(value));
}

// Any value, brought to at least 0 and less than `size` by whole sizes.
VECTOR Floats wrap(Floats value, Floats size, Floats inverse_size) {
  Floats rest = value - round_down(value * inverse_size) * size;
  return at_most(at_least(rest, floats(0)), (Floats)((Ints)size - 1));
}

// Each lane takes the lane of `from` that the low three bits of `index` name.
VECTOR Ints permute(Ints from, Ints index) {
  return (Ints)simde_mm256_permutevar8x32_epi32(AS_INTS(from), AS_INTS(index));
}

// The same from sixteen values.
VECTOR Ints permute_two(Ints low, Ints high, Ints index) {
  return pick((Ints)((Words)index << 28), permute(high, index), permute(low, index));
}

VECTOR Ints gather(const void *from, Ints index) {
  return (Ints)simde_mm256_i32gather_epi32((const int32_t *)from, AS_INTS(index), 4);
}

// Indices that are read back from memory, which costs less than taking lanes out of a register.
typedef volatile union {
  Ints all;
  uint32_t each[8];
} Places;

VECTOR Ints load_places(const uint32_t *from, const Places *at) {
  return (Ints)(Words){from[at->each[0]], from[at->each[1]], from[at->each[2]], from[at->each[3]],
                       from[at->each[4]], from[at->each[5]], from[at->each[6]], from[at->each[7]]};
}

// The same as gather(), and quicker where there is other work to overlap with the loads.
VECTOR Ints load_each(const uint32_t *from, Ints index) {
  Places at = {index};
  return load_places(from, &at);
}

VECTOR int lowest(Ints value) {
  value = least(value, __builtin_shufflevector(value, value, 4, 5, 6, 7, 0, 1, 2, 3));
  value = least(value, __builtin_shufflevector(value, value, 2, 3, 0, 1, 6, 7, 4, 5));
  return least(value, __builtin_shufflevector(value, value, 1, 0, 3, 2, 5, 4, 7, 6))[0];
}

// The same and its opposite, quicker, for lanes of 0 to 65,535.
VECTOR int lowest_small(Ints value) {
  simde__m128i low = simde_mm256_castsi256_si128(AS_INTS(value));
  simde__m128i high = simde_mm256_extracti128_si256(AS_INTS(value), 1);
  return simde_mm_cvtsi128_si32(simde_mm_minpos_epu16(simde_mm_packus_epi32(low, high))) & 0xFFFF;
}

VECTOR int highest_small(Ints value) {
  return 0xFFFF - lowest_small(0xFFFF - value);
}

VECTOR Ints interleave_low(Ints a, Ints b) {
  return (Ints)simde_mm256_unpacklo_epi32(AS_INTS(a), AS_INTS(b));
}

VECTOR Ints interleave_high(Ints a, Ints b) {
  return (Ints)simde_mm256_unpackhi_epi32(AS_INTS(a), AS_INTS(b));
}

// Turns four pixels from each of eight columns, starting at `first`, into four rows of eight.
VECTOR void transpose(const uint32_t *const columns[8], int first, Ints rows[4]) {
  Ints a = load_pair(columns[0] + first, columns[4] + first);
  Ints b = load_pair(columns[1] + first, columns[5] + first);
  Ints c = load_pair(columns[2] + first, columns[6] + first);
  Ints d = load_pair(columns[3] + first, columns[7] + first);
  Ints upper_ac = interleave_low(a, c), upper_bd = interleave_low(b, d);
  Ints lower_ac = interleave_high(a, c), lower_bd = interleave_high(b, d);
  rows[0] = interleave_low(upper_ac, upper_bd);
  rows[1] = interleave_high(upper_ac, upper_bd);
  rows[2] = interleave_low(lower_ac, lower_bd);
  rows[3] = interleave_high(lower_ac, lower_bd);
}

// Lets a loop write whole aligned vectors over pixels `first` up to `end` of a line: keep_ends()
// notes the neighbours that it will run over, and mend_ends() puts them back.
typedef struct {
  Ints head, tail;
} Ends;

VECTOR Ends keep_ends(const uint32_t *line, int first, int end) {
  return (Ends){load(line + (first & ~7)), load(line + ((end - 1) & ~7))};
}

VECTOR void mend_ends(uint32_t *line, int first, int end, Ends ends) {
  uint32_t *head = line + (first & ~7), *tail = line + ((end - 1) & ~7);
  store(head, pick(LANE_NUMBERS - (first & 7), ends.head, load(head)));
  store(tail, pick(((end - 1) & 7) - LANE_NUMBERS, ends.tail, load(tail)));
}
