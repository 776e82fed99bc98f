// The one Lua state: makes it, offers it the host's modules, and runs scripts/boot.lua in it.
#pragma once

typedef struct {
  const char *program;  // "colonnade" or "colonnade-lua"
  const char *checkout; // the source tree, relative to the executable's folder
  int argc;
  char **argv;
} Launch;

// Returns the exit status.
int state_run(const Launch *launch);
