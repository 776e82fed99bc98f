// The sprite queue: everything to be drawn, in order. It grows as needed and drops nothing.
#pragma once

#include "render/sprite.h"

typedef struct Queue Queue;

Queue *queue_new(void);
void queue_free(Queue *queue);
void queue_clear(Queue *queue);

// Copies the sprite and holds its texture until the queue is cleared. False when memory runs out.
bool queue_add_sprite(Queue *queue, const Sprite *sprite);
