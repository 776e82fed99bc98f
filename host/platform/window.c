#include "platform/window.h"

#include "platform/events.h"
#include "platform/guard.h"

#include <SDL.h>
#include <unistd.h>

enum { MIN_WIDTH = 160, MIN_HEIGHT = 120, CACHE_LINE = 64, HIDDEN_RATE = 30 };

static struct {
  SDL_Window *window;
  SDL_Renderer *renderer; // NULL when presenting the window's surface
  SDL_Texture *upload;
  SDL_Surface *surface;
  Texture *frame;
  Image own_image; // the frame's own pixels, while it borrows the surface's
  WindowMode mode;
  Uint64 next_refresh;
  char *clipboard;
} screen;

const char *window_error(void) {
  return SDL_GetError();
}

bool window_is_open(void) {
  return screen.window != NULL;
}

static bool driver_is(const char *name) {
  return SDL_strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

bool window_connect(void) {
  if (SDL_WasInit(SDL_INIT_VIDEO)) return true;
  SDL_SetHint(SDL_HINT_APP_NAME, "Colonnade");
  SDL_SetHint(SDL_HINT_MOUSE_RELATIVE_SCALING, "0");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  // Wayland cannot be reached without this folder, and would say so in a confusing "error".
  if (!SDL_getenv("XDG_RUNTIME_DIR") && !SDL_getenv("WAYLAND_DISPLAY"))
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,KMSDRM");
  bool started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
  const char *asked = SDL_getenv("SDL_VIDEODRIVER");
  if (asked && *asked) return started;
  if (started && !driver_is("offscreen") && !driver_is("dummy") && !driver_is("evdev")) return true;
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
  SDL_SetError("neither X11 nor Wayland answered");
  return false;
}

// Without a graphics card, OpenGL is emulated: slow to start, and slower than the surface.
static Presentation best_presentation(void) {
  if (SDL_GetHint(SDL_HINT_RENDER_DRIVER)) return PRESENT_TEXTURE;
  if (driver_is("offscreen") || driver_is("dummy")) return PRESENT_SURFACE;
  bool has_card = access("/dev/dri", F_OK) == 0 || access("/dev/nvidiactl", F_OK) == 0;
  return has_card || !driver_is("x11") ? PRESENT_TEXTURE : PRESENT_SURFACE;
}

void window_desktop(int *width, int *height) {
  SDL_DisplayMode desktop = {0};
  SDL_GetDesktopDisplayMode(screen.window ? SDL_GetWindowDisplayIndex(screen.window) : 0, &desktop);
  *width = desktop.w;
  *height = desktop.h;
}

// Fullscreen asks for the desktop's size too, as with no window manager nothing else would.
static SDL_Point fitted_size(const WindowMode *mode) {
  SDL_Point most;
  window_desktop(&most.x, &most.y);
  if (mode->fullscreen) return most;
  return (SDL_Point){SDL_max(MIN_WIDTH, SDL_min(mode->width, most.x)),
                     SDL_max(MIN_HEIGHT, SDL_min(mode->height, most.y))};
}

bool window_open(const WindowMode *mode, Presentation presentation) {
  if (screen.window) window_close();
  if (!window_connect()) return false;
  if (presentation == PRESENT_BEST) presentation = best_presentation();
  if (presentation == PRESENT_SURFACE) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");

  SDL_Point size = fitted_size(mode);
  Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                 (mode->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
  screen.window = SDL_CreateWindow(mode->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   size.x, size.y, flags);
  if (!screen.window) return false;
  SDL_SetWindowMinimumSize(screen.window, MIN_WIDTH, MIN_HEIGHT);
  SDL_StopTextInput();
  screen.mode = *mode;
  if (presentation == PRESENT_TEXTURE) {
    Uint32 wanted = mode->vsync ? SDL_RENDERER_PRESENTVSYNC : 0;
    screen.renderer = SDL_CreateRenderer(screen.window, -1, wanted);
    if (!screen.renderer) {
      window_close();
      return false;
    }
  }
  guard_start();
  return true;
}

// Scripts may still hold the frame, so it must not be left pointing into the surface.
static void drop_frame(void) {
  if (screen.frame) screen.frame->image = screen.own_image;
  texture_release(screen.frame);
  if (screen.upload) SDL_DestroyTexture(screen.upload);
  screen.frame = NULL;
  screen.upload = NULL;
}

void window_close(void) {
  guard_stop();
  drop_frame();
  if (screen.renderer) SDL_DestroyRenderer(screen.renderer);
  if (screen.window) SDL_DestroyWindow(screen.window);
  SDL_free(screen.clipboard);
  SDL_zero(screen);
  events_close();
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

void window_change(const WindowMode *mode) {
  guard_enter();
  SDL_SetWindowTitle(screen.window, mode->title);
  bool switched = mode->fullscreen != screen.mode.fullscreen;
  bool resized = mode->width != screen.mode.width || mode->height != screen.mode.height;
  if (switched || (resized && !mode->fullscreen)) {
    SDL_Point size = fitted_size(mode);
    int centre = (int)SDL_WINDOWPOS_CENTERED_DISPLAY(SDL_GetWindowDisplayIndex(screen.window));
    SDL_SetWindowFullscreen(screen.window, 0);
    SDL_SetWindowSize(screen.window, size.x, size.y);
    SDL_SetWindowPosition(screen.window, centre, centre);
    if (mode->fullscreen) SDL_SetWindowFullscreen(screen.window, SDL_WINDOW_FULLSCREEN_DESKTOP);
  }
  if (screen.renderer && mode->vsync != screen.mode.vsync)
    SDL_RenderSetVSync(screen.renderer, mode->vsync);
  screen.mode = *mode;
  guard_leave();
}

static bool size_frame(int width, int height) {
  if (screen.frame && screen.own_image.width == width && screen.own_image.height == height)
    return true;
  drop_frame();
  screen.frame = texture_new(width, height);
  if (!screen.frame) return SDL_OutOfMemory() == 0;
  screen.own_image = screen.frame->image;
  return true;
}

static bool prepare_upload(void) {
  int width, height;
  if (SDL_GetRendererOutputSize(screen.renderer, &width, &height) != 0) return false;
  if (!size_frame(width, height)) return false;
  if (!screen.upload)
    screen.upload = SDL_CreateTexture(screen.renderer, SDL_PIXELFORMAT_RGB888,
                                      SDL_TEXTUREACCESS_STREAMING, width, height);
  return screen.upload != NULL;
}

// Where the surface is laid out as a texture's rows are, frames are drawn in it with no copy.
static bool prepare_surface(void) {
  if (screen.frame) screen.frame->image = screen.own_image;
  SDL_Surface *surface = screen.surface = SDL_GetWindowSurface(screen.window);
  if (!surface || !size_frame(surface->w, surface->h)) return false;
  if (surface->format->format == SDL_PIXELFORMAT_RGB888 && surface->pitch % CACHE_LINE == 0 &&
      (uintptr_t)surface->pixels % CACHE_LINE == 0) {
    screen.frame->image.texels = surface->pixels;
    screen.frame->image.pitch = surface->pitch / (int)sizeof(uint32_t);
  }
  return true;
}

Texture *window_frame(void) {
  guard_enter();
  bool ready = screen.renderer ? prepare_upload() : prepare_surface();
  if (!ready) drop_frame();
  guard_leave();
  return screen.frame;
}

static bool present_upload(const Image *image, int pitch) {
  bool shown = SDL_UpdateTexture(screen.upload, NULL, image->texels, pitch) == 0 &&
               SDL_RenderCopy(screen.renderer, screen.upload, NULL, NULL) == 0;
  SDL_RenderPresent(screen.renderer);
  return shown;
}

static bool present_surface(const Image *image, int pitch) {
  SDL_Surface *surface = screen.surface;
  if (surface->pixels != image->texels &&
      SDL_ConvertPixels(image->width, image->height, SDL_PIXELFORMAT_RGB888, image->texels, pitch,
                        surface->format->format, surface->pixels, surface->pitch) != 0)
    return false;
  // This fails only if the window was resized meanwhile, which the next frame mends.
  SDL_UpdateWindowSurface(screen.window);
  return true;
}

// Stands in for vsync where nothing else would wait: with a surface, or a window nobody can see.
static void pace(int rate) {
  Uint64 now = SDL_GetPerformanceCounter(), second = SDL_GetPerformanceFrequency();
  if (now < screen.next_refresh) SDL_Delay((Uint32)((screen.next_refresh - now) * 1000 / second));
  screen.next_refresh = SDL_max(now, screen.next_refresh) + second / (Uint64)rate;
}

bool window_present(void) {
  if (!screen.frame) return SDL_SetError("there is no frame to present") == 0;
  guard_enter();
  const Image *image = &screen.frame->image;
  int pitch = image->pitch * (int)sizeof(uint32_t);
  bool shown = screen.renderer ? present_upload(image, pitch) : present_surface(image, pitch);
  if (SDL_GetWindowFlags(screen.window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) {
    pace(HIDDEN_RATE);
  } else if (screen.mode.vsync && !screen.renderer) {
    SDL_DisplayMode desktop = {0};
    SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(screen.window), &desktop);
    pace(desktop.refresh_rate > 0 ? desktop.refresh_rate : 60);
  }
  guard_leave();
  return shown;
}

void window_capture_mouse(bool captured) {
  guard_enter();
  SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
  guard_leave();
}

void window_accept_text(bool accepted) {
  guard_enter();
  (accepted ? SDL_StartTextInput : SDL_StopTextInput)();
  guard_leave();
}

float window_density(void) {
  int width = 0;
  if (screen.frame) SDL_GetWindowSize(screen.window, &width, NULL);
  return screen.renderer && width > 0 ? (float)screen.own_image.width / (float)width : 1;
}

const char *window_clipboard(void) {
  guard_enter();
  SDL_free(screen.clipboard);
  screen.clipboard = SDL_GetClipboardText();
  guard_leave();
  return screen.clipboard;
}
