// host.notify: the system's news of changed files, through inotify.
#include "script/bind.h"

#include <limits.h>
#include <sys/inotify.h>
#include <unistd.h>

typedef struct {
  int file;
  size_t next, size; // the unread part of `events`
  _Alignas(struct inotify_event) char events[16 * (sizeof(struct inotify_event) + NAME_MAX + 1)];
} Notifier;

static int notifier_close(lua_State *L) {
  Notifier *notifier = luaL_checkudata(L, 1, "Notifier");
  if (notifier->file >= 0) close(notifier->file);
  notifier->file = -1;
  return 0;
}

static int notify_new(lua_State *L) {
  Notifier *notifier = bind_new(L, "Notifier", sizeof *notifier, 0);
  notifier->file = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  return notifier->file >= 0 ? 1 : luaL_fileresult(L, false, "inotify");
}

static int notifier_watch(lua_State *L) {
  const Notifier *notifier = luaL_checkudata(L, 1, "Notifier");
  const char *path = bind_text(L, 2);
  int watch = inotify_add_watch(notifier->file, path,
                                IN_ONLYDIR | IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE);
  if (watch < 0) return luaL_fileresult(L, false, path);
  lua_pushinteger(L, watch);
  return 1;
}

static int notifier_next(lua_State *L) {
  Notifier *notifier = luaL_checkudata(L, 1, "Notifier");
  if (notifier->next == notifier->size) {
    ssize_t size = read(notifier->file, notifier->events, sizeof notifier->events);
    if (size <= 0) return 0;
    notifier->next = 0;
    notifier->size = (size_t)size;
  }
  const struct inotify_event *event = (const void *)(notifier->events + notifier->next);
  notifier->next += sizeof *event + event->len;
  lua_pushinteger(L, event->wd);
  lua_pushstring(L, event->len > 0 ? event->name : "");
  lua_pushboolean(L, (event->mask & (IN_CLOSE_WRITE | IN_MOVED_TO)) != 0);
  return 3;
}

int api_open_notify(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"watch", notifier_watch}, {"next", notifier_next}, {"close", notifier_close}, {NULL, NULL}};
  static const luaL_Reg functions[] = {{"new", notify_new}, {NULL, NULL}};
  bind_class(L, "Notifier", methods, notifier_close);
  luaL_newlib(L, functions);
  return 1;
}
