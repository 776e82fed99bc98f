// Draws a packet's slots together, a row of eight columns at a time: walls, sky, and any slope.
//
// A wall's columns each read down one texture column, at nearly the same rate. So their texels are
// loaded from those columns, transposed into rows and lit, once for each texel and not once for
// each pixel. Over a short run of rows no lane gets more than two texels ahead of the slowest, and
// each row of pixels is then just a choice among three of those rows of texels, with no gather.
//
//     texel rows    k   a b c d          pixel row    a b g h     lanes 2 and 3 have passed
//                 k+1   e f g h                                   into the next texel
#include "render/kernels/lamplight.h"
#include "render/kernels/parts.h"

enum {
  FRACTION = 24,
  ONE = 1 << FRACTION,

  MOST_TEXEL_ROWS = 128, // lit at once
  FEWEST_ROWS = 4,       // a run shorter than this is not worth its setting up
};

#define TURN 6.283185307179586

// Where a packet's pixels go.
typedef struct {
  Ints top, bottom;
  Rows rows, full;  // where any lane has a slot, and where all do
  uint32_t *pixels; // row 0
  ptrdiff_t pitch;
} Output;

VECTOR Output output_of(Ints top, Ints bottom, uint32_t *pixels, ptrdiff_t pitch) {
  return (Output){
      top,    bottom, rows_used(top, bottom), {highest_small(top), lowest_small(bottom)},
      pixels, pitch};
}

VECTOR void put_row(const Output *out, int row, Ints colours) {
  uint32_t *pixels = out->pixels + row * out->pitch;
  __builtin_prefetch(pixels + 2 * (ptrdiff_t)LANES, 1); // for the bundles that follow
  if (__builtin_expect(row < out->full.top || row >= out->full.bottom, 0)) {
    colours = pick((row - out->bottom) & ~(row - out->top), colours, load(pixels));
  }
  store(pixels, colours);
}

// Texture columns, one to a lane, in texels of the full-size texture.
typedef struct {
  Floats u, u_step;
  Floats v, v_step; // `v` is at the output's first row
  Crossing lamps;
  Floats s, t; // u and v, less the plane's own
} Columns;

// Lamplight down a run of texel rows, read after every TEXTURE_PAD of them.
typedef struct {
  Floats t; // at the middle of the first row
  const Columns *columns;
  float t_step; // from one row to the next
} Descent;

// Lights `count` rows of texels, or a few more, going down from each lane's own row.
VECTOR void light_texel_rows(Ints *lit, int count, const Image *image, Ints columns, Ints rows,
                             Shader plain, const Descent *lamps) {
  int advance = image->height > TEXTURE_PAD ? TEXTURE_PAD : TEXTURE_PAD % image->height;
  Shader shader = plain, next = plain;
  if (lamps) next = shader_across(plain, &lamps->columns->lamps, lamps->columns->s, lamps->t);
  for (int done = 0; done < count; done += TEXTURE_PAD) {
    const uint32_t *from[LANES];
    Ints starts = columns + rows;
    for (int lane = 0; lane < LANES; lane++) from[lane] = image->texels + (uint32_t)starts[lane];
    Shader first = next;
    if (lamps) {
      Floats t = lamps->t + lamps->t_step * (float)(done + TEXTURE_PAD);
      next = shader_across(plain, &lamps->columns->lamps, lamps->columns->s, t);
    }
    for (int i = 0; i < int_min(TEXTURE_PAD, count - done); i += 4, lit += 4) {
      Ints texels[4];
      transpose(from, i, texels);
      for (int j = 0; j < 4; j++) {
        if (lamps && j % 2 == 0) {
          Ints weight = ints((2 * (i + j) + 1) * (0x40004000 / TEXTURE_PAD));
          shader.low = mix(first.low, next.low, weight);
          shader.high = mix(first.high, next.high, weight);
        }
        lit[j] = shade_texels(texels[j], shader);
      }
    }
    rows += advance;
    rows -= (rows >= image->height) & image->height;
  }
}

// Draws rows from `first` up to `end`. Lane i shows texel row `(ahead[i] + base) / ONE`, where
// `base` gains `step` with each row, and `ahead` gains `gain` but stays below two ONEs.
VECTOR void choose_rows(const Output *out, int first, int end, const Ints *lit, uint32_t step,
                        Ints ahead, Ints gain) {
  Ints fraction = {0}, advance = ints((int32_t)step);
  ahead -= 2 * ONE;
  for (uint32_t base = 0; first < end; first++, base += step) {
    const Ints *three = lit + (base >> FRACTION);
    Ints place = (fraction & (ONE - 1)) + ahead;
    put_row(out, first, pick(place + ONE, three[0], pick(place, three[1], three[2])));
    fraction += advance;
    ahead += gain;
  }
}

// Draws one column by itself. `v` and `step` count in ONEs, and `v` is below the height.
static void draw_lone_column(const Output *out, int lane, const uint32_t *texels, int height,
                             int64_t v, int64_t step, const Shade *shade) {
  Shader shader = shader_of_lane(shade, lane);
  int64_t period = (int64_t)height << FRACTION, stride = step * LANES % period;
  Ints ramp = LANE_NUMBERS * (int32_t)step;
  uint32_t *pixel = out->pixels + out->rows.top * out->pitch + lane;
  ptrdiff_t pitch = out->pitch;
  for (int left = out->rows.bottom - out->rows.top; left > 0; left -= LANES) {
    const uint32_t *window = texels + (v >> FRACTION);
    Ints index = (ramp + (int32_t)(v & (ONE - 1))) >> FRACTION;
    uint32_t colours[LANES];
    store(colours, shade_texels(permute_two(load(window), load(window + LANES), index), shader));
    if (left >= LANES) {
      for (int i = 0; i < LANES; i++, pixel += pitch) *pixel = colours[i];
    } else {
      for (int i = 0; i < left; i++, pixel += pitch) *pixel = colours[i];
    }
    v += stride;
    v = v >= period ? v - period : v;
  }
}

static void draw_columns(const Output *output, const Columns *columns, const Mipmaps *mipmaps,
                         const Shade *shade) {
  const Output out = *output;
  if (out.rows.top >= out.rows.bottom) return;
  Ints used = out.top < out.bottom;
  Ints levels = mip_level(mipmaps, columns->v_step, columns->u_step);
  const Image image = mipmaps->levels[lowest_small(pick(used, levels, ints(mipmaps->count - 1)))];
  Floats width = floats((float)image.width), height = floats((float)image.height);
  Floats u = columns->u * ((float)image.width / (float)mipmaps->levels[0].width);
  Ints starts = to_ints(wrap(u, width, 1 / width)) * image.pitch;
  float v_scale = (float)image.height / (float)mipmaps->levels[0].height;
  Floats v = columns->v * v_scale, v_step = columns->v_step * v_scale, inverse = 1 / height;
  Shader shader = shader_of_lanes(shade);

  Ints steps = to_ints(clamp(v_step, 0, 64) * (float)ONE + 0.5f);
  int step = lowest(pick(used, steps, ints(INT32_MAX)));
  unsigned lanes = lane_bits(used);
  if (!(lanes & (lanes - 1)) && step <= 2 * ONE && !columns->lamps.map) { // as scripts' slots are
    int lane = __builtin_ctz(lanes);
    draw_lone_column(&out, lane, image.texels + starts[lane], image.height,
                     (int64_t)(wrap(v, height, inverse)[lane] * (float)ONE), step, shade);
    return;
  }
  Ints gain = (steps - step) & used;
  float drift = (float)(1 - lowest(-gain)) / ONE, pace = (float)(step + 1) / ONE;
  int run =
      int_min(int_min((int)(1 / drift), (int)((MOST_TEXEL_ROWS - 3) / pace)), TEXTURE_MAX_SIDE);

  bool gathered = run < FEWEST_ROWS || pace > 4;
  for (int row = out.rows.top; row < out.rows.bottom; row += gathered ? 1 : run) {
    Floats here = wrap(v + v_step * (float)(row - out.rows.top), height, inverse);
    Ints whole = to_ints(here);
    bool lamps = columns->lamps.map;
    Floats t = columns->t + columns->v_step * (float)(row - out.rows.top);
    if (gathered) {
      put_row(&out, row,
              shade_texels(gather(image.texels, starts + whole),
                           lamps ? shader_across(shader, &columns->lamps, columns->s, t) : shader));
      continue;
    }
    int count = int_min(run, out.rows.bottom - row);
    int texel_rows = (int)((int64_t)(count - 1) * step >> FRACTION) + 3;
    Ints lit[MOST_TEXEL_ROWS + 4];
    if (lamps) {
      Descent descent = {t + (to_floats(whole) + 0.5f - here) / v_scale, columns, 1 / v_scale};
      light_texel_rows(lit, texel_rows, &image, starts, whole, shader, &descent);
    } else {
      light_texel_rows(lit, texel_rows, &image, starts, whole, shader, NULL);
    }
    choose_rows(&out, row, row + count, lit, (uint32_t)step,
                to_ints((here - to_floats(whole)) * (float)ONE), gain);
  }
}

static void draw_wall(const DrawArray *array, const Plane *plane, Floats x, const Output *out) {
  Floats y = row_offsets(&array->camera, ints(out->rows.top));
  Floats w = at_least(plane->w.at + plane->w.x * x, floats(FAR_W)), z = 1 / w;
  Floats along = (plane->s.at + plane->s.x * x) * z;
  Columns columns;
  columns.s = along;
  columns.t = gradient_at(plane->t, x, y) * z;
  columns.u = plane->u + along;
  columns.v = plane->v + columns.t;
  columns.u_step = magnitude((plane->s.x - along * plane->w.x) * z);
  columns.v_step = plane->t.y * z;
  cross_lightmap(&columns.lamps, array, plane, out->top < out->bottom, z);
  Shade shade =
      shade_at(&array->atmosphere, &plane->light, plane_surface(array, plane)->clear, w, z);
  draw_columns(out, &columns, &plane_texture(array, plane)->mipmaps[TEXTURE_BY_COLUMNS], &shade);
}

static void draw_colour(const Output *whole, Ints top, Ints bottom, uint32_t colour) {
  if (!lane_bits(top < bottom)) return;
  Output out = output_of(top, bottom, whole->pixels, whole->pitch);
  for (int row = out.rows.top; row < out.rows.bottom; row++) {
    put_row(&out, row, ints((int32_t)colour | OPAQUE));
  }
}

// The angle whose tangent is given, to within 0.00002.
VECTOR Floats arc_tangent(Floats tangent) {
  Floats size = magnitude(tangent), t = (size - 1) / (size + 1), t2 = t * t;
  Floats series =
      0.999866f + t2 * (-0.3302995f + t2 * (0.180141f + t2 * (-0.085133f + t2 * 0.0208351f)));
  Floats angle = (float)(TURN / 8) + t * series;
  return pick_floats((Ints)tangent, -angle, angle);
}

// The sky is a picture on a cylinder round the eye, and its edge rows' mean colours beyond.
static void draw_sky(const DrawArray *array, const Plane *plane, Floats x, const Output *out) {
  const Camera *camera = &array->camera;
  const Surface *surface = plane_surface(array, plane);
  const Texture *texture = plane_texture(array, plane);
  float radius = surface->sky_repeats * (float)(texture->image.width / TURN); // in texels
  Floats slope = x / (float)camera->focal;
  Floats length = (Floats)simde_mm256_sqrt_ps(AS_FLOATS(1 + slope * slope));
  Columns columns = {.u = ((float)camera->bearing + arc_tangent(slope)) * radius,
                     .v_step = radius / (float)camera->focal / length};
  Ints edges[2];
  for (int i = 0; i < 2; i++) {
    // Pulled in by a hair, so that rounding cannot wrap the first or last row round.
    float edge = i ? (float)texture->image.height - 0.01f : 0.01f;
    Floats row = (float)(camera->centre_y - 0.5) + (edge - surface->sky_horizon) / columns.v_step;
    Ints whole = to_ints(round_up(clamp(row, 0, TEXTURE_MAX_SIDE)));
    edges[i] = least(most(whole, out->top), out->bottom);
  }
  Output band = output_of(edges[0], edges[1], out->pixels, out->pitch);
  columns.v = surface->sky_horizon + row_offsets(camera, ints(band.rows.top)) * columns.v_step;
  Shade shade = shade_plain((float[]){1, 1, 1}, 1);
  shade.fog = ints(OPAQUE);
  draw_columns(&band, &columns, &texture->mipmaps[TEXTURE_BY_COLUMNS], &shade);
  draw_colour(out, out->top, band.top, texture->top_colour);
  draw_colour(out, band.bottom, out->bottom, texture->bottom_colour);
}

VECTOR Floats longer(Floats a, Floats b) {
  return at_least(magnitude(a), magnitude(b));
}

// Any plane: a division, a mipmap level and a light for every pixel.
VECTOR Ints slope_pixels(const DrawArray *array, const Plane *plane, const Mipmaps *mipmaps,
                         Floats x, Floats y, Ints used) {
  Floats w = at_least(gradient_at(plane->w, x, y), floats(FAR_W)), z = 1 / w;
  Floats u = gradient_at(plane->s, x, y) * z, v = gradient_at(plane->t, x, y) * z;
  Floats across = longer(plane->s.x - u * plane->w.x, plane->t.x - v * plane->w.x) * z;
  Floats down = longer(plane->s.y - u * plane->w.y, plane->t.y - v * plane->w.y) * z;
  Mip mip = mip_choose(mipmaps, at_most(across, down), at_least(across, down));
  Ints i = to_ints(wrap((plane->u + u) * mip.u_scale, mip.width, 1 / mip.width));
  Ints j = to_ints(wrap((plane->v + v) * mip.v_scale, mip.height, 1 / mip.height));
  Ints start = permute_two(load(mipmaps->starts), load(mipmaps->starts + LANES), mip.level);
  Ints index = start + i * (to_ints(mip.height) + TEXTURE_PAD) + j;
  Shade shade =
      shade_at(&array->atmosphere, &plane->light, plane_surface(array, plane)->clear, w, z);
  Crossing lamps;
  cross_lightmap(&lamps, array, plane, used, z);
  Shader shader = shader_of_lanes(&shade);
  return shade_texels(gather(mipmaps->levels[0].texels, index),
                      lamps.map ? shader_across(shader, &lamps, u, v) : shader);
}

static void draw_slope(const DrawArray *array, const Plane *plane, Floats x, const Output *out) {
  const Mipmaps *mipmaps = &plane_texture(array, plane)->mipmaps[TEXTURE_BY_COLUMNS];
  unsigned used = lane_bits(out->top < out->bottom);
  if (used & (used - 1)) {
    for (int row = out->rows.top; row < out->rows.bottom; row++) {
      put_row(out, row,
              slope_pixels(array, plane, mipmaps, x, row_offsets(&array->camera, ints(row)),
                           out->top < out->bottom));
    }
    return;
  }
  // A slot that a script wrote is alone in its packet, so its lanes go down the column.
  int lane = __builtin_ctz(used);
  for (int row = out->rows.top; row < out->rows.bottom; row += LANES) {
    Floats y = row_offsets(&array->camera, row + LANE_NUMBERS);
    Ints colours = slope_pixels(array, plane, mipmaps, floats(x[lane]), y,
                                row + LANE_NUMBERS < out->rows.bottom);
    for (int i = 0; i < int_min(LANES, out->rows.bottom - row); i++) {
      out->pixels[(row + i) * out->pitch + lane] = (uint32_t)colours[i];
    }
  }
}

void KERNEL(draw_packet)(const DrawArray *array, const Packet *packet, uint32_t *pixels,
                         int pitch) {
  const Plane *plane = &array->planes.items[packet->plane];
  Output out = output_of(load_shorts(packet->top), load_shorts(packet->bottom), pixels, pitch);
  if (out.rows.top >= out.rows.bottom) return;
  Floats x = column_offsets(&array->camera, packet->bundle * LANES + LANE_NUMBERS);
  if (plane->kind == PLANE_SKY) {
    draw_sky(array, plane, x, &out);
  } else if (plane->kind == PLANE_WALL && plane->t.y >= 0) {
    draw_wall(array, plane, x, &out);
  } else {
    draw_slope(array, plane, x, &out);
  }
}
