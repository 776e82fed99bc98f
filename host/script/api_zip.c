// host.zip: reading and writing zip files, through minizip.
#include "script/bind.h"

#include <string.h>
#include <unzip.h>
#include <zip.h>

#define MOST_ENTRIES 100000
#define LONGEST_NAME 1024
#define LARGEST_ENTRY (256 << 20)
#define LARGEST_TOTAL (1024 << 20)

#define FLAG_ENCRYPTED 1U
#define FLAG_UTF8 (1U << 11)
#define MADE_ON_UNIX (3U << 8)
#define UNIX_TYPE_BITS 0170000UL
#define UNIX_LINK 0120000UL
#define UNIX_PLAIN_FILE 0100644UL

static int archive_close(lua_State *L) {
  unzFile *archive = luaL_checkudata(L, 1, "Archive");
  if (*archive) unzClose(*archive);
  *archive = NULL;
  return 0;
}

static int refuse(lua_State *L, const char *name, const char *why) {
  return bind_failure(L, lua_pushfstring(L, "'%s' %s", name, why));
}

// The archive's user value holds each entry's place in the zip's directory.
static int zip_open(lua_State *L) {
  const char *path = bind_text(L, 1);
  unzFile *archive = bind_new(L, "Archive", sizeof *archive, 1);
  unz_global_info64 whole;
  *archive = unzOpen64(path);
  if (!*archive || unzGetGlobalInfo64(*archive, &whole) != UNZ_OK)
    return bind_failure(L, "not a zip, or cut short");
  if (whole.number_entry > MOST_ENTRIES) return bind_failure(L, "holds more than 100,000 files");
  unz64_file_pos *places = lua_newuserdatauv(L, whole.number_entry * sizeof *places, 0);
  lua_setiuservalue(L, -2, 1);

  lua_createtable(L, (int)whole.number_entry, 0);
  ZPOS64_T total = 0;
  for (int i = 0; i < (int)whole.number_entry; i++) {
    unz_file_info64 info;
    char name[LONGEST_NAME + 1] = "";
    if ((i > 0 && unzGoToNextFile(*archive) != UNZ_OK) ||
        unzGetCurrentFileInfo64(*archive, &info, name, LONGEST_NAME, NULL, 0, NULL, 0) != UNZ_OK ||
        unzGetFilePos64(*archive, &places[i]) != UNZ_OK)
      return bind_failure(L, "the zip's list of files is damaged");
    if (info.size_filename > LONGEST_NAME) return refuse(L, name, "has too long a name");
    if (info.flag & FLAG_ENCRYPTED) return refuse(L, name, "needs a password");
    if (info.compression_method != 0 && info.compression_method != Z_DEFLATED)
      return refuse(L, name, "is compressed by a method other than deflate");
    if ((info.external_fa >> 16 & UNIX_TYPE_BITS) == UNIX_LINK)
      return refuse(L, name, "is a link; zip the file itself");
    if (info.uncompressed_size > LARGEST_ENTRY)
      return refuse(L, name, "expands past the limit of 256 MB a file");
    total += info.uncompressed_size;
    if (total > LARGEST_TOTAL) return bind_failure(L, "expands past the limit of 1024 MB a zip");
    lua_pushstring(L, name);
    lua_rawseti(L, -2, i + 1);
  }
  return 2;
}

static int archive_read(lua_State *L) {
  unzFile archive = *(unzFile *)luaL_checkudata(L, 1, "Archive");
  luaL_argcheck(L, archive, 1, "the archive is closed");
  lua_settop(L, 2);
  lua_getiuservalue(L, 1, 1);
  const unz64_file_pos *places = lua_touserdata(L, -1);
  int index = bind_integer_in(L, 2, 1, (int)(lua_rawlen(L, -1) / sizeof *places));
  unz_file_info64 info;
  if (unzGoToFilePos64(archive, &places[index - 1]) == UNZ_OK &&
      unzGetCurrentFileInfo64(archive, &info, NULL, 0, NULL, 0, NULL, 0) == UNZ_OK &&
      info.uncompressed_size <= LARGEST_ENTRY && unzOpenCurrentFile(archive) == UNZ_OK) {
    int size = (int)info.uncompressed_size;
    luaL_Buffer bytes;
    int count = unzReadCurrentFile(archive, luaL_buffinitsize(L, &bytes, size), size);
    if (unzCloseCurrentFile(archive) == UNZ_OK && count == size) {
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
  luaL_argcheck(L, strlen(name) <= LONGEST_NAME, 2, "name is too long");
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
  bind_class(L, "Archive", archive, archive_close);
  bind_class(L, "ZipWriter", writer, writer_close);
  luaL_newlib(L, functions);
  return 1;
}
