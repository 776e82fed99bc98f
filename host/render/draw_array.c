#include "render/draw_array.h"

#include "render/mesh.h"
#include "render/slots.h"

DrawArray *draw_array_new(void) {
  DrawArray *array = memory_new(sizeof *array);
  if (array) array->references = 1;
  return array;
}

DrawArray *draw_array_retain(DrawArray *array) {
  array->references++;
  return array;
}

static void release_contents(DrawArray *array) {
  for (size_t i = 0; i < array->overlays.count; i++) {
    texture_release(array->overlays.items[i].sprite.texture);
  }
  for (size_t i = 0; i < array->instances.count; i++) mesh_release(array->instances.items[i].mesh);
  array->overlays.count = array->instances.count = 0;
  scenery_release(array->scenery);
  array->scenery = NULL;
}

void draw_array_release(DrawArray *array) {
  if (!array || --array->references > 0) return;
  release_contents(array);
  texture_release(array->shadow);
  memory_free(array->planes.items);
  memory_free(array->packets.items);
  memory_free(array->instances.items);
  memory_free(array->dots.items);
  memory_free(array->overlays.items);
  memory_free(array->order.items);
  memory_free(array->bundles.items);
  memory_free(array->gaps.items);
  memory_free(array->flat_planes.items);
  memory_free(array->slots.items);
  memory_free(array);
}

static void open_columns(DrawArray *array) {
  Box box = array->camera.box;
  array->gaps.count = 1;
  array->open_bundles = 0;
  for (size_t i = 0; i < array->bundles.count; i++) {
    Bundle *bundle = &array->bundles.items[i];
    Gap *gap = &array->gaps.items[array->gaps.count];
    int first = int_min(int_max(box.left - (int)i * LANES, 0), LANES);
    int last = int_min(box.right - (int)i * LANES, LANES);
    bundle->open = (1U << last) - (1U << first);
    for (int lane = 0; lane < LANES; lane++) {
      bundle->w[lane] = bundle->near[lane] = EYE_W;
      gap->top[lane] = box.top;
      gap->bottom[lane] = lane >= first && lane < last ? box.bottom : box.top;
    }
    gap->next = bundle->packets = bundle->dots = 0;
    bundle->gaps = bundle->open ? (uint32_t)array->gaps.count++ : 0;
    array->open_bundles += bundle->open != 0;
  }
}

bool draw_array_begin(DrawArray *array, Scenery *scenery, const Camera *camera,
                      const Atmosphere *atmosphere) {
  scenery_retain(scenery);
  release_contents(array);
  size_t bundles = (size_t)(camera->box.right + LANES - 1) / LANES;
  if (!LIST_RESERVE(array->bundles, bundles) || !LIST_RESERVE(array->gaps, bundles + 1) ||
      !LIST_RESERVE(array->packets, 1)) {
    scenery_release(scenery);
    return false;
  }
  array->scenery = scenery;
  array->camera = *camera;
  array->atmosphere = *atmosphere;
  array->bundles.count = bundles;
  array->packets.count = array->indexed = 1;
  array->planes.count = array->slots.count = array->dots.count = 0;
  array->terrain = array->rewritten = array->failed = false;
  array->background[0] = array->background[1] = TEXTURE_OPAQUE;
  array->frame++;
  open_columns(array);
  return true;
}

Plane *draw_array_add_plane(DrawArray *array, uint32_t surface, PlaneKind kind) {
  Plane *plane = LIST_ADD(array->planes);
  if (!plane) {
    array->failed = true;
    return NULL;
  }
  const Surface *shown = &array->scenery->surfaces.items[surface];
  if (shown->sky_repeats > 0) kind = PLANE_SKY;
  *plane = (Plane){.light = shown->light, .surface = surface, .kind = kind, .bias = 1};
  return plane;
}

Overlay *draw_array_add_overlay(DrawArray *array, float w) {
  Overlay *overlay = LIST_ADD(array->overlays);
  if (overlay) {
    *overlay = (Overlay){.w = w};
  } else {
    array->failed = true;
  }
  return overlay;
}

void draw_array_overlay_packets(DrawArray *array, size_t first, size_t end, float w) {
  Overlay *overlay = first < end ? draw_array_add_overlay(array, w) : NULL;
  if (overlay) overlay->packets = (Range){(uint32_t)first, (uint32_t)(end - first)};
}

bool draw_array_reaches(const DrawArray *array, int left, int right, float w) {
  for (int x = left; x < right; x++) {
    const Bundle *bundle = &array->bundles.items[x / LANES];
    if (bundle->w[x % LANES] <= w || bundle->open >> x % LANES & 1) return true;
  }
  return false;
}

bool draw_array_may_see(const DrawArray *array, double x, double z, double radius) {
  const Camera *camera = &array->camera;
  Seen centre = camera_see(camera, x, z);
  double near = centre.ahead - radius, far = centre.ahead + radius;
  if (!(near > 0)) return far > 0;
  double left = centre.right - radius, right = centre.right + radius;
  return draw_array_reaches(array, camera_column(camera, (Seen){left, left < 0 ? near : far}),
                            camera_column(camera, (Seen){right, right > 0 ? near : far}),
                            (float)(1 / near));
}

static bool prepare_overlays(DrawArray *array) {
  if (!LIST_RESERVE(array->order, array->overlays.count)) return false;
  array->order.count = array->overlays.count;
  for (size_t i = 0; i < array->overlays.count; i++) {
    Overlay *overlay = &array->overlays.items[i];
    array->order.items[i] = (Ranked){overlay->w, (uint32_t)i};
    if (!sprite_prepare(&overlay->sprite)) return false;
    if (!overlay->packets.count) continue;
    const Packet *first = &array->packets.items[overlay->packets.first];
    overlay->box = array->camera.box;
    overlay->box.left = first->bundle * LANES;
    overlay->box.right = (first[overlay->packets.count - 1].bundle + 1) * LANES;
  }
  return order_sort(&array->order);
}

void draw_array_add_terrain(DrawArray *array) {
  if (!array->scenery->terrain) return;
  const Heightfield *field = array->scenery->terrain->field;
  const Camera *eye = &array->camera;
  array->terrain = !heightfield_holds(field, eye->x, eye->z) ||
                   heightfield_at(field, eye->x, eye->z).height <= eye->y;
}

static bool prepare_terrain(const Scenery *scenery) {
  const TerrainLooks *looks = &scenery->terrain->looks;
  for (int i = 0; i <= looks->ground_count; i++) {
    uint32_t surface = i < looks->ground_count ? looks->grounds[i].surface : looks->water;
    Texture *texture = texture_resolve(scenery->surfaces.items[surface].texture);
    if (!texture_prepare(texture, TEXTURE_BY_COLUMNS)) return false;
  }
  return true;
}

bool draw_array_prepare(DrawArray *array) {
  if (!array->scenery) return false;
  if (array->terrain && !prepare_terrain(array->scenery)) return false;
  if (array->rewritten) slots_overlay_overlaps(array);
  for (size_t i = 0; i < array->planes.count; i++) {
    Texture *texture = array->scenery->surfaces.items[array->planes.items[i].surface].texture;
    if (!texture_prepare(texture_resolve(texture), TEXTURE_BY_COLUMNS)) return false;
  }
  for (size_t i = 0; i < array->instances.count; i++) {
    if (!mesh_prepare(array->instances.items[i].mesh)) return false;
  }
  return prepare_overlays(array) && !array->failed;
}
