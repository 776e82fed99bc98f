// Replacements for parts of Lua's string library.
#pragma once

#include <lua.h>

// Replaces string.rep. Lua's own copies one piece at a time, so a string well within the memory
// cap would take seconds, in a call that the watchdog cannot interrupt.
void strings_install(lua_State *L);
