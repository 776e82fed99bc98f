// The build defines PROGRAM, this executable's name, and CHECKOUT, the way from it to the sources.
#include "script/state.h"

#include <stdio.h>

int main(int argc, char **argv) {
  // Results reach a pipe a line at a time, as they reach a terminal.
  (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
  return state_run(&(Launch){PROGRAM, CHECKOUT, argc, argv});
}
