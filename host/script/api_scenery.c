#include "script/render_objects.h"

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
  bind_check_memory(L, scenery_add_surface(scenery, &item));
  return numbered(L, scenery->surfaces.count);
}

static int entry_of(lua_State *L) {
  const Scenery *scenery = self(L);
  lua_pushinteger(L, scenery->surfaces.items[check_number_of(L, 2, scenery->surfaces.count)].entry);
  return 1;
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

static int collect(lua_State *L) {
  scenery_release(take_object(L, CLASS_SCENERY));
  return 0;
}

int api_open_scenery(lua_State *L) {
  static const luaL_Reg methods[] = {{"surface", surface}, {"entry_of", entry_of}, {"stack", stack},
                                     {"flat", flat},       {"group", group},       {"prism", prism},
                                     {"border", border},   {"face", face},         {"move", move},
                                     {NULL, NULL}};
  static const luaL_Reg functions[] = {{"new", create}, {NULL, NULL}};
  bind_class(L, CLASS_SCENERY, methods, collect);
  luaL_newlib(L, functions);
  return 1;
}
