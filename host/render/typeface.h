// The built-in typefaces. They are the only fonts the host reads, because stb_truetype trusts its
// input and a module's files cannot be trusted. Main thread only.
#pragma once

#include <stb_truetype.h>

typedef enum { TYPEFACE_SANS, TYPEFACE_BOLD, TYPEFACE_MONO, TYPEFACE_COUNT } Typeface;

const stbtt_fontinfo *typeface_info(Typeface face);

// What a character is in a face, in font units.
typedef struct {
  int codepoint, index, advance;
} Letter;

Letter typeface_letter(Typeface face, int codepoint);

// The extra advance between two glyph indices, in font units.
int typeface_kerning(Typeface face, int left, int right);
