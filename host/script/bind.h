// What bindings share. Each check raises a Lua error that names the argument or field at fault.
//
// A file host/script/api_NAME.c defines `int api_open_NAME(lua_State *L)`, which pushes the module
// that scripts get from require("host.NAME"). The build finds it by its name.
#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>

// The largest magnitude bind_number accepts. Its square still fits a float.
#define BIND_LARGEST 1e15

// Argument `arg` as a number within ±BIND_LARGEST, so never NaN or infinite.
double bind_number(lua_State *L, int arg);
double bind_optional_number(lua_State *L, int arg, double fallback);
double bind_number_in(lua_State *L, int arg, double least, double most);
int bind_integer_in(lua_State *L, int arg, int least, int most);

// A string with no zero byte in it, such as a path.
const char *bind_text(lua_State *L, int arg);

// Fields of the table at `table`; nil gives `fallback`. A fallback of NAN makes a number required.
double bind_field_number(lua_State *L, int table, const char *key, double fallback);
int bind_field_integer(lua_State *L, int table, const char *key, int fallback, int least, int most);
bool bind_field_boolean(lua_State *L, int table, const char *key, bool fallback);

// Set a field of the table on top of the stack.
void bind_set_number(lua_State *L, const char *key, double value);
void bind_set_integer(lua_State *L, const char *key, lua_Integer value);

// Registers a userdata class; `collect` is its __gc, or NULL. Names in `methods` that begin with
// two underscores are metamethods. Scripts can reach neither the metatable nor `collect`.
// Check an argument with luaL_checkudata(L, arg, name).
void bind_class(lua_State *L, const char *name, const luaL_Reg *methods, lua_CFunction collect);

// Pushes a zeroed object of a class, with room for `values` user values.
void *bind_new(lua_State *L, const char *name, size_t size, int values);

// Pushes nil and `message`: `return bind_failure(L, why);` reports a failure that is not a bug.
int bind_failure(lua_State *L, const char *message);

// Raises "not enough memory" unless `allocated`.
void bind_check_memory(lua_State *L, bool allocated);
