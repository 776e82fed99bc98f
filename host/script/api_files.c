// host.files: the real file system, for the engine's commands alone.
#include "files/disk.h"
#include "files/embedded.h"
#include "script/bind.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LARGEST_FILE (256 << 20)
#define READ_SIZE 65536

// As Lua's own io functions: true, or nil and "PATH: cause".
static int result(lua_State *L, bool done) {
  return luaL_fileresult(L, done, lua_tostring(L, 1));
}

static int close_file(lua_State *L) {
  close(*(int *)lua_touserdata(L, 1));
  return 0;
}

static int files_read(lua_State *L) {
  const char *path = bind_text(L, 1);
  int *file = bind_new(L, "OpenFile", sizeof *file, 0);
  *file = open(path, O_RDONLY);
  if (*file < 0) return result(L, false);
  lua_toclose(L, -1);
  struct stat status;
  if (fstat(*file, &status) != 0) return result(L, false);
  luaL_Buffer bytes;
  luaL_buffinit(L, &bytes);
  size_t room = status.st_size > 0 ? (size_t)status.st_size + 1 : READ_SIZE;
  while (luaL_bufflen(&bytes) + room <= LARGEST_FILE + 1) {
    ssize_t count = read(*file, luaL_prepbuffsize(&bytes, room), room);
    if (count < 0) return result(L, false);
    if (count == 0) {
      luaL_pushresult(&bytes);
      return 1;
    }
    luaL_addsize(&bytes, (size_t)count);
    room = room > (size_t)count ? room - (size_t)count : READ_SIZE;
  }
  return bind_failure(L, lua_pushfstring(L, "%s: larger than %d MB", path, LARGEST_FILE >> 20));
}

static int files_write(lua_State *L) {
  size_t size = 0;
  const char *bytes = luaL_checklstring(L, 2, &size);
  return result(L, disk_write(bind_text(L, 1), bytes, size, lua_toboolean(L, 3)));
}

static int files_make_folder(lua_State *L) {
  return result(L, disk_make_folder(bind_text(L, 1)));
}

static int close_folder(lua_State *L) {
  closedir(*(DIR **)lua_touserdata(L, 1));
  return 0;
}

static int files_list(lua_State *L) {
  const char *path = bind_text(L, 1);
  DIR **folder = bind_new(L, "OpenFolder", sizeof(DIR *), 0);
  *folder = opendir(path);
  if (!*folder) return result(L, false);
  lua_toclose(L, -1);
  lua_newtable(L);
  lua_Integer count = 0;
  for (struct dirent *entry; (entry = readdir(*folder));) {
    if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
    lua_pushstring(L, entry->d_name);
    lua_rawseti(L, -2, ++count);
  }
  return 1;
}

static int files_kind(lua_State *L) {
  struct stat status;
  if (stat(bind_text(L, 1), &status) != 0) return result(L, false);
  lua_pushstring(L, S_ISDIR(status.st_mode)   ? "folder"
                    : S_ISREG(status.st_mode) ? "file"
                                              : "other");
  lua_pushinteger(L, status.st_size);
  return 2;
}

static int files_real_path(lua_State *L) {
  char real[PATH_MAX];
  if (!realpath(bind_text(L, 1), real)) return result(L, false);
  lua_pushstring(L, real);
  return 1;
}

static int files_embedded(lua_State *L) {
  size_t size = 0;
  const char *bytes = embedded_find(bind_text(L, 1), &size);
  if (!bytes) return 0;
  lua_pushlstring(L, bytes, size);
  return 1;
}

static int files_embedded_names(lua_State *L) {
  lua_newtable(L);
  for (int i = 0; embedded_files[i].name; i++) {
    lua_pushstring(L, embedded_files[i].name);
    lua_rawseti(L, -2, i + 1);
  }
  return 1;
}

int api_open_files(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"read", files_read},
      {"write", files_write},
      {"make_folder", files_make_folder},
      {"list", files_list},
      {"kind", files_kind},
      {"real_path", files_real_path},
      {"embedded", files_embedded},
      {"embedded_names", files_embedded_names},
      {NULL, NULL},
  };
  bind_class(L, "OpenFile", (const luaL_Reg[]){{"__close", close_file}, {NULL, NULL}}, NULL);
  bind_class(L, "OpenFolder", (const luaL_Reg[]){{"__close", close_folder}, {NULL, NULL}}, NULL);
  luaL_newlib(L, functions);
  return 1;
}
