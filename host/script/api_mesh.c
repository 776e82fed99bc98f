// host.mesh: see scripts/host/mesh.lua.
#include "render/mesh.h"
#include "script/render_objects.h"

enum { DESCRIPTION = 1 };

// A list of numbers that is on the stack, read `width` at a time.
typedef struct {
  const char *name;
  int table, width;
  lua_Integer count;
} Numbers;

// Pushes a field that holds a list, or nil.
static Numbers push_numbers(lua_State *L, int table, const char *name, int width) {
  int type = lua_getfield(L, table, name);
  if (type != LUA_TNIL && type != LUA_TTABLE) {
    luaL_error(L, "field '%s' must be a list of numbers, not %s", name, luaL_typename(L, -1));
  }
  lua_Integer length = (lua_Integer)lua_rawlen(L, -1);
  if (length % width)
    luaL_error(L, "field '%s' has %I numbers, which is no multiple of %d", name, length, width);
  return (Numbers){name, lua_gettop(L), width, length / width};
}

// Copies the item of `list` that a corner's entry in `indices` names. An index of 0 names none.
static void read_item(lua_State *L, Numbers list, Numbers indices, lua_Integer corner, int least,
                      float *out) {
  int valid = 0;
  lua_rawgeti(L, indices.table, corner);
  lua_Integer index = lua_tointegerx(L, -1, &valid);
  if (!valid || index < least || index > list.count) {
    luaL_error(L, "%s[%I] is %s, but there are %I %s", indices.name, corner,
               luaL_tolstring(L, -1, NULL), list.count, list.name);
  }
  lua_pop(L, 1);
  for (int i = 0; index && i < list.width; i++) {
    lua_Integer at = (index - 1) * list.width + i + 1;
    lua_rawgeti(L, list.table, at);
    double value = lua_tonumberx(L, -1, &valid);
    if (!valid || !(fabs(value) <= BIND_LARGEST)) {
      luaL_error(L, "%s[%I] must be a finite number, not %s", list.name, at,
                 luaL_tolstring(L, -1, NULL));
    }
    out[i] = (float)value;
    lua_pop(L, 1);
  }
}

static Numbers push_indices(lua_State *L, int part, const char *name, Numbers fallback) {
  Numbers indices = push_numbers(L, part, name, 3);
  return lua_isnil(L, -1) ? fallback : indices;
}

static Finish check_finish(lua_State *L, int part) {
  Finish finish = {.texture = field_texture(L, part)};
  Light light = field_light(L, part, FULL_LIGHT);
  finish.colour = (uint32_t)bind_field_integer(L, part, "colour", 0xFFFFFF, 0, 0xFFFFFF);
  finish.glow = light.glow;
  finish.alpha = light.alpha;
  return finish;
}

static void add_part(lua_State *L, Mesh *mesh, int part) {
  Finish finish = check_finish(L, part);
  Numbers positions = push_numbers(L, DESCRIPTION, "positions", 3);
  Numbers normals = push_numbers(L, DESCRIPTION, "normals", 3);
  Numbers uvs = push_numbers(L, DESCRIPTION, "uvs", 2);
  Numbers corners = push_numbers(L, part, "triangles", 3);
  Numbers normal_indices = push_indices(L, part, "normal_indices", corners);
  Numbers uv_indices = push_indices(L, part, "uv_indices", corners);
  size_t count = (size_t)corners.count;
  if (count > MESH_MOST_TRIANGLES - mesh->triangles) {
    luaL_error(L, "a mesh may have %d triangles at most", MESH_MOST_TRIANGLES);
  }
  Triangle *triangles = lua_newuserdatauv(L, count * sizeof *triangles, 0);
  for (lua_Integer i = 0; i < corners.count * 3; i++) {
    Vertex vertex = {0};
    read_item(L, positions, corners, i + 1, 1, vertex.place);
    if (normals.count) read_item(L, normals, normal_indices, i + 1, 0, vertex.normal);
    if (uvs.count) read_item(L, uvs, uv_indices, i + 1, 0, vertex.uv);
    vertex.uv[1] = 1 - vertex.uv[1];
    triangles[i / 3].corners[i % 3] = vertex;
  }
  bind_check_memory(L, mesh_add_part(mesh, finish, triangles, count));
}

static int create(lua_State *L) {
  enum { HOLDER = 2, PARTS, PART };
  luaL_checktype(L, DESCRIPTION, LUA_TTABLE);
  lua_settop(L, DESCRIPTION);
  void **holder = new_holder(L, CLASS_MESH);
  bind_check_memory(L, (*holder = mesh_new()));
  int type = lua_getfield(L, DESCRIPTION, "parts");
  luaL_argcheck(L, type == LUA_TNIL || type == LUA_TTABLE, 1, "field 'parts' must be a list");
  if (type == LUA_TNIL) add_part(L, *holder, DESCRIPTION);
  for (int i = 1; type == LUA_TTABLE && lua_rawgeti(L, PARTS, i) != LUA_TNIL; i++) {
    luaL_argcheck(L, lua_istable(L, PART), 1, "each of the parts must be a table");
    add_part(L, *holder, PART);
    lua_settop(L, PARTS);
  }
  lua_settop(L, HOLDER);
  return 1;
}

static int bounds(lua_State *L) {
  const Mesh *mesh = check_object(L, 1, CLASS_MESH);
  for (int i = 0; i < 6; i++) lua_pushnumber(L, (i < 3 ? mesh->low : mesh->high)[i % 3]);
  return 6;
}

static int radius(lua_State *L) {
  lua_pushnumber(L, mesh_radius(check_object(L, 1, CLASS_MESH)));
  return 1;
}

static int count(lua_State *L) {
  const Mesh *mesh = check_object(L, 1, CLASS_MESH);
  lua_pushinteger(L, (lua_Integer)mesh->triangles);
  return 1;
}

static int draw(lua_State *L) {
  static const char *const place[] = {"x", "y", "z"}, *const scale[] = {"scale_x", "scale_y",
                                                                        "scale_z"};
  static const char *const pivot[] = {"pivot_x", "pivot_y", "pivot_z"};
  Placing placing = {.mesh = check_object(L, 1, CLASS_MESH),
                     .light = field_light(L, 3, FULL_LIGHT),
                     .blend = field_blend(L, 3)};
  field_axes(L, 3, placing.axes);
  double size = bind_field_number(L, 3, "scale", 1);
  for (int i = 0; i < 3; i++) {
    placing.place[i] = bind_field_number(L, 3, place[i], NAN);
    placing.scale[i] = size * bind_field_number(L, 3, scale[i], 1);
  }
  for (int axis = 0; axis < 3; axis++) {
    double back = bind_field_number(L, 3, pivot[axis], 0) * placing.scale[axis];
    for (int i = 0; i < 3; i++) placing.place[i] -= placing.axes[axis][i] * back;
  }
  draw_array_add_mesh(check_begun(L, 2), &placing);
  return 0;
}

static int collect(lua_State *L) {
  mesh_release(take_object(L, CLASS_MESH));
  return 0;
}

int api_open_mesh(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"bounds", bounds}, {"radius", radius}, {"count", count}, {"draw", draw}, {NULL, NULL}};
  static const luaL_Reg functions[] = {{"new", create}, {NULL, NULL}};
  bind_class(L, CLASS_MESH, methods, collect);
  luaL_newlib(L, functions);
  return 1;
}
