// host.polygon: see scripts/host/polygon.lua.
#include "geometry/crossing.h"
#include "script/bind.h"

#include <math.h>

#define MOST_POINTS (1 << 24)

// Pushes a ring's `x` and `z` lists, and returns how many points it has.
static int push_ring(lua_State *L, lua_Integer ring) {
  luaL_argcheck(L, lua_rawgeti(L, 1, ring) == LUA_TTABLE, 1, "a ring must be a table");
  bool sound = lua_getfield(L, -1, "x") == LUA_TTABLE && lua_getfield(L, -2, "z") == LUA_TTABLE;
  luaL_argcheck(L, sound && lua_rawlen(L, -2) <= MOST_POINTS, 1, "a ring needs lists x and z");
  lua_remove(L, -3);
  return (int)lua_rawlen(L, -2);
}

static double coordinate(lua_State *L, int list, int index) {
  double value = lua_rawgeti(L, list, index) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
  luaL_argcheck(L, fabs(value) <= BIND_LARGEST, 1, "a point must be two finite numbers");
  lua_pop(L, 1);
  return value;
}

static int polygon_crossing(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_Integer rings = (lua_Integer)lua_rawlen(L, 1);
  int total = 0, count = 0;
  for (lua_Integer ring = 1; ring <= rings; ring++, lua_pop(L, 2)) {
    total += push_ring(L, ring);
    luaL_argcheck(L, total <= MOST_POINTS, 1, "too many points");
  }
  RingPoint *points = lua_newuserdatauv(L, (size_t)total * sizeof *points, 0);
  for (lua_Integer ring = 1; ring <= rings; ring++, lua_pop(L, 2)) {
    int size = push_ring(L, ring), first = count;
    for (int i = 1; i <= size && count < total; i++, count++) {
      points[count] = (RingPoint){coordinate(L, -2, i), coordinate(L, -1, i), count + 1};
    }
    if (count > first) points[count - 1].next = first;
  }
  Crossing found;
  bind_check_memory(L, crossing_find(points, count, &found));
  if (found.segment < 0) return 0;
  lua_pushnumber(L, found.x);
  lua_pushnumber(L, found.z);
  lua_pushinteger(L, found.segment + 1);
  if (found.other < 0) return 3;
  lua_pushinteger(L, found.other + 1);
  return 4;
}

int api_open_polygon(lua_State *L) {
  static const luaL_Reg functions[] = {{"crossing", polygon_crossing}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
