#include "base/thread.h"
#include "base/system.h"

#include <locale.h>
#include <windows.h>

void vb_system_run_plainly(void (*work)(void *), void *argument)
{
    if (_configthreadlocale(_ENABLE_PER_THREAD_LOCALE) != -1)
        setlocale(LC_ALL, "C");
    work(argument);
}

unsigned vb_core_count(void)
{
    DWORD_PTR cores = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &cores, &all);
    // There is no mask for a process that spans several groups of 64.
    return cores ? (unsigned)__builtin_popcountll(cores)
                 : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}
