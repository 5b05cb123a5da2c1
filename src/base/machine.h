// What this computer has.
#pragma once

#include <stdint.h>

// Bytes of memory that this process may use: the machine's, or less under a limit or in a
// container.
uint64_t vb_machine_memory(void);

// The limit on this process's virtual memory (ulimit -v) in bytes, or UINT64_MAX.
uint64_t vb_machine_address_space(void);
