#include "gpu/address_space.h"

#include "base/memory.h"
#include "base/thread.h"

#include <malloc.h>
#include <sys/resource.h>

// Mesa and LLVM map 290 MiB, and llvmpipe starts two threads with 8 MiB stacks for each core.
enum { DRIVER_MIB = 352, MIB_PER_CORE = 16, MOST_CORES_USED = 32 };

bool vb_address_space_check(vb_error *error)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return true;
    unsigned cores = vb_core_count();
    unsigned long long allowed = limit.rlim_cur / VB_MIB;
    unsigned needed = DRIVER_MIB + MIB_PER_CORE * VB_MIN(cores, MOST_CORES_USED);
    if (allowed < needed)
        return vb_fail(error, VB_FAILED,
                       "this process may use only %llu MiB of virtual memory (ulimit -v), and an "
                       "OpenGL driver needs at least %u MiB on this machine",
                       allowed, needed);
#ifdef M_ARENA_MAX
    // glibc would reserve 64 MiB for each of the driver's threads, until none is left.
    mallopt(M_ARENA_MAX, 1);
#endif
    return true;
}
