// The loops over columns and pixels. Their source, in kernels/, is compiled once for each
// instruction set, and every build of it gives the same pixels.
#pragma once

#include "render/draw_array.h"

enum { TILE_WIDTH = 128, TILE_BUNDLES = TILE_WIDTH / LANES, TILE_WORDS = TILE_WIDTH / 64 };

// One row of the bundle of terrain that is being drawn.
typedef struct {
  uint64_t planes[LANES]; // two floats where a strip begins; the first is never negative otherwise
  float depths[LANES];
} TerrainRow;

// An odd number of cache lines, so that a column's depths do not compete for the same cache sets.
enum { DEPTH_PITCH = TILE_WIDTH + 16 };

// The columns of the target that one thread is drawing, and that thread's working memory.
typedef struct {
  Image target;
  Box box;
  uint32_t *bundle;    // LANES pixels for each row, where an overlay is drawn before it is blended
  float *depth;        // w of each pixel, in rows of DEPTH_PITCH, where overlays need it
  uint64_t *toggles;   // TILE_WORDS for each row and one more; all zero between uses
  uint32_t *chains;    // one for each plane; all zero between uses
  uint32_t *links;     // one for each packet
  TerrainRow *terrain; // one for each row, and one more at each end; no strips between uses
} Tile;

typedef struct {
  // Adds the slots of a group's borders, clipped to what is open, and closes what they cover.
  // Groups must come near to far.
  void (*fill_group)(DrawArray *array, const Group *group);

  // Whether anything within a group's bounds could reach an open pixel.
  bool (*sees_group)(const DrawArray *array, const Group *group);

  // Gives a surface to everything still open.
  void (*fill_rest)(DrawArray *array, uint32_t surface);

  // Adds the scenery's prisms, as overlays, where they may be seen.
  void (*fill_prisms)(DrawArray *array);

  void (*draw_view)(const Tile *tile, const DrawArray *array);
  void (*draw_sprite)(const Tile *tile, const Sprite *sprite);

  // Turns a tile of the right eye's picture into an anaglyph.
  void (*mix_anaglyph)(const Tile *tile, const Image *left_eye);
} Kernels;

// The quickest build this processor can run, unless kernels_use_portable() says otherwise.
const Kernels *kernels(void);

void kernels_use_portable(bool portable);
