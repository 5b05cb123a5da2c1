#include "base/startup.h"

#include <stdlib.h>

void vb_startup_widen_llvmpipe(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && !getenv("LP_NATIVE_VECTOR_WIDTH"))
        vb_startup_set_variable("LP_NATIVE_VECTOR_WIDTH", "512");
#endif
}
