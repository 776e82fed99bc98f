// The things that move (bodies and parts), found by id or by place. Each lies in one cell, by its
// centre, of the finest of several hashed grids whose cells are as large as it is; so moving one
// costs the same whatever its size, and empty space costs nothing.
#pragma once

#include "collide/shape.h"

enum { GRID_LEVELS = 10 };

typedef struct Part Part;

typedef struct {
  int32_t x, z, level;
} GridCell;

typedef struct {
  Cylinder extent; // a part's box fits the square round this
  GridCell cell;
  uint32_t next_in_cell, next_by_id; // index + 1
  int32_t id;
  uint32_t layers;
  Part *part; // NULL for a body
} Thing;

typedef struct {
  Thing *things;
  size_t count, capacity;
  uint32_t *by_cell, *by_id; // chains, `buckets` of each
  size_t buckets;
  size_t level_count[GRID_LEVELS];
  double level_radius[GRID_LEVELS]; // the largest there has been
  int levels;                       // how many have been used
} Grid;

typedef void GridVisit(void *context, const Thing *thing);

// A Thing's address holds until the next grid_add or grid_remove.
Thing *grid_find(const Grid *grid, int32_t id);

// Adds a thing under an id not yet in use, in no layer. Returns NULL when out of memory.
Thing *grid_add(Grid *grid, int32_t id, Cylinder extent);

void grid_move(Grid *grid, Thing *thing, Cylinder extent);
void grid_remove(Grid *grid, Thing *thing);
void grid_free(Grid *grid);

// Visits, once each, the things that `filter` sees and whose boxes meet `bounds`.
void grid_search(const Grid *grid, const Bounds *bounds, Filter filter, GridVisit *visit,
                 void *context);
