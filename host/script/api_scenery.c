#include "render/lighting.h"
#include "script/render_objects.h"
#include "script/world_sight.h"

#include <limits.h>

static Scenery *self(lua_State *L) {
  return check_object(L, 1, CLASS_SCENERY);
}

// Argument `arg` as the number of one of `count` things.
static uint32_t check_number_of(lua_State *L, int arg, size_t count) {
  return (uint32_t)bind_integer_in(L, arg, 0, (int)count - 1);
}

// Returns the number of the last of `count` things.
static int numbered(lua_State *L, size_t count) {
  lua_pushinteger(L, (lua_Integer)count - 1);
  return 1;
}

static Bounds check_bounds(lua_State *L) {
  return (Bounds){bind_number(L, 2), bind_number(L, 3), bind_number(L, 4), bind_number(L, 5)};
}

static int create(lua_State *L) {
  void **holder = new_holder(L, CLASS_SCENERY);
  bind_check_memory(L, (*holder = scenery_new()));
  return 1;
}

static int surface(lua_State *L) {
  Scenery *scenery = self(L);
  Surface item = {.texture = field_texture(L, 2), .light = field_light(L, 2, FULL_LIGHT)};
  luaL_argcheck(L, item.texture, 2, "field 'texture' is missing");
  item.blend = field_blend(L, 2);
  item.clear = bind_field_boolean(L, 2, "clear", false);
  item.u = bind_field_number(L, 2, "u", 0);
  item.v = bind_field_number(L, 2, "v", 0);
  item.u_scale = bind_field_number(L, 2, "u_scale", 1);
  item.v_scale = bind_field_number(L, 2, "v_scale", 1);
  item.sky_repeats = (float)bind_field_number(L, 2, "sky_repeats", 0);
  item.sky_horizon = (float)bind_field_number(L, 2, "sky_horizon", 0);
  item.entry = bind_field_integer(L, 2, "entry", 0, 0, INT32_MAX);
  item.bounds = (Bounds){bind_field_number(L, 2, "west", 0), bind_field_number(L, 2, "north", 0),
                         bind_field_number(L, 2, "east", 0), bind_field_number(L, 2, "south", 0)};
  bind_check_memory(L, scenery_add_surface(scenery, &item));
  return numbered(L, scenery->surfaces.count);
}

static int stack(lua_State *L) {
  Scenery *scenery = self(L);
  bind_check_memory(L, scenery_add_stack(scenery));
  return numbered(L, scenery->stacks.count);
}

static int flat(lua_State *L) {
  Scenery *scenery = self(L);
  Flat item = {.surface = check_number_of(L, 2, scenery->surfaces.count),
               .height = bind_number(L, 3),
               .is_floor = lua_toboolean(L, 4)};
  bind_check_memory(L, scenery_add_flat(scenery, item));
  return 0;
}

static int group(lua_State *L) {
  Scenery *scenery = self(L);
  Group item = {.bounds = check_bounds(L), .top = bind_number(L, 6), .ceiling = bind_number(L, 7)};
  bind_check_memory(L, scenery_add_group(scenery, item));
  return numbered(L, scenery->groups.count);
}

static int prism(lua_State *L) {
  Scenery *scenery = self(L);
  Prism item = {.bounds = check_bounds(L), .in_groups = lua_toboolean(L, 6)};
  bind_check_memory(L, scenery_add_prism(scenery, item));
  return numbered(L, scenery->prisms.count);
}

static int border(lua_State *L) {
  Scenery *scenery = self(L);
  Border item = {.x1 = bind_number(L, 2),
                 .z1 = bind_number(L, 3),
                 .x2 = bind_number(L, 4),
                 .z2 = bind_number(L, 5),
                 .front = check_number_of(L, 6, scenery->stacks.count),
                 .back = check_number_of(L, 7, scenery->stacks.count)};
  bind_check_memory(L, scenery_add_border(scenery, item));
  return 0;
}

static int face(lua_State *L) {
  Scenery *scenery = self(L);
  luaL_argcheck(L, scenery->borders.count, 1, "a face needs a border first");
  Face item = {.surface = check_number_of(L, 2, scenery->surfaces.count),
               .on_front = lua_toboolean(L, 3),
               .bottom = bind_number(L, 4),
               .top = bind_number(L, 5),
               .u_left = bind_number(L, 6),
               .u_right = bind_number(L, 7),
               .v = bind_number(L, 8),
               .shade = (float)bind_number(L, 9),
               .prism = lua_isnoneornil(L, 10) ? 0 : check_number_of(L, 10, scenery->prisms.count)};
  bind_check_memory(L, scenery_add_face(scenery, item));
  return 0;
}

static int move(lua_State *L) {
  Scenery *scenery = self(L);
  Prism *item = &scenery->prisms.items[bind_integer_in(L, 2, 1, (int)scenery->prisms.count - 1)];
  double dx = bind_number(L, 3), dy = bind_number(L, 4), dz = bind_number(L, 5);
  item->dx = dx;
  item->dy = dy;
  item->dz = dz;
  item->hidden = lua_toboolean(L, 6);
  return 0;
}

static int lamps(lua_State *L) {
  Scenery *scenery = self(L);
  luaL_checktype(L, 2, LUA_TTABLE);
  lua_settop(L, 2);
  luaL_argcheck(L, !scenery->lamps.count, 1, "it has its lamps already");
  for (lua_Integer i = 1; lua_rawgeti(L, 2, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
    Lamp lamp = {{bind_field_number(L, 3, "x", NAN), bind_field_number(L, 3, "y", NAN),
                  bind_field_number(L, 3, "z", NAN)},
                 bind_field_number(L, 3, "reach", NAN),
                 {1, 1, 1}};
    field_colour(L, 3, "colour", lamp.colour);
    float brightness = (float)bind_field_number(L, 3, "brightness", 1);
    for (int j = 0; j < 3; j++) lamp.colour[j] *= brightness;
    bind_check_memory(L, LIST_RESERVE(scenery->lamps, scenery->lamps.count + 1));
    scenery->lamps.items[scenery->lamps.count++] = lamp;
  }
  bind_check_memory(L, lighting_plan(scenery));
  return 0;
}

static int bake(lua_State *L) {
  Scenery *scenery = self(L);
  long rays = lua_isnoneornil(L, 3) ? LONG_MAX : bind_integer_in(L, 3, 1, INT_MAX);
  lua_pushboolean(L, lighting_bake(scenery, check_world_sight(L, 2), rays));
  return 1;
}

static int lamplight(lua_State *L) {
  const Scenery *scenery = self(L);
  uint32_t map = scenery->surfaces.items[check_number_of(L, 2, scenery->surfaces.count)].lightmap;
  double point[3] = {bind_number(L, 3), 0, bind_number(L, 4)};
  float colour[3] = {0};
  if (map) lightmap_read(&scenery->lightmaps.items[map - 1], point, colour);
  for (int i = 0; i < 3; i++) lua_pushnumber(L, colour[i]);
  return 3;
}

static int slope(lua_State *L) {
  Scenery *scenery = self(L);
  Prism *item = &scenery->prisms.items[bind_integer_in(L, 2, 1, (int)scenery->prisms.count - 1)];
  item->slope = (Facet){bind_number(L, 3), bind_number(L, 4), bind_number(L, 5)};
  item->slope_shade = (float)bind_number(L, 6);
  return 0;
}

static uint32_t field_surface(lua_State *L, const Scenery *scenery, int table, const char *key) {
  return (uint32_t)bind_field_integer(L, table, key, 0, 0, (int)scenery->surfaces.count - 1);
}

static int terrain(lua_State *L) {
  Scenery *scenery = self(L);
  Heightfield *field = check_object(L, 2, CLASS_HEIGHTFIELD);
  luaL_checktype(L, 3, LUA_TTABLE);
  lua_Unsigned count = lua_rawlen(L, 3);
  luaL_argcheck(L, count >= 1 && count <= TERRAIN_MOST_GROUNDS, 3, "needs 1 to 100 grounds");
  TerrainLooks looks = {.ground_count = (int)count,
                        .water = field_surface(L, scenery, 4, "water"),
                        .water_level = bind_field_number(L, 4, "water_level", 0),
                        .sun_x = (float)bind_field_number(L, 4, "sun_x", 0),
                        .sun_z = (float)bind_field_number(L, 4, "sun_z", 0),
                        .sun_strength = (float)bind_field_number(L, 4, "sun_strength", 0)};
  lua_settop(L, 5);
  for (int i = 0; i < looks.ground_count; i++) {
    lua_rawgeti(L, 3, i + 1);
    looks.grounds[i] = (Ground){field_surface(L, scenery, 6, "surface"),
                                (float)bind_field_number(L, 6, "low", -BIND_LARGEST),
                                (float)bind_field_number(L, 6, "high", BIND_LARGEST),
                                (float)bind_field_number(L, 6, "gentlest", 0),
                                (float)bind_field_number(L, 6, "steepest", 90),
                                bind_field_integer(L, 6, "paint", -1, -1, 0xFFFFFF)};
    lua_pop(L, 1);
  }
  Texture *paint = lua_isnil(L, 5) ? NULL : texture_resolve(check_object(L, 5, CLASS_TEXTURE));
  luaL_argcheck(L, !scenery->terrain, 1, "it has terrain already");
  scenery->terrain = terrain_new(field, &looks, paint ? &paint->image : NULL);
  bind_check_memory(L, scenery->terrain);
  return 0;
}

static int collect(lua_State *L) {
  scenery_release(take_object(L, CLASS_SCENERY));
  return 0;
}

int api_open_scenery(lua_State *L) {
  static const luaL_Reg methods[] = {{"surface", surface},     {"stack", stack}, {"flat", flat},
                                     {"group", group},         {"prism", prism}, {"border", border},
                                     {"face", face},           {"move", move},   {"slope", slope},
                                     {"terrain", terrain},     {"lamps", lamps}, {"bake", bake},
                                     {"lamplight", lamplight}, {NULL, NULL}};
  static const luaL_Reg functions[] = {{"new", create}, {NULL, NULL}};
  bind_class(L, CLASS_SCENERY, methods, collect);
  luaL_newlib(L, functions);
  return 1;
}
