#include "platform/guard.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

// The patience outlasts the scripts' watchdog, which ends most stalls in good order.
enum { LOOK_EVERY_MS = 250, STUCK_AFTER_MS = 1000, PATIENCE_MS = 2500 };

static struct {
  SDL_Thread *thread;
  SDL_mutex *lock;
  SDL_sem *stop;
  Uint64 last_seen;
} guard;

static int watch(void *unused) {
  (void)unused;
  int ignored_ms = 0;
  while (SDL_SemWaitTimeout(guard.stop, LOOK_EVERY_MS) == SDL_MUTEX_TIMEDOUT) {
    SDL_LockMutex(guard.lock);
    SDL_bool stuck = SDL_GetTicks64() - guard.last_seen > STUCK_AFTER_MS;
    if (stuck) SDL_PumpEvents();
    ignored_ms = stuck && SDL_HasEvent(SDL_QUIT) ? ignored_ms + LOOK_EVERY_MS : 0;
    SDL_UnlockMutex(guard.lock);
    if (ignored_ms >= PATIENCE_MS) {
      (void)fputs("colonnade: closed while a script was not responding\n", stderr);
      _Exit(1);
    }
  }
  return 0;
}

void guard_start(void) {
  guard.lock = SDL_CreateMutex();
  guard.stop = SDL_CreateSemaphore(0);
  guard.last_seen = SDL_GetTicks64();
  if (guard.lock && guard.stop) guard.thread = SDL_CreateThread(watch, "guard", NULL);
}

void guard_stop(void) {
  if (guard.thread) SDL_SemPost(guard.stop);
  SDL_WaitThread(guard.thread, NULL);
  SDL_DestroySemaphore(guard.stop);
  SDL_DestroyMutex(guard.lock);
  SDL_zero(guard);
}

void guard_enter(void) {
  if (guard.lock) SDL_LockMutex(guard.lock);
}

void guard_leave(void) {
  guard.last_seen = SDL_GetTicks64();
  if (guard.lock) SDL_UnlockMutex(guard.lock);
}
