#include "script/bind.h"

#include <math.h>
#include <string.h>

double bind_number(lua_State *L, int arg) {
  double value = luaL_checknumber(L, arg);
  luaL_argcheck(L, fabs(value) <= BIND_LARGEST, arg, "number is NaN, infinite or too large");
  return value;
}

double bind_optional_number(lua_State *L, int arg, double fallback) {
  return lua_isnoneornil(L, arg) ? fallback : bind_number(L, arg);
}

double bind_number_in(lua_State *L, int arg, double least, double most) {
  double value = luaL_checknumber(L, arg);
  if (!(value >= least && value <= most))
    luaL_argerror(L, arg, lua_pushfstring(L, "%f is not from %f to %f", value, least, most));
  return value;
}

int bind_integer_in(lua_State *L, int arg, int least, int most) {
  lua_Integer value = luaL_checkinteger(L, arg);
  if (value < least || value > most)
    luaL_argerror(L, arg, lua_pushfstring(L, "%I is not from %d to %d", value, least, most));
  return (int)value;
}

const char *bind_text(lua_State *L, int arg) {
  size_t size = 0;
  const char *text = luaL_checklstring(L, arg, &size);
  luaL_argcheck(L, strlen(text) == size, arg, "string contains a zero byte");
  return text;
}

// Pushes the field, and says whether it is set.
static bool push_field(lua_State *L, int table, const char *key) {
  luaL_checktype(L, table, LUA_TTABLE);
  return lua_getfield(L, table, key) != LUA_TNIL;
}

double bind_field_number(lua_State *L, int table, const char *key, double fallback) {
  int valid = !isnan(fallback);
  double value = fallback;
  if (push_field(L, table, key)) {
    value = lua_tonumberx(L, -1, &valid);
    valid = valid && fabs(value) <= BIND_LARGEST;
  }
  if (!valid)
    luaL_error(L, "field '%s' must be a finite number, not %s", key, luaL_tolstring(L, -1, NULL));
  lua_pop(L, 1);
  return value;
}

int bind_field_integer(lua_State *L, int table, const char *key, int fallback, int least,
                       int most) {
  lua_Integer value = fallback;
  if (push_field(L, table, key)) {
    int valid = 0;
    value = lua_tointegerx(L, -1, &valid);
    if (!valid || value < least || value > most)
      luaL_error(L, "field '%s' must be a whole number from %d to %d, not %s", key, least, most,
                 luaL_tolstring(L, -1, NULL));
  }
  lua_pop(L, 1);
  return (int)value;
}

bool bind_field_boolean(lua_State *L, int table, const char *key, bool fallback) {
  bool value = push_field(L, table, key) ? lua_toboolean(L, -1) : fallback;
  lua_pop(L, 1);
  return value;
}

void bind_set_number(lua_State *L, const char *key, double value) {
  lua_pushnumber(L, value);
  lua_setfield(L, -2, key);
}

void bind_set_integer(lua_State *L, const char *key, lua_Integer value) {
  lua_pushinteger(L, value);
  lua_setfield(L, -2, key);
}

void bind_class(lua_State *L, const char *name, const luaL_Reg *methods, lua_CFunction collect) {
  luaL_newmetatable(L, name);
  lua_pushstring(L, name);
  lua_setfield(L, -2, "__metatable");
  if (collect) {
    lua_pushcfunction(L, collect);
    lua_setfield(L, -2, "__gc");
  }
  lua_newtable(L);
  lua_pushvalue(L, -1);
  lua_setfield(L, -3, "__index");
  for (const luaL_Reg *method = methods; method && method->name; method++) {
    lua_pushcfunction(L, method->func);
    lua_setfield(L, strncmp(method->name, "__", 2) == 0 ? -3 : -2, method->name);
  }
  lua_pop(L, 2);
}

void *bind_new(lua_State *L, const char *name, size_t size, int values) {
  void *object = lua_newuserdatauv(L, size, values);
  memset(object, 0, size);
  luaL_setmetatable(L, name);
  return object;
}

int bind_failure(lua_State *L, const char *message) {
  luaL_pushfail(L);
  lua_pushstring(L, message);
  return 2;
}

void bind_check_memory(lua_State *L, bool allocated) {
  if (!allocated) luaL_error(L, "not enough memory");
}
