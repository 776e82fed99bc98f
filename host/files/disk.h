// Real files. A function that returns false leaves the cause in errno.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Replaces the file at `path` all at once or not at all, making the folders above it if need be.
// A device or pipe at `path`, such as /dev/stdout, is written to in place.
bool disk_write(const char *path, const void *bytes, size_t size, bool executable);

// Makes a folder and those above it. It is no failure if they exist.
bool disk_make_folder(const char *path);
