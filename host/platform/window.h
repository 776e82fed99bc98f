// The window, of which there is at most one. Draw into `window_frame`, then `window_present` it.
// Main thread only. Functions that can fail leave the cause in `window_error`.
#pragma once

#include "render/texture.h"

// How frames reach the screen.
typedef enum {
  PRESENT_BEST,    // through the graphics card if the machine has one
  PRESENT_SURFACE, // drawn straight into memory shared with the display
  PRESENT_TEXTURE, // uploaded to the graphics driver, which can wait for the display's refresh
} Presentation;

typedef struct {
  const char *title;
  int width, height; // when not fullscreen, in the desktop's units; shrunk to fit the desktop
  bool fullscreen, vsync;
} WindowMode;

// Connects to the display. False if there is none: SDL's stand-ins for one count only when
// SDL_VIDEODRIVER names them.
bool window_connect(void);

bool window_open(const WindowMode *mode, Presentation presentation);
void window_close(void);
bool window_is_open(void);
const char *window_error(void);

// Applies what differs from the mode given last.
void window_change(const WindowMode *mode);

// The desktop's size, in its own units.
void window_desktop(int *width, int *height);

// The texture to draw the next frame into, as large as the window is in pixels. It is the same one
// until that size changes; its contents are undefined. NULL on failure.
Texture *window_frame(void);

// Shows the frame. With vsync, returns no more often than the display refreshes.
bool window_present(void);

// Hides the pointer and reports only its motion, for looking around.
void window_capture_mouse(bool captured);

// Turns text events, and any input method, on or off.
void window_accept_text(bool accepted);

// The number of pixels to one of the desktop's units.
float window_density(void);

// The result lasts until the next call.
const char *window_clipboard(void);
