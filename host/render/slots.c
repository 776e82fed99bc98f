#include "render/slots.h"

#include <string.h>

// Comparing every pair of a bundle's packets is cheaper than a depth test only up to a point.
enum { MOST_COMPARED = 96 };

size_t slots_count(DrawArray *array) {
  size_t more = (array->packets.count - array->indexed) * LANES;
  if (!LIST_RESERVE(array->slots, array->slots.count + more + 1)) {
    array->failed = true;
    return array->slots.count;
  }
  for (; array->indexed < array->packets.count; array->indexed++) {
    const Packet *packet = &array->packets.items[array->indexed];
    for (uint32_t lane = 0; lane < LANES; lane++) {
      array->slots.items[array->slots.count] = (uint32_t)array->indexed * LANES + lane;
      array->slots.count += packet->top[lane] < packet->bottom[lane];
    }
  }
  return array->slots.count;
}

// Where the centre of a slot's top pixel lies from the projection centre.
typedef struct {
  float x, y;
} Offset;

static Offset offset_of(const DrawArray *array, const Slot *slot) {
  return (Offset){(float)(slot->column + 0.5 - array->camera.centre_x),
                  (float)(slot->top + 0.5 - array->camera.centre_y)};
}

static float value_at(Gradient gradient, Offset at) {
  return gradient.at + gradient.x * at.x + gradient.y * at.y;
}

Slot slots_read(const DrawArray *array, size_t index) {
  const Packet *packet = &array->packets.items[array->slots.items[index] / LANES];
  const Plane *plane = &array->planes.items[packet->plane];
  int lane = (int)(array->slots.items[index] % LANES);
  Slot slot = {.column = packet->bundle * LANES + lane,
               .top = packet->top[lane],
               .bottom = packet->bottom[lane],
               .surface = plane->surface,
               .light = plane->light};
  Offset at = offset_of(array, &slot);
  slot.w = value_at(plane->w, at);
  slot.uw = value_at(plane->s, at) + plane->u * slot.w;
  slot.vw = value_at(plane->t, at) + plane->v * slot.w;
  slot.w_step = plane->w.y;
  slot.uw_step = plane->s.y + plane->u * plane->w.y;
  slot.vw_step = plane->t.y + plane->v * plane->w.y;
  return slot;
}

static Gradient down_column(float top, float step, Offset at) {
  return (Gradient){top - step * at.y, 0, step};
}

void slots_write(DrawArray *array, size_t index, const Slot *slot) {
  Box box = array->camera.box;
  bool upright = slot->w_step == 0 && slot->uw_step == 0;
  bool adding = index == slots_count(array);
  Plane *plane = draw_array_add_plane(array, slot->surface, upright ? PLANE_WALL : PLANE_ANY);
  if (array->failed) return;
  Offset at = offset_of(array, slot);
  plane->w = down_column(slot->w, slot->w_step, at);
  plane->s = down_column(slot->uw, slot->uw_step, at);
  plane->t = down_column(slot->vw, slot->vw_step, at);
  plane->light = slot->light;

  int column = int_min(int_max(slot->column, box.left), box.right - 1), lane = column % LANES;
  int top = int_min(int_max(slot->top, box.top), box.bottom);
  int bottom = column == slot->column ? int_min(int_max(slot->bottom, top), box.bottom) : top;
  Packet *packet =
      draw_array_add_packet(array, column / LANES, (uint32_t)array->planes.count - 1, true);
  if (!packet) return;
  memset(packet->top, 0, sizeof packet->top);
  memset(packet->bottom, 0, sizeof packet->bottom);
  packet->top[lane] = (int16_t)top;
  packet->bottom[lane] = (int16_t)bottom;

  uint32_t *place = &array->slots.items[index];
  if (adding) {
    array->slots.count++;
  } else {
    Packet *before = &array->packets.items[*place / LANES];
    const Plane *shown = &array->planes.items[before->plane];
    before->bottom[*place % LANES] = before->top[*place % LANES];
    plane->bias = shown->bias;
    plane->lamplight = shown->lamplight; // the new plane's s/w and t/w include u and v
    plane->lamplight.i -= shown->lamplight.i_rate * shown->u;
    plane->lamplight.j -= shown->lamplight.j_rate * shown->v;
    if (before->overlaid) {
      packet->overlaid = true;
      draw_array_overlay_packets(array, array->indexed, array->indexed + 1, slot->w);
    }
  }
  *place = (uint32_t)array->indexed++ * LANES + (uint32_t)lane;
  array->rewritten = true;
}

static bool overlap(const Packet *a, const Packet *b) {
  bool any = false;
  for (int lane = 0; lane < LANES; lane++) {
    any |= int_max(a->top[lane], b->top[lane]) < int_min(a->bottom[lane], b->bottom[lane]);
  }
  return any;
}

// The nearest w at the tops of a packet's slots; negative if it has none.
static float nearest_w(const DrawArray *array, const Packet *packet) {
  float w = -1;
  for (int lane = 0; lane < LANES; lane++) {
    if (packet->top[lane] == packet->bottom[lane]) continue;
    Slot slot = {.column = packet->bundle * LANES + lane, .top = packet->top[lane]};
    float here = value_at(array->planes.items[packet->plane].w, offset_of(array, &slot));
    w = fmaxf(w, fmaxf(here, 0));
  }
  return w;
}

void slots_overlay_overlaps(DrawArray *array) {
  for (size_t bundle = 0; bundle < array->bundles.count; bundle++) {
    const Packet *kept[MOST_COMPARED];
    int count = 0;
    for (uint32_t i = array->bundles.items[bundle].packets; i; i = array->packets.items[i].next) {
      Packet *packet = &array->packets.items[i];
      if (packet->overlaid || !memcmp(packet->top, packet->bottom, sizeof packet->top)) continue;
      uint32_t surface = array->planes.items[packet->plane].surface;
      bool tested = count == MOST_COMPARED || array->scenery->surfaces.items[surface].clear;
      for (int j = 0; j < count && !tested; j++) tested = overlap(packet, kept[j]);
      if (tested) {
        packet->overlaid = true;
        draw_array_overlay_packets(array, i, i + 1, nearest_w(array, packet));
      } else {
        kept[count++] = packet;
      }
    }
  }
}
