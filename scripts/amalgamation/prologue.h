/* Every machine must round alike. CMake sees to that with flags; one file has to ask for itself. */
#include <float.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST)
#error "Compile Gambeson without fast-math: add -fno-fast-math, or /fp:precise"
#elif defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD == 2
#error "The x87 unit would change Gambeson's results: add -msse2 -mfpmath=sse"
#endif

/* No fused multiply-adds. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/* One file's local names may be another's static ones. */
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wshadow"
#endif
