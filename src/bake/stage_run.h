// One planned stage on the device: its blurred and shrunk planes, its levelling and its own sweep.
#pragma once

#include "bake/kernel.h"

typedef struct {
    vb_session *session;
    const vb_planned_stage *planned;
    vb_kernel_operands operands;
    uint32_t *ranks;         // stb_ds array: what operands.ranks holds
    vb_kernel *measurements; // stb_ds array
    vb_kernel sweeps[2][2];  // by stores_slab and feeds_mips
    GLuint blur_spare;
    vb_size blur_spare_size;
} vb_stage_run;

void vb_stage_run_init(vb_stage_run *run, vb_session *session, const vb_planned_stage *planned,
                       vb_input_planes *inputs, const GLuint previous[4]);
void vb_stage_run_free(vb_stage_run *run);

// Filters and measures what the sweep reads. Needed again whenever the previous planes change.
bool vb_stage_run_prepare(vb_stage_run *run, vb_error *error);

// The kernel of the stage's own sweep. Both options are false for all but the last stage.
vb_kernel *vb_stage_run_kernel(vb_stage_run *run, bool stores_slab, bool feeds_mips);
