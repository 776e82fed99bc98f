// Draws triangles along the target's rows. Eight triangles are set up at once, then the spans of
// eight rows of one, then eight pixels of a span.
//
// An edge is always followed down from its upper end, and a pixel belongs to the span whose left
// end is at or before its centre. So of two triangles that share an edge, exactly one has it.
#include "render/kernels/spans.h"

#define UNSEEN_STEP (1.0f / 200) // a change in light or fog that is not worth drawing

// A value at corner 0, and what it gains with each pixel rightward and downward.
typedef struct {
  Floats at, x, y;
} Slopes;

typedef struct {
  Floats x, y, slope;
} Edges;

typedef struct {
  Edges whole, upper, lower; // top to bottom, top to middle, middle to bottom
  Ints top, bottom;
  Floats x, y;          // of corner 0
  Slopes w, u, v, rays; // all but the first are over z; `rays` is the light, or if FULL the sun
  Floats light, fog;    // at corner 0
  unsigned graded, full;
} Setup;

VECTOR void order_by_row(Edges *a, Edges *b) {
  Ints swap = b->y < a->y;
  Edges upper = {.x = pick_floats(swap, b->x, a->x), .y = at_most(a->y, b->y)};
  *b = (Edges){.x = pick_floats(swap, a->x, b->x), .y = at_least(a->y, b->y)};
  *a = upper;
}

VECTOR Edges edges_between(Edges from, Edges to) {
  return (Edges){from.x, from.y, (to.x - from.x) / (to.y - from.y)};
}

VECTOR void set_up_edges(Setup *setup, const Corner c[3], Box box) {
  Edges top = {.x = c[0].x, .y = c[0].y}, middle = {.x = c[1].x, .y = c[1].y};
  Edges bottom = {.x = c[2].x, .y = c[2].y};
  order_by_row(&top, &middle);
  order_by_row(&middle, &bottom);
  order_by_row(&top, &middle);
  setup->whole = edges_between(top, bottom);
  setup->upper = edges_between(top, middle);
  setup->lower = edges_between(middle, bottom);
  setup->top = to_ints(pixels_at(top.y, box.top, box.bottom));
  setup->bottom = to_ints(pixels_at(bottom.y, box.top, box.bottom));
}

VECTOR Slopes slopes_of(const Corner c[3], Floats per_area, Floats a0, Floats a1, Floats a2) {
  Floats d1 = (a1 - a0) * per_area, d2 = (a2 - a0) * per_area;
  return (Slopes){a0, d1 * (c[2].y - c[0].y) - d2 * (c[1].y - c[0].y),
                  d2 * (c[1].x - c[0].x) - d1 * (c[2].x - c[0].x)};
}

VECTOR unsigned lanes_varying(const Floats v[3]) {
  return lane_bits(most_of(v[0], v[1], v[2]) - least_of(v[0], v[1], v[2]) > UNSEEN_STEP);
}

VECTOR void set_up_light(Setup *setup, const Brush *brush, const Corner c[3], Floats per_area) {
  Floats level[3], fog[3], light[3];
  for (int i = 0; i < 3; i++) {
    level[i] = level_at(brush->air, &brush->light, c[i].w);
    fog[i] = brush->air->fog_rate > 0 ? fog_at(brush->air, 1 / c[i].w) : floats(0);
    light[i] = light_left(brush, level[i], c[i].sun, fog[i]);
  }
  setup->light = rays_in_range(light[0] * FULL_RAYS + 1);
  setup->fog = fog[0];
  setup->graded = lanes_varying(light);
  setup->full = lanes_varying(level) | lanes_varying(fog) | (brush->clear ? setup->graded : 0);
  if (!(setup->full | setup->graded)) return;
  Ints full = (ints((int)setup->full) >> LANE_NUMBERS & 1) != 0;
  for (int i = 0; i < 3; i++)
    light[i] = pick_floats(full, c[i].sun, light[i] * FULL_RAYS + 1) * c[i].w;
  setup->rays = slopes_of(c, per_area, light[0], light[1], light[2]);
}

VECTOR Floats edge_at(const Edges *edges, int lane, Floats y) {
  return edges->x[lane] + (y - edges->y[lane]) * edges->slope[lane];
}

VECTOR Floats slopes_down(const Slopes *slopes, int lane, Floats y) {
  return slopes->at[lane] + slopes->y[lane] * y;
}

// Eight rows of one triangle. Columns count from the tile's left.
typedef struct {
  Ints left, right, level;
  Floats w, u, v, rays, rays_step;
} Spans;

// Makes the light run straight between its true values at the columns of each span's ends.
VECTOR void grade_spans(Spans *spans, const Setup *s, int lane, Floats first, Floats last) {
  Floats from =
      rays_in_range((spans->rays + s->rays.x[lane] * first) / (spans->w + s->w.x[lane] * first));
  Floats to =
      rays_in_range((spans->rays + s->rays.x[lane] * last) / (spans->w + s->w.x[lane] * last));
  spans->rays_step = (to - from) / at_least(last - first, floats(1));
  spans->rays = from - spans->rays_step * first;
}

// The mipmap level for each span, from how fast the texels pass at its middle.
VECTOR Ints span_levels(const Mipmaps *mipmaps, const Setup *s, int lane, const Spans *spans,
                        Floats x) {
  Floats z = 1 / (spans->w + s->w.x[lane] * x);
  Floats u = (spans->u + s->u.x[lane] * x) * z, v = (spans->v + s->v.x[lane] * x) * z;
  Floats width = z * ((float)mipmaps->levels[0].width / TURN);
  Floats height = z * ((float)mipmaps->levels[0].height / TURN);
  Floats across = at_least(magnitude(s->u.x[lane] - u * s->w.x[lane]) * width,
                           magnitude(s->v.x[lane] - v * s->w.x[lane]) * height);
  Floats down = at_least(magnitude(s->u.y[lane] - u * s->w.y[lane]) * width,
                         magnitude(s->v.y[lane] - v * s->w.y[lane]) * height);
  return mip_level(mipmaps, at_most(across, down), at_least(across, down));
}

VECTOR void find_spans(Spans *spans, const Brush *brush, const Setup *s, int lane, Manner manner,
                       int top) {
  Floats y = to_floats(top + LANE_NUMBERS), a = edge_at(&s->whole, lane, y);
  Floats b =
      pick_floats(y < s->lower.y[lane], edge_at(&s->upper, lane, y), edge_at(&s->lower, lane, y));
  Floats left = pixels_at(at_most(a, b), brush->box.left, brush->box.right);
  Floats right = pixels_at(at_least(a, b), brush->box.left, brush->box.right);
  spans->left = to_ints(left) - brush->tile->box.left;
  spans->right = to_ints(right) - brush->tile->box.left;
  y -= s->y[lane];
  spans->w = slopes_down(&s->w, lane, y);
  if (manner.lighting != EVEN) spans->rays = slopes_down(&s->rays, lane, y);
  if (manner.lighting == GRADED)
    grade_spans(spans, s, lane, left - s->x[lane], right - 1 - s->x[lane]);
  if (!manner.textured) return;
  spans->u = slopes_down(&s->u, lane, y);
  spans->v = slopes_down(&s->v, lane, y);
  spans->level = span_levels(brush->mipmaps, s, lane, spans, (left + right - 1) / 2 - s->x[lane]);
}

// The values in one of the rows, at the column of corner 0. Chooses the row's mipmap level too.
VECTOR Values begin_row(Row *row, const Brush *brush, const Spans *spans, int i, Manner manner) {
  Values at = {.w = floats(spans->w[i])};
  if (manner.lighting != EVEN) at.rays = floats(spans->rays[i]);
  if (!manner.textured) return at;
  const Image *image = &brush->mipmaps->levels[spans->level[i]];
  at.u = floats(spans->u[i]);
  at.v = floats(spans->v[i]);
  row->texels = image->texels;
  row->sizes = ints(image->width << 16 | image->height);
  row->pitches = ints(image->pitch << 16 | 1);
  return at;
}

VECTOR void draw_triangle(const Brush *brush, const Ink *ink, const Setup *s, int lane,
                          Manner manner) {
  const Tile *tile = brush->tile;
  int top = s->top[lane], bottom = s->bottom[lane], pitch = tile->target.pitch;
  int last = (tile->box.right - tile->box.left - 1) & -LANES; // no vector may reach another tile
  Row row = {.pixels = image_line(&tile->target, top) + tile->box.left,
             .depth = tile->depth + (ptrdiff_t)top * DEPTH_PITCH,
             .ahead = (ptrdiff_t)ROWS_AHEAD * pitch};
  Values steps = {.w = floats(s->w.x[lane])};
  if (manner.lighting != EVEN) steps.rays = floats(s->rays.x[lane]);
  if (manner.textured) steps.u = floats(s->u.x[lane]), steps.v = floats(s->v.x[lane]);
  Floats origin = floats(s->x[lane] - (float)tile->box.left);
  for (; top < bottom; top += LANES) {
    Spans spans;
    find_spans(&spans, brush, s, lane, manner, top);
    int count = int_min(bottom - top, LANES);
    for (int i = 0; i < count; i++, row.pixels += pitch, row.depth += DEPTH_PITCH) {
      if (manner.textured && spans.left[i] == spans.right[i]) continue;
      if (manner.lighting == GRADED) steps.rays = floats(spans.rays_step[i]);
      Span span = {spans.left[i], spans.right[i], origin, begin_row(&row, brush, &spans, i, manner),
                   steps};
      if (span.right - span.left <= LANES) {
        draw_short_span(brush, ink, &row, manner, &span, last);
      } else {
        draw_long_span(brush, ink, &row, manner, &span);
      }
    }
  }
}

VECTOR void draw_lanes(const Brush *shared, const Setup *setup, unsigned lanes, Manner manner) {
  if (!lanes) return;
  // Copies, which the compiler knows that no pixel is written over.
  Atmosphere air = *shared->air;
  Tile tile = *shared->tile;
  Brush brush = *shared;
  brush.air = &air;
  brush.tile = &tile;
  Ink ink = ink_of(&brush);
  Ints fog = fog_added(&ink, setup->fog);
  for (; lanes; lanes &= lanes - 1) {
    int lane = __builtin_ctz(lanes);
    ink.even = tinted_shader(&ink, floats(setup->light[lane]), ints(fog[lane]));
    draw_triangle(&brush, &ink, setup, lane, manner);
  }
}

VECTOR void draw_set_up(const Brush *brush, const Setup *setup, unsigned lanes, bool textured) {
  if (brush->clear) {
    draw_lanes(brush, setup, lanes & setup->full, (Manner){textured, true, FULL});
    draw_lanes(brush, setup, lanes & ~setup->full, (Manner){textured, true, EVEN});
    return;
  }
  draw_lanes(brush, setup, lanes & setup->full, (Manner){textured, false, FULL});
  lanes &= ~setup->full;
  draw_lanes(brush, setup, lanes & setup->graded, (Manner){textured, false, GRADED});
  draw_lanes(brush, setup, lanes & ~setup->graded, (Manner){textured, false, EVEN});
}

void KERNEL(draw_triangles)(const Brush *brush, const Corner c[3], unsigned lanes) {
  Setup setup;
  Floats per_area = 1 / double_area(c);
  setup.x = c[0].x;
  setup.y = c[0].y;
  setup.w = slopes_of(c, per_area, c[0].w, c[1].w, c[2].w);
  set_up_edges(&setup, c, brush->box);
  set_up_light(&setup, brush, c, per_area);
  if (brush->mipmaps) {
    Floats w[3] = {c[0].w * TURN, c[1].w * TURN, c[2].w * TURN};
    // Counted from the copy of the texture before the triangle's first, so that none is negative.
    Floats u = round_down(least_of(c[0].u, c[1].u, c[2].u)) - 1;
    Floats v = round_down(least_of(c[0].v, c[1].v, c[2].v)) - 1;
    setup.u = slopes_of(c, per_area, (c[0].u - u) * w[0], (c[1].u - u) * w[1], (c[2].u - u) * w[2]);
    setup.v = slopes_of(c, per_area, (c[0].v - v) * w[0], (c[1].v - v) * w[1], (c[2].v - v) * w[2]);
    draw_set_up(brush, &setup, lanes, true);
  } else {
    draw_set_up(brush, &setup, lanes, false);
  }
}
