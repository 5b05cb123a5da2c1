// How a run of voxels along y lies in a layer's cells, and what sharing work along it costs.
#pragma once

#include "expr/graph.h"
#include "volume/volume.h"

enum {
    VB_LONGEST_RUN = 16,
    VB_WIDEST_SPAN = 10, // places must stay within 16 cells of each other to subtract exactly
};

// Where the voxels of a run can lie, in half cells from the start of the first voxel's cell.
typedef struct {
    unsigned run;
    unsigned span; // whole cells from the first voxel's to the last one's, at most
    unsigned low[VB_LONGEST_RUN];
    unsigned high[VB_LONGEST_RUN];
    uint32_t brick[3]; // zeros unless the points come from lists
    bool any_span;     // the code finds the span as it runs, and knows nothing of the above
} vb_run_shape;

#define VB_RUN_OF_ONE ((vb_run_shape){.run = 1, .high = {1}})

#define VB_RUN_OF_ANY_SPAN(length) \
    ((vb_run_shape){.run = (length), .span = VB_WIDEST_SPAN, .any_span = true})

// Fails if the cells are too small to share along a run this long.
bool vb_run_shape_of(vb_size size, const vb_layer *layer, unsigned run, vb_run_shape *shape);

// Widens `shape` to serve `other` too, unless a voxel could then lie in more than two cells.
bool vb_run_shape_merge(vb_run_shape *shape, const vb_run_shape *other);

// The code for one run, in rough operations.
unsigned vb_run_code_size(const vb_layer *layer, const vb_run_shape *shape);

// The work of one run of a layer, which may be less or more than its code.
unsigned vb_run_work(vb_size size, const vb_layer *layer, const vb_run_shape *shape);

// The largest power of two from `least` to `most` that is within `limit`, else `least`.
uint32_t vb_power_of_two_within(uint32_t limit, uint32_t least, uint32_t most);
