#include "script/render_objects.h"

#define CLASS_FIGURE "Figure"

enum { MOST_VIEWS = 256 };

typedef struct {
  int count;
  Billboard views[];
} Figure;

static int create(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  size_t count = lua_rawlen(L, 1);
  luaL_argcheck(L, count >= 1 && count <= MOST_VIEWS, 1, "must list 1 to 256 billboards");
  Figure *figure = bind_new(L, CLASS_FIGURE, sizeof *figure + count * sizeof *figure->views, 0);
  for (int top = lua_gettop(L); figure->count < (int)count; lua_settop(L, top)) {
    lua_rawgeti(L, 1, figure->count + 1);
    Billboard view = field_billboard(L, top + 1);
    billboard_trim(&view);
    texture_retain(view.sprite.texture);
    texture_retain(view.emissive.texture);
    figure->views[figure->count++] = view;
  }
  return 1;
}

static int draw(lua_State *L) {
  const Figure *figure = luaL_checkudata(L, 1, CLASS_FIGURE);
  DrawArray *array = check_begun(L, 2);
  luaL_argcheck(L, figure->count > 0, 1, "it has been freed");
  Stand stand = {.x = bind_number(L, 3), .y = bind_number(L, 4), .z = bind_number(L, 5)};
  Billboard view =
      figure->views[billboard_view(&array->camera, stand, bind_number(L, 6), figure->count)];
  stand.ground = bind_optional_number(L, 7, stand.y);
  Light light = view.light;
  light.level = (float)bind_optional_number(L, 8, light.level);
  if (!lua_isnoneornil(L, 9)) channels_of(bind_integer_in(L, 9, 0, 0xFFFFFF), light.tint);
  billboard_scale(&view, (float)bind_optional_number(L, 10, 1));
  light.glow = (float)bind_optional_number(L, 11, light.glow);
  light.alpha = fminf((float)bind_optional_number(L, 12, light.alpha), 1);
  if (!lua_isnoneornil(L, 13))
    view.sprite.blend = (Blend)luaL_checkoption(L, 13, NULL, BLEND_NAMES);
  billboard_add(array, &view, stand, light);
  return 0;
}

static int collect(lua_State *L) {
  Figure *figure = luaL_checkudata(L, 1, CLASS_FIGURE);
  while (figure->count > 0) {
    const Billboard *view = &figure->views[--figure->count];
    texture_release(view->sprite.texture);
    texture_release(view->emissive.texture);
  }
  return 0;
}

int api_open_figure(lua_State *L) {
  static const luaL_Reg methods[] = {{"draw", draw}, {NULL, NULL}};
  static const luaL_Reg functions[] = {{"new", create}, {NULL, NULL}};
  bind_class(L, CLASS_FIGURE, methods, collect);
  luaL_newlib(L, functions);
  return 1;
}
