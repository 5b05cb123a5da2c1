// Changes to the whole process, which only a program may make. The library links none of them.
#pragma once

#include <stdbool.h>

// Call it first. On Linux it keeps files from landing on a standard stream that the parent closed,
// allows as many open files as the system will, and spares address space where that is limited. On
// Windows it makes the standard streams binary, and the console take UTF-8 and escape sequences.
void vb_startup_prepare(void);

// From main's arguments, those after the program's name, in UTF-8 and ending with NULL.
char **vb_startup_arguments(char **arguments);

// Where the shell leaves wildcards to the program: the paths that match, in order, as an stb_ds
// array for vb_strings_free. Otherwise, or if there are none, NULL.
char **vb_startup_expand(const char *word);

// Whether a lone argument is a file or folder that was dropped on the program, or opened with it.
bool vb_startup_is_dropped(const char *word);
// Whether the program was started by a double click, or by dropping that file on it, in a console
// that will close with it. If so, moves to the file's folder. Takes NULL.
bool vb_startup_from_desktop(const char *dropped);

// Sets a variable of the environment, or removes it for NULL.
void vb_startup_set_variable(const char *name, const char *value);

// Asks llvmpipe for AVX-512 where the processor has it, unless the user has chosen a width. Call it
// before opening a device, and only for our own compute shaders: at 512 bits Mesa 22.3 crashes
// compiling some others, such as the viewer's.
void vb_startup_widen_llvmpipe(void);
