#include "collide/grid.h"

#include "base/memory.h"

#define FINEST_CELL 64.0
// Makes every coordinate positive, so that truncation rounds down.
#define SHIFT 1e9

static double cell_size(int level) {
  return FINEST_CELL * (1 << 2 * level);
}

static int32_t cell_index(double at, double per_unit) {
  return (int32_t)((at + SHIFT) * per_unit);
}

static GridCell cell_of(Cylinder extent) {
  int level = 0;
  while (level < GRID_LEVELS - 1 && 2 * extent.radius > cell_size(level)) level++;
  double per_unit = 1 / cell_size(level);
  return (GridCell){cell_index(extent.x, per_unit), cell_index(extent.z, per_unit), level};
}

static bool same_cell(GridCell a, GridCell b) {
  return a.x == b.x && a.z == b.z && a.level == b.level;
}

static uint32_t *cell_chain(const Grid *grid, GridCell cell) {
  uint32_t row = ((uint32_t)cell.z * GRID_LEVELS + (uint32_t)cell.level) * 0x9E3779B1U;
  return &grid->by_cell[((row >> 8) + (uint32_t)cell.x) & (grid->buckets - 1)];
}

static uint32_t *id_chain(const Grid *grid, int32_t id) {
  return &grid->by_id[(uint32_t)id & (grid->buckets - 1)];
}

static uint32_t link_to(const Grid *grid, const Thing *thing) {
  return (uint32_t)(thing - grid->things) + 1;
}

static void enter_cell(Grid *grid, Thing *thing) {
  uint32_t *chain = cell_chain(grid, thing->cell);
  thing->next_in_cell = *chain;
  *chain = link_to(grid, thing);
}

static void leave_cell(Grid *grid, const Thing *thing) {
  uint32_t *link = cell_chain(grid, thing->cell);
  while (*link != link_to(grid, thing)) link = &grid->things[*link - 1].next_in_cell;
  *link = thing->next_in_cell;
}

static void enter(Grid *grid, Thing *thing) {
  uint32_t *chain = id_chain(grid, thing->id);
  thing->next_by_id = *chain;
  *chain = link_to(grid, thing);
  enter_cell(grid, thing);
}

static void leave(Grid *grid, const Thing *thing) {
  uint32_t *link = id_chain(grid, thing->id);
  while (*link != link_to(grid, thing)) link = &grid->things[*link - 1].next_by_id;
  *link = thing->next_by_id;
  leave_cell(grid, thing);
}

static bool make_room(Grid *grid) {
  if (!memory_reserve(&grid->things, &grid->capacity, grid->count + 1, sizeof *grid->things))
    return false;
  if (grid->count * 4 < grid->buckets) return true;
  size_t buckets = grid->buckets ? grid->buckets * 2 : 64;
  uint32_t *chains = memory_new(2 * buckets * sizeof *chains);
  if (!chains) return false;
  memory_free(grid->by_cell);
  grid->by_cell = chains, grid->by_id = chains + buckets, grid->buckets = buckets;
  for (size_t i = 0; i < grid->count; i++) enter(grid, &grid->things[i]);
  return true;
}

Thing *grid_find(const Grid *grid, int32_t id) {
  if (grid->count == 0) return NULL;
  for (uint32_t link = *id_chain(grid, id); link; link = grid->things[link - 1].next_by_id)
    if (grid->things[link - 1].id == id) return &grid->things[link - 1];
  return NULL;
}

Thing *grid_add(Grid *grid, int32_t id, Cylinder extent) {
  if (!make_room(grid)) return NULL;
  Thing *thing = &grid->things[grid->count++];
  *thing = (Thing){.id = id, .cell = cell_of(extent)};
  grid->level_count[thing->cell.level]++;
  enter(grid, thing);
  grid_move(grid, thing, extent);
  return thing;
}

void grid_move(Grid *grid, Thing *thing, Cylinder extent) {
  GridCell cell = cell_of(extent);
  thing->extent = extent;
  grid->level_radius[cell.level] = most(grid->level_radius[cell.level], extent.radius);
  if (cell.level >= grid->levels) grid->levels = cell.level + 1;
  if (same_cell(cell, thing->cell)) return;
  leave_cell(grid, thing);
  grid->level_count[thing->cell.level]--;
  grid->level_count[cell.level]++;
  thing->cell = cell;
  enter_cell(grid, thing);
}

void grid_remove(Grid *grid, Thing *thing) {
  leave(grid, thing);
  grid->level_count[thing->cell.level]--;
  const Thing *last = &grid->things[--grid->count];
  if (last == thing) return;
  leave(grid, last);
  *thing = *last;
  enter(grid, thing);
}

void grid_free(Grid *grid) {
  memory_free(grid->things);
  memory_free(grid->by_cell);
  *grid = (Grid){0};
}

// One branch, since which of these fails is hard to predict.
static inline bool wanted(const Thing *thing, const Bounds *b, Filter filter) {
  const Cylinder *e = &thing->extent;
  double apart = most(most(b->low.x - e->x, e->x - b->high.x), //
                      most(b->low.z - e->z, e->z - b->high.z));
  double gap = most(apart - e->radius, most(b->low.y - e->y - e->height, e->y - b->high.y));
  return (gap <= SLACK) & ((thing->layers & filter.mask) != 0) & (thing->id != filter.self) &
         (thing->id != filter.ignore);
}

void grid_search(const Grid *grid, const Bounds *bounds, Filter filter, GridVisit *visit,
                 void *context) {
  for (int level = 0; level < grid->levels; level++) {
    if (grid->level_count[level] == 0) continue;
    double per_unit = 1 / cell_size(level), reach = grid->level_radius[level] + 2 * SLACK;
    int32_t west = cell_index(bounds->low.x - reach, per_unit);
    int32_t east = cell_index(bounds->high.x + reach, per_unit);
    int32_t north = cell_index(bounds->low.z - reach, per_unit);
    int32_t south = cell_index(bounds->high.z + reach, per_unit);
    if ((int64_t)(east - west + 1) * (south - north + 1) > (int64_t)grid->count) {
      for (const Thing *thing = grid->things; thing < grid->things + grid->count; thing++)
        if (thing->cell.level == level && wanted(thing, bounds, filter)) visit(context, thing);
      continue;
    }
    for (GridCell cell = {west, north, level}; cell.z <= south; cell.z++) {
      for (cell.x = west; cell.x <= east; cell.x++) {
        for (uint32_t link = *cell_chain(grid, cell); link;) {
          const Thing *thing = &grid->things[link - 1];
          if (wanted(thing, bounds, filter) && same_cell(cell, thing->cell)) visit(context, thing);
          link = thing->next_in_cell;
        }
      }
    }
  }
}
