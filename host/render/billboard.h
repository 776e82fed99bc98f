// Billboards: upright pictures that face the camera, with what they give off and the shadow under
// them. Each of those parts is an overlay of its own.
#pragma once

#include "render/draw_array.h"

// Sprites' places are in units from the anchor, y downward; their tints are not used.
typedef struct {
  Sprite sprite;
  Sprite emissive; // added whatever the light, if it has a texture
  Light light;
  float shadow; // the radius of the ground it stands on, which never hides it; 0 for none
} Billboard;

typedef struct {
  double x, y, z; // the anchor
  double ground;  // the height of the shadow
} Stand;

void billboard_add(DrawArray *array, const Billboard *billboard, Stand stand, Light light);

void billboard_scale(Billboard *billboard, float scale);

// Cuts away the clear margins of a billboard that shows its whole textures, so it draws faster.
void billboard_trim(Billboard *billboard);

// Which of `count` views shows something with a heading in degrees. View 0 faces the camera, and
// the numbers rise as the thing turns clockwise.
int billboard_view(const Camera *camera, Stand stand, double heading, int count);
