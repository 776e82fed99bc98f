#include "render/billboard.h"

#define NEAREST 1.0        // units; any nearer and one texel would fill the screen
#define DARKEST 0.55       // the opacity of a shadow's middle
#define FLATTEST 0.12      // a shadow's height over its width, so that it shows from any angle
enum { SHADOW_SIDE = 64 }; // texels

static Texture *soft_disc(void) {
  Texture *texture = texture_new(SHADOW_SIDE, SHADOW_SIDE);
  for (int y = 0; texture && y < SHADOW_SIDE; y++) {
    for (int x = 0; x < SHADOW_SIDE; x++) {
      double out = hypot((x + 0.5) * 2 / SHADOW_SIDE - 1, (y + 0.5) * 2 / SHADOW_SIDE - 1);
      double opacity = DARKEST * fmin(fmax((1 - out) * 2.5, 0), 1);
      image_line(&texture->image, y)[x] = (uint32_t)(opacity * 255) << 24;
    }
  }
  return texture;
}

static void add_part(DrawArray *array, const Sprite *part, Shown anchor, float w, Light light) {
  double scale = array->camera.focal / anchor.ahead;
  Sprite sprite = *part;
  Rect units = sprite.place;
  sprite.place = (Rect){(float)(anchor.x + units.x * scale), (float)(anchor.y + units.y * scale),
                        (float)(units.width * scale), (float)(units.height * scale)};
  sprite.clip = array->camera.box;
  Box box = sprite_box(&sprite);
  if (box_is_empty(box) || !draw_array_reaches(array, box.left, box.right, w)) return;
  Overlay *overlay = draw_array_add_overlay(array, w);
  if (!overlay) return;
  overlay->box = box;
  overlay->sprite = sprite;
  overlay->light = light;
  texture_retain(sprite.texture);
}

// A disc on level ground shows as an ellipse, flatter the farther off it is.
static void add_shadow(DrawArray *array, float radius, Stand stand, float w, Light light) {
  Shown centre = camera_show(&array->camera, stand.x, stand.ground, stand.z);
  double above = array->camera.y - stand.ground;
  if (!(centre.ahead > radius + NEAREST)) return;
  if (!array->shadow && !(array->shadow = soft_disc())) {
    array->failed = true;
    return;
  }
  float depth = radius * (float)fmin(fmax(above / centre.ahead, FLATTEST), 1.5);
  Sprite disc = {.texture = array->shadow,
                 .place = {-radius, -depth, 2 * radius, 2 * depth},
                 .source = {0, 0, SHADOW_SIDE, SHADOW_SIDE}};
  add_part(array, &disc, centre, w, light);
}

// Overlays of equal depth are drawn in the order that they were added.
void billboard_add(DrawArray *array, const Billboard *billboard, Stand stand, Light light) {
  Shown anchor = camera_show(&array->camera, stand.x, stand.y, stand.z);
  if (!(anchor.ahead >= NEAREST)) return;
  float w = (float)(1 / fmax(anchor.ahead - billboard->shadow, NEAREST)) * FLUSH_BIAS;
  if (billboard->shadow > 0) add_shadow(array, billboard->shadow, stand, w, light);
  add_part(array, &billboard->sprite, anchor, w, light);
  if (billboard->emissive.texture) {
    add_part(array, &billboard->emissive, anchor, w, (Light){.glow = 1, .alpha = light.alpha});
  }
}

static Rect scaled(Rect rect, float scale) {
  return (Rect){rect.x * scale, rect.y * scale, rect.width * scale, rect.height * scale};
}

void billboard_scale(Billboard *billboard, float scale) {
  billboard->sprite.place = scaled(billboard->sprite.place, scale);
  billboard->emissive.place = scaled(billboard->emissive.place, scale);
  billboard->shadow *= fmaxf(scale, 0);
}

static void trim(Sprite *sprite) {
  if (!sprite->texture) return;
  Box bounds = texture_bounds(texture_resolve(sprite->texture));
  if (box_is_empty(bounds)) bounds = (Box){0, 0, 0, 0};
  Rect from = sprite->source, *place = &sprite->place;
  Rect to = {(float)bounds.left, (float)bounds.top, (float)(bounds.right - bounds.left),
             (float)(bounds.bottom - bounds.top)};
  if (from.width < 0) to = (Rect){to.x + to.width, to.y, -to.width, to.height};
  if (from.height < 0) to = (Rect){to.x, to.y + to.height, to.width, -to.height};
  float across = place->width / from.width, down = place->height / from.height;
  *place = (Rect){place->x + (to.x - from.x) * across, place->y + (to.y - from.y) * down,
                  to.width * across, to.height * down};
  sprite->source = to;
}

void billboard_trim(Billboard *billboard) {
  trim(&billboard->sprite);
  trim(&billboard->emissive);
}

int billboard_view(const Camera *camera, Stand stand, double heading, int count) {
  double bearing = atan2f((float)(stand.x - camera->x), (float)(camera->z - stand.z));
  double turns = heading / 360 - bearing / (2 * M_PI) - 0.5;
  return (int)((turns - floor(turns)) * count + 0.5) % count;
}
