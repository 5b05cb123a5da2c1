// Lets a writer fill its file in any order, also when that is a pipe: what comes early waits in a
// scratch file. Each byte must be written exactly once.
#pragma once

#include "volume/spool.h"

// Start from {.file = file}.
typedef struct {
    vb_file *file;
    vb_spool early;
    uint64_t sent;
    uint64_t end;
} vb_ordered_output;

bool vb_ordered_output_write(vb_ordered_output *ordered, uint64_t offset, const void *data,
                             size_t size, vb_error *error);
bool vb_ordered_output_finish(vb_ordered_output *ordered, vb_error *error);
void vb_ordered_output_close(vb_ordered_output *ordered); // leaves the file open
