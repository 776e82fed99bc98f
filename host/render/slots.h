// The draw array as scripts see it: a flat list of slots, numbered from 0 in the order added.
#pragma once

#include "render/draw_array.h"

typedef struct {
  int column, top, bottom; // `bottom` is the first row not drawn
  uint32_t surface;
  float w, uw, vw;                // 1/z, u/z and v/z at the centre of the top row
  float w_step, uw_step, vw_step; // what each gains with every row down
  Light light;
} Slot;

size_t slots_count(DrawArray *array);

// `index` is below slots_count().
Slot slots_read(const DrawArray *array, size_t index);

// Replaces a slot, or adds one if `index` is slots_count(). Rows and columns outside the camera's
// box are clipped away. The surface must be in the scenery.
void slots_write(DrawArray *array, size_t index, const Slot *slot);

// Turns slots that overlap others, or are see-through, into overlays, so that depth settles them.
void slots_overlay_overlaps(DrawArray *array);
