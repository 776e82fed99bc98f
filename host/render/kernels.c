#include "render/kernels.h"

extern const Kernels kernels_portable, kernels_avx2;

static bool only_portable;

const Kernels *kernels(void) {
#ifdef COLONNADE_HAVE_AVX2
  if (!only_portable && __builtin_cpu_supports("avx2")) return &kernels_avx2;
#endif
  return &kernels_portable;
}

void kernels_use_portable(bool portable) {
  only_portable = portable;
}
