// host.words: see scripts/host/words.lua.
#include "script/bind.h"

#include <math.h>
#include <string.h>

enum { TEXT = 1, AT, LIST, COLUMNS, NUMBERS, QUOTED, LIMIT };

static bool is_blank(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

// Pushes the word whose quote opens at `at`. Returns where it ends, or NULL if it never does.
static const char *push_quoted(lua_State *L, const char *at, const char *end) {
  luaL_Buffer word;
  luaL_buffinit(L, &word);
  for (at++; at < end; at++) {
    if (*at == '"' && (at + 1 == end || at[1] != '"')) break;
    at += *at == '"';
    luaL_addchar(&word, *at);
  }
  luaL_pushresult(&word);
  return at < end ? at + 1 : NULL;
}

static const char *push_bare(lua_State *L, const char *at, const char *end) {
  const char *start = at;
  while (at < end && *at != '#' && !is_blank(*at)) at++;
  lua_pushlstring(L, start, (size_t)(at - start));
  return at;
}

// Pushes the value of the word on top of the stack, or false.
static void push_value(lua_State *L, double limit) {
  int is_number = 0;
  double value = *lua_tostring(L, -1) <= '9' ? lua_tonumberx(L, -1, &is_number) : 0;
  if (is_number && fabs(value) <= limit) {
    lua_pushnumber(L, value + 0.0); // -0 becomes 0
  } else {
    lua_pushboolean(L, false);
  }
}

static int words_split(lua_State *L) {
  size_t size;
  const char *text = luaL_checklstring(L, TEXT, &size);
  lua_Integer start = luaL_checkinteger(L, AT), count = 0, column = 1;
  luaL_argcheck(L, start >= 1 && (size_t)start <= size + 1, AT, "outside the text");
  for (int list = LIST; list <= QUOTED; list++) luaL_checktype(L, list, LUA_TTABLE);
  double limit = luaL_checknumber(L, LIMIT);

  const char *at = text + start - 1, *counted = at;
  const char *end = memchr(at, '\n', size - (size_t)(start - 1));
  end = end ? end : text + size;
  while (at) {
    while (at < end && is_blank(*at)) at++;
    if (at == end || *at == '#') break;
    for (; counted < at; counted++) column += ((unsigned char)*counted & 0xC0) != 0x80;
    lua_pushinteger(L, column);
    lua_rawseti(L, COLUMNS, ++count);
    lua_pushboolean(L, *at == '"');
    lua_rawseti(L, QUOTED, count);
    at = *at == '"' ? push_quoted(L, at, end) : push_bare(L, at, end);
    push_value(L, limit);
    lua_rawseti(L, NUMBERS, count);
    lua_rawseti(L, LIST, count);
  }
  lua_pushinteger(L, end - text + 2);
  lua_pushinteger(L, count);
  lua_pushboolean(L, at != NULL);
  return 3;
}

int api_open_words(lua_State *L) {
  static const luaL_Reg functions[] = {{"split", words_split}, {NULL, NULL}};
  luaL_newlib(L, functions);
  return 1;
}
