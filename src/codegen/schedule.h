// Decides how a sweep's nodes are computed: which layers share work along a run, how long the run
// is, and what is written out rather than looped. Every choice gives the same voxels.
#pragma once

#include "codegen/bounds.h"
#include "codegen/run_shape.h"
#include "codegen/sweep.h"

// Layers that one piece of code computes, in a loop if there are several.
typedef struct {
    const vb_layer *layer; // the first; all have the same options
    vb_node_id *nodes;     // stb_ds array
    bool shared;           // along the run; otherwise each voxel samples them alone
    vb_run_shape shape;    // a run of 1 unless shared
} vb_layer_group;

// The lists are stb_ds arrays.
typedef struct {
    bool *needed;     // by node
    bool *uniform;    // by node: the same for every voxel
    vb_bound *bounds; // by node
    vb_layer_group *groups;
    unsigned run;
    unsigned slices; // in a work group
    unsigned most_steps;
    uint64_t cost; // rough operations for each voxel
    uint64_t code; // and in the program
    bool hoists;   // what y and z decide is kept from one step along x to the next
    bool unrolls_voxels;
    bool calls_own_glsl;
    bool may_be_non_finite; // a result can be NaN or infinite
} vb_schedule;

void vb_schedule_make(const vb_stage_source *source, const vb_sweep *sweep, vb_schedule *schedule);
void vb_schedule_free(vb_schedule *schedule);

// Whether two layers differ only in numbers that a program can be given as it runs.
bool vb_same_options(const vb_layer *a, const vb_layer *b);
bool vb_knob_is_one(const vb_layer *layer);
// Along how many of x and z the group's search for points is written out.
unsigned vb_tile_axes(vb_tuning tuning, const vb_layer_group *group);
