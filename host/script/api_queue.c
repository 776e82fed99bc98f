#include "platform/workers.h"
#include "render/kernels.h"
#include "script/render_objects.h"

static int create(lua_State *L) {
  void **holder = new_holder(L, CLASS_QUEUE);
  bind_check_memory(L, (*holder = queue_new()));
  return 1;
}

static int threads(lua_State *L) {
  if (!lua_isnoneornil(L, 1)) workers_set_count(bind_integer_in(L, 1, 0, WORKERS_MAX));
  lua_pushinteger(L, workers_count());
  return 1;
}

static int portable(lua_State *L) {
  kernels_use_portable(lua_toboolean(L, 1));
  return 0;
}

static int clear(lua_State *L) {
  queue_clear(check_object(L, 1, CLASS_QUEUE));
  return 0;
}

static int sprite(lua_State *L) {
  Queue *queue = check_object(L, 1, CLASS_QUEUE);
  Sprite item = field_picture(L, 2);
  field_placing(L, 2, "tint", &item);
  item.place.width = (float)bind_field_number(L, 2, "width", item.place.width);
  item.place.height = (float)bind_field_number(L, 2, "height", item.place.height);
  bind_check_memory(L, queue_add_sprite(queue, &item));
  return 0;
}

static int view(lua_State *L) {
  Queue *queue = check_object(L, 1, CLASS_QUEUE);
  DrawArray *array = check_begun(L, 2);
  bind_check_memory(L, queue_add_view(queue, array, (float)bind_optional_number(L, 3, 0)));
  return 0;
}

static int append(lua_State *L) {
  Queue *queue = check_object(L, 1, CLASS_QUEUE), *other = check_object(L, 2, CLASS_QUEUE);
  float dx = (float)bind_optional_number(L, 3, 0), dy = (float)bind_optional_number(L, 4, 0);
  float layer = (float)bind_optional_number(L, 5, 0);
  bind_check_memory(L, queue_append(queue, other, dx, dy, layer));
  return 0;
}

static int slots(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)queue_slots(check_object(L, 1, CLASS_QUEUE)));
  return 1;
}

static Portion check_portion(lua_State *L, int arg, const Image *whole) {
  Portion portion = {.width = whole->width};
  if (lua_isnoneornil(L, arg)) return portion;
  portion.left = bind_field_integer(L, arg, "left", 0, 0, whole->width - 1);
  int room = whole->width - portion.left;
  portion.width = bind_field_integer(L, arg, "width", room, 1, room);
  // The kernels work on whole bundles, and the last must not run into the next row.
  luaL_argcheck(
      L, portion.left + (portion.width + LANES - 1) / LANES * LANES <= whole->pitch, arg,
      "a portion that reaches the right edge must begin at the middle or a multiple of 8");
  if (lua_getfield(L, arg, "left_eye") == LUA_TNIL) return portion;
  portion.left_eye = texture_resolve(check_object(L, lua_gettop(L), CLASS_TEXTURE));
  const Image *eye = &portion.left_eye->image;
  luaL_argcheck(L, eye != whole && eye->width == portion.width && eye->height == whole->height, arg,
                "field 'left_eye' must be another texture, of the portion's size");
  return portion;
}

static int draw(lua_State *L) {
  Queue *queue = check_object(L, 1, CLASS_QUEUE);
  Texture *target = check_object(L, 2, CLASS_TEXTURE);
  luaL_argcheck(L, !target->shown, 2, "an alias cannot be drawn onto");
  const char *why = queue_draw(queue, target, check_portion(L, 3, &target->image));
  return why ? luaL_error(L, "%s", why) : 0;
}

static int collect(lua_State *L) {
  queue_free(take_object(L, CLASS_QUEUE));
  return 0;
}

int api_open_queue(lua_State *L) {
  static const luaL_Reg methods[] = {{"clear", clear},   {"sprite", sprite}, {"view", view},
                                     {"append", append}, {"draw", draw},     {"slots", slots},
                                     {NULL, NULL}};
  static const luaL_Reg functions[] = {
      {"new", create}, {"threads", threads}, {"portable", portable}, {NULL, NULL}};
  bind_class(L, CLASS_QUEUE, methods, collect);
  luaL_newlib(L, functions);
  return 1;
}
