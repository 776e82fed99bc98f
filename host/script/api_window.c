// host.window
#include "platform/events.h"
#include "platform/window.h"
#include "script/render_objects.h"

enum { LARGEST_MOTION = 1000000 };

static const char *const kinds[] = {
    [EVENT_QUIT] = "quit",
    [EVENT_DOWN] = "down",
    [EVENT_REPEAT] = "repeat",
    [EVENT_UP] = "up",
    [EVENT_AXIS] = "axis",
    [EVENT_MOTION] = "motion",
    [EVENT_WHEEL] = "wheel",
    [EVENT_TEXT] = "text",
    [EVENT_DROP] = "drop",
    [EVENT_FOCUS] = "focus",
    [EVENT_BLUR] = "blur",
    [EVENT_UNPLUG] = "unplug",
    NULL,
};

static void check_open(lua_State *L) {
  if (!window_is_open()) luaL_error(L, "the window is not open");
}

static int push_outcome(lua_State *L, bool done) {
  if (!done) return bind_failure(L, window_error());
  lua_pushboolean(L, true);
  return 1;
}

static WindowMode check_mode(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_getfield(L, 1, "title");
  return (WindowMode){
      .title = lua_isstring(L, -1) ? lua_tostring(L, -1) : "",
      .width = bind_field_integer(L, 1, "width", 1, 1, TEXTURE_MAX_SIDE),
      .height = bind_field_integer(L, 1, "height", 1, 1, TEXTURE_MAX_SIDE),
      .fullscreen = bind_field_boolean(L, 1, "fullscreen", false),
      .vsync = bind_field_boolean(L, 1, "vsync", false),
  };
}

static int api_connect(lua_State *L) {
  return push_outcome(L, window_connect());
}

static int api_open(lua_State *L) {
  static const char *const presentations[] = {"best", "surface", "texture", NULL};
  Presentation presentation = (Presentation)luaL_checkoption(L, 2, "best", presentations);
  WindowMode mode = check_mode(L);
  return push_outcome(L, window_open(&mode, presentation));
}

static int api_close(lua_State *L) {
  (void)L;
  window_close();
  return 0;
}

static int api_change(lua_State *L) {
  check_open(L);
  WindowMode mode = check_mode(L);
  window_change(&mode);
  return 0;
}

static int api_desktop(lua_State *L) {
  int width, height;
  window_desktop(&width, &height);
  lua_pushinteger(L, width);
  lua_pushinteger(L, height);
  return 2;
}

// The upvalue is the frame last returned, so that asking again makes no garbage.
static int api_frame(lua_State *L) {
  check_open(L);
  Texture *frame = window_frame();
  if (!frame) return luaL_error(L, "cannot draw in the window: %s", window_error());
  lua_pushvalue(L, lua_upvalueindex(1));
  if (lua_isnil(L, -1) || check_object(L, -1, CLASS_TEXTURE) != frame) {
    void **holder = new_holder(L, CLASS_TEXTURE);
    *holder = texture_retain(frame);
    lua_copy(L, -1, lua_upvalueindex(1));
  }
  return 1;
}

static int api_present(lua_State *L) {
  check_open(L);
  if (!window_present()) return luaL_error(L, "cannot show the frame: %s", window_error());
  return 0;
}

static int api_poll(lua_State *L) {
  check_open(L);
  Event event;
  if (!events_poll(&event)) return 0;
  lua_settop(L, 0);
  lua_pushstring(L, kinds[event.kind]);
  if (event.name) lua_pushstring(L, event.name);
  lua_pushnumber(L, event.x);
  if (event.kind == EVENT_MOTION) {
    lua_pushnumber(L, event.y);
    lua_pushinteger(L, event.dx);
    lua_pushinteger(L, event.dy);
  }
  return lua_gettop(L);
}

static int api_push(lua_State *L) {
  check_open(L);
  Event event = {.kind = (EventKind)luaL_checkoption(L, 1, NULL, kinds), .name = ""};
  int arg = 2;
  if (lua_type(L, arg) == LUA_TSTRING) event.name = lua_tostring(L, arg++);
  double numbers[4] = {0};
  for (int i = 0; i < 4 && !lua_isnoneornil(L, arg + i); i++)
    numbers[i] = bind_number_in(L, arg + i, -LARGEST_MOTION, LARGEST_MOTION);
  event.x = numbers[0];
  event.y = numbers[1];
  event.dx = (int)numbers[2];
  event.dy = (int)numbers[3];
  luaL_argcheck(L, events_push(&event), 2, "no such key or axis");
  return 0;
}

static int api_capture_mouse(lua_State *L) {
  check_open(L);
  window_capture_mouse(lua_toboolean(L, 1));
  return 0;
}

static int api_accept_text(lua_State *L) {
  check_open(L);
  window_accept_text(lua_toboolean(L, 1));
  return 0;
}

static int api_use_gamepads(lua_State *L) {
  check_open(L);
  events_use_gamepads();
  return 0;
}

static int api_key_label(lua_State *L) {
  check_open(L);
  lua_pushstring(L, events_key_label(bind_text(L, 1)));
  return 1;
}

static int api_clipboard(lua_State *L) {
  check_open(L);
  lua_pushstring(L, window_clipboard());
  return 1;
}

int api_open_window(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"connect", api_connect},
      {"open", api_open},
      {"close", api_close},
      {"change", api_change},
      {"desktop", api_desktop},
      {"frame", api_frame},
      {"present", api_present},
      {"poll", api_poll},
      {"push", api_push},
      {"capture_mouse", api_capture_mouse},
      {"accept_text", api_accept_text},
      {"use_gamepads", api_use_gamepads},
      {"key_label", api_key_label},
      {"clipboard", api_clipboard},
      {NULL, NULL},
  };
  luaL_newlibtable(L, functions);
  lua_pushnil(L);
  luaL_setfuncs(L, functions, 1);
  return 1;
}
