// Draws sprites and billboards. Every row of one reads the same texel columns, so those are worked
// out once, and a row of texels is lit once however many rows of pixels show it.
#include "render/kernels/blending.h"
#include "render/kernels/parts.h"

// The texels that one bundle of columns reads from any row.
typedef struct {
  Ints index, inside;
  int window; // where eight texels that include them all begin, or -1 if they lie too far apart
} Reach;

static Image image_of(const Sprite *sprite) {
  static uint32_t white[TEXTURE_PAD] = {0xFFFFFFFF};
  if (!sprite->texture) return (Image){white, 1, 1, 1};
  const Texture *texture = texture_resolve(sprite->texture);
  float density = sprite_density(sprite);
  if (!(density >= TEXTURE_MOST_DENSE)) return texture->image;
  const Mipmaps *mipmaps = &texture->mipmaps[TEXTURE_BY_ROWS];
  return mipmaps->levels[mip_level(mipmaps, floats(density), floats(0))[0]];
}

// The texels along one axis of a mipmap level for eight pixels from `first`.
VECTOR Ints texels_along(int first, float place, float length, float source, float source_length,
                         int full_size, int size) {
  Floats pixels = to_floats(first + LANE_NUMBERS) + 0.5f - place;
  Floats texels = (source + pixels * (source_length / length)) * ((float)size / (float)full_size);
  return to_ints(wrap(texels, floats((float)size), floats(1 / (float)size)));
}

VECTOR void draw_rows(const Tile *tile, const Sprite *sprite, Box box, const Shade *shade,
                      Blend blend, bool tested, float w) {
  Image image = image_of(sprite);
  Image full = sprite->texture ? texture_resolve(sprite->texture)->image : image;
  Rect place = sprite->place, source = sprite->source;
  int left = box.left & ~7, count = end_bundle(box) - first_bundle(box);
  Reach reaches[TILE_BUNDLES];
  for (int i = 0; i < count; i++) {
    Reach *reach = &reaches[i];
    int x = left + i * LANES;
    reach->inside = lanes_within(x, box.left, box.right);
    reach->index =
        texels_along(x, place.x, place.width, source.x, source.width, full.width, image.width);
    reach->window = lowest(pick(reach->inside, reach->index, ints(image.width)));
    if (lane_bits(reach->inside & (reach->index - reach->window >= LANES))) reach->window = -1;
    if (reach->window >= 0) reach->index -= reach->window;
  }

  Shader shader = shader_of_lane(shade, 0);
  Ints lit[TILE_BUNDLES], rows = {0};
  bool covers = false;  // whether `lit` simply replaces what is there
  unsigned showing = 0; // a bit for each of `lit` that is not wholly clear
  for (int y = box.top, lit_row = -1; y < box.bottom; y++) {
    int lane = (y - box.top) % LANES;
    if (!lane)
      rows = texels_along(y, place.y, place.height, source.y, source.height, full.height,
                          image.height);
    if (rows[lane] != lit_row) {
      lit_row = rows[lane];
      const uint32_t *texels = image_line(&image, lit_row);
      ptrdiff_t below =
          lit_row + ROWS_AHEAD < image.height ? ROWS_AHEAD * (ptrdiff_t)image.pitch : 0;
      Ints common = ints(-1);
      showing = 0;
      for (int i = 0; i < count; i++) {
        const Reach *reach = &reaches[i];
        __builtin_prefetch(texels + below + int_max(reach->window, 0));
        Ints seen = reach->window >= 0 ? permute(load(texels + reach->window), reach->index)
                                       : gather(texels, reach->index);
        common &= seen;
        if (all_zero(seen & OPAQUE)) continue;
        showing |= 1U << i;
        lit[i] = shade_texels(seen, shader) & reach->inside;
        common &= lit[i];
        if (blend == BLEND_ADD) lit[i] = light_of(lit[i]);
      }
      covers = blend == BLEND_ALPHA && !tested && lane_bits((common & OPAQUE) == OPAQUE) == 0xFF;
    }
    uint32_t *pixels = image_line(&tile->target, y) + left;
    ptrdiff_t ahead = y + ROWS_AHEAD < box.bottom ? (ptrdiff_t)ROWS_AHEAD * tile->target.pitch : 0;
    float *depth = tile->depth + (ptrdiff_t)y * DEPTH_PITCH + (left - tile->box.left);
    for (unsigned bits = showing; bits; bits &= bits - 1) {
      ptrdiff_t i = __builtin_ctz(bits), x = i * LANES;
      __builtin_prefetch(pixels + x + ahead, 1);
      if (covers) {
        store(pixels + x, lit[i]);
      } else if (blend == BLEND_ADD) {
        add_light(pixels + x, tested ? lit[i] & (w >= (Floats)load(depth + x)) : lit[i]);
      } else {
        compose(pixels + x, lit[i], blend, tested ? depth + x : NULL, floats(w));
      }
    }
  }
}

void KERNEL(draw_picture)(const Tile *tile, const Sprite *sprite, const Shade *shade, float w) {
  Box box = box_meet(tile->box, sprite_box(sprite));
  if (box_is_empty(box)) return;
  // The common cases get loops of their own, free of the others' branches.
  if (sprite->blend == BLEND_ADD) {
    draw_rows(tile, sprite, box, shade, BLEND_ADD, w > 0, w);
  } else if (sprite->blend != BLEND_ALPHA) {
    draw_rows(tile, sprite, box, shade, sprite->blend, w > 0, w);
  } else if (w > 0) {
    draw_rows(tile, sprite, box, shade, BLEND_ALPHA, true, w);
  } else {
    draw_rows(tile, sprite, box, shade, BLEND_ALPHA, false, 0);
  }
}

void KERNEL(draw_sprite)(const Tile *tile, const Sprite *sprite) {
  Shade shade = shade_plain(sprite->tint, sprite->alpha);
  KERNEL(draw_picture)(tile, sprite, &shade, 0);
}
