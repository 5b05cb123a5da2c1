// A volume as numbered files, one for each slice.
#pragma once

#include "container/container.h"

// Whether the path has VB_SLICE_PLACEHOLDER.
bool vb_is_slice_pattern(const char *path);

// The files of a folder or pattern in the order of their numbers, as an stb_ds array for
// vb_strings_free. Without a gap, and from 0 or 1 unless `any_start`. NULL after a failure.
char **vb_slices_list(const char *path, bool any_start, vb_error *error);

// These are as vb_source_open, vb_output_check and vb_output_open, which call them.
vb_source *vb_slices_read(const char *path, const vb_layout *layout, vb_error *error);
bool vb_slices_check(const vb_output *output, vb_error *error);
vb_sink *vb_slices_write(const vb_output *output, vb_file ***files, vb_error *error);

// The output of slice z, at `path`, which it borrows.
vb_output vb_slice_output(const vb_output *output, const char *path, uint32_t z);
