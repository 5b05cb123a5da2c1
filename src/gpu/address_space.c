#include "gpu/address_space.h"

#include "base/machine.h"
#include "base/memory.h"
#include "base/thread.h"

// Mesa and LLVM map 290 MiB, and llvmpipe starts two threads with 8 MiB stacks for each core.
enum { DRIVER_MIB = 352, MIB_PER_CORE = 16, MOST_CORES_USED = 32 };

bool vb_address_space_check(vb_error *error)
{
    unsigned cores = vb_core_count();
    unsigned long long allowed = vb_machine_address_space() / VB_MIB;
    unsigned needed = DRIVER_MIB + MIB_PER_CORE * VB_MIN(cores, MOST_CORES_USED);
    if (allowed < needed)
        return vb_fail(error, VB_FAILED,
                       "this process may use only %llu MiB of virtual memory (ulimit -v), and an "
                       "OpenGL driver needs at least %u MiB on this machine",
                       allowed, needed);
    return true;
}
