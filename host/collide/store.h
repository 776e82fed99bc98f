// What a world holds, for the queries in this folder. A query gathers the few shapes near it into a
// list and works on that; to stay independent of the list's order, it breaks every tie by value.
#pragma once

#include "collide/grid.h"
#include "collide/tree.h"

// Scenery that moves as one. The fixed scenery is a part that never does.
struct Part {
  ShapeList shapes;
  Point *points; // every shape's, in order
  size_t point_count, point_capacity;
  Tree tree;
  Bounds bounds;
  Vector offset;
  bool changed; // since its tree was built
};

struct World {
  Part fixed;
  Grid grid;
  ShapeList near, outer; // scratch: `outer` is for a query that makes others as it goes
  int32_t *ids;
  size_t id_capacity;
  bool terrain; // it has some
  bool sloped;  // it has terrain or a ramp
  bool changed, failed;
};

Shape body_shape(const Thing *body);

// One of a part's shapes, where it is now.
Shape part_shape(const Part *part, size_t index);

// Replaces `list` with the shapes whose boxes meet `bounds`, and perhaps a few more.
void world_gather(World *world, ShapeList *list, Bounds bounds, Filter filter);

// The same for one part.
void world_gather_part(World *world, ShapeList *list, Bounds bounds, const Part *part);
