// Adds doors, lifts, ramps and panes to the draw array as overlays, after the groups have closed
// it.
#include "render/kernels/projection.h"

// Where something lies flush with the level: a top or a pane shows, a sliding door's side does not.
#define IN_FRONT 1.0002f
#define BEHIND 0.9998f

// The lanes in which something at depth 1/w is not behind the border that closed its column.
VECTOR Ints unhidden(const Bundle *bundle, Floats w) {
  return w * IN_FRONT >= (Floats)load(bundle->w);
}

VECTOR void add_slots(DrawArray *array, int bundle, uint32_t plane, Ints top, Ints bottom) {
  if (plane == NO_PLANE || !lane_bits(top < bottom)) return;
  Packet *packet = draw_array_add_packet(array, bundle, plane, false);
  if (packet) packet_set_rows(packet, top, bottom);
}

// A level plane, or a ramp's top. It is seen `drop * w - rise(x)` rows below the projection centre.
typedef struct {
  float drop;
  Gradient rise;
} Cap;

static Cap cap_of_ramp(const Camera *camera, const Prism *prism) {
  Facet slope = prism->slope;
  double height = slope.height + slope.east * (camera->x - prism->dx) +
                  slope.south * (camera->z - prism->dz) + prism->dy;
  double ahead = slope.east * camera->forward_x + slope.south * camera->forward_z;
  double right = slope.south * camera->forward_x - slope.east * camera->forward_z;
  return (Cap){drop_of(camera, height), {(float)(ahead * camera->focal), (float)right, 0}};
}

// As row_at, and the same for a level cap.
VECTOR Ints cap_row(const Camera *camera, Cap cap, int bundle, Floats w) {
  Floats x = column_offsets(camera, bundle * LANES + LANE_NUMBERS);
  return row_at(camera, 1, cap.drop * w - (cap.rise.at + cap.rise.x * x));
}

static void add_face(DrawArray *array, const Prism *prism, const Edge *edge, const Face *face) {
  const Camera *camera = &array->camera;
  uint32_t plane = plane_of_face(array, edge, face, prism->dy);
  if (plane == NO_PLANE) return;
  array->planes.items[plane].bias = prism->dx == 0 && prism->dz == 0 ? IN_FRONT : BEHIND;
  float upper = drop_of(camera, face->top + prism->dy);
  float lower = drop_of(camera, face->bottom + prism->dy);
  size_t first = array->packets.count;
  for (int index = edge->first / LANES; index * LANES < edge->end; index++) {
    Floats w = edge_w(edge, camera, index);
    Ints shown = lanes_within(index * LANES, edge->first, edge->end) &
                 unhidden(&array->bundles.items[index], w);
    Ints top = row_at(camera, upper, w);
    if (prism_is_ramp(prism))
      top = most(top, cap_row(camera, cap_of_ramp(camera, prism), index, w));
    add_slots(array, index, plane, top, row_at(camera, lower, w) & shown);
  }
  double middle = (edge->first + edge->end) / 2.0 - camera->centre_x;
  draw_array_overlay_packets(array, first, array->packets.count,
                             edge->w.at + edge->w.x * (float)middle);
}

static void tilt(Plane *plane, Cap cap, float shade) {
  if (plane->kind != PLANE_SKY) plane->kind = PLANE_ANY;
  plane->w = (Gradient){cap.rise.at / cap.drop, cap.rise.x / cap.drop, 1 / cap.drop};
  for (int i = 0; i < 3; i++) plane->light.tint[i] *= shade;
}

// Adds a flat between the front of its convex piece and one of the piece's far edges.
static void add_flat(DrawArray *array, const Prism *prism, const Edge *edge, const Flat *flat) {
  const Camera *camera = &array->camera;
  bool sloped = flat->is_floor && prism_is_ramp(prism);
  Cap cap = sloped ? cap_of_ramp(camera, prism)
                   : (Cap){.drop = drop_of(camera, flat->height + prism->dy)};
  if (!(flat->is_floor ? cap.drop > 0 : cap.drop < 0)) return;
  uint32_t plane = plane_of_flat(array, flat, prism);
  if (plane == NO_PLANE) return;
  array->planes.items[plane].bias = IN_FRONT;
  if (sloped) tilt(&array->planes.items[plane], cap, prism->slope_shade);
  size_t first = array->packets.count;
  for (int index = edge->first / LANES; index * LANES < edge->end; index++) {
    const Bundle *bundle = &array->bundles.items[index];
    Floats near = (Floats)load(bundle->near);
    Ints shown = lanes_within(index * LANES, edge->first, edge->end) & unhidden(bundle, near);
    Ints near_row = cap_row(camera, cap, index, near);
    Ints far_row = cap_row(camera, cap, index, edge_w(edge, camera, index));
    add_slots(array, index, plane, flat->is_floor ? far_row : near_row,
              (flat->is_floor ? near_row : far_row) & shown);
  }
  draw_array_overlay_packets(array, first, array->packets.count, edge->farthest);
}

// Notes a front edge's depth in its columns, or forgets it again.
static void mark_front(DrawArray *array, const Edge *edge, bool noting) {
  for (int index = edge->first / LANES; index * LANES < edge->end; index++) {
    float *near = array->bundles.items[index].near;
    Floats w = noting ? edge_w(edge, &array->camera, index) : floats(EYE_W);
    store(near, pick(lanes_within(index * LANES, edge->first, edge->end), (Ints)w, load(near)));
  }
}

// Adds the top and bottom of the piece whose ring begins at `first`. Returns the border after it.
static const Border *add_piece(DrawArray *array, const Prism *prism, const Border *first,
                               const Border *limit) {
  const Border *end = first + 1;
  while (end < limit && (end[-1].x2 != first->x1 || end[-1].z2 != first->z1)) end++;
  Range stack = array->scenery->stacks.items[first->back];
  enum { NOTE_FRONT, ADD_FLATS, FORGET_FRONT };
  for (int step = NOTE_FRONT; step <= FORGET_FRONT; step++) {
    for (const Border *border = first; border < end; border++) {
      Edge edge;
      if (!edge_project(&edge, &array->camera, border, prism->dx, prism->dz)) continue;
      if (edge.from_front && step != ADD_FLATS) mark_front(array, &edge, step == NOTE_FRONT);
      for (uint32_t i = 0; !edge.from_front && step == ADD_FLATS && i < stack.count; i++) {
        add_flat(array, prism, &edge, &array->scenery->flats.items[stack.first + i]);
      }
    }
  }
  return end;
}

static bool may_see(const DrawArray *array, const Prism *prism) {
  Bounds at = prism->bounds;
  at = (Bounds){at.west + prism->dx, at.north + prism->dz, at.east + prism->dx,
                at.south + prism->dz};
  int first, end;
  float nearest;
  if (prism->hidden || !bounds_project(&array->camera, at, &first, &end, &nearest)) return false;
  for (int index = first / LANES; index * LANES < end; index++) {
    if (lane_bits(unhidden(&array->bundles.items[index], floats(nearest)))) return true;
  }
  return false;
}

static void add_prism(DrawArray *array, const Prism *prism) {
  const Scenery *scenery = array->scenery;
  const Border *border = &scenery->borders.items[prism->borders.first];
  for (const Border *limit = border + prism->borders.count; border < limit;) {
    if (border->back) {
      border = add_piece(array, prism, border, limit);
      continue;
    }
    Edge edge;
    if (!prism_is_in_groups(prism) &&
        edge_project(&edge, &array->camera, border, prism->dx, prism->dz)) {
      for (uint32_t i = 0; i < border->faces.count; i++) {
        const Face *face = &scenery->faces.items[border->faces.first + i];
        if (face->on_front == edge.from_front) add_face(array, prism, &edge, face);
      }
    }
    border++;
  }
}

void KERNEL(fill_prisms)(DrawArray *array) {
  for (size_t i = 1; i < array->scenery->prisms.count; i++) {
    const Prism *prism = &array->scenery->prisms.items[i];
    if (prism->borders.count && may_see(array, prism)) add_prism(array, prism);
  }
}
