// Collision against brute force: seeded scenes of convex prisms and cylinders, judged one by one.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>

#include "base/memory.h"
#include "collide/world.h"

enum { SOLIDS = 120, SCENES = 12, TRIALS = 1500, MOST_CORNERS = 6 };
#define SIZE 1200.0
#define DOUBT 1e-5 // nearer than this to a surface, either answer is right

static const Filter everything = {.mask = UINT32_MAX};

// A prism, or with no corners a body. Every fifth prism is a part.
typedef struct {
  Point corners[MOST_CORNERS];
  Cylinder extent;
  int count;
  int32_t tag;
} Solid;

static Solid solids[SOLIDS];
static double origin;
static uint64_t seed;

static double between(double low, double high) {
  seed = seed * 6364136223846793005U + 1442695040888963407U;
  return low + (high - low) * (double)(seed >> 11) / 0x1p53;
}

static Cylinder any_cylinder(double largest) {
  Cylinder c;
  c.x = origin + between(0, SIZE), c.z = origin + between(0, SIZE);
  c.y = 8 * floor(between(-4, 12)), c.height = 8 * floor(between(1, 10));
  c.radius = between(1, largest);
  return c;
}

static Vector any_vector(double most) {
  Vector v;
  v.x = between(-most, most), v.y = between(-most, most) / 4, v.z = between(-most, most);
  return v;
}

static void make_scene(int scene) {
  static const double origins[] = {0, -SIZE / 2, 990000, -990000};
  seed = (uint64_t)scene, origin = origins[scene % 4];
  for (int i = 0; i < SOLIDS; i++) {
    bool body = i % 3 == 0;
    Solid *s = &solids[i];
    *s = (Solid){.extent = any_cylinder(i % 20 ? 50 : 200), .tag = body ? i + 1 : -i};
    s->count = body ? 0 : (int)between(3, MOST_CORNERS + 1);
    double turn = between(0, 7), stretch = i == 1 ? 40 : 1;
    for (int k = 0; k < s->count; k++) {
      double angle = turn + 2 * M_PI * (k + between(0, 0.5)) / s->count;
      s->corners[k] = (Point){s->extent.x + s->extent.radius * cos(angle) * stretch,
                              s->extent.z + s->extent.radius * sin(angle)};
    }
  }
}

static void add_solid(World *world, const Solid *s) {
  if (s->count == 0) {
    world_set_body(world, s->tag, s->extent, LAYER_BODY);
    return;
  }
  int32_t part = s->tag % 5 ? 0 : s->tag;
  Vector shift = part ? (Vector){256, -64, 512} : (Vector){0};
  Point ring[MOST_CORNERS + 1];
  for (int k = 0; k <= s->count; k++)
    ring[k] = (Point){s->corners[k % s->count].x - shift.x, s->corners[k % s->count].z - shift.z};
  double bottom = s->extent.y - shift.y, top = bottom + s->extent.height;
  Scenery scenery = {ring,   (size_t)s->count, bottom, top,  s->tag,
                     s->tag, LAYER_SOLID,      part,   NULL, 0};
  world_add(world, &scenery);
  for (scenery.count = 2; scenery.points < ring + s->count; scenery.points++)
    world_add(world, &scenery);
  if (part) assert_true(world_place(world, part, shift));
}

static World *make_world(int scene) {
  make_scene(scene);
  World *world = world_new();
  for (int i = 0; i < SOLIDS; i++) add_solid(world, &solids[i]);
  return world;
}

// How far a point is outside the line of edge k.
static double outside_edge(const Solid *s, int k, double x, double z) {
  Point a = s->corners[k], b = s->corners[(k + 1) % s->count];
  return ((x - a.x) * (b.z - a.z) - (z - a.z) * (b.x - a.x)) / hypot(b.x - a.x, b.z - a.z);
}

static double plan_distance(const Solid *s, double x, double z) {
  if (s->count == 0) return hypot(x - s->extent.x, z - s->extent.z) - s->extent.radius;
  double outside = -INFINITY, nearest = INFINITY;
  for (int k = 0; k < s->count; k++) {
    Point a = s->corners[k], b = s->corners[(k + 1) % s->count];
    double ex = b.x - a.x, ez = b.z - a.z;
    double t = fmax(0, fmin(1, ((x - a.x) * ex + (z - a.z) * ez) / (ex * ex + ez * ez)));
    nearest = fmin(nearest, hypot(x - a.x - ex * t, z - a.z - ez * t));
    outside = fmax(outside, outside_edge(s, k, x, z));
  }
  return outside < 0 ? outside : nearest;
}

// Below 0 when they overlap.
static double gap(const Solid *s, Cylinder c) {
  double vertical = fmax(s->extent.y - c.y - c.height, c.y - s->extent.y - s->extent.height);
  return vertical > 1 ? vertical : fmax(vertical, plan_distance(s, c.x, c.z) - c.radius);
}

static bool is_free(Cylinder c) {
  for (int i = 0; i < SOLIDS; i++)
    if (gap(&solids[i], c) < -DOUBT) return false;
  return true;
}

// Narrows a ray's span to where `from + rate * t` is not above 0.
static void clip(double span[2], double from, double rate) {
  if (rate < 0) span[0] = fmax(span[0], -from / rate);
  if (rate > 0) span[1] = fmin(span[1], -from / rate);
}

static double ray_distance(const Solid *s, Vector from, Vector by) {
  double span[2] = {0, INFINITY};
  clip(span, s->extent.y - from.y, -by.y);
  clip(span, from.y - s->extent.y - s->extent.height, by.y);
  for (int k = 0; k < s->count; k++) {
    double here = outside_edge(s, k, from.x, from.z);
    clip(span, here, (outside_edge(s, k, from.x + by.x * 1e4, from.z + by.z * 1e4) - here) / 1e4);
  }
  if (s->count == 0) {
    double x = from.x - s->extent.x, z = from.z - s->extent.z, r = s->extent.radius;
    double a = by.x * by.x + by.z * by.z, b = x * by.x + z * by.z;
    double square = b * b - a * (x * x + z * z - r * r);
    if (square < 0) return INFINITY;
    span[0] = fmax(span[0], (-b - sqrt(square)) / a);
    span[1] = fmin(span[1], (-b + sqrt(square)) / a);
  }
  return span[0] <= span[1] ? span[0] : INFINITY;
}

static const Solid *tagged(int32_t tag) {
  return &solids[tag > 0 ? tag - 1 : -tag];
}

static void check_cast(World *world) {
  Cylinder c = any_cylinder(2);
  Vector from = {c.x, c.y + 0.5, c.z}, by = any_vector(1);
  double length = sqrt(by.x * by.x + by.y * by.y + by.z * by.z), reach = between(0, 2 * SIZE);
  by = (Vector){by.x / length, by.y / length, by.z / length};
  double nearest = INFINITY;
  for (int i = 0; i < SOLIDS; i++) nearest = fmin(nearest, ray_distance(&solids[i], from, by));
  Hit hit = world_cast(world, from, by, reach, everything);
  assert_int_equal(hit.found, nearest <= reach);
  if (!hit.found) return;
  assert_true(fabs(hit.at - nearest) < DOUBT);
  assert_true(fabs(ray_distance(tagged(hit.tag), from, by) - nearest) < DOUBT);
  // A step along the normal leaves the surface by just that much.
  Cylinder off = {from.x + by.x * hit.at + hit.normal.x / 2,
                  from.y + by.y * hit.at + hit.normal.y / 2,
                  from.z + by.z * hit.at + hit.normal.z / 2, 0, 0};
  if (hit.at > 0) assert_true(fabs(gap(tagged(hit.tag), off) - 0.5) < DOUBT);
}

static void check_place(World *world) {
  Cylinder c = any_cylinder(between(0, 1) < 0.9 ? 30 : 400);
  assert_int_equal(world_overlap(world, c, everything).found, !is_free(c));
  BodyList list = world_bodies(world, c, LAYER_BODY);
  size_t count = 0;
  double highest = -INFINITY;
  for (const Solid *s = solids; s < solids + SOLIDS; s++) {
    double top = s->extent.y + s->extent.height;
    if (top <= c.y && plan_distance(s, c.x, c.z) < c.radius) highest = fmax(highest, top);
    if (s->count > 0 || gap(s, c) > 0) continue;
    assert_true(count < list.count);
    assert_int_equal(list.ids[count++], s->tag);
  }
  assert_int_equal(list.count, count);
  Hit floor = world_floor(world, c, 40, everything);
  assert_int_equal(floor.found, highest >= c.y - 40);
  if (floor.found) assert_true(floor.at == highest);
}

static void check_move(World *world) {
  Cylinder c = any_cylinder(24);
  if (!is_free(c)) return;
  Motion motion = {any_vector(between(0, 1) < 0.5 ? 20 : 400),
                   .step = between(0, 1) < 0.5 ? 0 : 24};
  Moved moved = world_move(world, c, motion, everything);
  Cylinder end = {moved.to.x, moved.to.y, moved.to.z, c.radius, c.height};
  assert_true(!moved.stuck && is_free(end));
  assert_true(hypot(end.x - c.x, end.z - c.z) <= hypot(motion.by.x, motion.by.z) + DOUBT);
  assert_true(end.y <= c.y + fmax(motion.step, motion.by.y) + DOUBT);
  if (moved.floor.found) assert_true(fabs(gap(tagged(moved.floor.tag), end)) < DOUBT);
  if (moved.ceiling.found) assert_true(fabs(gap(tagged(moved.ceiling.tag), end)) < DOUBT);
  if (moved.wall.found || motion.step > 0) return;
  assert_true(end.x == c.x + motion.by.x && end.z == c.z + motion.by.z);
  for (int i = 1; i < 16; i++) {
    Cylinder across = c, down = end;
    across.x += motion.by.x * i / 16, across.z += motion.by.z * i / 16;
    down.y = c.y + (end.y - c.y) * i / 16;
    assert_true(is_free(across) && is_free(down));
  }
}

static void check_free_spot(World *world) {
  Cylinder c = any_cylinder(24), spot = c;
  assert_true(world_free_spot(world, &spot, 1000, everything));
  assert_true(is_free(spot));
  double distance = hypot(hypot(spot.x - c.x, spot.z - c.z), spot.y - c.y);
  for (int i = 0; i < 30 && distance > 0; i++) {
    Vector by = any_vector(distance / 2);
    Cylinder nearer = {c.x + by.x, c.y + by.y, c.z + by.z, c.radius, c.height};
    assert_false(world_floor(world, nearer, 1000, everything).found && is_free(nearer));
  }
}

static void for_scenes(void (*check)(World *), int trials) {
  for (int scene = 0; scene < SCENES; scene++) {
    World *world = make_world(scene);
    for (int trial = 0; trial < trials; trial++) check(world);
    world_free(world);
  }
}

static void casts_find_the_nearest_surface(void **state) {
  (void)state;
  for_scenes(check_cast, TRIALS / 2);
}

static void places_list_what_is_there(void **state) {
  (void)state;
  for_scenes(check_place, TRIALS);
}

static void moves_never_enter_solid(void **state) {
  (void)state;
  for_scenes(check_move, TRIALS / 2);
}

static void free_spots_are_free_and_near(void **state) {
  (void)state;
  for_scenes(check_free_spot, TRIALS / 20);
}

static void assert_same_hit(Hit a, Hit b) {
  assert_true(a.found == b.found && a.tag == b.tag && a.at == b.at);
  assert_memory_equal(&a.normal, &b.normal, sizeof a.normal);
}

// The same scene, added backwards among things that come and go.
static World *make_untidy_world(void) {
  World *world = world_new();
  for (int i = SOLIDS - 1; i >= 0; i--) {
    world_set_body(world, 1000 + i, any_cylinder(300), LAYER_BODY);
    if (solids[i].count == 0) world_set_body(world, solids[i].tag, any_cylinder(90), LAYER_SENSOR);
    add_solid(world, &solids[i]);
    if (i % 10 == 0) world_build(world);
  }
  for (int i = 0; i < SOLIDS; i++) world_remove(world, 1000 + i);
  return world;
}

static void history_changes_nothing(void **state) {
  (void)state;
  for (int scene = 0; scene < SCENES; scene++) {
    World *a = make_world(scene), *b = make_untidy_world();
    for (int trial = 0; trial < TRIALS / 20; trial++) {
      Cylinder c = any_cylinder(24), twin = c;
      assert_same_hit(world_overlap(a, c, everything), world_overlap(b, c, everything));
      assert_true(world_free_spot(a, &c, 500, everything));
      assert_true(world_free_spot(b, &twin, 500, everything));
      assert_memory_equal(&c, &twin, sizeof c);
      for (int tick = 0; tick < 20; tick++) {
        Motion motion = {any_vector(60), .step = 24, .drop = 24};
        Moved m = world_move(a, c, motion, everything), n = world_move(b, c, motion, everything);
        assert_memory_equal(&m.to, &n.to, sizeof m.to);
        assert_same_hit(m.wall, n.wall), assert_same_hit(m.floor, n.floor);
        c.x = m.to.x, c.y = m.to.y, c.z = m.to.z;
        Vector by = {0.6, 0, -0.8};
        assert_same_hit(world_cast(a, m.to, by, 900, everything),
                        world_cast(b, m.to, by, 900, everything));
      }
    }
    world_free(a), world_free(b);
  }
}

static void lack_of_memory_is_reported(void **state) {
  (void)state;
  size_t held = memory_held();
  make_scene(0);
  bool failed = true;
  for (long allowed = 0; failed; allowed++) {
    World *world = world_new();
    memory_fail_after(allowed);
    for (int i = 0; i < 5; i++) add_solid(world, &solids[i]);
    Point ends[] = {{0, 0}, {9, 9}};
    world_add(world, &(Scenery){ends, 2, 0, 8, -5, -5, LAYER_SOLID, .part = -5});
    bool found = world_overlap(world, solids[2].extent, everything).found &&
                 world_bodies(world, solids[0].extent, LAYER_BODY).count > 0;
    memory_fail_after(-1);
    failed = world_failed(world);
    assert_true(found || failed);
    world_free(world);
    assert_int_equal(memory_held(), held);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(casts_find_the_nearest_surface),
      cmocka_unit_test(places_list_what_is_there),
      cmocka_unit_test(moves_never_enter_solid),
      cmocka_unit_test(free_spots_are_free_and_near),
      cmocka_unit_test(history_changes_nothing),
      cmocka_unit_test(lack_of_memory_is_reported),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
