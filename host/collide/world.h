// Collision: upright cylinders and rays against walls, platforms and bodies.
//
// Scenery is walls (upright rectangles) and platforms (level slabs). It is fixed, or belongs to a
// part, which moves as one. Bodies are cylinders. A body's id is above 0 and is also its tag; a
// part's id is below 0; scenery's tags are 0 or below.
//
// Touching is not overlapping: a cylinder may stand exactly on a floor, against a wall, in a gap of
// exactly its size. Every answer depends on what the world holds, never on the order or history of
// adding it. All numbers must be finite. A world is for one thread.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "geometry/heightfield.h"

// No move takes a cylinder further than this from the origin, along any axis.
#define WORLD_EDGE 1e6

enum { LAYER_SOLID = 1, LAYER_CLEAR = 2, LAYER_BODY = 4, LAYER_SENSOR = 8 };
#define LAYER_WATER 0x80000000U

typedef struct World World;

typedef struct {
  double x, z;
} Point;

typedef struct {
  double x, y, z;
} Vector;

// Placed by the centre of its feet.
typedef struct {
  double x, y, z, radius, height;
} Cylinder;

// What a query sees: all that lies in a layer of `mask`, but for two bodies or parts (0 is none).
typedef struct {
  uint32_t mask;
  int32_t self, ignore;
} Filter;

// Two points make a wall, whose front has the normal (dz, -dx). It stops cylinders from both sides
// and rays from the front. More make a platform, any simple polygon, which stops only what comes
// from above or below: its open sides need walls.
typedef struct {
  const Point *points;
  size_t count;
  double bottom, top;
  int32_t bottom_tag, top_tag;
  uint32_t layers;
  int32_t part;      // 0 for fixed scenery
  const Facet *ramp; // if not NULL, its top is this plane through the origin, between these:
  double ramp_low;   // this height and `top`
} Scenery;

typedef struct {
  bool found;
  int32_t tag;
  double at; // a ray's distance, or the height of a floor or ceiling
  Vector normal;
} Hit;

typedef struct {
  Vector by;
  double step;     // the most it climbs, in all, to get over walls
  double drop;     // unless rising, it is pulled onto a floor this far below its start
  bool walks;      // if not, every slope that rises in its way is a wall, and none is slid down
  double steepest; // degrees: the steepest slope that a walker climbs and stands on
} Motion;

typedef struct {
  Vector to;
  Hit floor, ceiling;
  Hit wall;      // the last one slid along; its normal is zero when wedged in a corner
  double sloped; // how much higher its floor's slope is here than where it began
  bool slid;     // it is falling down a slope too steep to be its floor
  bool stuck;    // it began inside scenery, and has not moved
} Moved;

// Ids in rising order, valid until the next query.
typedef struct {
  const int32_t *ids;
  size_t count;
} BodyList;

World *world_new(void);
void world_free(World *world);

// Whether memory ran out since this was last asked. If so, changes since then may not have been
// made, and answers may have missed something.
bool world_failed(World *world);

void world_add(World *world, const Scenery *scenery);

// Adds the world's one terrain, in LAYER_SOLID. Its edges stop cylinders, at any height, but not
// rays. Returns false if there is terrain already.
bool world_add_terrain(World *world, Heightfield *field, int32_t tag);

// Indexes the scenery added so far, as the next query would otherwise.
void world_build(World *world);

// Puts a part at an offset from where it was added. Returns false if there is no such part.
bool world_place(World *world, int32_t part, Vector offset);

void world_set_body(World *world, int32_t id, Cylinder cylinder, uint32_t layers);
void world_remove(World *world, int32_t id);

// Sweeps sideways, sliding and stepping, then up or down. Takes the body `filter.self` along.
Moved world_move(World *world, Cylinder cylinder, Motion motion, Filter filter);

// The first thing along a unit `direction`. From inside something, the distance is 0.
Hit world_cast(World *world, Vector from, Vector direction, double reach, Filter filter);

// Of all that the cylinder is inside, the one with the highest tag.
Hit world_overlap(World *world, Cylinder cylinder, Filter filter);

// The highest floor under the cylinder's feet, at most `reach` below them.
Hit world_floor(World *world, Cylinder cylinder, double reach, Filter filter);

// Moves a cylinder that is inside something to a near place where it fits, preferring one with a
// floor somewhere beneath. Returns false if it finds none within `reach`.
bool world_free_spot(World *world, Cylinder *cylinder, double reach, Filter filter);

// The bodies that touch or overlap a cylinder.
BodyList world_bodies(World *world, Cylinder cylinder, uint32_t mask);

// The bodies within `margin` of a body or part; with a margin below 0, those inside it.
BodyList world_bodies_near(World *world, int32_t id, double margin, uint32_t mask);
