// Runs all that comes before the sweep which writes the output: passes, filters and levelling.
//
// Stages that are the same in every frame run once for each seed. Those after them run again for
// each frame, and for each frame that a levelling measures, so that no frame has to be stored.
#pragma once

#include "bake/stage_run.h"

// Start from {.session = ...}.
typedef struct {
    vb_session *session;
    vb_input_planes inputs;
    vb_stage_run *runs;  // stb_ds array, by stage
    GLuint planes[4][3]; // by channel; made as they are needed
    GLuint channels[4];  // those of them that the latest stage left
    GLuint still[4];     // those that the first moving stage reads
    bool has_inputs;
    bool has_seed;  // the still stages have run and all levelling is measured
    bool has_frame; // the last stage is ready for the session's frame
} vb_stage_chain;

// The voxels that vb_stage_chain_prepare will sweep, as far as is known before it starts.
double vb_stage_chain_work(const vb_stage_chain *chain);
// Returns the last stage, ready for the session's seed and frame, or NULL.
vb_stage_run *vb_stage_chain_prepare(vb_stage_chain *chain, vb_error *error);
void vb_stage_chain_free(vb_stage_chain *chain);
