// The program that a kernel runs, and the change to a faster one once that would repay compiling
// it.
#pragma once

#include "bake/session.h"
#include "codegen/program.h"

typedef struct {
    vb_stage_source source; // with the tuning that was generated last
    vb_sweep sweep;
    vb_tier tier;
    vb_program program;
    vb_tier_offer offers[VB_TIERS];
    double voxels_expected; // 0 if nobody knows
    double voxels_done;
} vb_kernel_code;

// Generates the program that suits `voxels_expected`. Compiles nothing.
void vb_kernel_code_init(vb_kernel_code *code, const vb_session *session,
                         const vb_stage_source *source, const vb_sweep *sweep,
                         double voxels_expected);

// Call it before each box. Returns whether the program has changed.
bool vb_kernel_code_advance(vb_kernel_code *code, const vb_session *session, uint64_t voxels);
