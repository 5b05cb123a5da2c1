// The running process and its standard streams.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// Keeps standard output for the files that are written to it, and sends what is printed to standard
// error. Some drivers warn on standard output, which would land among the voxels.
void vb_process_reserve_output(void);

bool vb_is_terminal(FILE *stream);

// The file that this program was started from, or NULL. Release it with free().
char *vb_process_executable(void);
