// host.walk: see scripts/host/walk.lua. This runs for every walker on every tick, so it reads only
// the fields that the tick needs, by names that are kept as upvalues.
#include <math.h>

#include "script/bind.h"
#include "script/world_object.h"

#define TICK (1.0 / 60)

// The arguments.
enum { WORLD = 1, BODY, TUNING, INTENT };

// clang-format off
#define FIELDS(each) \
  each(id) each(x) each(y) each(z) each(vx) each(vy) each(vz) each(radius) each(height) each(mask) \
  each(ground) each(lag) each(forward) each(strafe) each(jump) each(yaw) each(speed) \
  each(acceleration) each(air_acceleration) each(friction) each(gravity) each(fall_speed) \
  each(jump_speed) each(step) each(air_step) each(eye_speed) each(steepest) each(floats)
#define AS_KEY(name) KEY_##name,
#define AS_TEXT(name) #name,
typedef enum { FIELDS(AS_KEY) KEYS } Key;
// clang-format on

static const char *const names[] = {FIELDS(AS_TEXT)};

// Leaves the field on the stack, which has room for them all, and returns its type.
static inline int get(lua_State *L, int table, Key key) {
  lua_pushvalue(L, lua_upvalueindex(key + 1));
  return lua_gettable(L, table);
}

static inline bool get_flag(lua_State *L, int table, Key key) {
  return get(L, table, key) != LUA_TNIL && lua_toboolean(L, -1);
}

static inline double checked(lua_State *L, Key key, double least) {
  int valid = 0;
  double value = lua_tonumberx(L, -1, &valid);
  if (!valid || !(value >= least && value <= BIND_LARGEST))
    luaL_error(L, "a body's %s is missing or out of range", names[key]);
  return value;
}

static inline double get_number(lua_State *L, int table, Key key) {
  get(L, table, key);
  return checked(L, key, -BIND_LARGEST);
}

static inline double get_length(lua_State *L, int table, Key key) {
  get(L, table, key);
  return checked(L, key, 0);
}

static inline double get_optional(lua_State *L, int table, Key key) {
  return get(L, table, key) == LUA_TNIL ? 0 : checked(L, key, -BIND_LARGEST);
}

static inline void set_number(lua_State *L, Key key, double value) {
  lua_pushvalue(L, lua_upvalueindex(key + 1));
  lua_pushnumber(L, value);
  lua_rawset(L, BODY);
}

// Sets a field to the value on top of the stack.
static void set(lua_State *L, Key key) {
  lua_pushvalue(L, lua_upvalueindex(key + 1));
  lua_insert(L, -2);
  lua_rawset(L, BODY);
}

static inline double within(double value, double least, double most) {
  return value < least ? least : value > most ? most : value;
}

// The velocity goes in a straight line towards the wanted one, so it never passes the top speed.
static void steer(lua_State *L, Vector *velocity, bool grounded) {
  double forward = get_optional(L, INTENT, KEY_forward);
  double strafe = get_optional(L, INTENT, KEY_strafe);
  double effort = forward * forward + strafe * strafe, change = 0;
  Point want = {0, 0};
  if (effort > 0) {
    double speed = get_number(L, TUNING, KEY_speed) / (effort > 1 ? sqrt(effort) : 1);
    double yaw = get_optional(L, INTENT, KEY_yaw) * (M_PI / 180);
    double east = sin(yaw) * speed, north = cos(yaw) * speed;
    want = (Point){forward * east + strafe * north, strafe * east - forward * north};
    change = get_number(L, TUNING, grounded ? KEY_acceleration : KEY_air_acceleration) * TICK;
  } else if (grounded) {
    change = get_number(L, TUNING, KEY_friction) * TICK;
  }
  Point gap = {want.x - velocity->x, want.z - velocity->z};
  double squared = gap.x * gap.x + gap.z * gap.z;
  if (squared > change * change) {
    double share = change / sqrt(squared);
    want = (Point){velocity->x + gap.x * share, velocity->z + gap.z * share};
  }
  velocity->x = want.x, velocity->z = want.z;
  if (grounded && get_flag(L, INTENT, KEY_jump))
    velocity->y = get_number(L, TUNING, KEY_jump_speed);
}

// Lets the eye, now `lag` behind the feet, catch up.
static void glide(lua_State *L, double lag) {
  double step = get_length(L, TUNING, KEY_step);
  double catch_up = get_number(L, TUNING, KEY_eye_speed) * TICK;
  lag = within(lag, -step, step);
  if (fabs(lag) > catch_up)
    lua_pushnumber(L, lag > catch_up ? lag - catch_up : lag + catch_up);
  else
    lua_pushnil(L);
  set(L, KEY_lag);
}

static double get_place(lua_State *L, Key key, double least) {
  double value = get_number(L, BODY, key);
  if (value < least || value > WORLD_FURTHEST)
    luaL_error(L, "a body's %s is out of range", names[key]);
  return value;
}

static Cylinder get_cylinder(lua_State *L) {
  Cylinder body;
  body.x = get_place(L, KEY_x, -WORLD_FURTHEST);
  body.y = get_place(L, KEY_y, -WORLD_FURTHEST);
  body.z = get_place(L, KEY_z, -WORLD_FURTHEST);
  body.radius = within(get_place(L, KEY_radius, 0), WORLD_THINNEST, WORLD_FURTHEST);
  body.height = within(get_place(L, KEY_height, 0), WORLD_THINNEST, WORLD_FURTHEST);
  return body;
}

static Filter get_filter(lua_State *L) {
  Filter filter = {.mask = LAYER_SOLID | LAYER_CLEAR | LAYER_BODY};
  filter.self = (int32_t)within(get_length(L, BODY, KEY_id), 0, INT32_MAX);
  if (get(L, BODY, KEY_mask) != LUA_TNIL) filter.mask = (uint32_t)lua_tointeger(L, -1);
  return filter;
}

static Hit find_ground(lua_State *L, World *world, Cylinder body, Filter filter) {
  int type = get(L, BODY, KEY_ground);
  if (type != LUA_TNIL)
    return (Hit){.found = type == LUA_TNUMBER, .tag = (int32_t)lua_tointeger(L, -1)};
  Hit ground = world_floor(world, body, 0, filter);
  ground.found ? lua_pushinteger(L, ground.tag) : lua_pushboolean(L, false);
  set(L, KEY_ground);
  return ground;
}

static double tick_of(double speed) {
  return within(speed * TICK, -WORLD_FURTHEST, WORLD_FURTHEST);
}

static int step(lua_State *L) {
  World *world = check_world_object(L, WORLD);
  luaL_checktype(L, BODY, LUA_TTABLE);
  luaL_checktype(L, TUNING, LUA_TTABLE);
  bool steered = lua_istable(L, INTENT);
  luaL_checkstack(L, 2 * KEYS, NULL);

  Cylinder body = get_cylinder(L);
  Filter filter = get_filter(L);
  Hit ground = find_ground(L, world, body, filter);
  Vector velocity = {get_number(L, BODY, KEY_vx), get_number(L, BODY, KEY_vy),
                     get_number(L, BODY, KEY_vz)};
  if (steered) steer(L, &velocity, ground.found);

  bool walking = ground.found && velocity.y <= 0;
  double fall = get_number(L, TUNING, KEY_gravity) * TICK, next_vy = velocity.y - fall;
  if (!walking) next_vy = fmax(next_vy, -get_number(L, TUNING, KEY_fall_speed));
  Motion motion = {
      .by = {tick_of(velocity.x), tick_of((velocity.y + next_vy) / 2), tick_of(velocity.z)},
      .step = within(get_length(L, TUNING, walking ? KEY_step : KEY_air_step), 0, WORLD_FURTHEST),
      .walks = get(L, TUNING, KEY_steepest) != LUA_TNIL};
  motion.steepest = motion.walks ? checked(L, KEY_steepest, 0) : 0;
  motion.drop = walking ? motion.step : 0;
  if (get_flag(L, TUNING, KEY_floats)) filter.mask |= LAYER_WATER;

  Moved moved = world_move(world, body, motion, filter);
  bind_check_memory(L, !world_failed(world));
  if (moved.stuck) {
    lua_pushnil(L);
    lua_pushinteger(L, filter.mask);
    return 2;
  }
  Vector normal = moved.wall.normal;
  double into = velocity.x * normal.x + velocity.z * normal.z, rise = moved.to.y - body.y;
  if (moved.wall.found && normal.x == 0 && normal.z == 0)
    velocity.x = velocity.z = 0;
  else if (moved.wall.found && into < 0)
    velocity.x -= into * normal.x, velocity.z -= into * normal.z;
  velocity.y = moved.floor.found || moved.ceiling.found ? 0
               : moved.slid                             ? fmin(rise / TICK - fall / 2, 0)
                                                        : next_vy;
  set_number(L, KEY_x, moved.to.x);
  set_number(L, KEY_z, moved.to.z);
  set_number(L, KEY_vx, velocity.x);
  set_number(L, KEY_vy, velocity.y);
  set_number(L, KEY_vz, velocity.z);
  if (moved.floor.found != ground.found || (ground.found && moved.floor.tag != ground.tag)) {
    moved.floor.found ? lua_pushinteger(L, moved.floor.tag) : lua_pushboolean(L, false);
    set(L, KEY_ground);
  }
  double lag = get_optional(L, BODY, KEY_lag);
  if (rise != 0 || lag != 0) {
    set_number(L, KEY_y, moved.to.y);
    glide(L, lag + (moved.floor.found && (walking || rise > 0) ? rise - moved.sloped : 0));
  }
  if (!moved.wall.found && !moved.ceiling.found) return 0;
  lua_pushinteger(L, moved.wall.found ? moved.wall.tag : moved.ceiling.tag);
  return 1;
}

int api_open_walk(lua_State *L) {
  static const luaL_Reg functions[] = {{"step", step}, {NULL, NULL}};
  luaL_newlibtable(L, functions);
  luaL_checkstack(L, KEYS, NULL);
  for (int key = 0; key < KEYS; key++) lua_pushstring(L, names[key]);
  luaL_setfuncs(L, functions, KEYS);
  return 1;
}
