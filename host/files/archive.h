// Reads a zip's entries through minizip, zip64 ones too.
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <unzip.h>

#define ARCHIVE_LONGEST_NAME 1024

// Must not move while it is open.
typedef struct {
  unzFile zip;
  FILE *file;
  // The selected entry.
  unz_file_info64 info;
  char name[ARCHIVE_LONGEST_NAME + 1];
  // Its record in the zip's directory as minizip is to see it, if that is not as it is stored.
  bool patched;
  ZPOS64_T patch_at;
  unsigned char patch[46];
} Archive;

// Opens a zip into a zeroed Archive, and counts its entries.
bool archive_open(Archive *archive, const char *path, ZPOS64_T *count);

// Finds where the first or the next entry is.
bool archive_locate(Archive *archive, bool first, unz64_file_pos *place);

// Fills in `info` and `name`.
bool archive_select(Archive *archive, const unz64_file_pos *place);

// Expands the selected entry into `info.uncompressed_size` bytes, and checks its checksum.
bool archive_expand(Archive *archive, void *bytes);

void archive_close(Archive *archive);
