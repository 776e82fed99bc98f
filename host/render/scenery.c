#include "render/scenery.h"

// Appends `value` to `list`, or returns false from the calling function.
#define APPEND(list, value)                                                                        \
  do {                                                                                             \
    if (!LIST_RESERVE(list, (list).count + 1)) return false;                                       \
    (list).items[(list).count++] = (value);                                                        \
  } while (0)

#define LAST(list) ((list).items[(list).count - 1])

Scenery *scenery_new(void) {
  Scenery *scenery = memory_new(sizeof *scenery);
  if (!scenery) return NULL;
  scenery->references = 1;
  Surface black = {.texture = texture_new(1, 1), .u_scale = 1, .v_scale = 1};
  bool made = black.texture && scenery_add_surface(scenery, &black) && scenery_add_stack(scenery) &&
              scenery_add_prism(scenery, (Prism){.hidden = true}) &&
              scenery_add_group(scenery, (Group){0});
  texture_release(black.texture);
  if (made) return scenery;
  scenery_release(scenery);
  return NULL;
}

Scenery *scenery_retain(Scenery *scenery) {
  scenery->references++;
  return scenery;
}

void scenery_release(Scenery *scenery) {
  if (!scenery || --scenery->references > 0) return;
  for (size_t i = 0; i < scenery->surfaces.count; i++) {
    texture_release(scenery->surfaces.items[i].texture);
  }
  for (size_t i = 0; i < scenery->lightmaps.count; i++)
    memory_free(scenery->lightmaps.items[i].luxels);
  memory_free(scenery->lightmaps.items);
  memory_free(scenery->lamps.items);
  terrain_free(scenery->terrain);
  memory_free(scenery->surfaces.items);
  memory_free(scenery->flats.items);
  memory_free(scenery->stacks.items);
  memory_free(scenery->faces.items);
  memory_free(scenery->borders.items);
  memory_free(scenery->groups.items);
  memory_free(scenery->prisms.items);
  memory_free(scenery);
}

bool scenery_add_surface(Scenery *scenery, const Surface *surface) {
  APPEND(scenery->surfaces, *surface);
  texture_retain(surface->texture);
  return true;
}

bool scenery_add_stack(Scenery *scenery) {
  APPEND(scenery->stacks, ((Range){(uint32_t)scenery->flats.count, 0}));
  return true;
}

bool scenery_add_flat(Scenery *scenery, Flat flat) {
  APPEND(scenery->flats, flat);
  LAST(scenery->stacks).count++;
  return true;
}

bool scenery_add_group(Scenery *scenery, Group group) {
  group.borders = (Range){(uint32_t)scenery->borders.count, 0};
  APPEND(scenery->groups, group);
  scenery->adding_prism = false;
  return true;
}

bool scenery_add_prism(Scenery *scenery, Prism prism) {
  prism.borders = (Range){(uint32_t)scenery->borders.count, 0};
  APPEND(scenery->prisms, prism);
  scenery->adding_prism = true;
  return true;
}

bool scenery_add_border(Scenery *scenery, Border border) {
  border.faces = (Range){(uint32_t)scenery->faces.count, 0};
  APPEND(scenery->borders, border);
  (scenery->adding_prism ? &LAST(scenery->prisms).borders : &LAST(scenery->groups).borders)
      ->count++;
  return true;
}

bool scenery_add_face(Scenery *scenery, Face face) {
  APPEND(scenery->faces, face);
  LAST(scenery->borders).faces.count++;
  return true;
}
