// Measures the operands of autolevel and equalize over the whole volume.
#pragma once

#include "bake/kernel.h"

// Runs the measurement's kernel, and adds its nodes to the operands' levellings. Tables for
// equalize are appended to the stb_ds array `ranks`, which the operands' buffer then holds.
bool vb_measure_levellings(vb_kernel *kernel, const vb_measurement *measurement,
                           vb_kernel_targets targets, vb_kernel_operands *operands,
                           uint32_t **ranks, vb_error *error);
