// host.dots: see scripts/host/dots.lua.
#include "render/dots.h"
#include "script/render_objects.h"

static double list_number(lua_State *L, int list, const char *name, lua_Integer index) {
  int valid = 0;
  lua_rawgeti(L, list, index);
  double value = lua_tonumberx(L, -1, &valid);
  if (!valid || !(fabs(value) <= BIND_LARGEST)) {
    luaL_error(L, "%s[%I] must be a finite number, not %s", name, index,
               luaL_tolstring(L, -1, NULL));
  }
  lua_pop(L, 1);
  return value;
}

static double whole_pixels(double size) {
  return size < 1.5 ? 1 : round(fmin(size, DOT_LARGEST));
}

static uint32_t alpha_bits(double alpha) {
  return (uint32_t)(fmin(fmax(alpha, 0), 1) * 255 + 0.5) << 24;
}

static int points(lua_State *L) {
  enum { ARRAY = 1, FIELDS, POSITIONS, COLOURS, SIZES };
  static const char *const keys[] = {"x", "y", "z"};
  luaL_checktype(L, FIELDS, LUA_TTABLE);
  lua_settop(L, FIELDS);
  luaL_argcheck(L, lua_getfield(L, FIELDS, "positions") == LUA_TTABLE, FIELDS,
                "field 'positions' must be a list of numbers");
  bool coloured = lua_getfield(L, FIELDS, "colours") == LUA_TTABLE;
  bool sized = lua_getfield(L, FIELDS, "sizes") == LUA_TTABLE;
  int most = (int)(lua_rawlen(L, POSITIONS) / 3);
  int count = bind_field_integer(L, FIELDS, "count", most, 0, most);
  int64_t colour = bind_field_integer(L, FIELDS, "colour", 0xFFFFFF, 0, 0xFFFFFF);
  double size = whole_pixels(bind_field_number(L, FIELDS, "size", 1)), origin[3];
  uint32_t alpha = alpha_bits(bind_field_number(L, FIELDS, "alpha", 1));
  Blend blend = field_blend(L, FIELDS);
  double period = bind_field_number(L, FIELDS, "wrap", 0);
  for (int axis = 0; axis < 3; axis++) origin[axis] = bind_field_number(L, FIELDS, keys[axis], 0);

  DrawArray *array = check_begun(L, ARRAY);
  double eye[3] = {array->camera.x, array->camera.y, array->camera.z}, place[3];
  for (lua_Integer i = 0; i < count; i++) {
    for (int axis = 0; axis < 3; axis++) {
      place[axis] = origin[axis] + list_number(L, POSITIONS, "positions", i * 3 + axis + 1);
      if (period > 0) place[axis] -= period * rint((place[axis] - eye[axis]) / period);
    }
    if (coloured) colour = (int64_t)list_number(L, COLOURS, "colours", i + 1);
    if (sized) size = whole_pixels(list_number(L, SIZES, "sizes", i + 1));
    draw_array_add_point(array, place, (Pen){alpha | (uint32_t)(colour & 0xFFFFFF), blend, size});
  }
  return 0;
}

static int line(lua_State *L) {
  double ends[2][3];
  for (int i = 0; i < 6; i++) ends[i / 3][i % 3] = bind_number(L, i + 2);
  int colour = lua_isnoneornil(L, 8) ? 0xFFFFFF : bind_integer_in(L, 8, 0, 0xFFFFFF);
  Pen pen = {.colour = (uint32_t)colour | alpha_bits(bind_optional_number(L, 10, 1)),
             .blend = (Blend)luaL_checkoption(L, 11, "alpha", BLEND_NAMES),
             .size = whole_pixels(bind_optional_number(L, 9, 1))};
  draw_array_add_line(check_begun(L, 1), ends[0], ends[1], pen);
  return 0;
}

typedef struct {
  Queue *queue;
  Sprite sprite;
  bool failed;
} Stroke;

static void add_piece(void *context, Box box, double w) {
  Stroke *stroke = context;
  (void)w;
  stroke->sprite.place = (Rect){(float)box.left, (float)box.top, (float)(box.right - box.left),
                                (float)(box.bottom - box.top)};
  stroke->failed |= !queue_add_sprite(stroke->queue, &stroke->sprite);
}

static int stroke(lua_State *L) {
  Stroke pen = {.queue = check_object(L, 1, CLASS_QUEUE),
                .sprite = {.source = {0, 0, 1, 1}, .blend = field_blend(L, 2)}};
  field_placing(L, 2, "colour", &pen.sprite);
  Shown from = {pen.sprite.place.x, pen.sprite.place.y, 1};
  Shown to = {bind_field_number(L, 2, "to_x", NAN), bind_field_number(L, 2, "to_y", NAN), 1};
  Box clip = box_meet(pen.sprite.clip, (Box){0, 0, TEXTURE_MAX_SIDE, TEXTURE_MAX_SIDE});
  double width = whole_pixels(bind_field_number(L, 2, "width", 1));
  if (!box_is_empty(clip)) line_walk(from, to, width, clip, add_piece, &pen);
  bind_check_memory(L, !pen.failed);
  return 0;
}

int api_open_dots(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"points", points}, {"line", line}, {"stroke", stroke}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
