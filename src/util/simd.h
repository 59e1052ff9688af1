// Has a function compiled for the wider registers of newer processors too. Its results stay the same.
#pragma once

#include <stdlib.h>

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define WITH_WIDE_REGISTERS __attribute__((target_clones("avx2", "default")))
#else
#define WITH_WIDE_REGISTERS
#endif

// Goes before a loop whose iterations are independent. Clang needs no hint, and with sanitizers it warns of
// one.
#ifdef __clang__
#define VECTORIZE
#else
#define VECTORIZE _Pragma("omp simd simdlen(4)")
#endif
