#include "render/queue.h"

#include "platform/workers.h"
#include "render/kernels.h"
#include "render/slots.h"

#include <string.h>

typedef struct {
  Sprite sprite;    // a view uses only its layer
  DrawArray *array; // NULL for a sprite
} Item;

// The columns that an item touches, packed small because every tile reads them all.
typedef struct {
  uint16_t left, right;
  uint32_t item;
} Extent;

struct Queue {
  LIST(Item) items;
  Order order;
  LIST(Extent) extents; // in drawing order
};

// What the threads share while one queue is drawn.
typedef struct {
  const Queue *queue;
  const Kernels *kernels;
  const Texture *left_eye;
  int tile_width;
  Tile tiles[WORKERS_MAX];
} Drawing;

// Each thread's working memory, kept from one drawing to the next.
static struct {
  LIST(char) pixels;
  LIST(uint64_t) toggles;
  LIST(uint32_t) chains;
  LIST(uint32_t) links;
  LIST(TerrainRow) terrain;
} scratch[WORKERS_MAX];

Queue *queue_new(void) {
  return memory_new(sizeof(Queue));
}

void queue_free(Queue *queue) {
  if (!queue) return;
  queue_clear(queue);
  memory_free(queue->items.items);
  memory_free(queue->order.items);
  memory_free(queue->extents.items);
  memory_free(queue);
}

void queue_clear(Queue *queue) {
  for (size_t i = 0; i < queue->items.count; i++) {
    texture_release(queue->items.items[i].sprite.texture);
    draw_array_release(queue->items.items[i].array);
  }
  queue->items.count = 0;
}

static bool add(Queue *queue, const Sprite *sprite, DrawArray *array) {
  Item *item = LIST_ADD(queue->items);
  if (!item) return false;
  *item = (Item){*sprite, array ? draw_array_retain(array) : NULL};
  texture_retain(sprite->texture);
  return true;
}

bool queue_add_sprite(Queue *queue, const Sprite *sprite) {
  return add(queue, sprite, NULL);
}

bool queue_add_view(Queue *queue, DrawArray *array, float layer) {
  return add(queue, &(Sprite){.layer = layer}, array);
}

static int shift(int edge, float by) {
  return pixel_at((double)edge + by, -SPRITE_UNCLIPPED, SPRITE_UNCLIPPED);
}

bool queue_append(Queue *queue, const Queue *other, float dx, float dy, float layer) {
  size_t count = other->items.count;
  if (!LIST_RESERVE(queue->items, queue->items.count + count)) return false;
  for (size_t i = 0; i < count; i++) {
    add(queue, &other->items.items[i].sprite, other->items.items[i].array);
    Sprite *sprite = &queue->items.items[queue->items.count - 1].sprite;
    sprite->layer += layer;
    if (dx == 0 && dy == 0) continue;
    Box clip = sprite->clip;
    sprite->place.x += dx;
    sprite->place.y += dy;
    sprite->clip = (Box){shift(clip.left, dx), shift(clip.top, dy), shift(clip.right, dx),
                         shift(clip.bottom, dy)};
  }
  return true;
}

size_t queue_slots(const Queue *queue) {
  size_t slots = 0;
  for (size_t i = 0; i < queue->items.count; i++) {
    if (queue->items.items[i].array) slots += slots_count(queue->items.items[i].array);
  }
  return slots;
}

static bool reads(const Sprite *sprite, const Texture *target) {
  return sprite->texture && texture_resolve(sprite->texture) == target;
}

// Planes read a copy of their texture, so only sprites and billboards can meet the target itself.
static bool item_reads(const Item *item, const Texture *target) {
  for (size_t i = 0; item->array && i < item->array->overlays.count; i++) {
    if (reads(&item->array->overlays.items[i].sprite, target)) return true;
  }
  return reads(&item->sprite, target);
}

// Grows a list of numbers that are all zero between uses.
#define RESERVE_ZEROED(list, total)                                                                \
  ((size_t)(total) <= (list).count ||                                                              \
   (LIST_RESERVE(list, total) &&                                                                   \
    memset((list).items, 0, ((list).count = (list).capacity) * sizeof *(list).items)))

static bool make_tile(Tile *tile, int worker, Image target, size_t planes, size_t packets) {
  size_t columns = (size_t)target.height * LANES;
  size_t depths = (size_t)target.height * DEPTH_PITCH;
  if (!LIST_RESERVE(scratch[worker].pixels, (columns + depths) * sizeof(uint32_t) + 64) ||
      !RESERVE_ZEROED(scratch[worker].toggles, (TEXTURE_MAX_SIDE + 1) * TILE_WORDS) ||
      !RESERVE_ZEROED(scratch[worker].chains, planes) ||
      !RESERVE_ZEROED(scratch[worker].terrain, target.height + 3) ||
      !LIST_RESERVE(scratch[worker].links, packets)) {
    return false;
  }
  uint32_t *pixels = memory_align(scratch[worker].pixels.items);
  *tile = (Tile){.target = target,
                 .bundle = pixels,
                 .depth = (void *)(pixels + columns),
                 .toggles = scratch[worker].toggles.items,
                 .chains = scratch[worker].chains.items,
                 .terrain = (TerrainRow *)memory_align(scratch[worker].terrain.items) + 1,
                 .links = scratch[worker].links.items};
  return true;
}

static void draw_tile(void *context, int job, int worker) {
  const Drawing *drawing = context;
  const Queue *queue = drawing->queue;
  Tile tile = drawing->tiles[worker];
  int left = job * drawing->tile_width, right = left + drawing->tile_width;
  tile.box = (Box){left, 0, int_min(right, tile.target.width), tile.target.height};
  for (size_t i = 0; i < queue->extents.count; i++) {
    Extent extent = queue->extents.items[i];
    if (extent.right <= tile.box.left || extent.left >= tile.box.right) continue;
    const Item *item = &queue->items.items[extent.item];
    if (item->array) {
      drawing->kernels->draw_view(&tile, item->array);
    } else {
      drawing->kernels->draw_sprite(&tile, &item->sprite);
    }
  }
  if (drawing->left_eye) drawing->kernels->mix_anaglyph(&tile, &drawing->left_eye->image);
}

static bool sort_by_layer(Queue *queue) {
  size_t count = queue->items.count;
  if (!LIST_RESERVE(queue->order, count) || !LIST_RESERVE(queue->extents, count)) return false;
  queue->order.count = count;
  for (size_t i = 0; i < count; i++) {
    queue->order.items[i] = (Ranked){queue->items.items[i].sprite.layer, (uint32_t)i};
  }
  return order_sort(&queue->order);
}

const char *queue_draw(Queue *queue, Texture *target, Portion portion) {
  static const char no_memory[] = "not enough memory to draw everything in the queue";
  if (!sort_by_layer(queue)) return no_memory;
  Image image = target->image;
  image.texels += portion.left;
  image.width = portion.width;
  Box whole = {0, 0, image.width, image.height};
  size_t planes = 0, packets = 0;
  queue->extents.count = 0;
  for (size_t i = 0; i < queue->order.count; i++) {
    uint32_t index = queue->order.items[i].index;
    const Item *item = &queue->items.items[index];
    DrawArray *array = item->array;
    if (item_reads(item, target)) return "a texture cannot be drawn onto itself";
    if (!(array ? draw_array_prepare(array) : sprite_prepare(&item->sprite))) return no_memory;
    if (array) {
      if (array->camera.box.right > whole.right || array->camera.box.bottom > whole.bottom) {
        return "a view is larger than the texture it is drawn onto";
      }
      planes = array->planes.count > planes ? array->planes.count : planes;
      packets = array->packets.count > packets ? array->packets.count : packets;
    }
    Box box = box_meet(whole, array ? array->camera.box : sprite_box(&item->sprite));
    if (box_is_empty(box)) continue;
    queue->extents.items[queue->extents.count++] =
        (Extent){(uint16_t)box.left, (uint16_t)box.right, index};
  }

  Drawing drawing;
  drawing.queue = queue;
  drawing.left_eye = portion.left_eye;
  drawing.kernels = kernels();
  for (int i = 0; i < workers_count(); i++) {
    if (!make_tile(&drawing.tiles[i], i, image, planes, packets)) return no_memory;
  }
  // A small target gets narrower tiles, so that there are enough for the threads to end together.
  drawing.tile_width = whole.right > 8 * TILE_WIDTH ? TILE_WIDTH : TILE_WIDTH / 2;
  workers_run(draw_tile, &drawing, (whole.right + drawing.tile_width - 1) / drawing.tile_width);
  texture_changed(target);
  return NULL;
}
