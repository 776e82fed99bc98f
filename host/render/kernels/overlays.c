// Draws what is tested against depth: doors, lifts, see-through faces, meshes and billboards. The
// depth buffer is filled from the opaque slots' planes, and only where an overlay is about to need
// it.
#include "render/kernels/blending.h"
#include "render/kernels/parts.h"

// A packet's w is this plus its plane's w.y times the row's offset.
VECTOR Floats w_across(const DrawArray *array, const Packet *packet) {
  Gradient w = array->planes.items[packet->plane].w;
  return w.at + w.x * column_offsets(&array->camera, packet->bundle * LANES + LANE_NUMBERS);
}

static void fill_depth(const Tile *tile, const DrawArray *array, int bundle, Rows rows) {
  for (int row = rows.top; row < rows.bottom && (array->rewritten || array->open_bundles); row++) {
    store(depth_at(tile, bundle, row), ints(0));
  }
  for (uint32_t i = array->bundles.items[bundle].packets; i; i = array->packets.items[i].next) {
    const Packet *packet = &array->packets.items[i];
    if (packet->overlaid) continue;
    Rows own = packet_rows(packet);
    int first = int_max(own.top, rows.top), end = int_min(own.bottom, rows.bottom);
    if (first >= end) continue;
    Floats across = w_across(array, packet), y = row_offsets(&array->camera, ints(first));
    Ints below_top = first - load_shorts(packet->top), past = first - load_shorts(packet->bottom);
    float step = array->planes.items[packet->plane].w.y;
    float *depth = depth_at(tile, bundle, first);
    for (int row = first; row < end;
         row++, depth += DEPTH_PITCH, y += 1, below_top += 1, past += 1) {
      store(depth, pick(past & ~below_top, (Ints)(across + step * y), load(depth)));
    }
  }
}

void KERNEL(need_depth)(const Tile *tile, const DrawArray *array, Rows *known, int bundle,
                        Rows rows) {
  known += bundle - first_bundle(tile->box);
  if (known->top == known->bottom) *known = (Rows){rows.top, rows.top};
  if (rows.top < known->top) fill_depth(tile, array, bundle, (Rows){rows.top, known->top});
  if (rows.bottom > known->bottom)
    fill_depth(tile, array, bundle, (Rows){known->bottom, rows.bottom});
  *known = (Rows){int_min(known->top, rows.top), int_max(known->bottom, rows.bottom)};
}

static void draw_packet(const Tile *tile, const DrawArray *array, const Packet *packet, Rows rows) {
  const Plane *plane = &array->planes.items[packet->plane];
  Blend blend = plane_surface(array, plane)->blend;
  KERNEL(draw_packet)(array, packet, tile->bundle, LANES);
  Floats across = w_across(array, packet), y = row_offsets(&array->camera, ints(rows.top));
  Ints below_top = rows.top - load_shorts(packet->top),
       past = rows.top - load_shorts(packet->bottom);
  float step = plane->w.y, bias = plane->bias, *depth = depth_at(tile, packet->bundle, rows.top);
  const uint32_t *colours = tile->bundle;
  ptrdiff_t pitch = tile->target.pitch;
  uint32_t *pixels = tile->target.texels + (ptrdiff_t)packet->bundle * LANES;
  for (ptrdiff_t row = rows.top; row < rows.bottom;
       row++, depth += DEPTH_PITCH, y += 1, below_top += 1, past += 1) {
    Ints over = pick(past & ~below_top, load(colours + row * LANES), ints(0));
    __builtin_prefetch(pixels + row * pitch + 2 * (ptrdiff_t)LANES, 1);
    compose(pixels + row * pitch, over, blend, depth, (across + step * y) * bias);
  }
}

// Dots come last, so depth that is not yet known is found for their own few rows and not kept.
static void draw_dots(const Tile *tile, const DrawArray *array, Rows *known, int bundle) {
  const Rows *span = &known[bundle - first_bundle(tile->box)];
  for (uint32_t i = array->bundles.items[bundle].dots; i; i = array->dots.items[i - 1].next) {
    const Dot *dot = &array->dots.items[i - 1];
    Rows rows = {int_max(dot->box.top, tile->box.top), int_min(dot->box.bottom, tile->box.bottom)};
    if (rows.top >= rows.bottom) continue;
    if (!array->terrain && (rows.bottom <= span->top || rows.top >= span->bottom)) {
      fill_depth(tile, array, bundle, rows);
    } else {
      KERNEL(need_depth)(tile, array, known, bundle, rows);
    }
    Ints inside = lanes_within(bundle * LANES, dot->box.left, dot->box.right);
    for (int row = rows.top; row < rows.bottom; row++) {
      uint32_t *pixels = image_line(&tile->target, row) + (ptrdiff_t)bundle * LANES;
      Ints shown = inside & (dot->w >= (Floats)load(depth_at(tile, bundle, row)));
      compose(pixels, shown & (int32_t)dot->colour, dot->blend, NULL, floats(0));
    }
  }
}

// A bit for each of the tile's bundles that a box touches.
static unsigned bundle_bits(const Tile *tile, Box box) {
  int first = first_bundle(tile->box);
  return box_is_empty(box)
             ? 0
             : (1U << (end_bundle(box) - first)) - (1U << (first_bundle(box) - first));
}

static bool is_billboard(const Overlay *overlay) {
  return !overlay->packets.count && overlay->sprite.place.width > 0;
}

// Whether any opaque slot within a box's bundles and rows is nearer than 1/w.
static bool slots_hide(const DrawArray *array, Box box, float w) {
  for (int bundle = first_bundle(box); bundle < end_bundle(box); bundle++) {
    for (uint32_t i = array->bundles.items[bundle].packets; i; i = array->packets.items[i].next) {
      const Packet *packet = &array->packets.items[i];
      Ints top = most(load_shorts(packet->top), ints(box.top));
      Ints last = least(load_shorts(packet->bottom), ints(box.bottom)) - 1;
      float step = array->planes.items[packet->plane].w.y;
      Floats nearest =
          w_across(array, packet) + step * row_offsets(&array->camera, step > 0 ? last : top);
      if (lane_bits((top <= last) & (nearest > w))) return true;
    }
  }
  return false;
}

static void draw_billboard(const Tile *tile, const DrawArray *array, const Overlay *overlay,
                           bool tested) {
  Floats w = floats(overlay->w);
  Shade shade = shade_at(&array->atmosphere, &overlay->light, true, w, 1 / w);
  if (overlay->sprite.blend == BLEND_ADD) shade.fog = ints(0); // fog dims light; it adds none
  KERNEL(draw_picture)(tile, &overlay->sprite, &shade, tested ? overlay->w : 0);
}

static bool is_solid_mesh(const Overlay *overlay) {
  return overlay->instance && !overlay->clear;
}

static void need_depth_in(const Tile *tile, const DrawArray *array, Rows *known, Box box) {
  for (int bundle = first_bundle(box); bundle < end_bundle(box); bundle++) {
    KERNEL(need_depth)(tile, array, known, bundle, (Rows){box.top, box.bottom});
  }
}

void KERNEL(draw_solids)(const Tile *tile, const DrawArray *array, Rows known[TILE_BUNDLES]) {
  for (size_t i = 0; i < array->order.count; i++) {
    const Overlay *overlay = &array->overlays.items[array->order.items[i].index];
    if (!is_solid_mesh(overlay)) continue;
    Box box = box_meet(tile->box, overlay->box);
    if (box_is_empty(box)) continue;
    need_depth_in(tile, array, known, box);
    KERNEL(draw_mesh)(tile, array, overlay);
  }
}

void KERNEL(draw_overlays)(const Tile *tile, const DrawArray *array, Rows known[TILE_BUNDLES]) {
  // Billboards are sorted exactly. So one that meets no other kind of overlay, and stands clear in
  // front of the slots, needs no depth at all.
  unsigned mixed = array->terrain ? ~0U : 0;
  for (size_t i = 0; i < array->overlays.count; i++) {
    const Overlay *overlay = &array->overlays.items[i];
    if (!is_billboard(overlay)) mixed |= bundle_bits(tile, box_meet(tile->box, overlay->box));
  }
  for (size_t i = 0; i < array->order.count; i++) {
    const Overlay *overlay = &array->overlays.items[array->order.items[i].index];
    Box box = box_meet(tile->box, overlay->box);
    if (box_is_empty(box) || is_solid_mesh(overlay)) continue;
    if (is_billboard(overlay) && !(mixed & bundle_bits(tile, box)) &&
        !slots_hide(array, box, overlay->w)) {
      draw_billboard(tile, array, overlay, false);
      continue;
    }
    if (overlay->dots) {
      for (int bundle = first_bundle(box); bundle < end_bundle(box); bundle++) {
        draw_dots(tile, array, known, bundle);
      }
    } else if (!overlay->packets.count) {
      need_depth_in(tile, array, known, box);
      if (overlay->instance) {
        KERNEL(draw_mesh)(tile, array, overlay);
        continue;
      }
      draw_billboard(tile, array, overlay, true);
    }
    for (uint32_t j = 0; j < overlay->packets.count; j++) {
      const Packet *packet = &array->packets.items[overlay->packets.first + j];
      if (packet->bundle < first_bundle(box) || packet->bundle >= end_bundle(box)) continue;
      Rows rows = packet_rows(packet);
      if (rows.top >= rows.bottom) continue;
      KERNEL(need_depth)(tile, array, known, packet->bundle, rows);
      draw_packet(tile, array, packet, rows);
    }
  }
}
