#include "files/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fits(int length) {
  if (length < PATH_MAX) return true;
  errno = ENAMETOOLONG;
  return false;
}

static bool make_parents(const char *path) {
  char folder[PATH_MAX];
  if (!fits(snprintf(folder, sizeof folder, "%s", path))) return false;
  for (char *slash = strchr(folder, '/'); slash; slash = strchr(slash + 1, '/')) {
    if (slash == folder) continue;
    *slash = '\0';
    if (mkdir(folder, 0777) != 0 && errno != EEXIST) return false;
    *slash = '/';
  }
  return true;
}

bool disk_make_folder(const char *path) {
  char inside[PATH_MAX];
  return fits(snprintf(inside, sizeof inside, "%s/", path)) && make_parents(inside) &&
         access(inside, F_OK) == 0;
}

static bool write_and_close(int file, const char *bytes, size_t size) {
  while (size > 0) {
    ssize_t written = write(file, bytes, size);
    if (written < 0) break;
    bytes += written;
    size -= (size_t)written;
  }
  return close(file) == 0 && size == 0;
}

bool disk_write(const char *path, const void *bytes, size_t size, bool executable) {
  struct stat status;
  if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
    int device = open(path, O_WRONLY);
    return device >= 0 && write_and_close(device, bytes, size);
  }
  char real[PATH_MAX], draft[PATH_MAX];
  if (realpath(path, real)) path = real; // replace what a link points to, not the link
  if (!fits(snprintf(draft, sizeof draft, "%s.%ld.tmp", path, (long)getpid()))) return false;
  if (!make_parents(path)) return false;
  int file = open(draft, O_WRONLY | O_CREAT | O_EXCL, executable ? 0777 : 0666);
  if (file < 0) return false;
  if (write_and_close(file, bytes, size) && rename(draft, path) == 0) return true;
  int cause = errno;
  unlink(draft);
  errno = cause;
  return false;
}
