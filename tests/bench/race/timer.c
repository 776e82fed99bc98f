// Preloaded into dsda-doom to time it, since it has no benchmark of its own that runs flat out.
// It keeps the conversion to 32-bit colour, drops the hand-over to the display, and after one turn
// to warm up prints the mean frame time of the next two, with the camera, and ends the program.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { FRAMES_A_TURN = 256, TIMED_FRAMES = 2 * FRAMES_A_TURN, FIXED_ONE = 65536 };

// dsda-doom's own variables. Without focus it sleeps in every frame.
extern int window_focused, viewx, viewy, viewz, projection;

int SDL_UpdateTexture(void) {
  return 0;
}

int SDL_RenderClear(void) {
  return 0;
}

int SDL_RenderCopy(void) {
  return 0;
}

void SDL_RenderPresent(void) {
  static int frames;
  static double started;
  window_focused = 1;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  double milliseconds = (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
  if (frames == FRAMES_A_TURN) started = milliseconds;
  if (frames++ < FRAMES_A_TURN + TIMED_FRAMES) return;
  printf("\ntimed %f %f %f %f %f\n", (milliseconds - started) / TIMED_FRAMES,
         (double)viewx / FIXED_ONE, (double)viewy / FIXED_ONE, (double)viewz / FIXED_ONE,
         (double)projection / FIXED_ONE);
  _Exit(fflush(stdout));
}
