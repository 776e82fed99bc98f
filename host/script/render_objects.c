#include "script/render_objects.h"

#include <string.h>

void *check_object(lua_State *L, int arg, const char *name) {
  void *object = *(void **)luaL_checkudata(L, arg, name);
  luaL_argcheck(L, object, arg, "it has been freed");
  return object;
}

DrawArray *check_begun(lua_State *L, int arg) {
  DrawArray *array = check_object(L, arg, CLASS_DRAW_ARRAY);
  luaL_argcheck(L, array->scenery, arg, "the draw array has not been begun");
  return array;
}

void *take_object(lua_State *L, const char *name) {
  void **holder = luaL_checkudata(L, 1, name), *object = *holder;
  *holder = NULL;
  return object;
}

void **new_holder(lua_State *L, const char *name) {
  return bind_new(L, name, sizeof(void *), 0);
}

// The texture stays on the stack, which keeps it alive whatever the table's metamethods do next.
static Texture *named_texture(lua_State *L, int table, const char *key) {
  luaL_checktype(L, table, LUA_TTABLE);
  if (lua_getfield(L, table, key) == LUA_TNIL) return NULL;
  Texture **holder = luaL_testudata(L, -1, CLASS_TEXTURE);
  if (holder && *holder) return *holder;
  luaL_error(L, "field '%s' must be a texture, not %s", key, luaL_typename(L, -1));
  return NULL;
}

Texture *field_texture(lua_State *L, int table) {
  return named_texture(L, table, "texture");
}

int field_choice(lua_State *L, int table, const char *key, const char *const names[]) {
  const char *name = lua_getfield(L, table, key) == LUA_TNIL ? names[0] : lua_tostring(L, -1);
  for (int i = 0; name && names[i]; i++) {
    if (strcmp(name, names[i]) != 0) continue;
    lua_pop(L, 1);
    return i;
  }
  const char *given = luaL_tolstring(L, -1, NULL), *wanted = names[0];
  for (int i = 1; names[i]; i++)
    wanted = lua_pushfstring(L, names[i + 1] ? "%s, %s" : "%s or %s", wanted, names[i]);
  return luaL_error(L, "field '%s' must be %s, not %s", key, wanted, given);
}

const char *const BLEND_NAMES[] = {"alpha",     "add",   "screen",  "multiply", "overlay",
                                   "hardlight", "dodge", "average", NULL};

Blend field_blend(lua_State *L, int table) {
  return (Blend)field_choice(L, table, "blend", BLEND_NAMES);
}

lua_Integer colour_of(const float channels[3]) {
  lua_Integer colour = 0;
  for (int i = 0; i < 3; i++) colour = colour << 8 | lroundf(fminf(fmaxf(channels[i], 0), 1) * 255);
  return colour;
}

void channels_of(int colour, float channels[3]) {
  for (int i = 0; i < 3; i++) channels[i] = (float)(colour >> (16 - 8 * i) & 255) / 255;
}

void field_colour(lua_State *L, int table, const char *key, float channels[3]) {
  int colour = bind_field_integer(L, table, key, -1, 0, 0xFFFFFF);
  if (colour >= 0) channels_of(colour, channels);
}

Light field_light(lua_State *L, int table, Light fallback) {
  Light light = fallback;
  light.level = (float)bind_field_number(L, table, "light", light.level);
  light.glow = (float)bind_field_number(L, table, "glow", light.glow);
  light.alpha = fminf((float)bind_field_number(L, table, "alpha", light.alpha), 1);
  field_colour(L, table, "tint", light.tint);
  return light;
}

// Makes `out` the unit vector at right angles to both. False if they lie along one line.
static bool square_to(const double a[3], const double b[3], double out[3]) {
  for (int i = 0; i < 3; i++)
    out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
  double length = sqrt(dot(out, out));
  for (int i = 0; length > 0 && i < 3; i++) out[i] /= length;
  return length > 0;
}

void field_axes(lua_State *L, int table, double axes[3][3]) {
  static const char *const keys[2][3] = {{"forward_x", "forward_y", "forward_z"},
                                         {"up_x", "up_y", "up_z"}};
  double forward[3], up[3];
  for (int i = 0; i < 3; i++) forward[i] = bind_field_number(L, table, keys[0][i], 0);
  if (dot(forward, forward) == 0) {
    double yaw = bind_field_number(L, table, "yaw", 0);
    double pitch = bind_field_number(L, table, "pitch", 0);
    axes_from_angles(axes, yaw, pitch, bind_field_number(L, table, "roll", 0));
    return;
  }
  for (int i = 0; i < 3; i++) up[i] = bind_field_number(L, table, keys[1][i], i == 1);
  if (!square_to(forward, up, axes[0]) && !square_to(forward, (double[]){0, 0, 1}, axes[0])) {
    square_to(forward, (double[]){0, 1, 0}, axes[0]);
  }
  square_to(axes[0], forward, axes[1]);
  square_to(axes[0], axes[1], axes[2]);
}

Sprite field_picture(lua_State *L, int table) {
  Sprite sprite = {.texture = field_texture(L, table), .blend = field_blend(L, table)};
  Image image = sprite.texture ? texture_resolve(sprite.texture)->image : (Image){NULL, 1, 1, 1};
  Rect *source = &sprite.source;
  source->x = (float)bind_field_number(L, table, "source_x", 0);
  source->y = (float)bind_field_number(L, table, "source_y", 0);
  source->width = (float)bind_field_number(L, table, "source_width", image.width);
  source->height = (float)bind_field_number(L, table, "source_height", image.height);
  sprite.place = (Rect){0, 0, source->width, source->height};
  if (bind_field_boolean(L, table, "flip_x", false)) {
    source->x += source->width;
    source->width = -source->width;
  }
  if (bind_field_boolean(L, table, "flip_y", false)) {
    source->y += source->height;
    source->height = -source->height;
  }
  return sprite;
}

Billboard field_billboard(lua_State *L, int table) {
  Billboard item = {.sprite = field_picture(L, table), .light = field_light(L, table, FULL_LIGHT)};
  Rect texels = item.sprite.place;
  double scale = bind_field_number(L, table, "scale", 1);
  item.sprite.place =
      (Rect){(float)(-scale * bind_field_number(L, table, "anchor_x", texels.width / 2)),
             (float)(-scale * bind_field_number(L, table, "anchor_y", texels.height)),
             (float)(scale * texels.width), (float)(scale * texels.height)};
  item.emissive = item.sprite;
  item.emissive.texture = named_texture(L, table, "emissive");
  item.emissive.blend = BLEND_ADD;
  item.shadow = fmaxf((float)bind_field_number(L, table, "shadow", 0), 0);
  return item;
}

static void field_clip(lua_State *L, int table, const char *start_key, const char *size_key,
                       int *start, int *end) {
  double from = bind_field_number(L, table, start_key, -SPRITE_UNCLIPPED);
  double to = from + bind_field_number(L, table, size_key, BIND_LARGEST);
  *start = pixel_at(from, -SPRITE_UNCLIPPED, SPRITE_UNCLIPPED);
  *end = pixel_at(to, -SPRITE_UNCLIPPED, SPRITE_UNCLIPPED);
}

void field_placing(lua_State *L, int table, const char *tint_key, Sprite *sprite) {
  sprite->place.x = (float)bind_field_number(L, table, "x", NAN);
  sprite->place.y = (float)bind_field_number(L, table, "y", NAN);
  field_clip(L, table, "clip_x", "clip_width", &sprite->clip.left, &sprite->clip.right);
  field_clip(L, table, "clip_y", "clip_height", &sprite->clip.top, &sprite->clip.bottom);
  sprite->tint[0] = sprite->tint[1] = sprite->tint[2] = 1;
  field_colour(L, table, tint_key, sprite->tint);
  sprite->alpha = fminf((float)bind_field_number(L, table, "alpha", 1), 1);
  sprite->layer = (float)bind_field_number(L, table, "layer", 0);
}
