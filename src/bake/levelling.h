// Measures the operands of autolevel and equalize over the whole volume, in all its frames.
#pragma once

#include "bake/kernel.h"

// Makes a stage's operands those of the session's frame. Empty for a stage that does not move.
typedef struct {
    bool (*run)(void *context, vb_error *error);
    void *context;
} vb_frame_setup;

// Runs the measurement's kernel, and adds its nodes to the operands' levels. Tables for
// equalize are appended to the stb_ds array `ranks`, which the operands' buffer then holds.
bool vb_measure_levellings(vb_kernel *kernel, const vb_measurement *measurement,
                           vb_frame_setup setup, vb_kernel_targets targets,
                           vb_kernel_operands *operands, uint32_t **ranks, vb_error *error);
