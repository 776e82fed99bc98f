#include "script/strings.h"

#include <lauxlib.h>
#include <limits.h>
#include <string.h>

static int repeat(lua_State *L) {
  size_t text_size = 0;
  size_t gap_size = 0;
  const char *text = luaL_checklstring(L, 1, &text_size);
  lua_Integer count = luaL_checkinteger(L, 2);
  const char *gap = luaL_optlstring(L, 3, "", &gap_size);
  size_t period = text_size + gap_size;
  if (count <= 0 || period == 0) {
    lua_pushliteral(L, "");
    return 1;
  }
  if ((lua_Unsigned)count > INT_MAX / period) return luaL_error(L, "resulting string too large");

  size_t size = period * (size_t)count;
  luaL_Buffer buffer;
  char *bytes = luaL_buffinitsize(L, &buffer, size);
  memcpy(bytes, text, text_size);
  memcpy(bytes + text_size, gap, gap_size);
  for (size_t done = period; done < size; done *= 2)
    memcpy(bytes + done, bytes, done < size - done ? done : size - done);
  luaL_pushresultsize(&buffer, size - gap_size);
  return 1;
}

void strings_install(lua_State *L) {
  lua_getglobal(L, "string");
  lua_pushcfunction(L, repeat);
  lua_setfield(L, -2, "rep");
  lua_pop(L, 1);
}
