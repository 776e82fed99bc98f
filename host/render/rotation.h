// Directions and turns in space. x is east, y is up and z is south; angles are degrees.
#pragma once

#include <math.h>

#define RADIANS_A_DEGREE (M_PI / 180)

static inline double dot(const double a[3], const double b[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// The sine, exact at every quarter turn, so that walls that face the camera stand true.
static inline double sine_of(double degrees) {
  double sine = sin(fmod(degrees, 360) * RADIANS_A_DEGREE);
  return fmod(degrees, 90) == 0 ? round(sine) : sine;
}

// Turns two axes about the third: `from` moves toward `toward`.
static inline void turn_axes(double from[3], double toward[3], double degrees) {
  if (degrees == 0) return;
  double sine = sine_of(degrees), cosine = sine_of(fmod(degrees, 360) + 90);
  for (int i = 0; i < 3; i++) {
    double was = from[i];
    from[i] = was * cosine + toward[i] * sine;
    toward[i] = toward[i] * cosine - was * sine;
  }
}

// Where right, up and back point for something that faces north and is then turned to a compass
// bearing, pitched nose up, and rolled right side down.
static inline void axes_from_angles(double axes[3][3], double yaw, double pitch, double roll) {
  for (int i = 0; i < 9; i++) axes[i / 3][i % 3] = i / 3 == i % 3;
  turn_axes(axes[0], axes[2], yaw);
  turn_axes(axes[1], axes[2], pitch);
  turn_axes(axes[1], axes[0], roll);
}
