#include "platform/events.h"

#include "platform/guard.h"
#include "platform/window.h"

#include <SDL.h>

// Each list is indexed by SDL's own numbers.
static const char *const mouse_buttons[] = {NULL, "Mouse1", "Mouse3", "Mouse2", "Mouse4", "Mouse5"};
static const char *const pad_buttons[] = {
    "Pad A",  "Pad B",  "Pad X",  "Pad Y",  "Pad Back", "Pad Guide", "Pad Start", "Pad LS",
    "Pad RS", "Pad LB", "Pad RB", "Pad Up", "Pad Down", "Pad Left",  "Pad Right",
};
static const char *const pad_axes[] = {"leftx",  "lefty",       "rightx",
                                       "righty", "lefttrigger", "righttrigger"};

#define NAME_AT(list, index) ((size_t)(index) < SDL_arraysize(list) ? (list)[index] : NULL)
#define INDEX_OF(list, name) index_of(list, SDL_arraysize(list), name)

static SDL_Event latest; // owns the text that the last Event points to

static int index_of(const char *const *names, int count, const char *name) {
  for (int i = 0; i < count; i++)
    if (names[i] && SDL_strcmp(names[i], name) == 0) return i;
  return -1;
}

static void forget_latest(void) {
  if (latest.type == SDL_DROPFILE || latest.type == SDL_DROPTEXT) SDL_free(latest.drop.file);
  latest.type = SDL_FIRSTEVENT;
}

static bool named(Event *event, EventKind kind, const char *name) {
  event->kind = kind;
  event->name = name;
  return name && *name;
}

static bool translate(const SDL_Event *from, Event *event) {
  *event = (Event){0};
  switch (from->type) {
  case SDL_QUIT:
    event->kind = EVENT_QUIT;
    return true;
  case SDL_KEYDOWN:
    return named(event, from->key.repeat ? EVENT_REPEAT : EVENT_DOWN,
                 SDL_GetScancodeName(from->key.keysym.scancode));
  case SDL_KEYUP:
    return named(event, EVENT_UP, SDL_GetScancodeName(from->key.keysym.scancode));
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP:
    return named(event, from->button.state ? EVENT_DOWN : EVENT_UP,
                 NAME_AT(mouse_buttons, from->button.button));
  case SDL_CONTROLLERBUTTONDOWN:
  case SDL_CONTROLLERBUTTONUP:
    return named(event, from->cbutton.state ? EVENT_DOWN : EVENT_UP,
                 NAME_AT(pad_buttons, from->cbutton.button));
  case SDL_CONTROLLERAXISMOTION:
    event->x = SDL_max(-1, from->caxis.value / (double)SDL_JOYSTICK_AXIS_MAX);
    return named(event, EVENT_AXIS, NAME_AT(pad_axes, from->caxis.axis));
  case SDL_MOUSEMOTION: {
    double density = window_density();
    *event = (Event){EVENT_MOTION, .x = from->motion.x * density, .y = from->motion.y * density,
                     .dx = from->motion.xrel, .dy = from->motion.yrel};
    return true;
  }
  case SDL_MOUSEWHEEL:
    *event = (Event){EVENT_WHEEL, .x = from->wheel.y};
    return from->wheel.y != 0;
  case SDL_TEXTINPUT:
    return named(event, EVENT_TEXT, from->text.text);
  case SDL_DROPFILE:
    return named(event, EVENT_DROP, from->drop.file);
  case SDL_WINDOWEVENT:
    event->kind = from->window.event == SDL_WINDOWEVENT_FOCUS_GAINED ? EVENT_FOCUS : EVENT_BLUR;
    return event->kind == EVENT_FOCUS || from->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
  case SDL_CONTROLLERDEVICEADDED:
    SDL_GameControllerOpen(from->cdevice.which);
    return false;
  case SDL_CONTROLLERDEVICEREMOVED:
    SDL_GameControllerClose(SDL_GameControllerFromInstanceID(from->cdevice.which));
    event->kind = EVENT_UNPLUG;
    return true;
  default:
    return false;
  }
}

bool events_poll(Event *event) {
  guard_enter();
  bool found = false;
  do forget_latest();
  while (SDL_PollEvent(&latest) && !(found = translate(&latest, event)));
  guard_leave();
  return found;
}

static bool make_key(const Event *event, SDL_Event *made) {
  Uint8 down = event->kind != EVENT_UP;
  int mouse = INDEX_OF(mouse_buttons, event->name), pad = INDEX_OF(pad_buttons, event->name);
  if (mouse >= 0) {
    made->button = (SDL_MouseButtonEvent){down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                          .button = (Uint8)mouse, .state = down};
  } else if (pad >= 0) {
    made->cbutton =
        (SDL_ControllerButtonEvent){down ? SDL_CONTROLLERBUTTONDOWN : SDL_CONTROLLERBUTTONUP,
                                    .button = (Uint8)pad, .state = down};
  } else {
    made->key = (SDL_KeyboardEvent){down ? SDL_KEYDOWN : SDL_KEYUP, .state = down,
                                    .repeat = event->kind == EVENT_REPEAT,
                                    .keysym.scancode = SDL_GetScancodeFromName(event->name)};
    return made->key.keysym.scancode != SDL_SCANCODE_UNKNOWN;
  }
  return true;
}

bool events_push(const Event *event) {
  SDL_Event made = {0};
  switch (event->kind) {
  case EVENT_QUIT:
    made.type = SDL_QUIT;
    break;
  case EVENT_DOWN:
  case EVENT_REPEAT:
  case EVENT_UP:
    if (!make_key(event, &made)) return false;
    break;
  case EVENT_AXIS: {
    int axis = INDEX_OF(pad_axes, event->name);
    if (axis < 0) return false;
    made.caxis = (SDL_ControllerAxisEvent){
        SDL_CONTROLLERAXISMOTION, .axis = (Uint8)axis,
        .value = (Sint16)(SDL_clamp(event->x, -1, 1) * SDL_JOYSTICK_AXIS_MAX)};
    break;
  }
  case EVENT_MOTION:
    made.motion = (SDL_MouseMotionEvent){SDL_MOUSEMOTION, .x = (int)event->x, .y = (int)event->y,
                                         .xrel = event->dx, .yrel = event->dy};
    break;
  case EVENT_WHEEL:
    made.wheel = (SDL_MouseWheelEvent){SDL_MOUSEWHEEL, .y = (int)event->x};
    break;
  case EVENT_TEXT:
    made.type = SDL_TEXTINPUT;
    SDL_utf8strlcpy(made.text.text, event->name, sizeof made.text.text);
    break;
  case EVENT_DROP:
    made.drop = (SDL_DropEvent){SDL_DROPFILE, .file = SDL_strdup(event->name)};
    break;
  case EVENT_FOCUS:
  case EVENT_BLUR:
    made.type = SDL_WINDOWEVENT;
    made.window.event =
        event->kind == EVENT_FOCUS ? SDL_WINDOWEVENT_FOCUS_GAINED : SDL_WINDOWEVENT_FOCUS_LOST;
    break;
  case EVENT_UNPLUG:
    made.cdevice = (SDL_ControllerDeviceEvent){SDL_CONTROLLERDEVICEREMOVED, .which = -1};
    break;
  }
  return SDL_PeepEvents(&made, 1, SDL_ADDEVENT, 0, 0) == 1;
}

void events_use_gamepads(void) {
  guard_enter();
  if (!SDL_WasInit(SDL_INIT_GAMECONTROLLER)) SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
  guard_leave();
}

const char *events_key_label(const char *name) {
  guard_enter();
  const char *label = SDL_GetKeyName(SDL_GetKeyFromScancode(SDL_GetScancodeFromName(name)));
  guard_leave();
  return *label ? label : name;
}

void events_close(void) {
  forget_latest();
  SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}
