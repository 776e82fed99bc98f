// Lets the renderer's lighting look through a collision world.
#pragma once

#include "render/sight.h"

#include <lua.h>

// Argument `arg`, a World, as its solid layer.
Sight check_world_sight(lua_State *L, int arg);
