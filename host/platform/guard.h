// Keeps the window closable while the main thread is stuck. When that thread has stayed away from
// the window for a while, another takes in the window's events for it, and ends the process if a
// request to close goes unanswered.
#pragma once

void guard_start(void);
void guard_stop(void);

// Bracket the main thread's use of the display, so that the two threads never use it at once.
void guard_enter(void);
void guard_leave(void);
