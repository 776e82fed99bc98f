// Fills the draw array from borders that come near to far.
//
//   eye . - - - - - - - - - -+          Each column remembers the depth of the last border it
//            `  .            | face     passed. At the next one, the flats of the near side run
//     _______       `  .     |          from that depth to this, and then the faces stand up.
//            |_____________`_|          Each takes only rows that are still open, and closes them,
//          last     flat    this        so every opaque pixel is drawn once.
#include "render/kernels/projection.h"

// A flat or face being filled, whose plane is made only if some of it turns out to be seen.
typedef struct {
  const Flat *flat;
  const Face *face;
  double dy;
  float upper, lower; // the drops of its top and bottom
  uint32_t plane;
} Piece;

enum { PIECES_AT_ONCE = 16 };

static uint32_t shared_plane_of_flat(DrawArray *array, const Flat *flat) {
  size_t surfaces = array->scenery->surfaces.count;
  if (!LIST_RESERVE(array->flat_planes, surfaces)) {
    array->failed = true;
    return NO_PLANE;
  }
  while (array->flat_planes.count < surfaces) {
    array->flat_planes.items[array->flat_planes.count++] = (FlatPlane){.frame = 0};
  }
  FlatPlane *known = &array->flat_planes.items[flat->surface];
  if (known->frame != array->frame || known->height != flat->height) {
    *known = (FlatPlane){flat->height, plane_of_flat(array, flat, &(Prism){.dx = 0}), array->frame};
  }
  return known->plane;
}

// Keeps rows that a slot has cut off from the rest of their gap, in another with room if any has.
static void add_gap(DrawArray *array, Bundle *bundle, const Ints *top, const Ints *bottom) {
  Ints used = *top < *bottom;
  for (uint32_t i = bundle->gaps; i; i = array->gaps.items[i].next) {
    Gap *gap = &array->gaps.items[i];
    if (lane_bits(used & (load(gap->top) < load(gap->bottom)))) continue;
    store(gap->top, pick(used, *top, load(gap->top)));
    store(gap->bottom, pick(used, *bottom, load(gap->bottom)));
    return;
  }
  Gap *gap = LIST_ADD(array->gaps);
  if (!gap) {
    array->failed = true;
    return;
  }
  store(gap->top, *top);
  store(gap->bottom, *bottom);
  gap->next = bundle->gaps;
  bundle->gaps = (uint32_t)array->gaps.count - 1;
}

// Gives a piece whatever is open from `high` down to `low`. Returns whether there was any.
VECTOR bool take(DrawArray *array, int index, Piece *piece, const Edge *edge, Ints high, Ints low) {
  Bundle *bundle = &array->bundles.items[index];
  bool took = false;
  for (uint32_t i = bundle->gaps; i; i = array->gaps.items[i].next) {
    Gap *gap = &array->gaps.items[i];
    Ints gap_top = load(gap->top), gap_bottom = load(gap->bottom);
    Ints top = most(gap_top, high), bottom = least(gap_bottom, low), taken = top < bottom;
    if (!lane_bits(taken)) continue;
    if (piece->plane == NO_PLANE) {
      if (piece->flat) piece->plane = shared_plane_of_flat(array, piece->flat);
      if (piece->face) piece->plane = plane_of_face(array, edge, piece->face, piece->dy);
      if (piece->plane == NO_PLANE) break;
    }
    Packet *packet = draw_array_add_packet(array, index, piece->plane, true);
    if (!packet) break;
    packet_set_rows(packet, top, bottom);
    took = true;

    Ints leaves_above = taken & (top > gap_top), splits = leaves_above & (bottom < gap_bottom);
    store(gap->top, pick(taken & ~leaves_above, bottom, gap_top));
    store(gap->bottom, pick(leaves_above, top, gap_bottom));
    if (lane_bits(splits)) {
      Ints rest_bottom = pick(splits, gap_bottom, bottom);
      add_gap(array, bundle, &bottom, &rest_bottom);
    }
  }
  return took;
}

VECTOR void drop_closed_gaps(DrawArray *array, Bundle *bundle) {
  bundle->open = 0;
  for (uint32_t *link = &bundle->gaps; *link;) {
    Gap *gap = &array->gaps.items[*link];
    unsigned open = lane_bits(load(gap->top) < load(gap->bottom));
    bundle->open |= open;
    if (open) {
      link = &gap->next;
    } else {
      *link = gap->next;
    }
  }
  array->open_bundles -= !bundle->open;
}

VECTOR Ints open_lanes(const Bundle *bundle) {
  return (ints((int32_t)bundle->open) & (1 << LANE_NUMBERS)) > 0;
}

// Fills pieces across an edge's columns. `passing` says that they are the border's last.
static void fill_pieces(DrawArray *array, const Edge *edge, Piece *pieces, int count,
                        bool passing) {
  const Camera camera = array->camera;
  for (int index = edge->first / LANES; index * LANES < edge->end; index++) {
    Bundle *bundle = &array->bundles.items[index];
    if (!bundle->open) continue;
    Ints inside = lanes_within(index * LANES, edge->first, edge->end) & open_lanes(bundle);
    Floats w = edge_w(edge, &camera, index), last = (Floats)load(bundle->w);
    bool took = false;
    for (Piece *piece = pieces; piece < pieces + count; piece++) {
      Ints high = row_at(&camera, piece->upper, piece->flat && !piece->flat->is_floor ? last : w);
      Ints low = row_at(&camera, piece->lower, piece->flat && piece->flat->is_floor ? last : w);
      took |= take(array, index, piece, edge, high, low & inside);
    }
    if (passing) store(bundle->w, (Ints)pick_floats(inside, w, last));
    if (took) drop_closed_gaps(array, bundle);
  }
}

static bool any_open(const DrawArray *array, int first, int end) {
  unsigned from = 0xFFU << first % LANES;
  for (int x = first / LANES * LANES; x < end; x += LANES, from = 0xFF) {
    unsigned open = array->bundles.items[x / LANES].open & from;
    if (open) return x + __builtin_ctz(open) < end;
  }
  return false;
}

typedef struct {
  Piece items[PIECES_AT_ONCE];
  int count;
} Pieces;

static inline void add_piece(DrawArray *array, const Edge *edge, Pieces *pieces, Piece piece) {
  if (pieces->count == PIECES_AT_ONCE) {
    fill_pieces(array, edge, pieces->items, pieces->count, false);
    pieces->count = 0;
  }
  pieces->items[pieces->count++] = piece;
}

static void fill_border(DrawArray *array, const Border *border) {
  const Camera *camera = &array->camera;
  const Scenery *scenery = array->scenery;
  Edge edge;
  if (!edge_project(&edge, camera, border, 0, 0) || !any_open(array, edge.first, edge.end)) return;
  Pieces pieces;
  pieces.count = 0;

  // Flats nearer to eye level hide the others: so ceilings go upward, and floors downward.
  Range stack = scenery->stacks.items[edge.from_front ? border->front : border->back];
  for (uint32_t i = 0; i < stack.count * 2; i++) {
    bool floors = i >= stack.count;
    const Flat *flat = &scenery->flats.items[stack.first + (floors ? stack.count * 2 - 1 - i : i)];
    if (flat->is_floor != floors || !flat_faces_eye(camera, flat, 0)) continue;
    float drop = drop_of(camera, flat->height);
    add_piece(array, &edge, &pieces, (Piece){flat, NULL, 0, drop, drop, NO_PLANE});
  }
  for (uint32_t i = 0; i < border->faces.count; i++) {
    const Face *face = &scenery->faces.items[border->faces.first + i];
    const Prism *prism = &scenery->prisms.items[face->prism];
    if (face->on_front != edge.from_front || (face->prism && !prism_is_in_groups(prism))) continue;
    add_piece(array, &edge, &pieces,
              (Piece){NULL, face, prism->dy, drop_of(camera, face->top + prism->dy),
                      drop_of(camera, face->bottom + prism->dy), NO_PLANE});
  }
  fill_pieces(array, &edge, pieces.items, pieces.count, true);
}

void KERNEL(fill_group)(DrawArray *array, const Group *group) {
  for (uint32_t i = 0; i < group->borders.count; i++) {
    fill_border(array, &array->scenery->borders.items[group->borders.first + i]);
  }
}

bool KERNEL(sees_group)(const DrawArray *array, const Group *group) {
  const Camera *camera = &array->camera;
  int first, end;
  float nearest;
  if (!array->open_bundles || !bounds_project(camera, group->bounds, &first, &end, &nearest)) {
    return false;
  }
  // Out of doors a column stays open above the walls, where only something taller can show. A
  // ceiling begins at the column's last border, however far off the group is.
  Ints summit = row_at(camera, fminf(drop_of(camera, group->top), 0), floats(nearest)) - 1;
  float ceiling = group->ceiling > camera->y ? drop_of(camera, group->ceiling) : 0;
  for (int index = first / LANES; index * LANES < end; index++) {
    const Bundle *bundle = &array->bundles.items[index];
    if (!bundle->open) continue;
    Ints highest = least(summit, row_at(camera, ceiling, (Floats)load(bundle->w)));
    Ints inside = lanes_within(index * LANES, first, end);
    for (uint32_t i = bundle->gaps; i; i = array->gaps.items[i].next) {
      const Gap *gap = &array->gaps.items[i];
      if (lane_bits(inside & (most(load(gap->top), highest) < load(gap->bottom)))) return true;
    }
  }
  return false;
}

void KERNEL(fill_rest)(DrawArray *array, uint32_t surface) {
  if (!array->open_bundles || !draw_array_add_plane(array, surface, PLANE_WALL)) return;
  Piece piece = {.plane = (uint32_t)array->planes.count - 1};
  for (int index = 0; index < (int)array->bundles.count; index++) {
    Bundle *bundle = &array->bundles.items[index];
    if (!bundle->open) continue;
    store(bundle->w, load(bundle->w) & ~open_lanes(bundle));
    take(array, index, &piece, &(Edge){.first = 0}, ints(0), ints(TEXTURE_MAX_SIDE));
    drop_closed_gaps(array, bundle);
  }
}
