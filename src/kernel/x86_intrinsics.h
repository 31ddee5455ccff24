/* The intrinsics of every x86 set that the kernels are compiled for. */
#include <immintrin.h>

/* In MSVC mode, clang's immintrin.h leaves out the sets that the command line does not enable. */
#if defined(__clang__) && defined(_MSC_VER)
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#include <avx512fintrin.h>
#include <fmaintrin.h>
#endif
