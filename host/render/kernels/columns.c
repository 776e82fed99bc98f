// Draws slots down scratch columns: walls, the sky, and planes of any slope.
//
// On a mipmapped wall, eight pixels of a column fall within a few neighbouring texels. So one load
// fetches them all and one permute deals them out, with no gather.
#include "render/kernels/parts.h"

enum { FRACTION = 24, ONE = 1 << FRACTION };

#define STEEPEST 2.0f // texels to a pixel at which eight pixels still fit two loads
#define TURN 6.283185307179586

// Draws rows `top` up to `bottom` from a texture column. `v` is at row (top & ~7), at least 0 and
// below the height; both it and `step` count in ONEs.
VECTOR void draw_run(uint32_t *out, int top, int bottom, const uint32_t *texels, int height,
                     int64_t v, int32_t step, Shader shader) {
  int64_t period = (int64_t)height << FRACTION, stride = (int64_t)step * LANES;
  while (stride >= period) stride -= period;
  Ints ramp = LANE_NUMBERS * step, fraction = ints((int32_t)(v & (ONE - 1)));
  Ints advance = ints((int32_t)stride);
  Ends ends = keep_ends(out, top, bottom);
  for (int y = top & ~7; y < bottom; y += LANES) {
    const uint32_t *window = texels + (v >> FRACTION);
    Ints index = (fraction + ramp) >> FRACTION;
    Ints seen = step <= ONE ? permute(load(window), index)
                            : permute_two(load(window), load(window + LANES), index);
    store(out + y, shade_texels(seen, shader));
    fraction = (fraction + advance) & (ONE - 1);
    v += stride;
    v = v >= period ? v - period : v;
  }
  mend_ends(out, top, bottom, ends);
}

// What each lane's slot reads. Coordinates are in texels of the full-size texture, `v` at the row
// (top & ~7).
typedef struct {
  Ints top, bottom;
  Floats u, v, v_step, u_step;
} Runs;

VECTOR void draw_runs(const Runs *runs, const Mipmaps *mipmaps, const Shade *shade,
                      uint32_t *columns, ptrdiff_t pitch) {
  Mip mip = mip_choose(mipmaps, runs->v_step, runs->u_step);
  Ints column = to_ints(wrap(runs->u * mip.u_scale, mip.width, 1 / mip.width));
  Floats v = wrap(runs->v * mip.v_scale, mip.height, 1 / mip.height);
  Ints row = to_ints(v), fraction = to_ints((v - to_floats(row)) * (float)ONE);
  Ints step = to_ints(clamp(runs->v_step * mip.v_scale, 0, STEEPEST) * (float)ONE + 0.5f);
  for (unsigned lanes = lane_bits(runs->top < runs->bottom); lanes; lanes &= lanes - 1) {
    int lane = __builtin_ctz(lanes);
    const Image *image = &mipmaps->levels[mip.level[lane]];
    draw_run(columns + lane * pitch, runs->top[lane], runs->bottom[lane],
             image_line(image, column[lane]), image->height,
             (int64_t)row[lane] << FRACTION | fraction[lane], step[lane],
             shader_of_lane(shade, lane));
  }
}

VECTOR Runs runs_of(const Packet *packet) {
  Runs runs;
  runs.top = load_shorts(packet->top);
  runs.bottom = load_shorts(packet->bottom);
  return runs;
}

static void draw_wall(const DrawArray *array, const Packet *packet, uint32_t *columns, int pitch) {
  const Plane *plane = &array->planes.items[packet->plane];
  Runs runs = runs_of(packet);
  Floats x = column_offsets(&array->camera, packet->bundle * LANES + LANE_NUMBERS);
  Floats y = row_offsets(&array->camera, runs.top & ~7);
  Floats w = at_least(plane->w.at + plane->w.x * x, floats(FAR_W)), z = 1 / w;
  Floats along = (plane->s.at + plane->s.x * x) * z;
  runs.u = plane->u + along;
  runs.v = plane->v + gradient_at(plane->t, x, y) * z;
  runs.v_step = plane->t.y * z;
  runs.u_step = magnitude((plane->s.x - along * plane->w.x) * z);
  Shade shade =
      shade_at(&array->atmosphere, &plane->light, plane_surface(array, plane)->clear, w, z);
  draw_runs(&runs, &plane_texture(array, plane)->mipmaps[TEXTURE_BY_COLUMNS], &shade, columns,
            pitch);
}

static void draw_colour(uint32_t *out, int top, int bottom, uint32_t colour) {
  if (top >= bottom) return;
  Ends ends = keep_ends(out, top, bottom);
  for (int y = top & ~7; y < bottom; y += LANES) store(out + y, ints((int32_t)colour | OPAQUE));
  mend_ends(out, top, bottom, ends);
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
static void draw_sky(const DrawArray *array, const Packet *packet, uint32_t *columns, int pitch) {
  const Camera *camera = &array->camera;
  const Plane *plane = &array->planes.items[packet->plane];
  const Surface *surface = plane_surface(array, plane);
  const Texture *texture = plane_texture(array, plane);
  float radius = surface->sky_repeats * (float)(texture->image.width / TURN); // in texels
  Floats slope =
      column_offsets(camera, packet->bundle * LANES + LANE_NUMBERS) / (float)camera->focal;
  Floats length = (Floats)simde_mm256_sqrt_ps(AS_FLOATS(1 + slope * slope));

  Runs slots = runs_of(packet), runs;
  runs.u = ((float)camera->bearing + arc_tangent(slope)) * radius;
  runs.v_step = radius / (float)camera->focal / length;
  runs.u_step = floats(0);
  Ints edges[2];
  for (int i = 0; i < 2; i++) {
    float from_horizon = (float)(i * texture->image.height) - surface->sky_horizon;
    // Pulled in by a hair, so that rounding cannot wrap the first or last row round.
    Floats row =
        (float)(camera->centre_y - 0.5) + (from_horizon + (i ? -0.01f : 0.01f)) / runs.v_step;
    Ints whole = to_ints(round_up(clamp(row, 0, TEXTURE_MAX_SIDE)));
    edges[i] = least(most(whole, slots.top), slots.bottom);
  }
  runs.top = edges[0];
  runs.bottom = edges[1];
  runs.v = surface->sky_horizon + row_offsets(camera, runs.top & ~7) * runs.v_step;
  Shade shade = shade_plain((float[]){1, 1, 1}, 1);
  shade.fog = ints(OPAQUE);
  draw_runs(&runs, &texture->mipmaps[TEXTURE_BY_COLUMNS], &shade, columns, pitch);
  for (int lane = 0; lane < LANES; lane++, columns += pitch) {
    draw_colour(columns, slots.top[lane], runs.top[lane], texture->top_colour);
    draw_colour(columns, runs.bottom[lane], slots.bottom[lane], texture->bottom_colour);
  }
}

VECTOR Floats longer(Floats a, Floats b) {
  return at_least(magnitude(a), magnitude(b));
}

// Any plane: a division, a mipmap level and a light for every pixel.
static void draw_slope(const DrawArray *array, const Plane *plane, int column, int top, int bottom,
                       uint32_t *out) {
  const Mipmaps *mipmaps = &plane_texture(array, plane)->mipmaps[TEXTURE_BY_COLUMNS];
  bool clear = plane_surface(array, plane)->clear;
  int32_t starts[2 * LANES] = {0};
  for (int i = 0; i < mipmaps->count; i++) {
    starts[i] = (int32_t)(mipmaps->levels[i].texels - mipmaps->levels[0].texels);
  }
  Floats x = column_offsets(&array->camera, ints(column));
  Ends ends = keep_ends(out, top, bottom);
  for (int row = top & ~7; row < bottom; row += LANES) {
    Floats y = row_offsets(&array->camera, row + LANE_NUMBERS);
    Floats w = at_least(gradient_at(plane->w, x, y), floats(FAR_W)), z = 1 / w;
    Floats u = gradient_at(plane->s, x, y) * z, v = gradient_at(plane->t, x, y) * z;
    Floats across = longer(plane->s.x - u * plane->w.x, plane->t.x - v * plane->w.x) * z;
    Floats down = longer(plane->s.y - u * plane->w.y, plane->t.y - v * plane->w.y) * z;
    Mip mip = mip_choose(mipmaps, at_most(across, down), at_least(across, down));
    Ints i = to_ints(wrap((plane->u + u) * mip.u_scale, mip.width, 1 / mip.width));
    Ints j = to_ints(wrap((plane->v + v) * mip.v_scale, mip.height, 1 / mip.height));
    Ints start = permute_two(load(starts), load(starts + LANES), mip.level);
    Ints index = start + i * (to_ints(mip.height) + TEXTURE_PAD) + j;
    Shade shade = shade_at(&array->atmosphere, &plane->light, clear, w, z);
    store(out + row,
          shade_texels(gather(mipmaps->levels[0].texels, index), shader_of_lanes(&shade)));
  }
  mend_ends(out, top, bottom, ends);
}

void KERNEL(draw_columns)(const DrawArray *array, const Packet *packet, uint32_t *columns,
                          int pitch) {
  const Plane *plane = &array->planes.items[packet->plane];
  if (plane->kind == PLANE_SKY) {
    draw_sky(array, packet, columns, pitch);
  } else if (plane->kind == PLANE_WALL && plane->t.y >= 0) {
    draw_wall(array, packet, columns, pitch);
  } else {
    for (int lane = 0; lane < LANES; lane++, columns += pitch) {
      if (packet->top[lane] >= packet->bottom[lane]) continue;
      draw_slope(array, plane, packet->bundle * LANES + lane, packet->top[lane],
                 packet->bottom[lane], columns);
    }
  }
}
