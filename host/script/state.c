#include "script/state.h"

#include "files/embedded.h"
#include "script/bind.h"
#include "script/heap.h"
#include "script/strings.h"

#include <lualib.h>
#include <stdio.h>

// The build lists each host/script/api_NAME.c as HOST_MODULE(NAME).
#define HOST_MODULE(name) int api_open_##name(lua_State *L);
#include "host_modules.inc"
#undef HOST_MODULE

static const luaL_Reg host_modules[] = {
#define HOST_MODULE(name) {"host." #name, api_open_##name},
#include "host_modules.inc"
    {NULL, NULL},
};

static int boot(lua_State *L) {
  const Launch *launch = lua_touserdata(L, 1);
  luaL_openlibs(L);
  strings_install(L);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  luaL_setfuncs(L, host_modules, 0);

  size_t size = 0;
  const char *source = embedded_find("boot.lua", &size);
  if (luaL_loadbuffer(L, source, size, "@scripts/boot.lua") != LUA_OK) return lua_error(L);
  lua_pushstring(L, launch->program);
  lua_pushstring(L, launch->checkout);
  lua_createtable(L, launch->argc, 0);
  for (int i = 1; i < launch->argc; i++) {
    lua_pushstring(L, launch->argv[i]);
    lua_rawseti(L, -2, i);
  }
  lua_call(L, 3, 1);
  lua_getfield(L, -1, "status");
  return 1;
}

static int add_traceback(lua_State *L) {
  luaL_traceback(L, L, luaL_tolstring(L, 1, NULL), 1);
  return 1;
}

int state_run(const Launch *launch) {
  lua_State *L = lua_newstate(heap_resize, NULL);
  if (!L) {
    (void)fprintf(stderr, "%s: not enough memory\n", launch->program);
    return 1;
  }
  lua_pushcfunction(L, add_traceback);
  lua_pushcfunction(L, boot);
  lua_pushlightuserdata(L, (void *)launch);
  int status = 1;
  if (lua_pcall(L, 1, 1, 1) == LUA_OK)
    status = (int)lua_tointeger(L, -1);
  else
    (void)fprintf(stderr, "%s: %s\n", launch->program, lua_tostring(L, -1));
  lua_close(L);
  return status;
}
