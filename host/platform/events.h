// What the player does, one event at a time. Keys, mouse buttons and gamepad buttons are all
// "keys", told apart by name; a keyboard's are named by position, as on a US keyboard.
// Main thread only, with the window open.
#pragma once

#include <stdbool.h>

typedef enum {
  EVENT_QUIT,
  EVENT_DOWN,   // name
  EVENT_REPEAT, // name
  EVENT_UP,     // name
  EVENT_AXIS,   // name; x from -1 to 1
  EVENT_MOTION, // x, y in pixels; dx, dy in the mouse's own counts
  EVENT_WHEEL,  // x in notches, positive away from the player
  EVENT_TEXT,   // name is UTF-8
  EVENT_DROP,   // name is a path
  EVENT_FOCUS,
  EVENT_BLUR,
  EVENT_UNPLUG, // a gamepad has gone
} EventKind;

typedef struct {
  EventKind kind;
  const char *name; // lasts until the next poll
  double x, y;
  int dx, dy;
} Event;

// False when none is waiting.
bool events_poll(Event *event);

// Queues an event as if a device had sent it. False if it names no key or axis.
bool events_push(const Event *event);

// Starts looking for gamepads, which can take a while.
void events_use_gamepads(void);

// What is printed on a key in the player's layout. The result lasts until the next call.
const char *events_key_label(const char *name);

void events_close(void);
