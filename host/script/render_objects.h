// The renderer's objects as Lua holds them, for the bindings that take one another's.
#pragma once

#include "render/billboard.h"
#include "render/queue.h"
#include "script/bind.h"

// Each is a userdata that holds one pointer.
#define CLASS_TEXTURE "Texture"
#define CLASS_QUEUE "Queue"
#define CLASS_HEIGHTFIELD "Heightfield"
#define CLASS_SCENERY "Scenery"
#define CLASS_DRAW_ARRAY "DrawArray"
#define CLASS_MESH "Mesh"

// The object that argument `arg` holds; raises an error if it is of another class, or freed.
void *check_object(lua_State *L, int arg, const char *name);

// The same for a draw array, which must have been begun.
DrawArray *check_begun(lua_State *L, int arg);

// Takes the object out of argument 1, for a __gc.
void *take_object(lua_State *L, const char *name);

// Pushes an empty holder, so that no error can come between making an object and owning it.
void **new_holder(lua_State *L, const char *name);

extern const char *const BLEND_NAMES[]; // in the order of Blend, ending with NULL

// Fields of the table at `table`.
Texture *field_texture(lua_State *L, int table); // NULL if absent
Blend field_blend(lua_State *L, int table);
void field_colour(lua_State *L, int table, const char *key, float channels[3]); // kept if absent
Light field_light(lua_State *L, int table, Light fallback); // light, tint, glow and alpha

// Where right, up and back point: from forward_* and up_*, or else from yaw, pitch and roll.
void field_axes(lua_State *L, int table, double axes[3][3]);

#define FULL_LIGHT ((Light){.level = 1, .tint = {1, 1, 1}, .alpha = 1})

// Channels of 0 to 1, as 0xRRGGBB.
lua_Integer colour_of(const float channels[3]);
void channels_of(int colour, float channels[3]);

// Reads all that says how a billboard looks, and nothing of where it stands.
Billboard field_billboard(lua_State *L, int table);

// Reads texture, source_*, flip_* and blend. The place is the source's size, at the origin.
Sprite field_picture(lua_State *L, int table);

// Reads x, y, clip_*, alpha, layer, and the tint under the name `tint_key`.
void field_placing(lua_State *L, int table, const char *tint_key, Sprite *sprite);

// The index of a field's word in `names`, which ends with NULL. The first is the default.
int field_choice(lua_State *L, int table, const char *key, const char *const names[]);
