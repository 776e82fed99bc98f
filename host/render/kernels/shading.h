// Light, fog and the choice of mipmap, for eight pixels or eight strips at a time.
#pragma once

#include "render/draw_array.h"
#include "render/kernels/vector.h"

#define OPAQUE ((int32_t)0xFF000000)
#define BRIGHTEST 16.0f
#define LANTERN_DARKEST (1.0f / 32)

// For each lane: what multiplies a texel's channels, in 256ths, and the fog added afterward.
typedef struct {
  Ints blue_green, red_alpha, fog;
} Shade;

// A Shade laid out for shade_texels().
typedef struct {
  Ints low, high, fog;
} Shader;

// Rounds up, because shade_texels() rounds down: white under any tint is then exactly that tint.
VECTOR Ints in_256ths(Floats value) {
  return to_ints(clamp(value, 0, BRIGHTEST) * 256 + 0.999f);
}

VECTOR Shade shade_plain(const float tint[3], float alpha) {
  Ints channels = in_256ths((Floats){tint[0], tint[1], tint[2], alpha});
  return (Shade){ints(channels[2] | channels[1] << 16), ints(channels[0] | channels[3] << 16), {0}};
}

// The level of a light at depths 1/w, with the lantern's added.
VECTOR Floats level_at(const Atmosphere *air, const Light *light, Floats w) {
  if (!(air->lantern_reach > 0)) return floats(light->level);
  Floats level = light->level + at_most(w * air->lantern_reach, floats(air->lantern_most));
  return clamp(level, LANTERN_DARKEST, light->level > 1 ? light->level : 1);
}

VECTOR Floats fog_at(const Atmosphere *air, Floats z) {
  return clamp((z - air->fog_near) * air->fog_rate, 0, 1);
}

// The shade of something at depths 1/w. What is not `clear` comes out opaque.
VECTOR Shade shade_at(const Atmosphere *air, const Light *light, bool clear, Floats w, Floats z) {
  Ints alpha = in_256ths(floats(light->alpha)) << 16, solid = ints(clear ? 0 : OPAQUE);
  if (air->unlit) return (Shade){ints(256 | 256 << 16), 256 | alpha, solid};
  Floats level = level_at(air, light, w), fog = fog_at(air, z), glow = floats(light->glow);
  Ints scale[3], added[3];
  for (int i = 0; i < 3; i++) {
    scale[i] = in_256ths(at_least(level * light->tint[i], glow) * (1 - fog));
    added[i] = to_ints(fog * air->fog_colour[i] + 0.5f);
  }
  return (Shade){scale[2] | scale[1] << 16, scale[0] | alpha,
                 solid | added[0] << 16 | added[1] << 8 | added[2]};
}

// Shades each pixel by its own lane.
VECTOR Shader shader_of_lanes(const Shade *shade) {
  return (Shader){interleave_low(shade->blue_green, shade->red_alpha),
                  interleave_high(shade->blue_green, shade->red_alpha), shade->fog};
}

// Shades every pixel by one lane.
VECTOR Shader shader_of_lane(const Shade *shade, int lane) {
  Ints scale = interleave_low(ints(shade->blue_green[lane]), ints(shade->red_alpha[lane]));
  return (Shader){scale, scale, ints(shade->fog[lane])};
}

VECTOR Ints shade_texels(Ints texels, Shader shader) {
  simde__m256i zero = simde_mm256_setzero_si256(), bytes = AS_INTS(texels);
  simde__m256i low = simde_mm256_unpacklo_epi8(zero, bytes);
  simde__m256i high = simde_mm256_unpackhi_epi8(zero, bytes);
  simde__m256i lit = simde_mm256_packus_epi16(simde_mm256_mulhi_epu16(low, AS_INTS(shader.low)),
                                              simde_mm256_mulhi_epu16(high, AS_INTS(shader.high)));
  return (Ints)simde_mm256_adds_epu8(lit, AS_INTS(shader.fog));
}

// A mipmap level for each lane, and its size.
typedef struct {
  Ints level;
  Floats width, height;
  Floats u_scale, v_scale; // its texels to one of the full size
} Mip;

// Chooses levels from the texels to a pixel in the direction where they are fewest (`along`) and
// most (`across`). Something seen at a slant is kept sharp at the price of some shimmer.
VECTOR Ints mip_level(const Mipmaps *mipmaps, Floats along, Floats across) {
  Floats density = at_least(along, across * 0.4f) * (2 / TEXTURE_MOST_DENSE);
  return least(((Ints)clamp(density, 1, 1e9f) >> 23) - 127, ints(mipmaps->count - 1));
}

VECTOR Mip mip_choose(const Mipmaps *mipmaps, Floats along, Floats across) {
  Ints level = mip_level(mipmaps, along, across);
  int width = mipmaps->levels[0].width, height = mipmaps->levels[0].height;
  Mip mip = {.level = level,
             .width = to_floats((ints(width - 1) >> level) + 1),
             .height = to_floats((ints(height - 1) >> level) + 1)};
  mip.u_scale = mip.width / (float)width;
  mip.v_scale = mip.height / (float)height;
  return mip;
}

// The texels at any coordinates of one level of mipmaps by columns.
VECTOR Ints image_sample(const Image *image, Floats u, Floats v) {
  Floats width = floats((float)image->width), height = floats((float)image->height);
  Ints column = to_ints(wrap(u, width, 1 / width)), row = to_ints(wrap(v, height, 1 / height));
  return gather(image->texels, column * image->pitch + row);
}
