// The sprite queue: everything to be drawn, in order. It grows as needed and drops nothing.
#pragma once

#include "render/draw_array.h"
#include "render/sprite.h"

typedef struct Queue Queue;

Queue *queue_new(void);
void queue_free(Queue *queue);
void queue_clear(Queue *queue);

// Copies the sprite and holds its texture until the queue is cleared. False when memory runs out.
bool queue_add_sprite(Queue *queue, const Sprite *sprite);

// Adds a view. The array is held, not copied: what it contains at queue_draw() is drawn.
bool queue_add_view(Queue *queue, DrawArray *array, float layer);

// Adds everything in `other`, its sprites moved by (dx, dy) pixels and raised by `layer`.
bool queue_append(Queue *queue, const Queue *other, float dx, float dy, float layer);

// How many slots its views hold.
size_t queue_slots(const Queue *queue);

// The columns of a target that a queue draws on, as if they were all of it.
typedef struct {
  int left, width;
  const Texture *left_eye; // if given, as large as the portion: what is drawn is mixed with it
} Portion;

// Draws everything over what `target` holds, on the pool of threads. Returns NULL, or why it could
// not: then nothing was drawn.
const char *queue_draw(Queue *queue, Texture *target, Portion portion);
