// A frame's jobs take well under a millisecond, and waking a thread takes a good part of that. So
// a thread that runs out of jobs keeps looking for a short while before it sleeps.
#include "platform/workers.h"

#include <SDL.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

enum { MOST_BY_DEFAULT = 16, WATCH_MICROSECONDS = 500, LOOKS_A_YIELD = 64 };

static struct {
  SDL_Thread *threads[WORKERS_MAX];
  int numbers[WORKERS_MAX];
  int count, running; // `running` leaves out the caller
  SDL_sem *alarm;
  atomic_int sleepers;
  atomic_bool stopping;

  // Whoever takes one from `unclaimed` may read the fields below: they change only while
  // `unfinished` is zero.
  atomic_int unclaimed, unfinished;
  WorkersJob *job;
  void *context;
  // Each thread has a run of neighbouring jobs, as `first * RUN_BASE + end`, and works through it
  // in order before it helps with the others' from their far ends. So it mostly draws the same
  // tiles as last frame, and well away from the others, whose memory it would otherwise prefetch.
  atomic_llong runs[WORKERS_MAX];
  int run_count;
} pool;

#define RUN_BASE (1LL << 32)

// There must be a job left for the caller.
static int take_job(int worker) {
  for (int i = worker;; i = (i + pool.run_count - 1) % pool.run_count) {
    long long run = pool.runs[i];
    while (run / RUN_BASE < run % RUN_BASE) {
      bool own = i == worker;
      if (atomic_compare_exchange_weak(&pool.runs[i], &run, own ? run + RUN_BASE : run - 1)) {
        return (int)(own ? run / RUN_BASE : run % RUN_BASE - 1);
      }
    }
  }
}

static bool run_one(int worker) {
  int left = pool.unclaimed;
  while (left > 0 && !atomic_compare_exchange_weak(&pool.unclaimed, &left, left - 1)) {
  }
  if (left <= 0) return false;
  pool.job(pool.context, take_job(worker), worker);
  pool.unfinished--;
  return true;
}

// Waits a moment, now and then giving up the core in case the awaited thread needs it.
static void idle(unsigned *looks) {
  SDL_CPUPauseInstruction();
  if (++*looks % LOOKS_A_YIELD == 0) sched_yield();
}

static int serve(void *number) {
  Uint64 patience = SDL_GetPerformanceFrequency() * WATCH_MICROSECONDS / 1000000;
  Uint64 since = SDL_GetPerformanceCounter();
  for (unsigned looks = 0; !pool.stopping; idle(&looks)) {
    if (!run_one(*(int *)number)) {
      if (SDL_GetPerformanceCounter() - since < patience) continue;
      pool.sleepers++;
      SDL_SemWait(pool.alarm);
    }
    since = SDL_GetPerformanceCounter();
  }
  return 0;
}

static void stop(void) {
  pool.stopping = true;
  for (int i = 0; i < pool.running; i++) SDL_SemPost(pool.alarm);
  for (int i = 0; i < pool.running; i++) SDL_WaitThread(pool.threads[i], NULL);
  SDL_DestroySemaphore(pool.alarm);
  pool.alarm = NULL;
  pool.running = 0;
  pool.sleepers = 0;
  pool.stopping = false;
}

// If the system refuses a thread, the others do its share.
static void start(void) {
  static bool stops_at_exit;
  if (!stops_at_exit) stops_at_exit = atexit(stop) == 0;
  int helpers = workers_count() - 1; // first, since settling the count stops a running pool
  pool.alarm = SDL_CreateSemaphore(0);
  for (int i = 0; pool.alarm && i < helpers; i++, pool.running++) {
    pool.numbers[i] = i + 1;
    pool.threads[i] = SDL_CreateThread(serve, "worker", &pool.numbers[i]);
    if (!pool.threads[i]) break;
  }
}

void workers_set_count(int count) {
  if (count <= 0) count = SDL_min(SDL_GetCPUCount(), MOST_BY_DEFAULT);
  count = SDL_min(count, WORKERS_MAX);
  workers_finish();
  if (count != pool.count && pool.alarm) stop();
  pool.count = count;
}

int workers_count(void) {
  if (!pool.count) workers_set_count(0);
  return pool.count;
}

void workers_rouse(void) {
  if (!pool.alarm) start();
  for (int sleepers = atomic_exchange(&pool.sleepers, 0); sleepers > 0; sleepers--) {
    SDL_SemPost(pool.alarm);
  }
}

void workers_start(WorkersJob *job, void *context, int count) {
  workers_finish();
  pool.job = job;
  pool.context = context;
  pool.run_count = workers_count();
  for (long long i = 0; i < pool.run_count; i++) {
    pool.runs[i] = i * count / pool.run_count * RUN_BASE + (i + 1) * count / pool.run_count;
  }
  pool.unfinished = count;
  pool.unclaimed = count;
  if (count > 1) workers_rouse();
}

void workers_finish(void) {
  for (unsigned looks = 0; pool.unfinished > 0;) {
    if (!run_one(0)) idle(&looks);
  }
}

void workers_run(WorkersJob *job, void *context, int count) {
  workers_start(job, context, count);
  workers_finish();
}
