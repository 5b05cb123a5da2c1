// What this computer has.
#pragma once

#include <stdint.h>

// Bytes of memory that this process may use: the machine's, or less under a limit or in a
// container.
uint64_t vb_machine_memory(void);

// The limit on this process's virtual memory (ulimit -v) in bytes, or UINT64_MAX.
uint64_t vb_machine_address_space(void);
// Keeps the allocator from reserving address space for each thread, which a limit cannot afford.
void vb_machine_spare_address_space(void);

// Asks llvmpipe for AVX-512 where the processor has it, unless the user has chosen a width. Call it
// before starting any thread, and only for our own compute shaders: at 512 bits Mesa 22.3 crashes
// compiling some others, such as the viewer's.
void vb_machine_widen_llvmpipe(void);
