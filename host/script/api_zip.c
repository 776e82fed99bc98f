// host.zip: reading and writing zip files, through minizip.
#include "files/archive.h"
#include "script/bind.h"

#include <string.h>
#include <zip.h>

#define MOST_ENTRIES 100000
#define LARGEST_ENTRY (256 << 20)
#define LARGEST_TOTAL (1024 << 20)

#define FLAG_ENCRYPTED 1U
#define FLAG_UTF8 (1U << 11)
#define MADE_ON_UNIX (3U << 8)
#define UNIX_TYPE_BITS 0170000UL
#define UNIX_LINK 0120000UL
#define UNIX_PLAIN_FILE 0100644UL

static int collect_archive(lua_State *L) {
  archive_close(lua_touserdata(L, 1));
  return 0;
}

// Why the selected entry cannot be read, or NULL.
static const char *objection(const Archive *archive) {
  const unz_file_info64 *info = &archive->info;
  if (info->size_filename > ARCHIVE_LONGEST_NAME) return "has too long a name";
  if (info->flag & FLAG_ENCRYPTED) return "needs a password";
  if (info->compression_method != 0 && info->compression_method != Z_DEFLATED)
    return "is compressed by a method other than deflate";
  if ((info->external_fa >> 16 & UNIX_TYPE_BITS) == UNIX_LINK)
    return "is a link; zip the file itself";
  if (info->uncompressed_size > LARGEST_ENTRY) return "expands past the limit of 256 MB a file";
  return NULL;
}

// The archive's user value holds each entry's place in the zip's directory.
static int zip_open(lua_State *L) {
  const char *path = bind_text(L, 1);
  Archive *archive = bind_new(L, "Archive", sizeof *archive, 1);
  ZPOS64_T count = 0, total = 0;
  if (!archive_open(archive, path, &count)) return bind_failure(L, "not a zip, or cut short");
  if (count > MOST_ENTRIES) return bind_failure(L, "holds more than 100,000 files");
  unz64_file_pos *places = lua_newuserdatauv(L, count * sizeof *places, 0);
  lua_setiuservalue(L, -2, 1);

  lua_createtable(L, (int)count, 0);
  for (int i = 0; i < (int)count; i++) {
    if (!archive_locate(archive, i == 0, &places[i]) || !archive_select(archive, &places[i]))
      return bind_failure(L, "the zip's list of files is damaged");
    const char *why = objection(archive);
    if (why) return bind_failure(L, lua_pushfstring(L, "'%s' %s", archive->name, why));
    total += archive->info.uncompressed_size;
    if (total > LARGEST_TOTAL) return bind_failure(L, "expands past the limit of 1024 MB a zip");
    lua_pushstring(L, archive->name);
    lua_rawseti(L, -2, i + 1);
  }
  return 2;
}

static int archive_read(lua_State *L) {
  Archive *archive = luaL_checkudata(L, 1, "Archive");
  lua_settop(L, 2);
  lua_getiuservalue(L, 1, 1);
  const unz64_file_pos *places = lua_touserdata(L, -1);
  int index = bind_integer_in(L, 2, 1, (int)(lua_rawlen(L, -1) / sizeof *places));
  if (archive_select(archive, &places[index - 1]) && !objection(archive)) {
    size_t size = archive->info.uncompressed_size;
    luaL_Buffer bytes;
    if (archive_expand(archive, luaL_buffinitsize(L, &bytes, size))) {
      luaL_pushresultsize(&bytes, size);
      return 1;
    }
  }
  return bind_failure(L, "damaged in the zip");
}

// Pushes whether everything reached the file.
static int writer_close(lua_State *L) {
  zipFile *writer = luaL_checkudata(L, 1, "ZipWriter");
  lua_pushboolean(L, *writer && zipClose(*writer, NULL) == ZIP_OK);
  *writer = NULL;
  return 1;
}

static int zip_append(lua_State *L) {
  const char *path = bind_text(L, 1);
  zipFile *writer = bind_new(L, "ZipWriter", sizeof *writer, 0);
  *writer = zipOpen64(path, APPEND_STATUS_CREATEAFTER);
  return *writer ? 1 : luaL_fileresult(L, false, path);
}

// Every entry has the same date and mode, so the same files always give the same bytes.
static int writer_add(lua_State *L) {
  zipFile writer = *(zipFile *)luaL_checkudata(L, 1, "ZipWriter");
  const char *name = bind_text(L, 2);
  size_t size = 0;
  const char *bytes = luaL_checklstring(L, 3, &size);
  luaL_argcheck(L, writer, 1, "the writer is closed");
  luaL_argcheck(L, strlen(name) <= ARCHIVE_LONGEST_NAME, 2, "name is too long");
  const zip_fileinfo info = {.tmz_date = {.tm_mday = 1, .tm_year = 1980},
                             .external_fa = UNIX_PLAIN_FILE << 16};
  bool added =
      zipOpenNewFileInZip4(writer, name, &info, NULL, 0, NULL, 0, NULL, Z_DEFLATED,
                           Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, DEF_MEM_LEVEL, Z_DEFAULT_STRATEGY,
                           NULL, 0, MADE_ON_UNIX, FLAG_UTF8) == ZIP_OK &&
      zipWriteInFileInZip(writer, bytes, (unsigned)size) == ZIP_OK &&
      zipCloseFileInZip(writer) == ZIP_OK;
  return luaL_fileresult(L, added, name);
}

int api_open_zip(lua_State *L) {
  static const luaL_Reg archive[] = {{"read", archive_read}, {NULL, NULL}};
  static const luaL_Reg writer[] = {{"add", writer_add}, {"close", writer_close}, {NULL, NULL}};
  static const luaL_Reg functions[] = {{"open", zip_open}, {"append", zip_append}, {NULL, NULL}};
  bind_class(L, "Archive", archive, collect_archive);
  bind_class(L, "ZipWriter", writer, writer_close);
  luaL_newlib(L, functions);
  return 1;
}
