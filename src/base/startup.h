// Changes to the whole process, which only a program may make. The library links none of them.
#pragma once

// Call it first. Keeps files from landing on a standard stream that the parent closed, allows as
// many open files as the system will, and spares address space where that is limited.
void vb_startup_prepare(void);

// Asks llvmpipe for AVX-512 where the processor has it, unless the user has chosen a width. Call it
// before opening a device, and only for our own compute shaders: at 512 bits Mesa 22.3 crashes
// compiling some others, such as the viewer's.
void vb_startup_widen_llvmpipe(void);
