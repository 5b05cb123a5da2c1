#include "base/machine.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static uint64_t container_memory(void)
{
    char line[32] = "";
    FILE *file = fopen("/sys/fs/cgroup/memory.max", "re");
    if (file) {
        if (!fgets(line, sizeof line, file))
            line[0] = '\0';
        (void)fclose(file);
    }
    uint64_t limit = strtoull(line, NULL, 10); // 0 for "max"
    return limit ? limit : UINT64_MAX;
}

uint64_t vb_machine_address_space(void)
{
    struct rlimit limit;
    bool limited = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return limited ? (uint64_t)limit.rlim_cur : UINT64_MAX;
}

uint64_t vb_machine_memory(void)
{
    uint64_t memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t address_space = vb_machine_address_space();
    memory = VB_MIN(memory, address_space);
    uint64_t container = container_memory();
    return VB_MIN(memory, container);
}
