// Data goes to standard output; errors, notes and the progress bar go to standard error.
#pragma once

#include "base/text.h"

#include <volbake.h>

void cli_set_quiet(bool quiet);

void cli_print_error(const vb_error *error);
// One line, unless quiet.
void cli_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Likewise for any number of whole lines.
void cli_note_lines(const char *lines);
// Writes the text to standard output, and frees it.
void cli_print(vb_text *text);

// A bar that appears on a terminal once the work has taken a while. The next message erases it.
void cli_show_progress(const volbake_job *job, double done);
// What an interruption prints.
const char *cli_farewell(void);

typedef struct {
    char text[48];
} cli_label;

// 64x64x16, or 64x64 at depth 1.
cli_label cli_size_label(const uint32_t size[3]);
// 64x64x16 rg8, 7 levels
cli_label cli_shape_label(const volbake_shape *shape);
// 1.5 MiB
cli_label cli_bytes_label(uint64_t bytes);
