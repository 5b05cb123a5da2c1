#include "base/startup.h"

#include "base/machine.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

void vb_startup_prepare(void)
{
    // Read-only, so that writing to a closed stream still fails.
    int filler = 0;
    do
        filler = open("/dev/null", O_RDONLY);
    while (filler >= 0 && filler <= STDERR_FILENO);
    close(filler);

    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
#ifdef M_ARENA_MAX
    // glibc would reserve 64 MiB for each of the driver's threads, until none is left.
    if (vb_machine_address_space() != UINT64_MAX)
        mallopt(M_ARENA_MAX, 1);
#endif
}

void vb_startup_widen_llvmpipe(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq"))
        setenv("LP_NATIVE_VECTOR_WIDTH", "512", 0);
#endif
}
