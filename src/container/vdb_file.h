// Writes an OpenVDB file from finished leaves.
#pragma once

#include "container/vdb_leaves.h"

// Writes in order, so the file may be a pipe. `recipe` may be NULL.
bool vb_vdb_write_file(vb_leaves *grids, unsigned count, const char *recipe, vb_file *file,
                       vb_error *error);
