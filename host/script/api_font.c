// host.font
#include "render/font.h"
#include "script/render_objects.h"

enum { DEFAULT_SIZE = 16 };

static const char *const faces[] = {"sans", "bold", "mono", NULL};

static int size_of(double size) {
  return (int)fmin(fmax(size + 0.5, 1), GLYPH_MAX_SIZE);
}

// Argument 1 is the text; its size and face follow from argument `arg`.
static Text check_text(lua_State *L, int arg) {
  Text text = {.size = size_of(bind_number(L, arg))};
  text.face = (Typeface)luaL_checkoption(L, arg + 1, "sans", faces);
  text.bytes = luaL_checklstring(L, 1, &text.length);
  return text;
}

static int draw(lua_State *L) {
  static const char *const aligns[] = {"left", "centre", "right", NULL};
  Queue *queue = check_object(L, 1, CLASS_QUEUE);
  luaL_checktype(L, 2, LUA_TTABLE);
  Sprite style = {0};
  field_placing(L, 2, "colour", &style);
  double align = field_choice(L, 2, "align", aligns) / 2.0;
  Text text = {.size = size_of(bind_field_number(L, 2, "size", DEFAULT_SIZE))};
  text.face = (Typeface)field_choice(L, 2, "face", faces);
  lua_getfield(L, 2, "text");
  text.bytes = lua_tolstring(L, -1, &text.length);
  if (!text.bytes) luaL_error(L, "field 'text' must be a string, not %s", luaL_typename(L, -1));
  double width = font_draw(queue, text, &style, align);
  bind_check_memory(L, width >= 0);
  lua_pushnumber(L, width);
  return 1;
}

static int measure(lua_State *L) {
  Text text = check_text(L, 2);
  size_t lines;
  lua_pushnumber(L, font_measure(text, &lines));
  lua_pushinteger(L, (lua_Integer)lines * font_metrics(text.face, text.size).line_height);
  return 2;
}

static int fit(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)font_fit(check_text(L, 3), bind_number(L, 2)));
  return 1;
}

static int metrics(lua_State *L) {
  Typeface face = (Typeface)luaL_checkoption(L, 2, "sans", faces);
  FontMetrics found = font_metrics(face, size_of(bind_number(L, 1)));
  lua_pushinteger(L, found.line_height);
  lua_pushinteger(L, found.ascent);
  return 2;
}

int api_open_font(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"draw", draw}, {"measure", measure}, {"fit", fit}, {"metrics", metrics}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
