#pragma once

// Compresses bytes for stb's PNG writer, whose own compressor crashes when memory runs out.
// Returns NULL then; free the result with memory_free.
unsigned char *deflate_bytes(const unsigned char *bytes, int size, int *packed_size, int quality);
