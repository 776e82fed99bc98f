// What other bindings need of host.collide's World.
#pragma once

#include "collide/world.h"

#include <lua.h>

// Sheets stay within WORLD_EDGE, but a box's far side or an arc's bulge may lie beyond it.
#define WORLD_FURTHEST (4 * WORLD_EDGE)
#define WORLD_THINNEST 0.001

World *check_world_object(lua_State *L, int arg);
