// The choices that suit a program to a kind of device. None of them changes a voxel.
//
// An invocation bakes a run of voxels along y, then steps along x to bake further runs. Code and
// work are measured in rough counts of operations.
#pragma once

#include <stdbool.h>

typedef struct {
    unsigned lanes;           // invocations along x in a work group
    unsigned longest_run;     // voxels along y for each invocation
    bool single_step;         // an invocation bakes one run only
    bool any_cells;           // counts of cells are uniforms, and all like layers share a loop
    bool avoids_indexing;     // an index that varies, or a uniform in a loop, is read lane by lane
    unsigned hoisted_layers;  // how many layers can keep their y and z terms in registers
    unsigned work_alone;      // with more work than this in unshared layers, runs no longer pay
    unsigned slices_in_group; // for stages without noise, whose slices share reads in the cache
    unsigned tile_axes;       // along how many axes a search for points is written out: 0 to 2
    bool unrolls_columns;     // unrolls the loop over columns of cells in a search for points
    bool gathers;             // reading a 2x2 block of texels costs no more than reading one
    bool stores_words;        // the output goes into buffers that the writer reads, not textures
    // Leaves out the checks that bounds.h shows to be needless. Not for NVIDIA: see
    // vb_flush_tiny().
    bool skips_checks;
    // The most unrolled code for the layers, and for the rest. They set the time to compile.
    unsigned layer_code;
    unsigned voxel_code;
} vb_tuning;
