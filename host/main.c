// The build defines PROGRAM, this executable's name, and CHECKOUT, the way from it to the sources.
#include "script/state.h"

#include <signal.h>
#include <stdio.h>

int main(int argc, char **argv) {
  // Results reach a pipe a line at a time, as they reach a terminal.
  (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
  // Past a limit on file size, writing then fails as on a full disk, and its draft is removed.
  (void)signal(SIGXFSZ, SIG_IGN);
  int status = state_run(&(Launch){PROGRAM, CHECKOUT, argc, argv});
  if (fflush(stdout) == 0 && !ferror(stdout)) return status;
  (void)fputs("error: cannot write to standard output; is the disk full?\n", stderr);
  return status ? status : 1;
}
