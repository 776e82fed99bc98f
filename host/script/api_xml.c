// host.xml: expat's events, gathered into a tree of tables. The open elements lie on Lua's stack.
#include <ctype.h>
#include <expat.h>

#include "base/memory.h"
#include "script/bind.h"

enum { MOST_BYTES = 16 << 20, DEEPEST = 128, STACK_MARGIN = 8 };

typedef struct {
  lua_State *L;
  XML_Parser parser;
  int depth;
  const char *refusal; // why a handler stopped the parser
} Reader;

static void refuse(Reader *reader, const char *why) {
  reader->refusal = why;
  XML_StopParser(reader->parser, XML_FALSE);
}

static void push_lower_case(lua_State *L, const char *text) {
  luaL_Buffer buffer;
  luaL_buffinit(L, &buffer);
  for (; *text; text++) {
    luaL_addchar(&buffer, (char)tolower((unsigned char)*text));
  }
  luaL_pushresult(&buffer);
}

// Handlers must return to expat, or it cannot be freed, so what allocates is called protected.
static void call(Reader *reader, int arguments, int results) {
  if (lua_pcall(reader->L, arguments, results, 0) != LUA_OK) refuse(reader, "not enough memory");
}

static int make_element(lua_State *L) {
  const Reader *reader = lua_touserdata(L, 1);
  const char *tag = lua_touserdata(L, 2), **attributes = lua_touserdata(L, 3);
  lua_createtable(L, 0, 8);
  lua_pushstring(L, tag);
  lua_setfield(L, -2, "tag");
  bind_set_integer(L, "line", (lua_Integer)XML_GetCurrentLineNumber(reader->parser));
  bind_set_integer(L, "column", (lua_Integer)XML_GetCurrentColumnNumber(reader->parser) + 1);
  lua_createtable(L, 0, XML_GetSpecifiedAttributeCount(reader->parser) / 2);
  for (; *attributes; attributes += 2) {
    push_lower_case(L, attributes[0]);
    lua_pushstring(L, attributes[1]);
    lua_rawset(L, -3);
  }
  lua_setfield(L, -2, "attributes");
  return 1;
}

static void open_element(void *data, const char *tag, const char **attributes) {
  Reader *reader = data;
  if (++reader->depth > DEEPEST) {
    refuse(reader, "elements nest past the limit of 128 deep");
    return;
  }
  lua_pushcfunction(reader->L, make_element);
  lua_pushlightuserdata(reader->L, reader);
  lua_pushlightuserdata(reader->L, (void *)tag);
  lua_pushlightuserdata(reader->L, (void *)attributes);
  call(reader, 3, 1);
}

static int add_child(lua_State *L) {
  lua_rawseti(L, 1, (lua_Integer)lua_rawlen(L, 1) + 1);
  return 0;
}

static void close_element(void *data, const char *tag) {
  (void)tag;
  Reader *reader = data;
  if (!reader->refusal && --reader->depth > 0) {
    lua_pushcfunction(reader->L, add_child);
    lua_pushvalue(reader->L, -3);
    lua_rotate(reader->L, -3, -1); // the child goes last
    call(reader, 2, 0);
  }
}

static void open_doctype(void *data, const char *name, const char *system, const char *public,
                         int has_subset) {
  (void)name, (void)system, (void)public, (void)has_subset;
  refuse(data, "a DOCTYPE is not allowed; remove it");
}

static int reader_free(lua_State *L) {
  Reader *reader = lua_touserdata(L, 1);
  XML_ParserFree(reader->parser);
  reader->parser = NULL;
  return 0;
}

static int xml_parse(lua_State *L) {
  static const XML_Memory_Handling_Suite memory = {memory_new, memory_resize, memory_free};
  size_t size = 0;
  const char *bytes = luaL_checklstring(L, 1, &size);
  if (size > MOST_BYTES) {
    return bind_failure(L, "the file is past the limit of 16 MB");
  }
  luaL_checkstack(L, DEEPEST + STACK_MARGIN, "XML");
  // The collector owns the parser, since making the results may raise for lack of memory.
  Reader *reader = bind_new(L, "XmlReader", sizeof *reader, 0);
  reader->L = L;
  reader->parser = XML_ParserCreate_MM(NULL, &memory, NULL);
  bind_check_memory(L, reader->parser != NULL);
  XML_SetUserData(reader->parser, reader);
  XML_SetElementHandler(reader->parser, open_element, close_element);
  XML_SetStartDoctypeDeclHandler(reader->parser, open_doctype);

  int results = 1;
  if (XML_Parse(reader->parser, bytes, (int)size, XML_TRUE) != XML_STATUS_OK) {
    const char *why = XML_ErrorString(XML_GetErrorCode(reader->parser));
    results = bind_failure(L, reader->refusal ? reader->refusal : why) + 2;
    lua_pushinteger(L, (lua_Integer)XML_GetCurrentLineNumber(reader->parser));
    lua_pushinteger(L, (lua_Integer)XML_GetCurrentColumnNumber(reader->parser) + 1);
  }
  XML_ParserFree(reader->parser);
  reader->parser = NULL;
  return results;
}

int api_open_xml(lua_State *L) {
  static const luaL_Reg no_methods[] = {{NULL, NULL}};
  static const luaL_Reg functions[] = {{"parse", xml_parse}, {NULL, NULL}};
  bind_class(L, "XmlReader", no_methods, reader_free);
  luaL_newlib(L, functions);
  return 1;
}
