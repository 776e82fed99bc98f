#include "platform/workers.h"
#include "render/kernels.h"
#include "render/slots.h"
#include "script/render_objects.h"

static DrawArray *begun(lua_State *L, DrawArray *array) {
  if (!array || !array->scenery) luaL_error(L, "the draw array has not been begun");
  return array;
}

static DrawArray *self(lua_State *L) {
  return check_begun(L, 1);
}

static int create(lua_State *L) {
  void **holder = new_holder(L, CLASS_DRAW_ARRAY);
  bind_check_memory(L, (*holder = draw_array_new()));
  return 1;
}

static Camera check_camera(lua_State *L, int arg) {
  Camera camera;
  camera.x = bind_field_number(L, arg, "x", NAN);
  camera.y = bind_field_number(L, arg, "y", NAN);
  camera.z = bind_field_number(L, arg, "z", NAN);
  double yaw = fmod(bind_field_number(L, arg, "yaw", NAN), 360);
  camera.bearing = yaw * RADIANS_A_DEGREE;
  camera.forward_x = sine_of(yaw);
  camera.forward_z = -sine_of(yaw + 90);
  double axes[3][3];
  field_axes(L, arg, axes);
  for (int i = 0; i < 3; i++) {
    camera.right[i] = axes[0][i];
    camera.up[i] = axes[1][i];
    camera.ahead[i] = -axes[2][i];
  }
  camera.focal = bind_field_number(L, arg, "focal", NAN);
  camera.centre_x = bind_field_number(L, arg, "centre_x", NAN);
  camera.centre_y = bind_field_number(L, arg, "centre_y", NAN);
  Box *box = &camera.box;
  box->left = bind_field_integer(L, arg, "left", 0, 0, TEXTURE_MAX_SIDE - 1);
  box->top = bind_field_integer(L, arg, "top", 0, 0, TEXTURE_MAX_SIDE - 1);
  int room = TEXTURE_MAX_SIDE - box->left;
  int kept = bind_field_integer(L, arg, "crop_width", 0, 1, room);
  box->right = box->left + (kept ? kept : bind_field_integer(L, arg, "width", 1, 1, room));
  camera.crop = bind_field_integer(L, arg, "crop_left", 0, 0, 2 * TEXTURE_MAX_SIDE);
  camera.centre_x -= camera.crop;
  box->bottom = box->top + bind_field_integer(L, arg, "height", 1, 1, TEXTURE_MAX_SIDE - box->top);
  luaL_argcheck(L, camera.focal >= 1e-3, arg, "field 'focal' must be above zero");
  return camera;
}

static Atmosphere check_atmosphere(lua_State *L, int arg) {
  Atmosphere air = {0};
  field_colour(L, arg, "fog", air.fog_colour);
  for (int i = 0; i < 3; i++) air.fog_colour[i] *= 255;
  double near = bind_field_number(L, arg, "fog_near", 0),
         far = bind_field_number(L, arg, "fog_far", 0);
  air.fog_near = (float)near;
  air.fog_rate = far > near ? (float)(1 / fmax(far - near, 1e-6)) : 0;
  air.lantern_reach = (float)bind_field_number(L, arg, "lantern_reach", 0);
  air.lantern_most = (float)bind_field_number(L, arg, "lantern_most", 1);
  air.sun[0] = bind_field_number(L, arg, "sun_x", 0);
  air.sun[1] = bind_field_number(L, arg, "sun_y", 1);
  air.sun[2] = bind_field_number(L, arg, "sun_z", 0);
  air.sun_strength = (float)bind_field_number(L, arg, "sun_strength", 0);
  air.unlit = bind_field_boolean(L, arg, "unlit", false);
  return air;
}

static int begin(lua_State *L) {
  DrawArray *array = check_object(L, 1, CLASS_DRAW_ARRAY);
  Scenery *scenery = check_object(L, 2, CLASS_SCENERY);
  Camera camera = check_camera(L, 3);
  Atmosphere air = check_atmosphere(L, 4);
  bind_check_memory(L, draw_array_begin(array, scenery, &camera, &air));
  workers_rouse();
  return 0;
}

// The walk makes thousands of calls a frame, so its functions hold the array as an upvalue and
// skip the search for its class.
static DrawArray *walked(lua_State *L) {
  return begun(L, *(DrawArray **)lua_touserdata(L, lua_upvalueindex(1)));
}

static const Group *check_group(lua_State *L, const DrawArray *array, int arg) {
  lua_Unsigned number = (lua_Unsigned)lua_tointeger(L, arg);
  luaL_argcheck(L, number < array->scenery->groups.count, arg, "no such group");
  return number ? &array->scenery->groups.items[number] : NULL;
}

static int sees(lua_State *L) {
  const DrawArray *array = walked(L);
  const Group *group = check_group(L, array, 1);
  lua_pushboolean(L, group && kernels()->sees_group(array, group));
  return 1;
}

static int fill(lua_State *L) {
  DrawArray *array = walked(L);
  const Kernels *chosen = kernels();
  for (int arg = 2, last = lua_gettop(L); arg <= last; arg++) {
    const Group *group = check_group(L, array, arg);
    if (group) chosen->fill_group(array, group);
  }
  const Group *next = check_group(L, array, 1);
  lua_pushboolean(L, next && chosen->sees_group(array, next));
  return 1;
}

static int walker(lua_State *L) {
  check_object(L, 1, CLASS_DRAW_ARRAY);
  lua_pushvalue(L, 1);
  lua_pushcclosure(L, fill, 1);
  lua_pushvalue(L, 1);
  lua_pushcclosure(L, sees, 1);
  return 2;
}

static uint32_t check_surface(lua_State *L, const DrawArray *array, int arg) {
  return (uint32_t)bind_integer_in(L, arg, 0, (int)array->scenery->surfaces.count - 1);
}

static int fill_rest(lua_State *L) {
  DrawArray *array = self(L);
  kernels()->fill_rest(array, check_surface(L, array, 2));
  return 0;
}

static int background(lua_State *L) {
  DrawArray *array = self(L);
  bool none = lua_isboolean(L, 2) && !lua_toboolean(L, 2);
  for (int i = 0; i < 2; i++) {
    int arg = lua_isnoneornil(L, 3) ? 2 : 2 + i;
    array->background[i] =
        none ? 0 : (uint32_t)bind_integer_in(L, arg, 0, 0xFFFFFF) | TEXTURE_OPAQUE;
  }
  return 0;
}

static int fill_prisms(lua_State *L) {
  kernels()->fill_prisms(self(L));
  return 0;
}

static int fill_terrain(lua_State *L) {
  draw_array_add_terrain(self(L));
  return 0;
}

static int may_see(lua_State *L) {
  const DrawArray *array = self(L);
  lua_pushboolean(
      L, draw_array_may_see(array, bind_number(L, 2), bind_number(L, 3), bind_number(L, 4)));
  return 1;
}

static int billboard(lua_State *L) {
  Billboard item = field_billboard(L, 2);
  Stand stand = {.x = bind_field_number(L, 2, "x", NAN)};
  stand.y = bind_field_number(L, 2, "y", NAN);
  stand.z = bind_field_number(L, 2, "z", NAN);
  stand.ground = item.shadow > 0 ? bind_field_number(L, 2, "ground", stand.y) : stand.y;
  billboard_add(self(L), &item, stand, item.light);
  return 0;
}

static int project(lua_State *L) {
  Camera camera = check_camera(L, 1);
  Shown point = camera_show(&camera, bind_number(L, 2), bind_number(L, 3), bind_number(L, 4));
  if (!(point.ahead > 0)) return 0;
  lua_pushnumber(L, point.x + camera.crop);
  lua_pushnumber(L, point.y);
  lua_pushnumber(L, camera.focal / point.ahead);
  return 3;
}

static int right(lua_State *L) {
  double axes[3][3];
  field_axes(L, 1, axes);
  for (int i = 0; i < 3; i++) lua_pushnumber(L, axes[0][i]);
  return 3;
}

static int count(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)slots_count(self(L)));
  return 1;
}

static size_t check_slot(lua_State *L, DrawArray *array) {
  return (size_t)bind_integer_in(L, 2, 1, (int)slots_count(array)) - 1;
}

static int get(lua_State *L) {
  DrawArray *array = self(L);
  Slot slot = slots_read(array, check_slot(L, array));
  if (lua_isnoneornil(L, 3)) {
    lua_newtable(L);
  } else {
    luaL_checktype(L, 3, LUA_TTABLE);
    lua_settop(L, 3);
  }
  bind_set_integer(L, "column", slot.column + array->camera.crop);
  bind_set_integer(L, "top", slot.top);
  bind_set_integer(L, "bottom", slot.bottom);
  bind_set_integer(L, "surface", slot.surface);
  bind_set_number(L, "w", slot.w);
  bind_set_number(L, "uw", slot.uw);
  bind_set_number(L, "vw", slot.vw);
  bind_set_number(L, "w_step", slot.w_step);
  bind_set_number(L, "uw_step", slot.uw_step);
  bind_set_number(L, "vw_step", slot.vw_step);
  bind_set_number(L, "light", slot.light.level);
  bind_set_integer(L, "tint", colour_of(slot.light.tint));
  return 1;
}

// Any number is a fair row or column: what lies off the view is clipped.
static int whole(double pixel) {
  return pixel_at(pixel, -SPRITE_UNCLIPPED, SPRITE_UNCLIPPED);
}

static int set(lua_State *L) {
  DrawArray *array = self(L);
  Slot slot = slots_read(array, check_slot(L, array));
  int crop = array->camera.crop;
  slot.column = whole(bind_field_number(L, 3, "column", slot.column + crop)) - crop;
  slot.top = whole(bind_field_number(L, 3, "top", slot.top));
  slot.bottom = whole(bind_field_number(L, 3, "bottom", slot.bottom));
  slot.w = (float)bind_field_number(L, 3, "w", slot.w);
  slot.uw = (float)bind_field_number(L, 3, "uw", slot.uw);
  slot.vw = (float)bind_field_number(L, 3, "vw", slot.vw);
  slot.w_step = (float)bind_field_number(L, 3, "w_step", slot.w_step);
  slot.uw_step = (float)bind_field_number(L, 3, "uw_step", slot.uw_step);
  slot.vw_step = (float)bind_field_number(L, 3, "vw_step", slot.vw_step);
  slot.light = field_light(L, 3, slot.light);
  slot.surface = (uint32_t)bind_field_integer(L, 3, "surface", (int)slot.surface, 0, INT32_MAX);
  // The table's metamethods may have begun the array again, so the numbers are checked last.
  luaL_argcheck(L, slot.surface < begun(L, array)->scenery->surfaces.count, 3, "no such surface");
  slots_write(array, check_slot(L, array), &slot);
  return 0;
}

static int add(lua_State *L) {
  DrawArray *array = self(L);
  Slot slot = {.column = whole(bind_number(L, 2)) - array->camera.crop,
               .top = whole(bind_number(L, 3)),
               .bottom = whole(bind_number(L, 4)),
               .surface = check_surface(L, array, 5),
               .w = (float)bind_number(L, 6),
               .uw = (float)bind_number(L, 7),
               .vw = (float)bind_number(L, 8),
               .w_step = (float)bind_number(L, 9),
               .uw_step = (float)bind_number(L, 10),
               .vw_step = (float)bind_number(L, 11)};
  slot.light = array->scenery->surfaces.items[slot.surface].light;
  float shade = (float)bind_optional_number(L, 12, 1);
  for (int i = 0; i < 3; i++) slot.light.tint[i] *= shade;
  slots_write(array, slots_count(array), &slot);
  return 0;
}

static int collect(lua_State *L) {
  draw_array_release(take_object(L, CLASS_DRAW_ARRAY));
  return 0;
}

int api_open_draw_array(lua_State *L) {
  static const luaL_Reg methods[] = {{"begin", begin},
                                     {"walker", walker},
                                     {"fill_rest", fill_rest},
                                     {"fill_prisms", fill_prisms},
                                     {"background", background},
                                     {"fill_terrain", fill_terrain},
                                     {"may_see", may_see},
                                     {"billboard", billboard},
                                     {"count", count},
                                     {"get", get},
                                     {"set", set},
                                     {"add", add},
                                     {NULL, NULL}};
  static const luaL_Reg functions[] = {
      {"new", create}, {"project", project}, {"right", right}, {NULL, NULL}};
  bind_class(L, CLASS_DRAW_ARRAY, methods, collect);
  luaL_newlib(L, functions);
  return 1;
}
