// One planned stage on the device: its blurred and shrunk planes, its levelling and its own sweep.
#pragma once

#include "bake/levelling.h"

typedef struct {
    vb_session *session;
    const vb_planned_stage *planned;
    vb_kernel_operands operands;
    vb_levels *levels;       // stb_ds array: for each repeat if they must be kept, else one
    vb_kernel *measurements; // stb_ds array
    vb_kernel sweeps[2][2];  // by stores_slab and feeds_mips
    GLuint blur_spare;
    vb_size blur_spare_size;
    bool has_filtered; // once at least
} vb_stage_run;

void vb_stage_run_init(vb_stage_run *run, vb_session *session, const vb_planned_stage *planned,
                       vb_input_planes *inputs, const GLuint previous[4]);
void vb_stage_run_free(vb_stage_run *run);
// Keeps the programs, with which the stage can run again for another seed.
void vb_stage_run_free_planes(vb_stage_run *run);

// Filters what the sweep reads, and picks that repeat's levels. Needed again whenever the previous
// planes change.
bool vb_stage_run_begin(vb_stage_run *run, uint32_t repeat, vb_error *error);
// Measures a repeat's levels. Repeats come in order, or all as 0 if none is needed again.
bool vb_stage_run_measure(vb_stage_run *run, uint32_t repeat, vb_frame_setup setup,
                          vb_error *error);

// The kernel of the stage's own sweep. Both options are false for all but the last stage.
vb_kernel *vb_stage_run_kernel(vb_stage_run *run, bool stores_slab, bool feeds_mips);
