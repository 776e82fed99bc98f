// host.heightfield: see scripts/host/heightfield.lua.
#include "base/stb_options.h"
#include "script/render_objects.h"

#include <limits.h>
#include <stb_image.h>
#include <zlib.h>

#define FURTHEST 4e6
#define NARROWEST 1e-3

static Extent3 check_extent(lua_State *L, int arg) {
  static const char *const keys[] = {"west", "north", "east", "south", "bottom", "top"};
  double at[6];
  for (int i = 0; i < 6; i++) {
    at[i] = bind_field_number(L, arg, keys[i], NAN);
    luaL_argcheck(L, fabs(at[i]) <= FURTHEST, arg, "it lies too far from the origin");
  }
  luaL_argcheck(L, at[2] - at[0] >= NARROWEST && at[3] - at[1] >= NARROWEST && at[5] >= at[4], arg,
                "it has no size");
  return (Extent3){at[0], at[1], at[2], at[3], at[4], at[5]};
}

static bool fits(int side) {
  return side >= 2 && side <= HEIGHTFIELD_MAX_SIDE;
}

static int decode(lua_State *L) {
  size_t size = 0;
  const stbi_uc *bytes = (const stbi_uc *)luaL_checklstring(L, 1, &size);
  Extent3 extent = check_extent(L, 2);
  int columns = 0, rows = 0, length = size < INT_MAX ? (int)size : INT_MAX;
  if (stbi_info_from_memory(bytes, length, &columns, &rows, NULL) && !(fits(columns) && fits(rows)))
    return bind_failure(L, lua_pushfstring(L, "it is %d by %d pixels; a side may be 2 to %d",
                                           columns, rows, HEIGHTFIELD_MAX_SIDE));
  void **holder = new_holder(L, CLASS_HEIGHTFIELD);
  stbi_us *samples = stbi_load_16_from_memory(bytes, length, &columns, &rows, NULL, 1);
  if (!samples) return bind_failure(L, "it is damaged, or is no image");
  *holder = heightfield_new(columns, rows, samples, extent);
  memory_free(samples);
  if (!*holder) return bind_failure(L, "not enough memory");
  // Lua cannot see what it holds, so it is told: or dropped ones would pile up uncollected.
  if (lua_gc(L, LUA_GCISRUNNING) > 0) lua_gc(L, LUA_GCSTEP, columns * rows / 512 + 1);
  return 1;
}

static void add_number(luaL_Buffer *png, uLong number) {
  for (int shift = 24; shift >= 0; shift -= 8) luaL_addchar(png, (char)(number >> shift));
}

static void add_chunk(luaL_Buffer *png, const char *name, const uint8_t *bytes, size_t size) {
  add_number(png, size);
  luaL_addstring(png, name);
  luaL_addlstring(png, (const char *)bytes, size);
  add_number(png, crc32_z(crc32_z(0, (const Bytef *)name, 4), bytes, size));
}

// stb writes only eight bits to a channel.
static int encode(lua_State *L) {
  int columns = bind_integer_in(L, 1, 2, HEIGHTFIELD_MAX_SIDE);
  int rows = bind_integer_in(L, 2, 2, HEIGHTFIELD_MAX_SIDE);
  size_t size = 0, width = (size_t)columns * 2;
  const uint8_t *samples = (const uint8_t *)luaL_checklstring(L, 3, &size);
  luaL_argcheck(L, size == width * (size_t)rows, 3, "must be columns * rows * 2 bytes");
  uLongf raw_size = size + (size_t)rows, packed_size = compressBound(raw_size);
  uint8_t *raw = lua_newuserdatauv(L, raw_size + packed_size, 0), *out = raw;
  enum { FROM_THE_LEFT = 1, BITS = 16 }; // the filter, and the depth
  for (const uint8_t *line = samples; line < samples + size; line += width) {
    *out++ = FROM_THE_LEFT;
    for (size_t i = 0; i < width; i++) *out++ = line[i ^ 1] - (i < 2 ? 0 : line[(i ^ 1) - 2]);
  }
  bind_check_memory(L, compress(out, &packed_size, raw, raw_size) == Z_OK);
  const uint8_t header[13] = {0, 0, columns >> 8, columns & 255, 0, 0, rows >> 8, rows & 255, BITS};
  luaL_Buffer png;
  luaL_buffinit(L, &png);
  luaL_addstring(&png, "\x89PNG\r\n\x1A\n");
  add_chunk(&png, "IHDR", header, sizeof header);
  add_chunk(&png, "IDAT", out, packed_size);
  add_chunk(&png, "IEND", header, 0);
  luaL_pushresult(&png);
  return 1;
}

static int size(lua_State *L) {
  const Heightfield *field = check_object(L, 1, CLASS_HEIGHTFIELD);
  lua_pushinteger(L, field->columns);
  lua_pushinteger(L, field->rows);
  return 2;
}

static int at(lua_State *L) {
  const Heightfield *field = check_object(L, 1, CLASS_HEIGHTFIELD);
  double x = bind_number(L, 2), z = bind_number(L, 3);
  if (!heightfield_holds(field, x, z)) return 0;
  Facet facet = heightfield_at(field, x, z);
  lua_pushnumber(L, facet.height);
  lua_pushnumber(L, facet.east);
  lua_pushnumber(L, facet.south);
  return 3;
}

static int collect(lua_State *L) {
  heightfield_release(take_object(L, CLASS_HEIGHTFIELD));
  return 0;
}

int api_open_heightfield(lua_State *L) {
  static const luaL_Reg methods[] = {{"size", size}, {"at", at}, {NULL, NULL}};
  static const luaL_Reg functions[] = {{"decode", decode}, {"png", encode}, {NULL, NULL}};
  bind_class(L, CLASS_HEIGHTFIELD, methods, collect);
  luaL_newlib(L, functions);
  return 1;
}
