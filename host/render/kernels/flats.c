// Draws level floors and ceilings along the rows of the target.
//
// Along a row a flat has one depth, so one light and one mipmap level, and the texel moves by a
// fixed step. That step is nearly always small: then eight pixels fall within a window of four by
// four texels, which two loads fetch and two permutes deal out, with no gather and no transposing.
#include "render/kernels/lamplight.h"
#include "render/kernels/parts.h"

enum { FRACTION = 14, ONE = 1 << FRACTION };

#define WINDOW_STEP 0.428f // just under 3/7: seven steps from anywhere in a texel stay within four

// Up to LANES spans of one plane, set up together.
typedef struct {
  int32_t row[LANES], left[LANES], right[LANES];
  int count;
} Spans;

// One texture axis of each span, in texels of its mipmap level.
typedef struct {
  Floats start, step; // at column (left & ~7)
  Ints corner;        // in ONEs: the least of the first eight pixels
  Ints stride;        // in ONEs: eight steps, made positive by whole textures
  Ints ramp;          // in ONEs: one step
} Axis;

VECTOR Axis axis_of(Floats start, Floats step, Floats size) {
  Floats inverse = 1 / size;
  Axis axis = {.start = wrap(start, size, inverse), .step = step};
  step = clamp(step, -WINDOW_STEP, WINDOW_STEP);
  axis.corner =
      to_ints(wrap(axis.start + at_most(step * 7, floats(0)), size, inverse) * (float)ONE);
  axis.stride = to_ints(round_down(step * (float)(LANES * ONE) + 0.5f));
  // No stride passes four texels, so this brings it into range for every size but 1, 2 and 3.
  Ints period = to_ints(size) << FRACTION;
  axis.stride += period & (axis.stride < 0);
  axis.ramp = to_ints(step * (float)ONE);
  return axis;
}

// Both axes' offsets from the window's corner, for each pixel: v in the low half, u in the high.
VECTOR Halves window_ramp(int32_t u_step, int32_t v_step) {
  Ints u = LANE_NUMBERS * u_step - int_min(u_step * 7, 0);
  Ints v = LANE_NUMBERS * v_step - int_min(v_step * 7, 0);
  return (Halves)((Words)u << 16 | (Words)v);
}

VECTOR Halves both_fractions(int32_t u, int32_t v) {
  return (Halves)ints((int32_t)((uint32_t)u << 16 | ((uint32_t)v & 0xFFFF)));
}

// A span's light, which with lamps changes from each vector of pixels to the next.
typedef struct {
  Shader first;
  Ints change, weight, weight_step;
} Sweep;

VECTOR Shader sweep_on(Sweep *sweep, bool lamps) {
  if (!lamps) return sweep->first;
  Ints gained = scale_by(sweep->change, sweep->weight);
  sweep->weight += sweep->weight_step;
  return (Shader){add_channels(sweep->first.low, gained), add_channels(sweep->first.high, gained),
                  sweep->first.fog};
}

VECTOR void draw_by_window(uint32_t *out, const uint32_t *end, const Image *image, const Axis *us,
                           const Axis *vs, int lane, Sweep sweep, bool lamps, bool narrow,
                           ptrdiff_t ahead) {
  int32_t u = us->corner[lane], u_stride = us->stride[lane], u_period = image->width << FRACTION;
  int32_t v = vs->corner[lane], v_stride = vs->stride[lane], v_period = image->height << FRACTION;
  const uint32_t *texels = image->texels;
  ptrdiff_t pitch = image->pitch;
  Halves ramp = window_ramp(us->ramp[lane], vs->ramp[lane]);
  Halves fractions = both_fractions(u, v), advance = both_fractions(u_stride, v_stride);
  for (; out < end; out += LANES) {
    __builtin_prefetch(out + ahead, 1);
    const uint32_t *window = texels + (u >> FRACTION) * pitch + (v >> FRACTION);
    Halves place = ((fractions & (ONE - 1)) + ramp) >> FRACTION;
    Ints index = (Ints)simde_mm256_madd_epi16(AS_INTS(place), AS_INTS(ints(4 << 16 | 1)));
    Ints near = load_pair(window, window + pitch);
    Ints seen = narrow
                    ? permute(near, index)
                    : permute_two(near, load_pair(window + 2 * pitch, window + 3 * pitch), index);
    store(out, shade_texels(seen, sweep_on(&sweep, lamps)));
    fractions += advance;
    u += u_stride;
    v += v_stride;
    u = u >= u_period ? u - u_period : u;
    v = v >= v_period ? v - v_period : v;
  }
}

VECTOR void draw_by_gather(uint32_t *out, const uint32_t *end, const Image *mipmap, const Axis *us,
                           const Axis *vs, int lane, Sweep sweep, bool lamps) {
  Image image = *mipmap;
  float u = us->start[lane], u_step = us->step[lane], v = vs->start[lane], v_step = vs->step[lane];
  for (Floats x = to_floats(LANE_NUMBERS); out < end; out += LANES, x += (float)LANES) {
    store(out, shade_texels(image_sample(&image, u + x * u_step, v + x * v_step),
                            sweep_on(&sweep, lamps)));
  }
}

VECTOR void draw_spans_in(const Tile *tile, const DrawArray *array, const Plane *plane,
                          const Spans *spans, const Lightmap *map, bool lamps) {
  const Mipmaps *mipmaps = &plane_texture(array, plane)->mipmaps[TEXTURE_BY_COLUMNS];
  Floats x = column_offsets(&array->camera, load(spans->left) & ~7);
  Floats y = row_offsets(&array->camera, load(spans->row));
  Floats w = at_least(plane->w.y * y, floats(FAR_W)), z = 1 / w;
  Floats across = z * sqrtf(plane->s.x * plane->s.x + plane->t.x * plane->t.x);
  Floats down =
      z * z * (fabsf(plane->w.y) * sqrtf(plane->s.at * plane->s.at + plane->t.at * plane->t.at));
  Mip mip = mip_choose(mipmaps, at_most(across, down), at_least(across, down));
  Axis us = axis_of((plane->u + (plane->s.at + plane->s.x * x) * z) * mip.u_scale,
                    plane->s.x * z * mip.u_scale, mip.width);
  Axis vs = axis_of((plane->v + (plane->t.at + plane->t.x * x) * z) * mip.v_scale,
                    plane->t.x * z * mip.v_scale, mip.height);
  Ints windowed = (at_least(magnitude(us.step), magnitude(vs.step)) <= WINDOW_STEP) &
                  (at_most(mip.width, mip.height) >= 4);
  Ints plain = mip.width * mip.height == 1;
  Shade shade = shade_at(&array->atmosphere, &plane->light, false, w, z);

  Readings ends_of[2];
  Floats vectors = to_floats((load(spans->right) + LANES - 1 - (load(spans->left) & ~7)) >> 3),
         share = 1 / vectors;
  for (int i = 0; lamps && i < 2; i++, x += vectors * LANES) {
    ends_of[i] = readings_at(map, &plane->lamplight, (plane->s.at + plane->s.x * x) * z,
                             (plane->t.at + plane->t.x * x) * z, clarity_at(&array->atmosphere, z));
  }
  Ints weight_steps = weight_of(share), readings[LANES];
  // Read together, so that their waits for memory overlap.
  for (int lane = 0; lamps && lane < LANES; lane++)
    readings[lane] = read_two(map, &ends_of[0], lane, &ends_of[1], lane);

  ptrdiff_t ahead = 3 * (ptrdiff_t)tile->target.pitch; // the next spans are nearly always below
  for (int lane = 0; lane < spans->count; lane++) {
    const Image *image = &mipmaps->levels[mip.level[lane]];
    uint32_t *line = image_line(&tile->target, spans->row[lane]);
    int left = spans->left[lane], right = spans->right[lane];
    uint32_t *out = line + (left & ~7), *end = line + right;
    Sweep sweep = {.first = shader_of_lane(&shade, lane)};
    if (lamps) {
      Ramp ramp = ramp_between(readings[lane]);
      sweep.weight_step = ints(weight_steps[lane]);
      sweep.change = ramp.change;
      sweep.first = shader_with_ramp(sweep.first, ramp,
                                     scale_by(sweep.weight_step, LANE_NUMBERS * 0x10001000));
    }
    bool ragged = (left | right) & 7;
    Ends ends = {{0}, {0}};
    if (ragged) ends = keep_ends(line, left, right);
    if (windowed[lane] && fabsf(us.step[lane]) <= WINDOW_STEP / 3) { // two columns are enough
      draw_by_window(out, end, image, &us, &vs, lane, sweep, lamps, true, ahead);
    } else if (windowed[lane]) {
      draw_by_window(out, end, image, &us, &vs, lane, sweep, lamps, false, ahead);
    } else if (plain[lane]) {
      Ints colour = ints((int32_t)image->texels[0]);
      for (; out < end; out += LANES) store(out, shade_texels(colour, sweep_on(&sweep, lamps)));
    } else {
      draw_by_gather(out, end, image, &us, &vs, lane, sweep, lamps);
    }
    if (ragged) mend_ends(line, left, right, ends);
  }
}

static void draw_spans(const Tile *tile, const DrawArray *array, const Plane *plane, Spans *spans) {
  const Lightmap *map = plane_lightmap(array, plane);
  if (map) {
    draw_spans_in(tile, array, plane, spans, map, true);
  } else {
    draw_spans_in(tile, array, plane, spans, NULL, false);
  }
  spans->count = 0;
}

// Lamplight is read only at a span's ends, so this is the longest that one in `row` may be.
static inline int longest_span(float pixels_a_row, float row) {
  float pixels = fabsf(row * pixels_a_row);
  return pixels < TILE_WIDTH ? int_max((int)pixels & ~7, 2 * LANES) : TILE_WIDTH;
}

// Marks where each of a plane's slots begins and ends: a bit for its column in those two rows.
static Rows toggle_slots(const Tile *tile, const DrawArray *array, uint32_t chain) {
  Rows rows = {TEXTURE_MAX_SIDE, 0};
  for (; chain; chain = tile->links[chain]) {
    const Packet *packet = &array->packets.items[chain];
    int column = packet->bundle * LANES - tile->box.left;
    uint64_t *words = tile->toggles + column / 64, bit = UINT64_C(1) << column % 64;
    for (int lane = 0; lane < LANES; lane++, bit <<= 1) {
      words[(ptrdiff_t)packet->top[lane] * TILE_WORDS] ^= bit;
      words[(ptrdiff_t)packet->bottom[lane] * TILE_WORDS] ^= bit;
    }
    Rows more = packet_rows(packet);
    rows = (Rows){int_min(rows.top, more.top), int_max(rows.bottom, more.bottom)};
  }
  return rows;
}

// Turns a plane's slots into spans: going down, each row's set bits are the columns it covers.
static void draw_plane(const Tile *tile, const DrawArray *array, uint32_t number) {
  const Plane *plane = &array->planes.items[number];
  Rows rows = toggle_slots(tile, array, tile->chains[number]);
  tile->chains[number] = 0;
  uint64_t covered[TILE_WORDS + 1] = {0};
  Spans spans = {0};
  bool lamps = plane_lightmap(array, plane);
  float pixels_a_row = 2.0f * LUXEL_SPACING * (float)array->camera.focal * plane->w.y;
  for (int row = rows.top, left = 0; row <= rows.bottom; row++) {
    int longest =
        lamps ? longest_span(pixels_a_row, (float)(row - array->camera.centre_y)) : TILE_WIDTH;
    uint64_t *toggles = tile->toggles + (ptrdiff_t)row * TILE_WORDS, carry = 0;
    for (int i = 0; i < TILE_WORDS; i++) {
      covered[i] ^= toggles[i];
      toggles[i] = 0;
    }
    for (int i = 0; i <= TILE_WORDS; i++) {
      for (uint64_t edges = covered[i] ^ (covered[i] << 1 | carry); edges; edges &= edges - 1) {
        int bit = __builtin_ctzll(edges), column = tile->box.left + i * 64 + bit;
        if (covered[i] >> bit & 1) {
          left = column;
          continue;
        }
        for (; left < column; left = (left & ~7) + longest) {
          spans.left[spans.count] = left;
          spans.right[spans.count] = int_min((left & ~7) + longest, column);
          spans.row[spans.count++] = row;
          if (spans.count == LANES) draw_spans(tile, array, plane, &spans);
        }
      }
      carry = covered[i] >> 63;
    }
  }
  if (spans.count) draw_spans(tile, array, plane, &spans);
}

void KERNEL(draw_flats)(const Tile *tile, const DrawArray *array) {
  Box box = box_meet(tile->box, array->camera.box);
  // The first time round chains each plane's packets, and the second draws each chain.
  for (int drawing = 0; drawing < 2; drawing++) {
    for (int bundle = first_bundle(box); bundle < end_bundle(box); bundle++) {
      for (uint32_t i = array->bundles.items[bundle].packets; i; i = array->packets.items[i].next) {
        const Packet *packet = &array->packets.items[i];
        if (drawing) {
          if (tile->chains[packet->plane]) draw_plane(tile, array, packet->plane);
        } else if (!packet->overlaid && array->planes.items[packet->plane].kind == PLANE_FLAT) {
          tile->links[i] = tile->chains[packet->plane];
          tile->chains[packet->plane] = i;
        }
      }
    }
  }
}
