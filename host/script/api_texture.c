#include "base/stb_options.h"
#include "platform/workers.h"
#include "render/imaging.h"
#include "script/render_objects.h"

#include <limits.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <string.h>

static Texture *check_pixels(lua_State *L, int arg) {
  return texture_resolve(check_object(L, arg, CLASS_TEXTURE));
}

static size_t rgba_size(int width, int height) {
  return (size_t)width * (size_t)height * 4;
}

// Lua cannot see what a texture holds, so it is told: or dropped ones would pile up uncollected.
static int keep(lua_State *L, void **holder, Texture *texture) {
  bind_check_memory(L, (*holder = texture));
  int kilobytes = (int)(rgba_size(texture->image.pitch, texture->image.height) / 1024);
  if (kilobytes > 0 && lua_gc(L, LUA_GCISRUNNING) > 0) lua_gc(L, LUA_GCSTEP, kilobytes);
  return 1;
}

// Returns NULL and says why if it cannot. Safe on any thread.
static Texture *decode_file(const char *file, size_t size, const char **why) {
  const stbi_uc *bytes = (const stbi_uc *)file;
  int width = 0, height = 0, length = size < INT_MAX ? (int)size : INT_MAX;
  if (stbi_info_from_memory(bytes, length, &width, &height, NULL) &&
      (width < 1 || height < 1 || width > TEXTURE_MAX_SIDE || height > TEXTURE_MAX_SIDE)) {
    *why = "each side must be 1 to 16,384 pixels";
    return NULL;
  }
  stbi_uc *rgba = stbi_load_from_memory(bytes, length, &width, &height, NULL, 4);
  Texture *texture = rgba ? texture_from_rgba(width, height, rgba) : NULL;
  *why = rgba ? "not enough memory" : stbi_failure_reason();
  memory_free(rgba);
  return texture;
}

static int decode(lua_State *L) {
  size_t size = 0;
  const char *file = luaL_checklstring(L, 1, &size), *why = NULL;
  void **holder = new_holder(L, CLASS_TEXTURE);
  Texture *texture = decode_file(file, size, &why);
  return texture ? keep(L, holder, texture) : bind_failure(L, why);
}

#define CLASS_BATCH "TextureBatch"

// Files being decoded by the workers. A table in its user value keeps their bytes alive.
typedef struct {
  int count;
  struct {
    const char *file;
    size_t size;
    Texture *texture;
  } items[];
} Batch;

static void decode_in_batch(void *context, int job, int worker) {
  (void)worker;
  Batch *batch = context;
  const char *why = NULL;
  Texture *texture = decode_file(batch->items[job].file, batch->items[job].size, &why);
  if (texture) texture_prepare(texture, TEXTURE_BY_COLUMNS);
  batch->items[job].texture = texture;
}

static int decode_all(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  size_t count = lua_rawlen(L, 1);
  luaL_argcheck(L, count < INT_MAX, 1, "too many files");
  Batch *batch = bind_new(L, CLASS_BATCH, sizeof *batch + count * sizeof *batch->items, 1);
  lua_createtable(L, (int)count, 0);
  for (int i = 0; i < (int)count; i++) {
    luaL_argcheck(L, lua_rawgeti(L, 1, i + 1) == LUA_TSTRING, 1, "must be a list of strings");
    batch->items[i].file = lua_tolstring(L, -1, &batch->items[i].size);
    lua_rawseti(L, -2, i + 1);
  }
  lua_setiuservalue(L, -2, 1);
  batch->count = (int)count;
  workers_start(decode_in_batch, batch, batch->count);
  return 1;
}

static int batch_take(lua_State *L) {
  Batch *batch = luaL_checkudata(L, 1, CLASS_BATCH);
  int index = bind_integer_in(L, 2, 1, batch->count) - 1;
  void **holder = new_holder(L, CLASS_TEXTURE);
  workers_finish();
  Texture *texture = batch->items[index].texture;
  batch->items[index].texture = NULL;
  return texture ? keep(L, holder, texture) : 0;
}

static int batch_collect(lua_State *L) {
  Batch *batch = luaL_checkudata(L, 1, CLASS_BATCH);
  workers_finish();
  while (batch->count > 0) texture_release(batch->items[--batch->count].texture);
  return 0;
}

static int create(lua_State *L) {
  int width = bind_integer_in(L, 1, 1, TEXTURE_MAX_SIDE);
  int height = bind_integer_in(L, 2, 1, TEXTURE_MAX_SIDE);
  size_t size = 0;
  const uint8_t *rgba = (const uint8_t *)luaL_optlstring(L, 3, NULL, &size);
  luaL_argcheck(L, !rgba || size == rgba_size(width, height), 3,
                "must be width * height * 4 bytes");
  void **holder = new_holder(L, CLASS_TEXTURE);
  return keep(L, holder,
              rgba ? texture_from_rgba(width, height, rgba) : texture_new(width, height));
}

static int colour(lua_State *L) {
  int value = bind_integer_in(L, 1, 0, 0xFFFFFF);
  uint8_t rgba[] = {(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value, 255};
  void **holder = new_holder(L, CLASS_TEXTURE);
  return keep(L, holder, texture_from_rgba(1, 1, rgba));
}

static int from_blocks(lua_State *L) {
  static const char *const names[] = {"DXT1", "DXT5", NULL};
  int width = bind_integer_in(L, 1, 1, TEXTURE_MAX_SIDE);
  int height = bind_integer_in(L, 2, 1, TEXTURE_MAX_SIDE);
  BlockFormat format = luaL_checkoption(L, 3, NULL, names) ? BLOCK_DXT5 : BLOCK_DXT1;
  size_t size = 0;
  const uint8_t *blocks = (const uint8_t *)luaL_checklstring(L, 4, &size);
  if (size < imaging_blocks_size(width, height, format))
    return bind_failure(L, "there are too few blocks for its size");
  void **holder = new_holder(L, CLASS_TEXTURE);
  return keep(L, holder, imaging_from_blocks(width, height, format, blocks));
}

static int crop(lua_State *L) {
  int left = bind_integer_in(L, 2, -SPRITE_UNCLIPPED, SPRITE_UNCLIPPED);
  int top = bind_integer_in(L, 3, -SPRITE_UNCLIPPED, SPRITE_UNCLIPPED);
  Box box = {left, top, left + bind_integer_in(L, 4, 1, TEXTURE_MAX_SIDE),
             top + bind_integer_in(L, 5, 1, TEXTURE_MAX_SIDE)};
  void **holder = new_holder(L, CLASS_TEXTURE);
  return keep(L, holder, imaging_crop(&check_pixels(L, 1)->image, box));
}

static int dye(lua_State *L) {
  uint32_t value = (uint32_t)bind_integer_in(L, 3, 0, 0xFFFFFF);
  void **holder = new_holder(L, CLASS_TEXTURE);
  const Image *image = &check_pixels(L, 1)->image, *mask = &check_pixels(L, 2)->image;
  luaL_argcheck(L, mask->width == image->width && mask->height == image->height, 2,
                "must be of the texture's size");
  return keep(L, holder, imaging_dye(image, mask, value));
}

static int alias(lua_State *L) {
  Texture *shown = check_object(L, 1, CLASS_TEXTURE);
  void **holder = new_holder(L, CLASS_TEXTURE);
  return keep(L, holder, texture_new_alias(shown));
}

static int show(lua_State *L) {
  Texture *texture = check_object(L, 1, CLASS_TEXTURE);
  luaL_argcheck(L, texture->shown, 1, "it is not an alias");
  texture_show(texture, check_pixels(L, 2));
  return 0;
}

static int size(lua_State *L) {
  const Image *image = &check_pixels(L, 1)->image;
  lua_pushinteger(L, image->width);
  lua_pushinteger(L, image->height);
  return 2;
}

static int pixel(lua_State *L) {
  const Image *image = &check_pixels(L, 1)->image;
  int x = bind_integer_in(L, 2, 0, image->width - 1);
  uint32_t texel = image_line(image, bind_integer_in(L, 3, 0, image->height - 1))[x];
  lua_pushinteger(L, texel & 0xFFFFFF);
  lua_pushinteger(L, texel >> 24);
  return 2;
}

static int rgba(lua_State *L) {
  const Texture *texture = check_pixels(L, 1);
  size_t length = rgba_size(texture->image.width, texture->image.height);
  luaL_Buffer buffer;
  texture_to_rgba(texture, (uint8_t *)luaL_buffinitsize(L, &buffer, length));
  luaL_pushresultsize(&buffer, length);
  return 1;
}

// Where a PNG is collected; a Lua error must not be raised from inside the encoder.
typedef struct {
  char *bytes;
  size_t size, room;
} Sink;

static void collect_png(void *context, void *bytes, int length) {
  Sink *sink = context;
  if ((size_t)length > sink->room) return;
  memcpy(sink->bytes, bytes, (size_t)length);
  sink->size = (size_t)length;
}

static int png(lua_State *L) {
  const Texture *texture = check_pixels(L, 1);
  int width = texture->image.width, height = texture->image.height;
  // The encoder's worst case is nine bits for each byte and each row's filter byte.
  Sink sink = {.room = (rgba_size(width, height) + (size_t)height) / 8 * 9 + 1024};
  sink.bytes = lua_newuserdatauv(L, sink.room, 0);
  texture_to_rgba(texture, (uint8_t *)sink.bytes);
  stbi_write_png_to_func(collect_png, &sink, width, height, 4, sink.bytes, 0);
  bind_check_memory(L, sink.size > 0);
  lua_pushlstring(L, sink.bytes, sink.size);
  return 1;
}

static int bounds(lua_State *L) {
  Box box = texture_bounds(check_pixels(L, 1));
  if (box_is_empty(box)) return 0;
  lua_pushinteger(L, box.left);
  lua_pushinteger(L, box.top);
  lua_pushinteger(L, box.right - 1);
  lua_pushinteger(L, box.bottom - 1);
  return 4;
}

static int collect(lua_State *L) {
  texture_release(take_object(L, CLASS_TEXTURE));
  return 0;
}

int api_open_texture(lua_State *L) {
  static const luaL_Reg methods[] = {{"show", show}, {"size", size}, {"pixel", pixel},
                                     {"rgba", rgba}, {"png", png},   {"bounds", bounds},
                                     {"crop", crop}, {"dye", dye},   {NULL, NULL}};
  static const luaL_Reg functions[] = {
      {"decode", decode}, {"decode_all", decode_all},   {"new", create}, {"colour", colour},
      {"alias", alias},   {"from_blocks", from_blocks}, {NULL, NULL}};
  static const luaL_Reg batch_methods[] = {{"take", batch_take}, {NULL, NULL}};
  bind_class(L, CLASS_BATCH, batch_methods, batch_collect);
  bind_class(L, CLASS_TEXTURE, methods, collect);
  luaL_newlib(L, functions);
  return 1;
}
