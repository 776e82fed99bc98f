// A bounding-box tree, four children to a node, over shapes that do not change. Its cost depends on
// how many shapes there are, not on how large or far apart they are.
#pragma once

#include "collide/shape.h"

typedef struct TreeNode TreeNode;

typedef struct {
  TreeNode *nodes;
  size_t count, capacity;
} Tree;

typedef void TreeVisit(void *context, size_t shape);

Bounds shape_bounds(const Shape *shape);

// Replaces the tree. Returns false, leaving it empty, when out of memory.
bool tree_build(Tree *tree, const ShapeList *shapes);

void tree_free(Tree *tree);

// Visits each shape whose box meets `bounds`, and perhaps a few more.
void tree_search(const Tree *tree, const Bounds *bounds, TreeVisit *visit, void *context);

// Visits the shapes along a ray, roughly near to far. `visit` may shorten `*reach`.
void tree_cast(const Tree *tree, Vector from, Vector direction, const double *reach,
               TreeVisit *visit, void *context);
