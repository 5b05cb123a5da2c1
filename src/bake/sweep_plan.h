// The sweeps over the volume that a recipe takes, and the memory that they need. Needs no device.
#pragma once

#include "codegen/sweep.h"
#include "preset/recipe.h"

// A sweep whose results are the operands of up to four levelling nodes.
typedef struct {
    vb_sweep sweep;
    vb_node_id nodes[4];
    unsigned count;
    uint32_t frames; // all of the loop's, or 1 if the operands are the same in each
    double voxels;   // that it sweeps, with the moving stages before it, in its first repeat
} vb_measurement;

// `channels` or one pass, with its sweeps.
typedef struct {
    vb_stage_source source;
    uint32_t repeat;
    bool is_pass;
    bool previous_changes;        // from one repeat or frame to the next
    vb_measurement *measurements; // stb_ds array; each may use those before it
    vb_sweep sweep;               // to planes, or in the last stage to the output
} vb_planned_stage;

// The lists are stb_ds arrays.
typedef struct {
    vb_planned_stage *stages;
    vb_input_shape *inputs;
    unsigned *input_channels; // a bit for each channel that is read
    const char **glsl;
    uint64_t resident_bytes; // of the planes that hold a whole volume, at their peak
    size_t first_moving;     // the first stage that differs between frames, or the count of stages
    double seed_voxels;      // swept once for each seed: still stages and levelling
    double frame_voxels;     // swept for each frame, before the sweep that writes the output
} vb_sweep_plan;

// `keep_bytes` bounds the planes that keep a levelling's operand, to save computing it twice.
void vb_sweep_plan_make(const vb_recipe *recipe, vb_tuning tuning, uint64_t keep_bytes,
                        vb_sweep_plan *plan);
void vb_sweep_plan_free(vb_sweep_plan *plan);

// The format of the voxels that a bake streams.
const vb_format *vb_baked_format(const vb_recipe *recipe);
