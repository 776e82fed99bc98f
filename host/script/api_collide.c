// host.collide: see scripts/host/collide.lua.
#include <math.h>

#include "base/memory.h"
#include "collide/world.h"
#include "script/bind.h"
#include "script/world_object.h"
#include "script/world_sight.h"

#define CLASS "World"

enum { SCENERY = LAYER_SOLID | LAYER_CLEAR, BLOCKING = SCENERY | LAYER_BODY };

typedef struct {
  World *world;
  Point *points; // scratch for add_platform
  size_t capacity;
} Handle;

static Handle *check_handle(lua_State *L) {
  Handle *handle = luaL_checkudata(L, 1, CLASS);
  luaL_argcheck(L, handle->world, 1, "the world has been collected");
  return handle;
}

static World *check_world(lua_State *L) {
  return check_handle(L)->world;
}

static int finish(lua_State *L, World *world, int results) {
  if (world_failed(world)) bind_check_memory(L, false);
  return results;
}

// bind_number_in, with one call into Lua for a good argument: a move has ten of them.
static inline double check_range(lua_State *L, int arg, double least, double most) {
  int valid = 0;
  double value = lua_tonumberx(L, arg, &valid);
  return valid && value >= least && value <= most ? value : bind_number_in(L, arg, least, most);
}

static double check_coordinate(lua_State *L, int arg) {
  return check_range(L, arg, -WORLD_FURTHEST, WORLD_FURTHEST);
}

// Nothing is further apart than this allows, so `math.huge` will do for "any distance".
static double check_length(lua_State *L, int arg) {
  double length = check_range(L, arg, 0, INFINITY);
  return length < 4 * WORLD_FURTHEST ? length : 4 * WORLD_FURTHEST;
}

static double check_size(lua_State *L, int arg) {
  double size = check_range(L, arg, 0, WORLD_FURTHEST);
  return size > WORLD_THINNEST ? size : WORLD_THINNEST;
}

static int32_t optional_integer(lua_State *L, int arg, int fallback, int least, int most) {
  return lua_isnoneornil(L, arg) ? fallback : bind_integer_in(L, arg, least, most);
}

static uint32_t optional_layers(lua_State *L, int arg, int fallback) {
  return (uint32_t)luaL_optinteger(L, arg, fallback);
}

static int32_t check_id(lua_State *L, int arg) {
  return bind_integer_in(L, arg, -INT32_MAX, INT32_MAX);
}

static inline Vector check_vector(lua_State *L, int arg) {
  Vector vector;
  vector.x = check_coordinate(L, arg);
  vector.y = check_coordinate(L, arg + 1);
  vector.z = check_coordinate(L, arg + 2);
  return vector;
}

static inline Cylinder check_cylinder(lua_State *L, int arg) {
  Vector at = check_vector(L, arg);
  return (Cylinder){at.x, at.y, at.z, check_size(L, arg + 3), check_size(L, arg + 4)};
}

static inline Filter check_filter(lua_State *L, int arg) {
  return (Filter){.mask = optional_layers(L, arg, BLOCKING),
                  .ignore = optional_integer(L, arg + 1, 0, -INT32_MAX, INT32_MAX)};
}

static int push_vector(lua_State *L, Vector vector) {
  lua_pushnumber(L, vector.x);
  lua_pushnumber(L, vector.y);
  lua_pushnumber(L, vector.z);
  return 3;
}

static int push_tag(lua_State *L, Hit hit) {
  if (hit.found)
    lua_pushinteger(L, hit.tag);
  else
    lua_pushnil(L);
  return 1;
}

static int push_hit(lua_State *L, Hit hit) {
  if (!hit.found) return push_tag(L, hit);
  lua_pushnumber(L, hit.at);
  return 1 + push_tag(L, hit);
}

// The arguments from `arg` on are bottom, top, one or two tags, layers, part and ramp.
static int add(lua_State *L, World *world, Scenery scenery, int arg, int tags) {
  scenery.bottom = check_coordinate(L, arg);
  scenery.top = bind_number_in(L, arg + 1, scenery.bottom, WORLD_FURTHEST);
  scenery.bottom_tag = bind_integer_in(L, arg + 2, -INT32_MAX, 0);
  scenery.top_tag = bind_integer_in(L, arg + 1 + tags, -INT32_MAX, 0);
  scenery.layers = optional_layers(L, arg + 2 + tags, LAYER_SOLID);
  scenery.part = optional_integer(L, arg + 3 + tags, 0, -INT32_MAX, 0);
  int table = arg + 4 + tags;
  Facet ramp;
  if (!lua_isnoneornil(L, table)) {
    ramp = (Facet){bind_field_number(L, table, "height", NAN),
                   bind_field_number(L, table, "east", NAN),
                   bind_field_number(L, table, "south", NAN)};
    scenery.ramp = &ramp, scenery.ramp_low = bind_field_number(L, table, "low", NAN);
    luaL_argcheck(L, scenery.ramp_low >= scenery.bottom && scenery.ramp_low <= scenery.top, table,
                  "field 'low' must lie between the bottom and the top");
  }
  world_add(world, &scenery);
  return finish(L, world, 0);
}

static int add_wall(lua_State *L) {
  World *world = check_world(L);
  Point ends[2] = {{check_coordinate(L, 2), check_coordinate(L, 3)},
                   {check_coordinate(L, 4), check_coordinate(L, 5)}};
  return add(L, world, (Scenery){.points = ends, .count = 2}, 6, 1);
}

static double listed_coordinate(lua_State *L, size_t index) {
  bool number = lua_rawgeti(L, 2, (lua_Integer)index) == LUA_TNUMBER;
  double value = lua_tonumber(L, -1);
  lua_pop(L, 1);
  luaL_argcheck(L, number && fabs(value) <= WORLD_FURTHEST, 2, "a point is not a coordinate");
  return value;
}

static int add_platform(lua_State *L) {
  Handle *handle = check_handle(L);
  luaL_checktype(L, 2, LUA_TTABLE);
  size_t numbers = lua_rawlen(L, 2), count = numbers / 2;
  luaL_argcheck(L, count >= 3 && numbers % 2 == 0, 2, "needs x and z of three or more points");
  bind_check_memory(L, memory_reserve(&handle->points, &handle->capacity, count, sizeof(Point)));
  for (size_t i = 0; i < count; i++)
    handle->points[i] = (Point){listed_coordinate(L, 2 * i + 1), listed_coordinate(L, 2 * i + 2)};
  return add(L, handle->world, (Scenery){.points = handle->points, .count = count}, 3, 2);
}

static int add_terrain(lua_State *L) {
  World *world = check_world(L);
  Heightfield *field = *(Heightfield **)luaL_checkudata(L, 2, "Heightfield");
  luaL_argcheck(L, field, 2, "it has been collected");
  luaL_argcheck(L, world_add_terrain(world, field, bind_integer_in(L, 3, -INT32_MAX, 0)), 1,
                "it has terrain already");
  return finish(L, world, 0);
}

static int build(lua_State *L) {
  World *world = check_world(L);
  world_build(world);
  return finish(L, world, 0);
}

static int place(lua_State *L) {
  World *world = check_world(L);
  luaL_argcheck(L, world_place(world, check_id(L, 2), check_vector(L, 3)), 2, "no such part");
  return 0;
}

static int set_body(lua_State *L) {
  World *world = check_world(L);
  world_set_body(world, bind_integer_in(L, 2, 1, INT32_MAX), check_cylinder(L, 3),
                 optional_layers(L, 8, LAYER_BODY));
  return finish(L, world, 0);
}

static int remove_thing(lua_State *L) {
  World *world = check_world(L);
  world_remove(world, check_id(L, 2));
  return 0;
}

static int move(lua_State *L) {
  World *world = check_world(L);
  Motion motion = {check_vector(L, 8), luaL_opt(L, check_length, 11, 0),
                   luaL_opt(L, check_length, 12, 0), !lua_isnoneornil(L, 15), 0};
  if (motion.walks) motion.steepest = check_length(L, 15);
  Filter filter = check_filter(L, 13);
  filter.self = bind_integer_in(L, 2, 0, INT32_MAX);
  Moved moved = world_move(world, check_cylinder(L, 3), motion, filter);
  int results = push_vector(L, moved.to);
  results += push_tag(L, moved.floor);
  if (!moved.ceiling.found && !moved.wall.found && !moved.stuck && !moved.slid && moved.sloped == 0)
    return finish(L, world, results);
  push_tag(L, moved.ceiling);
  push_tag(L, moved.wall);
  lua_pushnumber(L, moved.wall.normal.x);
  lua_pushnumber(L, moved.wall.normal.z);
  lua_pushboolean(L, moved.stuck);
  lua_pushnumber(L, moved.sloped);
  lua_pushboolean(L, moved.slid);
  return finish(L, world, results + 7);
}

static int cast(lua_State *L) {
  World *world = check_world(L);
  Vector from = check_vector(L, 2), by = {bind_number(L, 5), bind_number(L, 6), bind_number(L, 7)};
  double length = sqrt(by.x * by.x + by.y * by.y + by.z * by.z), reach = check_length(L, 8);
  Hit hit = {0};
  if (length > 0) {
    by = (Vector){by.x / length, by.y / length, by.z / length};
    hit = world_cast(world, from, by, reach, check_filter(L, 9));
  }
  int results = push_hit(L, hit);
  return finish(L, world, hit.found ? results + push_vector(L, hit.normal) : results);
}

static int overlap(lua_State *L) {
  World *world = check_world(L);
  Hit hit = world_overlap(world, check_cylinder(L, 2), check_filter(L, 7));
  return finish(L, world, push_tag(L, hit));
}

static int find_floor(lua_State *L) {
  World *world = check_world(L);
  Vector at = check_vector(L, 2);
  Cylinder disc = {at.x, at.y, at.z, check_size(L, 5), 0};
  Hit hit = world_floor(world, disc, check_length(L, 6), check_filter(L, 7));
  return finish(L, world, push_hit(L, hit));
}

static int free_spot(lua_State *L) {
  World *world = check_world(L);
  Cylinder spot = check_cylinder(L, 2);
  if (world_free_spot(world, &spot, check_length(L, 7), check_filter(L, 8)))
    return finish(L, world, push_vector(L, (Vector){spot.x, spot.y, spot.z}));
  return finish(L, world, push_tag(L, (Hit){0}));
}

static int list(lua_State *L, World *world, BodyList bodies) {
  luaL_checktype(L, 2, LUA_TTABLE);
  for (size_t i = 0; i < bodies.count; i++) {
    lua_pushinteger(L, bodies.ids[i]);
    lua_rawseti(L, 2, (lua_Integer)i + 1);
  }
  lua_pushinteger(L, (lua_Integer)bodies.count);
  return finish(L, world, 1);
}

static int bodies(lua_State *L) {
  World *world = check_world(L);
  return list(L, world, world_bodies(world, check_cylinder(L, 3), optional_layers(L, 8, -1)));
}

static int bodies_near(lua_State *L) {
  World *world = check_world(L);
  double margin = check_coordinate(L, 4);
  return list(L, world,
              world_bodies_near(world, check_id(L, 3), margin, optional_layers(L, 5, -1)));
}

static int collect(lua_State *L) {
  Handle *handle = lua_touserdata(L, 1);
  world_free(handle->world);
  memory_free(handle->points);
  *handle = (Handle){0};
  return 0;
}

static int new_world(lua_State *L) {
  Handle *handle = bind_new(L, CLASS, sizeof *handle, 0);
  handle->world = world_new();
  bind_check_memory(L, handle->world != NULL);
  return 1;
}

static bool is_clear(void *world, const double from[3], const double direction[3], double reach) {
  return !world_cast(world, (Vector){from[0], from[1], from[2]},
                     (Vector){direction[0], direction[1], direction[2]}, reach,
                     (Filter){.mask = LAYER_SOLID})
              .found;
}

World *check_world_object(lua_State *L, int arg) {
  const Handle *handle = luaL_checkudata(L, arg, CLASS);
  luaL_argcheck(L, handle->world, arg, "it has been freed");
  return handle->world;
}

Sight check_world_sight(lua_State *L, int arg) {
  return (Sight){check_world_object(L, arg), is_clear};
}

int api_open_collide(lua_State *L) {
  static const luaL_Reg methods[] = {{"add_wall", add_wall},
                                     {"add_platform", add_platform},
                                     {"build", build},
                                     {"place", place},
                                     {"set_body", set_body},
                                     {"remove", remove_thing},
                                     {"move", move},
                                     {"cast", cast},
                                     {"overlap", overlap},
                                     {"floor", find_floor},
                                     {"free_spot", free_spot},
                                     {"bodies_near", bodies_near},
                                     {"bodies", bodies},
                                     {"add_terrain", add_terrain},
                                     {NULL, NULL}};
  static const luaL_Reg functions[] = {{"new", new_world}, {NULL, NULL}};
  bind_class(L, CLASS, methods, collect);
  luaL_newlib(L, functions);
  bind_set_integer(L, "SOLID", LAYER_SOLID);
  bind_set_integer(L, "CLEAR", LAYER_CLEAR);
  bind_set_integer(L, "BODY", LAYER_BODY);
  bind_set_integer(L, "SENSOR", LAYER_SENSOR);
  bind_set_integer(L, "WATER", LAYER_WATER);
  bind_set_integer(L, "SCENERY", SCENERY);
  bind_set_integer(L, "BLOCKING", BLOCKING);
  return 1;
}
