#include "render/dots.h"

#include "render/mesh.h"

enum { LONGEST_PIECE = 16 }; // pixels that share one depth

static Box box_across(bool steep, int first, int end, int side, int other_side) {
  return steep ? (Box){side, first, other_side, end} : (Box){first, side, end, other_side};
}

void line_walk(Shown from, Shown to, double width, Box clip, LinePiece *piece, void *context) {
  bool steep = fabs(to.y - from.y) > fabs(to.x - from.x);
  if (steep) {
    from = (Shown){from.y, from.x, from.ahead};
    to = (Shown){to.y, to.x, to.ahead};
    clip = (Box){clip.top, clip.left, clip.bottom, clip.right};
  }
  double run = to.x - from.x, slope = (to.y - from.y) / run;
  double half = fmax(round(width * sqrt(1 + slope * slope) - 0.25), 1) / 2;
  int first = pixel_at(fmin(from.x, to.x), clip.left, clip.right);
  int end = pixel_at(fmax(from.x, to.x), clip.left, clip.right);
  for (int start = first, x = first, top = 0, bottom = 0; x <= end; x++) {
    double y = from.y + (x + 0.5 - from.x) * slope;
    int new_top = pixel_at(y - half, clip.top, clip.bottom);
    int new_bottom = pixel_at(y + half, clip.top, clip.bottom);
    if (x < end && x - start < LONGEST_PIECE && new_top == top && new_bottom == bottom) continue;
    if (top < bottom) {
      double share = ((start + x) / 2.0 - from.x) / run;
      piece(context, box_across(steep, start, x, top, bottom),
            (1 - share) / from.ahead + share / to.ahead);
    }
    start = x;
    top = new_top;
    bottom = new_bottom;
  }
}

static uint32_t fogged(const Atmosphere *air, uint32_t colour, double w) {
  float fog =
      air->unlit || air->fog_rate == 0 ? 0 : ((float)(1 / w) - air->fog_near) * air->fog_rate;
  if (!(fog > 0)) return colour;
  fog = fog < 1 ? fog : 1;
  uint32_t mixed = colour >> 24;
  for (int i = 0; i < 3; i++) {
    float own = (float)(colour >> (16 - 8 * i) & 255);
    mixed = mixed << 8 | (uint32_t)(int)(own + (air->fog_colour[i] - own) * fog + 0.5f);
  }
  return mixed;
}

// All of a view's dots are one overlay, which is drawn last.
static bool include_box(DrawArray *array, Box box) {
  if (!array->dots.count) {
    Overlay *overlay = draw_array_add_overlay(array, EYE_W);
    if (!overlay) return false;
    overlay->dots = true;
    overlay->box = box;
    array->dot_overlay = array->overlays.count - 1;
  }
  Box *all = &array->overlays.items[array->dot_overlay].box;
  *all = box_join(*all, box);
  return true;
}

static void add_box(DrawArray *array, Box box, double w, Pen pen) {
  if (box_is_empty(box) || !include_box(array, box)) return;
  uint32_t colour = fogged(&array->atmosphere, pen.colour, w);
  for (int i = box.left / LANES; i * LANES < box.right; i++) {
    Dot *dot = LIST_ADD(array->dots);
    array->failed |= !dot;
    if (!dot) return;
    *dot = (Dot){box, (float)w * FLUSH_BIAS, colour, pen.blend, 0};
    Bundle *bundle = &array->bundles.items[i];
    uint32_t *link = bundle->dots ? &array->dots.items[bundle->last_dot - 1].next : &bundle->dots;
    *link = bundle->last_dot = (uint32_t)array->dots.count;
  }
}

void draw_array_add_point(DrawArray *array, const double place[3], Pen pen) {
  Shown at = camera_show(&array->camera, place[0], place[1], place[2]);
  if (!(at.ahead >= MESH_NEAR)) return;
  Box view = array->camera.box;
  double half = pen.size / 2;
  Box box = {
      pixel_at(at.x - half, view.left, view.right), pixel_at(at.y - half, view.top, view.bottom),
      pixel_at(at.x + half, view.left, view.right), pixel_at(at.y + half, view.top, view.bottom)};
  add_box(array, box, 1 / at.ahead, pen);
}

typedef struct {
  DrawArray *array;
  Pen pen;
} Stroke;

static void add_piece(void *context, Box box, double w) {
  const Stroke *stroke = context;
  add_box(stroke->array, box, w, stroke->pen);
}

// Where one end of a line shows, once it is brought forward to the near plane.
static Shown show_end(const Camera *camera, const double end[3], const double other[3]) {
  Shown shown = camera_show(camera, end[0], end[1], end[2]);
  if (shown.ahead >= MESH_NEAR) return shown;
  double along[3] = {other[0] - end[0], other[1] - end[1], other[2] - end[2]};
  double share = (MESH_NEAR - shown.ahead) / dot(camera->ahead, along);
  if (!(share > 0 && share <= 1)) return (Shown){0};
  return camera_show(camera, end[0] + along[0] * share, end[1] + along[1] * share,
                     end[2] + along[2] * share);
}

void draw_array_add_line(DrawArray *array, const double from[3], const double to[3], Pen pen) {
  Shown a = show_end(&array->camera, from, to), b = show_end(&array->camera, to, from);
  if (a.ahead > 0 && b.ahead > 0) {
    line_walk(a, b, pen.size, array->camera.box, add_piece, &(Stroke){array, pen});
  }
}
