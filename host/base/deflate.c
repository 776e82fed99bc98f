#include "base/deflate.h"

#include "base/memory.h"

#include <zlib.h>

enum { LEVEL = 4 }; // higher levels take much longer over pictures, and gain little

unsigned char *deflate_bytes(const unsigned char *bytes, int size, int *packed_size, int quality) {
  (void)quality;
  uLongf room = compressBound((uLong)size);
  unsigned char *packed = memory_resize(NULL, room);
  if (!packed || compress2(packed, &room, bytes, (uLong)size, LEVEL) != Z_OK) {
    memory_free(packed);
    return NULL;
  }
  *packed_size = (int)room;
  return packed;
}
