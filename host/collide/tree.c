#include "collide/tree.h"

#include <math.h>

#include "base/memory.h"

enum {
  WIDTH = 4,
  // Below this depth runs are halved by count, which bounds the depth and so the stacks.
  UNEVEN_DEPTH = 24,
  STACK = (UNEVEN_DEPTH + 16) * WIDTH,
};
enum { WEST, NORTH, EAST, SOUTH, BOTTOM, TOP, SIDES };

// Boxes are floats, grown by more than a float's error anywhere in the world.
#define PADDING 0.5

typedef float Floats __attribute__((vector_size(WIDTH * sizeof(float)), aligned(4)));
typedef int32_t Flags __attribute__((vector_size(WIDTH * sizeof(int32_t))));

struct TreeNode {
  Floats sides[SIDES];
  int32_t children[WIDTH]; // a node, or ~shape; 0 for none
};

typedef struct {
  float sides[SIDES];
  int32_t shape;
} Item;

typedef struct {
  Item *items;
  size_t count;
} Run;

Bounds shape_bounds(const Shape *shape) {
  Bounds bounds = {{INFINITY, shape->bottom, INFINITY}, {-INFINITY, shape->top, -INFINITY}};
  for (uint32_t i = 0; i < shape->count; i++) {
    Point p = shape->points[i];
    bounds.low.x = least(bounds.low.x, p.x), bounds.high.x = most(bounds.high.x, p.x);
    bounds.low.z = least(bounds.low.z, p.z), bounds.high.z = most(bounds.high.z, p.z);
  }
  return bounds;
}

// The least and greatest value of each side over a run.
static void run_ranges(Run run, float low[SIDES], float high[SIDES]) {
  for (int side = 0; side < SIDES; side++) low[side] = INFINITY, high[side] = -INFINITY;
  for (size_t i = 0; i < run.count; i++) {
    for (int side = 0; side < SIDES; side++) {
      float value = run.items[i].sides[side];
      low[side] = value < low[side] ? value : low[side];
      high[side] = value > high[side] ? value : high[side];
    }
  }
}

// Cuts a run in the middle of whichever side varies most, and returns the second half. Going by
// sides rather than centres sets long shapes apart from small ones.
static Run run_split(Run *run, int depth) {
  float low[SIDES], high[SIDES];
  run_ranges(*run, low, high);
  int side = WEST;
  for (int other = NORTH; other <= SOUTH; other++)
    if (high[other] - low[other] > high[side] - low[side]) side = other;
  float middle = (low[side] + high[side]) / 2;
  size_t kept = 0;
  for (size_t i = 0; i < run->count; i++) {
    Item item = run->items[i];
    run->items[i] = run->items[kept];
    run->items[kept] = item;
    kept += item.sides[side] < middle;
  }
  if (kept == 0 || kept == run->count || depth >= UNEVEN_DEPTH) kept = run->count / 2;
  Run rest = {run->items + kept, run->count - kept};
  run->count = kept;
  return rest;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than STACK allows
static bool add_node(Tree *tree, Run all, int depth) {
  if (!memory_reserve(&tree->nodes, &tree->capacity, tree->count + 1, sizeof *tree->nodes))
    return false;
  size_t index = tree->count++;
  Run runs[WIDTH] = {all};
  for (int count = 1; count < WIDTH; count++) {
    Run *largest = runs;
    for (int i = 1; i < count; i++) largest = runs[i].count > largest->count ? &runs[i] : largest;
    if (largest->count > 1) runs[count] = run_split(largest, depth);
  }
  TreeNode node = {0};
  for (int i = 0; i < WIDTH; i++) {
    float low[SIDES], high[SIDES];
    run_ranges(runs[i], low, high);
    for (int side = 0; side < SIDES; side++)
      node.sides[side][i] =
          side == WEST || side == NORTH || side == BOTTOM ? low[side] : high[side];
    if (runs[i].count == 1) node.children[i] = ~runs[i].items->shape;
    if (runs[i].count <= 1) continue;
    node.children[i] = (int32_t)tree->count;
    if (!add_node(tree, runs[i], depth + 1)) return false;
  }
  tree->nodes[index] = node;
  return true;
}

bool tree_build(Tree *tree, const ShapeList *shapes) {
  tree->count = 0;
  if (shapes->count == 0) return true;
  Item *items = memory_new(shapes->count * sizeof *items);
  if (!items) return false;
  for (size_t i = 0; i < shapes->count; i++) {
    Bounds b = shape_bounds(&shapes->items[i]);
    items[i] = (Item){{(float)(b.low.x - PADDING), (float)(b.low.z - PADDING),
                       (float)(b.high.x + PADDING), (float)(b.high.z + PADDING),
                       (float)(b.low.y - PADDING), (float)(b.high.y + PADDING)},
                      (int32_t)i};
  }
  bool built = add_node(tree, (Run){items, shapes->count}, 0);
  memory_free(items);
  if (!built) tree->count = 0;
  return built;
}

void tree_free(Tree *tree) {
  memory_free(tree->nodes);
  *tree = (Tree){0};
}

void tree_search(const Tree *tree, const Bounds *bounds, TreeVisit *visit, void *context) {
  if (tree->count == 0) return;
  float west = (float)bounds->low.x, north = (float)bounds->low.z, bottom = (float)bounds->low.y;
  float east = (float)bounds->high.x, south = (float)bounds->high.z, top = (float)bounds->high.y;
  int32_t stack[STACK];
  int size = 0;
  // Most nodes lead on to just one other, which need not go through the stack.
  for (int32_t next = 0;;) {
    const TreeNode *node = &tree->nodes[next];
    const Floats *sides = node->sides;
    Flags meets = (sides[WEST] <= east) & (sides[EAST] >= west) & (sides[NORTH] <= south) &
                  (sides[SOUTH] >= north) & (sides[BOTTOM] <= top) & (sides[TOP] >= bottom) &
                  (Flags){1, 2, 4, 8};
    next = 0;
    for (unsigned bits = meets[0] | meets[1] | meets[2] | meets[3]; bits; bits &= bits - 1) {
      int32_t child = node->children[__builtin_ctz(bits)];
      if (child < 0)
        visit(context, (uint32_t)~child);
      else if (next)
        stack[size++] = child;
      else
        next = child;
    }
    if (next) continue;
    if (size == 0) return;
    next = stack[--size];
  }
}

typedef struct {
  double distance;
  int32_t child;
} Waiting;

void tree_cast(const Tree *tree, Vector from, Vector direction, const double *reach,
               TreeVisit *visit, void *context) {
  if (tree->count == 0) return;
  const double start[3] = {from.x, from.y, from.z}, by[3] = {direction.x, direction.y, direction.z};
  static const int lows[3] = {WEST, BOTTOM, NORTH}, highs[3] = {EAST, TOP, SOUTH};
  double inverse[3];
  int enters[3], leaves[3];
  for (int axis = 0; axis < 3; axis++) {
    inverse[axis] = fabs(by[axis]) > 1e-30 ? 1 / by[axis] : 1e30;
    enters[axis] = inverse[axis] > 0 ? lows[axis] : highs[axis];
    leaves[axis] = inverse[axis] > 0 ? highs[axis] : lows[axis];
  }
  Waiting stack[STACK];
  stack[0] = (Waiting){0, 0};
  for (int size = 1; size > 0;) {
    Waiting next = stack[--size];
    if (next.distance > *reach) continue;
    if (next.child < 0) {
      visit(context, (uint32_t)~next.child);
      continue;
    }
    const TreeNode *node = &tree->nodes[next.child];
    int first = size;
    for (int i = 0; i < WIDTH; i++) {
      double near = 0, far = *reach;
      for (int axis = 0; axis < 3; axis++) {
        near = most(near, (node->sides[enters[axis]][i] - start[axis]) * inverse[axis]);
        far = least(far, (node->sides[leaves[axis]][i] - start[axis]) * inverse[axis]);
      }
      if (near > far) continue;
      int at = size++;
      for (; at > first && stack[at - 1].distance < near; at--) stack[at] = stack[at - 1];
      stack[at] = (Waiting){near, node->children[i]};
    }
  }
}
