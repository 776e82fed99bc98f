// host.system: the clock, and what the process uses.
#include "base/memory.h"
#include "script/bind.h"
#include "script/heap.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static int system_clock(lua_State *L) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  lua_pushnumber(L, (double)now.tv_sec + (double)now.tv_nsec * 1e-9);
  return 1;
}

static int system_sleep(lua_State *L) {
  double seconds = fmax(bind_number_in(L, 1, -BIND_LARGEST, 3600), 0);
  struct timespec left = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
  while (nanosleep(&left, &left) != 0 && errno == EINTR) continue;
  return 0;
}

// getrusage() would include what the parent process held when it started this one.
static int system_peak_memory(lua_State *L) {
  FILE *status = fopen("/proc/self/status", "r");
  long long kilobytes = 0;
  for (char line[128]; status && fgets(line, sizeof line, status);) {
    if (strncmp(line, "VmHWM:", 6) == 0) kilobytes = strtoll(line + 6, NULL, 10);
  }
  if (status) (void)fclose(status);
  lua_pushinteger(L, kilobytes * 1024);
  return 1;
}

static int system_memory_held(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)memory_held());
  return 1;
}

static int system_memory_allocations(lua_State *L) {
  lua_pushinteger(L, (lua_Integer)memory_allocations());
  return 1;
}

static long lua_successes_left;

static void *failing_resize(void *unused, void *block, size_t from, size_t to) {
  if (to > (block ? from : 0)) {
    if (lua_successes_left == 0) return NULL;
    lua_successes_left--;
  }
  return heap_resize(unused, block, from, to);
}

static int system_fail_after(lua_State *L) {
  int host = bind_integer_in(L, 1, -1, INT_MAX);
  lua_successes_left = bind_integer_in(L, 2, -1, INT_MAX);
  memory_fail_after(host);
  lua_setallocf(L, lua_successes_left < 0 ? heap_resize : failing_resize, NULL);
  return 0;
}

int api_open_system(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"clock", system_clock},
      {"sleep", system_sleep},
      {"peak_memory", system_peak_memory},
      {"memory_held", system_memory_held},
      {"memory_allocations", system_memory_allocations},
      {"fail_after", system_fail_after},
      {NULL, NULL},
  };
  luaL_newlib(L, functions);
  lua_pushliteral(L, COLONNADE_VERSION);
  lua_setfield(L, -2, "version");
  bind_set_integer(L, "cores", sysconf(_SC_NPROCESSORS_ONLN));
  return 1;
}
