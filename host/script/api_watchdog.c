// host.watchdog: protected calls that cannot run for ever.
//
// A standing hook would halve Lua's speed, so a thread counts beats while a call runs, and only
// when it is overdue signals the main thread to set a hook. That hook raises an error at every
// instruction, so a pcall in the script cannot keep it alive. Hooks never fire inside a C function
// such as a pattern match; the last resort there is to exit with a message.
#include "script/bind.h"
#include "script/heap.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define BEAT_NANOSECONDS 50000000L
#define BEATS_ALLOWED 40    // 2 s
#define BEATS_OF_GRACE 5    // for the calls around one that was stopped
#define BEATS_UNTIL_EXIT 80 // 4 s
#define COROUTINE_HOOK_PERIOD 1000

static lua_State *main_state;
static pthread_t main_thread;
static bool graced;
// How long the outermost call has run, and how many calls are nested.
static atomic_int beats, depth;

#define GET(atom) atomic_load_explicit(&(atom), memory_order_relaxed)
#define SET(atom, value) atomic_store_explicit(&(atom), value, memory_order_relaxed)

static bool overdue(void) {
  return GET(depth) > 0 && GET(beats) > BEATS_ALLOWED;
}

static void stop_if_overdue(lua_State *L, lua_Debug *unused) {
  (void)unused;
  if (overdue()) {
    lua_sethook(L, stop_if_overdue, LUA_MASKCOUNT, 1);
    luaL_where(L, 0);
    lua_pushliteral(L, "stopped after running for 2 seconds; is there an endless loop?");
    lua_concat(L, 2);
    lua_error(L);
  }
  if (L == main_state) lua_sethook(L, NULL, 0, 0);
}

// stdio is not safe in a signal handler.
static void say(const char *text) {
  if (write(STDERR_FILENO, text, strlen(text)) < 0) _exit(1);
}

// The state is at rest inside one C function, so its stack can be read.
static void exit_with_message(void) {
  lua_Debug frame;
  for (int level = 0; lua_getstack(main_state, level, &frame); level++) {
    if (!lua_getinfo(main_state, "Sl", &frame) || frame.currentline <= 0) continue;
    char digits[16] = "", *first = &digits[sizeof digits - 1];
    for (int line = frame.currentline; line > 0; line /= 10) *--first = (char)('0' + line % 10);
    say(frame.source[0] == '@' ? frame.source + 1 : frame.short_src);
    say(":");
    say(first);
    say(": ");
    break;
  }
  say("error: stopped a script that ran for 4 seconds inside one call, such as a pattern match\n");
  _exit(1);
}

static void on_alarm(int signal_number) {
  (void)signal_number;
  if (!overdue()) return;
  if (GET(beats) > BEATS_UNTIL_EXIT) exit_with_message();
  lua_sethook(main_state, stop_if_overdue, LUA_MASKCOUNT, 1);
}

static long long main_thread_nanoseconds(void) {
  clockid_t clock = CLOCK_MONOTONIC;
  pthread_getcpuclockid(main_thread, &clock);
  struct timespec now = {0};
  clock_gettime(clock, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

// Beats are of the main thread's processor time, so that a busy machine is not blamed on a script.
static void *count_beats(void *unused) {
  for (long long counted = main_thread_nanoseconds();;) {
    nanosleep(&(struct timespec){0, BEAT_NANOSECONDS}, NULL);
    if (main_thread_nanoseconds() - counted < BEAT_NANOSECONDS) continue;
    counted += BEAT_NANOSECONDS;
    if (GET(depth) > 0) beats++;
    if (overdue()) pthread_kill(main_thread, SIGALRM);
  }
  return unused;
}

static void set_depth(int value) {
  SET(depth, value);
  heap_open_reserve(value == 0);
}

// Upvalues: the message handler, and a function that makes a problem of what it did not handle.
static int guarded_call(lua_State *L) {
  luaL_checkany(L, 1);
  int arguments = lua_gettop(L) - 1, outer = GET(depth);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_pushvalue(L, 1);
  lua_rotate(L, 2, 2); // function, handler, function, arguments...
  if (outer == 0) {
    SET(beats, 0);
    graced = false;
  }
  set_depth(outer + 1);
  int status = lua_pcall(L, arguments, LUA_MULTRET, 2);
  if (overdue() && !graced) {
    SET(beats, BEATS_ALLOWED - BEATS_OF_GRACE);
    graced = true;
  }
  set_depth(outer);
  luaL_checkstack(L, 3, NULL);
  lua_pushboolean(L, status == LUA_OK);
  lua_replace(L, 2);
  if (status != LUA_OK) {
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_insert(L, 3);
    lua_pushvalue(L, 1);
    lua_call(L, 2, 1);
  }
  return lua_gettop(L) - 1;
}

// Upvalue: the message handler.
static int unwatched_call(lua_State *L) {
  luaL_checkany(L, 1);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  int outer = GET(depth), beats_before = GET(beats);
  bool graced_before = graced;
  set_depth(0);
  int status = lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 1);
  SET(beats, beats_before);
  graced = graced_before;
  set_depth(outer);
  return status == LUA_OK ? lua_gettop(L) - 1 : lua_error(L);
}

static int watchdog_callers(lua_State *L) {
  luaL_checktype(L, 1, LUA_TFUNCTION);
  luaL_checktype(L, 2, LUA_TFUNCTION);
  lua_pushvalue(L, 1);
  lua_pushvalue(L, 2);
  lua_pushcclosure(L, guarded_call, 2);
  lua_pushvalue(L, 1);
  lua_pushcclosure(L, unwatched_call, 1);
  return 2;
}

static int watchdog_overdue(lua_State *L) {
  lua_pushboolean(L, overdue());
  return 1;
}

// A signal handler cannot tell which coroutine is running, so each carries a hook of its own.
static int watchdog_cover(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTHREAD);
  lua_sethook(lua_tothread(L, 1), stop_if_overdue, LUA_MASKCOUNT, COROUTINE_HOOK_PERIOD);
  return 0;
}

int api_open_watchdog(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"callers", watchdog_callers},
      {"overdue", watchdog_overdue},
      {"cover", watchdog_cover},
      {NULL, NULL},
  };
  if (!main_state) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
    main_state = lua_tothread(L, -1);
    main_thread = pthread_self();
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm, .sa_flags = SA_RESTART}, NULL);
    pthread_t thread;
    if (pthread_create(&thread, NULL, count_beats, NULL) != 0)
      return luaL_error(L, "cannot start the watchdog's thread");
    pthread_detach(thread);
  }
  luaL_newlib(L, functions);
  return 1;
}
