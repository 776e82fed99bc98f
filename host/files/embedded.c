#include "files/embedded.h"

#include <string.h>

#define EMBEDDED(symbol, name, path)                                                               \
  __asm__(".pushsection .rodata\n" #symbol ":\n.incbin \"" path "\"\n" #symbol "_end:\n"           \
          ".popsection");                                                                          \
  extern const char symbol[], symbol##_end[]; // NOLINT(bugprone-macro-parentheses): a declaration
#include "embedded.inc"
#undef EMBEDDED

const Embedded embedded_files[] = {
#define EMBEDDED(symbol, name, path) {name, symbol, symbol##_end},
#include "embedded.inc"
    {NULL, NULL, NULL},
};

const char *embedded_find(const char *name, size_t *size) {
  for (const Embedded *file = embedded_files; file->name; file++) {
    if (strcmp(file->name, name) != 0) continue;
    *size = (size_t)(file->end - file->start);
    return file->start;
  }
  return NULL;
}
