// Finds octaves whose cells are smaller than the voxels, which alias instead of adding detail.
#pragma once

#include "base/text.h"
#include "expr/graph.h"

// Appends one line that names them, or nothing if they hold under 5% of the weight together.
// `graph` is a stage's, and `size` the volume's.
void vb_graph_note_fine_octaves(const vb_graph *graph, const uint32_t size[3], vb_text *notes);
