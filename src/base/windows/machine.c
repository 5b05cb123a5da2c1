#include "base/machine.h"

#include <windows.h>

uint64_t vb_machine_address_space(void)
{
    return UINT64_MAX;
}

uint64_t vb_machine_memory(void)
{
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    GlobalMemoryStatusEx(&memory);
    return memory.ullTotalPhys;
}
