// Colours terrain from the depth of each pixel.
//
// Light, fog, the mipmap level and the blend of materials change slowly where the ground is near,
// so they are worked out once for a band of rows: as many as stay within a little way of the
// first. Each layer that shows in the band then costs one texel a pixel, and mostly one shows.
#include "render/kernels/terrain.h"

enum {
  TALLEST_BAND = 8,
  SHARES = 64, // steps of blending across a cover cell
  WHOLE = 255 * SHARES * SHARES,
};

// How far a band may reach, in cover cells.
#define PLAIN_REACH 0.6f
#define SHALLOWS_REACH 0.2f
#define BLENDED_REACH 0.07f

#define UNBROKEN 0.12f // rows whose depths differ by less than this share have no skyline between
#define FINE_FOCAL 600 // from here up, a row is so thin that any two may be a band

// What is the same for all of a bundle's bands.
typedef struct {
  Ints tint, fog_even, fog_green;
  Floats x_rate, z_rate; // shares of a cover cell, for a unit of depth
  const Terrain *terrain;
  const Atmosphere *air;
  const Camera *camera;
  const Survey *survey;
  float x, z;  // the eye, in those shares
  float cell;  // the width of a cover cell
  float level; // of light
  uint32_t *pixels;
  ptrdiff_t pitch;
} Canvas;

typedef struct {
  const TerrainRow *lines;
  int row, count;
  float spread; // units to a pixel
  Floats clear; // 1 less the fog
  Ints sums[TALLEST_BAND];
} Band;

static Layer layer_of(const DrawArray *array, uint32_t number) {
  const Surface *surface = &array->scenery->surfaces.items[number];
  const Texture *texture = texture_resolve(surface->texture);
  double u_rate = surface->u_scale / texture->image.width;
  double v_rate = surface->v_scale / texture->image.height;
  double u = array->camera.x * u_rate, v = array->camera.z * v_rate;
  return (Layer){.mipmaps = &texture->mipmaps[TEXTURE_BY_COLUMNS],
                 .u = (float)((u - floor(u)) * 65536),
                 .v = (float)((v - floor(v)) * 65536),
                 .u_rate = (float)(u_rate * 65536),
                 .v_rate = (float)(v_rate * 65536),
                 .texels = (float)surface->u_scale * (2 / TEXTURE_MOST_DENSE),
                 .glow = surface->light.glow};
}

void KERNEL(set_up_layers)(Layers *layers, const DrawArray *array) {
  const TerrainLooks *looks = &array->scenery->terrain->looks;
  for (int i = 0; i < looks->ground_count; i++) {
    layers->grounds[i] = layer_of(array, looks->grounds[i].surface);
  }
  layers->water = layer_of(array, looks->water);
}

VECTOR Floats depths_of(const TerrainRow *line) {
  return magnitude((Floats)load(line->depths));
}

VECTOR Ints high_product(Ints a, Ints b) {
  return (Ints)simde_mm256_mulhi_epu16(AS_INTS(a), AS_INTS(b));
}

VECTOR Ints sum_of_products(Ints a, Ints b) {
  return (Ints)simde_mm256_madd_epi16(AS_INTS(a), AS_INTS(b));
}

VECTOR void put_pixels(uint32_t *pixels, const TerrainRow *line, Ints colours) {
  Ints hidden = load(line->depths);
  __builtin_prefetch(pixels + 2 * (ptrdiff_t)LANES, 1, 2);
  store(pixels, lane_bits(hidden) ? pick(hidden, load(pixels), colours) : colours);
}

// As gather, which many processors do more slowly than this.
VECTOR Ints fetch(const uint32_t *from, const uint32_t at[LANES]) {
  return (Ints)(Words){from[at[0]], from[at[1]], from[at[2]], from[at[3]],
                       from[at[4]], from[at[5]], from[at[6]], from[at[7]]};
}

typedef enum { ONLY_GROUND, GROUND, WATER } Role;

// Adds a layer's texels to the band's sums, times `share` of `light`.
VECTOR void add_layer(const Canvas *canvas, Band *band, const Layer *layer, Floats light,
                      Floats share, Role role) {
  float density = band->spread * layer->texels;
  int32_t bits;
  memcpy(&bits, &density, sizeof bits);
  int level = int_min(int_max((bits >> 23) - 127, 0), layer->mipmaps->count - 1);
  const Image *image = &layer->mipmaps->levels[level];
  Ints size = ints(image->width | image->height << 16), strides = ints(image->pitch | 1 << 16);

  light = canvas->air->unlit ? floats(1) : at_least(light, floats(layer->glow)) * band->clear;
  Ints scale =
      to_ints(at_most(role == ONLY_GROUND ? light : light * share, floats(BRIGHTEST)) * (256 * 8));
  scale |= scale << 16;
  Shader shader = {high_product(interleave_low(scale, scale), canvas->tint),
                   high_product(interleave_high(scale, scale), canvas->tint),
                   {0}};
  Floats u_rate = canvas->survey->east * layer->u_rate;
  Floats v_rate = canvas->survey->south * layer->v_rate;
  uint32_t indices[TALLEST_BAND][LANES];
  for (int i = 0; i < band->count; i++) {
    Floats depth = depths_of(&band->lines[i]);
    if (role == WATER) {
      depth = floats(water_depth(canvas->survey, rows_above_centre(canvas->camera, band->row + i)));
    }
    Ints u = to_any_ints(depth * u_rate + layer->u), v = to_any_ints(depth * v_rate + layer->v);
    Ints place = (Ints)simde_mm256_blend_epi16(AS_INTS(u), AS_INTS((Words)v << 16), 0xAA);
    store(indices[i], sum_of_products(high_product(place, size), strides));
  }
  const uint32_t *all = image->texels;
  uint32_t *pixels = canvas->pixels + band->row * canvas->pitch;
  for (int i = 0; i < band->count; i++, pixels += canvas->pitch) {
    Ints texels = fetch(all, indices[i]);
    shader.fog = band->sums[role == ONLY_GROUND ? 0 : i];
    Ints colours = shade_texels(texels, shader);
    if (role == ONLY_GROUND) {
      put_pixels(pixels, &band->lines[i], colours);
    } else {
      band->sums[i] = colours;
    }
  }
}

// The cover under eight pixels.
typedef struct {
  Ints index, grounds, lights;
  Ints across, down; // the weights of each side of the cell, as bytes and as halves
} Sample;

VECTOR void sample_cover(const Canvas *canvas, Floats depth, Sample *sample) {
  const Terrain *terrain = canvas->terrain;
  Floats x = clamp(canvas->x + canvas->x_rate * depth, 0, (float)(terrain->columns * SHARES - 1));
  Floats z = clamp(canvas->z + canvas->z_rate * depth, 0, (float)(terrain->rows * SHARES - 1));
  Words place = (Words)to_ints(x) / SHARES | (Words)to_ints(z) / SHARES << 16;
  Ints index = sum_of_products((Ints)place, ints(1 | terrain->columns << 16));
  if (lane_bits(index != sample->index)) {
    sample->index = index;
    uint32_t at[LANES];
    store(at, index);
    const uint64_t *cells = terrain->cover;
    Ints low = (Ints)(Pairs){cells[at[0]], cells[at[1]], cells[at[4]], cells[at[5]]};
    Ints high = (Ints)(Pairs){cells[at[2]], cells[at[3]], cells[at[6]], cells[at[7]]};
    sample->grounds = firsts(low, high);
    sample->lights = seconds(low, high);
  }
  Ints east = to_ints(x) & (SHARES - 1), south = to_ints(z) & (SHARES - 1);
  sample->across = (SHARES - east) | east << 8;
  sample->across |= sample->across << 16;
  sample->down = (SHARES - south) | south << 16;
}

// Blends a byte from each corner. The result is WHOLE if they are all 255.
VECTOR Floats blend_corners(const Sample *sample, Ints corners) {
  Ints sides = (Ints)simde_mm256_maddubs_epi16(AS_INTS(corners), AS_INTS(sample->across));
  return to_floats(sum_of_products(sides, sample->down));
}

// Adds each ground that some corner has in the lanes `wanted`.
VECTOR void add_grounds(const Canvas *canvas, Band *band, const Layers *layers,
                        const Sample *sample, Ints wanted, Floats light, Floats dry) {
  Ints grounds = sample->grounds & ~COVER_NEAR_BLEND;
  uint8_t numbers[sizeof grounds];
  store(numbers, grounds);
  for (unsigned left = (unsigned)simde_mm256_movemask_epi8(AS_INTS(wanted)); left;) {
    uint8_t number = numbers[__builtin_ctz(left)];
    simde__m256i has =
        simde_mm256_cmpeq_epi8(AS_INTS(grounds), simde_mm256_set1_epi8((int8_t)number));
    left &= ~(unsigned)simde_mm256_movemask_epi8(has);
    Floats share = blend_corners(sample, (Ints)has) * (1.000001f / WHOLE) * dry;
    add_layer(canvas, band, &layers->grounds[number], light, share, GROUND);
  }
}

VECTOR bool stays_within(const TerrainRow *line, Floats depth, Floats reach) {
  return !lane_bits(magnitude(depths_of(line) - depth) > reach);
}

// How many rows, up to `most`, stay within `reach` of the first one's depth. It counts with no
// branches, which would be hard to foresee.
VECTOR int band_height(const Canvas *canvas, const TerrainRow *lines, int most, Floats reach) {
  Floats depth = depths_of(lines);
  Floats far = canvas->camera->focal >= FINE_FOCAL ? at_least(reach, depth * UNBROKEN) : reach;
  int two = stays_within(lines + int_min(1, most), depth, far);
  int four = two & stays_within(lines + int_min(3, most), depth, reach);
  int eight = four & stays_within(lines + int_min(7, most), depth, reach);
  return int_min(1 << (two + four + eight), most);
}

// The least of the lanes' units to a pixel. As elsewhere, ground at a slant is kept rather sharp.
VECTOR float spread_at(const Canvas *canvas, Floats depth, Floats next) {
  Floats across = depth * (float)(1 / canvas->camera->focal);
  Floats down = at_most(magnitude(next - depth) * 0.35f, across * 6);
  return ((Floats)ints(lowest((Ints)at_least(across, down))))[0];
}

// How much of each pixel is water rather than ground.
VECTOR Floats wetness(const Canvas *canvas, Floats depth, float water) {
  Ints wet = (depth > water) & (canvas->survey->near <= water);
  bool opaque = canvas->air->unlit || canvas->survey->water > 0;
  Floats bed = opaque ? floats(0) : at_least(1 - (depth - water) * (1.001f / MURK), floats(0));
  return (Floats)((Ints)(1 - bed * bed) & wet);
}

VECTOR Floats light_at(const Canvas *canvas, Floats level, Floats depth) {
  const Atmosphere *air = canvas->air;
  if (air->lantern_reach <= 0) return at_least(level, floats(0));
  Floats lit = level + at_most(air->lantern_reach / depth, floats(air->lantern_most));
  return at_most(at_least(lit, floats(LANTERN_DARKEST)), at_least(level, floats(1)));
}

// Draws a band of at most `most` rows, and returns how many it took.
VECTOR int draw_band(const Canvas *canvas, const Layers *layers, Sample *sample,
                     const TerrainRow *lines, int row, int most) {
  const Atmosphere *air = canvas->air;
  Floats depth = depths_of(lines), seen = depth, wet = {0};
  float above = rows_above_centre(canvas->camera, row), water = water_depth(canvas->survey, above);
  sample_cover(canvas, depth, sample);
  int first = sample->grounds[0];
  bool plain = !(first & COVER_NEAR_BLEND) && !lane_bits(sample->grounds != first);
  bool shore = lane_bits(depth > water - canvas->cell);
  Band band;
  band.lines = lines, band.row = row;
  bool deep = !lane_bits(depth < water + MURK);
  float reach = !plain ? BLENDED_REACH : shore ? SHALLOWS_REACH : PLAIN_REACH;
  band.count =
      band_height(canvas, lines, most, deep ? floats(MURK / 8) : floats(canvas->cell * reach));
  Ints hidden = load(lines->depths);
  for (int i = 1; i < band.count; i++) hidden &= load(lines[i].depths);
  if (lane_bits(hidden) == 0xFF) return band.count;
  band.spread = spread_at(canvas, depth, depths_of(lines + 1));

  Floats fog = {0};
  if (shore) wet = wetness(canvas, depth, water), seen = pick_floats(wet > 0, floats(water), depth);
  if (!air->unlit) fog = clamp((seen - air->fog_near) * air->fog_rate, 0, 1);
  if (shore && !air->unlit && air->fog_rate > 0) { // at a glance, water mirrors the haze
    float glance = fmaxf(1 - fabsf(above) / (float)canvas->camera->focal * 2.5f, 0);
    fog += (1 - fog) * wet * (glance * glance * glance * 0.45f);
  }
  band.clear = 1 - fog;
  Ints haze = to_ints(fog * 256 + 0.5f);
  haze |= haze << 16;
  band.sums[0] = (Ints)(((Halves)haze * (Halves)canvas->fog_even) >> 8) | OPAQUE |
                 ((Ints)((Halves)haze * (Halves)canvas->fog_green) & 0xFF00);
  float level = canvas->level * (1.0f / (COVER_FLAT_LIGHT * SHARES * SHARES));
  Floats light = light_at(canvas, blend_corners(sample, sample->lights) * level, seen);
  if (plain && !shore) {
    add_layer(canvas, &band, &layers->grounds[first & 0xFF], light, light, ONLY_GROUND);
    return band.count;
  }

  for (int i = 1; i < band.count; i++) band.sums[i] = band.sums[0];
  add_grounds(canvas, &band, layers, sample, (hidden >= 0) & (wet < 1), light, 1 - wet);
  if (lane_bits(wet > 0)) {
    band.spread = spread_at(canvas, floats(water), floats(water_depth(canvas->survey, above - 1)));
    light = light_at(canvas, floats(canvas->level), seen);
    add_layer(canvas, &band, &layers->water, light, wet, WATER);
  }
  for (int i = 0; i < band.count; i++) {
    put_pixels(canvas->pixels + (row + i) * canvas->pitch, &lines[i], band.sums[i]);
  }
  return band.count;
}

// Red, green and blue in 8192ths, in the order of a pixel's channels.
static Ints tint_of(const float tint[3]) {
  Ints parts = to_ints(clamp((Floats){tint[2], tint[1], tint[0]}, 0, 1) * 8192);
  return interleave_low(ints(parts[0] | parts[1] << 16), ints(parts[2]));
}

void KERNEL(colour_ground)(const Tile *tile, const DrawArray *array, const Layers *layers,
                           int bundle, const Survey *survey, Rows rows) {
  const Terrain *terrain = array->scenery->terrain;
  const Extent3 *extent = &terrain->field->extent;
  const Atmosphere *air = &array->atmosphere;
  const Light *light = &array->scenery->surfaces.items[terrain->looks.grounds->surface].light;
  double x_rate = terrain->columns * SHARES / (extent->east - extent->west);
  double z_rate = terrain->rows * SHARES / (extent->south - extent->north);
  Ints fog = to_ints((Floats){air->fog_colour[0], air->fog_colour[1], air->fog_colour[2]} + 0.5f);
  const Canvas canvas = {.terrain = terrain,
                         .air = air,
                         .camera = &array->camera,
                         .survey = survey,
                         .x_rate = survey->east * (float)x_rate,
                         .z_rate = survey->south * (float)z_rate,
                         .x = (float)((array->camera.x - extent->west) * x_rate),
                         .z = (float)((array->camera.z - extent->north) * z_rate),
                         .cell = (float)(SHARES / fmax(x_rate, z_rate)),
                         .level = light->level,
                         .tint = tint_of(air->unlit ? (float[]){1, 1, 1} : light->tint),
                         .fog_even = ints(fog[2] | fog[0] << 16),
                         .fog_green = ints(fog[1]),
                         .pixels = tile->target.texels + (ptrdiff_t)bundle * LANES,
                         .pitch = tile->target.pitch};
  TerrainRow *lines = tile->terrain;
  store(lines[rows.bottom].depths, load(lines[rows.bottom - 1].depths));
  Sample sample = {.index = ints(-1)};
  int tallest = air->unlit ? 1 : TALLEST_BAND;
  for (int row = rows.top; row < rows.bottom;) {
    row +=
        draw_band(&canvas, layers, &sample, lines + row, row, int_min(tallest, rows.bottom - row));
  }
}
