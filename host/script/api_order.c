// host.order: a table's keys in an order that is the same in every run. Lua's own order follows
// addresses and a random seed.
#include "script/bind.h"

#include <stdlib.h>
#include <string.h>

typedef enum { RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_WITH_ID, RANK_OTHER } Rank;

typedef struct {
  Rank rank;
  int index; // in the list of unsorted keys
  long double number;
  const char *bytes; // a string's text, or any other object's address
  size_t size;
} Key;

static Key read_key(lua_State *L, int at) {
  Key key = {.rank = RANK_OTHER};
  switch (lua_type(L, at)) {
  case LUA_TNUMBER:
    key.rank = RANK_NUMBER;
    key.number = lua_isinteger(L, at) ? (long double)lua_tointeger(L, at) : lua_tonumber(L, at);
    return key;
  case LUA_TSTRING:
    key.rank = RANK_STRING;
    key.bytes = lua_tolstring(L, at, &key.size);
    return key;
  case LUA_TBOOLEAN:
    return (Key){.rank = RANK_BOOLEAN, .number = lua_toboolean(L, at)};
  case LUA_TTABLE:
    at = lua_absindex(L, at);
    lua_pushliteral(L, "id");
    lua_rawget(L, at);
    if (lua_isinteger(L, -1)) key = (Key){.rank = RANK_WITH_ID, .number = lua_tointeger(L, -1)};
    lua_pop(L, 1);
    break;
  default:
    break;
  }
  key.bytes = lua_topointer(L, at);
  return key;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_keys(const void *left, const void *right) {
  const Key *a = left, *b = right;
  if (a->rank != b->rank) return COMPARE(a->rank, b->rank);
  if (a->number != b->number) return COMPARE(a->number, b->number);
  if (a->rank != RANK_STRING) return COMPARE((size_t)a->bytes, (size_t)b->bytes);
  int order = memcmp(a->bytes, b->bytes, a->size < b->size ? a->size : b->size);
  return order ? order : COMPARE(a->size, b->size);
}

// Upvalues: the table, its sorted keys (or nil for 1, 2, 3...), their count, and the last visited.
static int step(lua_State *L) {
  lua_Integer count = lua_tointeger(L, lua_upvalueindex(3));
  for (lua_Integer i = lua_tointeger(L, lua_upvalueindex(4)) + 1; i <= count; i++) {
    lua_settop(L, 0);
    lua_pushinteger(L, i);
    lua_copy(L, 1, lua_upvalueindex(4));
    if (!lua_isnil(L, lua_upvalueindex(2))) lua_rawget(L, lua_upvalueindex(2));
    lua_pushvalue(L, 1);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) return 2;
  }
  lua_pushnil(L);
  return 1;
}

// Pushes the sorted keys of argument 1 that follow argument 2, and returns how many there are.
static int push_sorted_keys(lua_State *L, int most) {
  Key *keys = lua_newuserdatauv(L, (size_t)most * sizeof *keys, 0);
  lua_createtable(L, most, 0);
  int count = 0, unsorted = lua_gettop(L);
  Key after = read_key(L, 2);
  for (lua_pushnil(L); count < most && lua_next(L, 1); lua_pop(L, 1)) {
    keys[count] = read_key(L, -2);
    if (!lua_isnil(L, 2) && compare_keys(&keys[count], &after) <= 0) continue;
    keys[count].index = count + 1;
    lua_pushvalue(L, -2);
    lua_rawseti(L, unsorted, ++count);
  }
  qsort(keys, (size_t)count, sizeof *keys, compare_keys);
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, unsorted, keys[i].index);
    lua_rawseti(L, -2, i + 1);
  }
  return count;
}

static int order_iterator(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 2);
  int count = 0;
  bool is_list = lua_isnil(L, 2);
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
    count++;
    is_list = is_list && lua_isinteger(L, -2) && lua_tointeger(L, -2) == count;
  }
  if (is_list)
    lua_pushnil(L);
  else
    count = push_sorted_keys(L, count);
  lua_pushvalue(L, 1);
  lua_insert(L, -2);
  lua_pushinteger(L, count);
  lua_pushinteger(L, 0);
  lua_pushcclosure(L, step, 4);
  return 1;
}

static int order_first(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 1);
  lua_settop(L, 3); // the least key so far, and its value
  Key least = {0};
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
    Key key = read_key(L, -2);
    if (!lua_isnil(L, 2) && compare_keys(&key, &least) >= 0) continue;
    least = key;
    lua_copy(L, -2, 2);
    lua_copy(L, -1, 3);
  }
  return 2;
}

int api_open_order(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"iterator", order_iterator}, {"first", order_first}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
