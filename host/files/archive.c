// A zip64 entry holds 0xFFFFFFFF in place of a size or offset, and the real number in an extra
// field. On 64-bit systems minizip 1.1 misses that, so the real numbers are written over the record
// as minizip reads it. Within our limits they always fit.
#include "files/archive.h"

#include <string.h>

#define ZIP64_TAG 1

static voidpf open_file(voidpf opaque, const void *path, int mode) {
  (void)mode;
  Archive *archive = opaque;
  archive->file = fopen(path, "rb");
  return archive->file;
}

static uLong read_file(voidpf opaque, voidpf file, void *buffer, uLong size) {
  const Archive *archive = opaque;
  if (!archive->patched) return fread(buffer, 1, size, file);
  ZPOS64_T inside = (ZPOS64_T)ftello(file) - archive->patch_at;
  size_t count = fread(buffer, 1, size, file);
  for (size_t i = 0; i < count && inside < sizeof archive->patch; i++, inside++)
    ((unsigned char *)buffer)[i] = archive->patch[inside];
  return count;
}

bool archive_open(Archive *archive, const char *path, ZPOS64_T *count) {
  zlib_filefunc64_def calls;
  fill_fopen64_filefunc(&calls);
  calls.zopen64_file = open_file;
  calls.zread_file = read_file;
  calls.opaque = archive;
  archive->zip = unzOpen2_64(path, &calls);
  unz_global_info64 whole;
  if (!archive->zip || unzGetGlobalInfo64(archive->zip, &whole) != UNZ_OK) return false;
  *count = whole.number_entry;
  return true;
}

bool archive_locate(Archive *archive, bool first, unz64_file_pos *place) {
  return (first ? unzGoToFirstFile(archive->zip) : unzGoToNextFile(archive->zip)) == UNZ_OK &&
         unzGetFilePos64(archive->zip, place) == UNZ_OK;
}

static bool patch_record(Archive *archive, const unsigned char *numbers, size_t size) {
  static const int fields[] = {24, 20, 42}; // expanded size, packed size, offset
  if (fseeko(archive->file, (off_t)archive->patch_at, SEEK_SET) != 0 ||
      fread(archive->patch, sizeof archive->patch, 1, archive->file) != 1)
    return false;
  for (size_t i = 0, used = 0; i < sizeof fields / sizeof *fields && used + 8 <= size; i++) {
    unsigned char *field = &archive->patch[fields[i]];
    if (memcmp(field, "\xFF\xFF\xFF\xFF", 4) != 0) continue;
    if (memcmp(numbers + used + 4, "\0\0\0\0", 4) == 0) memcpy(field, numbers + used, 4);
    used += 8;
  }
  return true;
}

bool archive_select(Archive *archive, const unz64_file_pos *place) {
  unsigned char extra[1024] = {0};
  archive->patched = false;
  archive->patch_at = place->pos_in_zip_directory;
  if (unzGoToFilePos64(archive->zip, place) != UNZ_OK ||
      unzGetCurrentFileInfo64(archive->zip, &archive->info, archive->name, ARCHIVE_LONGEST_NAME,
                              extra, sizeof extra, NULL, 0) != UNZ_OK)
    return false;
  for (size_t at = 0, size = 0; at + 4 <= archive->info.size_file_extra; at += 4 + size) {
    size = at + 4 <= sizeof extra ? extra[at + 2] | extra[at + 3] << 8 : 0;
    if (at + 4 + size > sizeof extra) break;
    if ((extra[at] | extra[at + 1] << 8) != ZIP64_TAG) continue;
    archive->patched = patch_record(archive, &extra[at + 4], size);
    return archive->patched && unzGoToFilePos64(archive->zip, place) == UNZ_OK &&
           unzGetCurrentFileInfo64(archive->zip, &archive->info, NULL, 0, NULL, 0, NULL, 0) ==
               UNZ_OK;
  }
  return true;
}

bool archive_expand(Archive *archive, void *bytes) {
  if (unzOpenCurrentFile(archive->zip) != UNZ_OK) return false;
  int count = unzReadCurrentFile(archive->zip, bytes, (unsigned)archive->info.uncompressed_size);
  return unzCloseCurrentFile(archive->zip) == UNZ_OK &&
         (ZPOS64_T)count == archive->info.uncompressed_size &&
         (count > 0 || archive->info.crc == 0);
}

void archive_close(Archive *archive) {
  if (archive->zip) unzClose(archive->zip);
  archive->zip = NULL;
}
