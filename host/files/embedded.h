// Files held inside the executable: the boot script, the Lua libraries, the fonts (sans.ttf,
// bold.ttf, mono.ttf) and their licences. cmake/generated.cmake lists them.
#pragma once

#include <stddef.h>

typedef struct {
  const char *name;
  const char *start, *end;
} Embedded;

// Ends with an entry whose name is NULL.
extern const Embedded embedded_files[];

// Returns a file's bytes, which last as long as the program, or NULL if there is no such file.
const char *embedded_find(const char *name, size_t *size);
