// What every part of one bake shares: the device, the budget, the clocks and the status buffer.
#pragma once

#include "bake/bake.h"
#include "bake/plan.h"
#include "bake/sweep_plan.h"
#include "gpu/limits.h"
#include "gpu/texture.h"
#include "gpu/timer.h"

typedef struct {
    vb_gpu *gpu;
    vb_bake_request request;
    bool software;
    vb_limits limits;
    vb_budget budget;
    vb_tuning tuning;
    vb_sweep_plan plan;

    vb_bake_report report;
    vb_timer timer;
    double other_seconds; // GPU time outside passes
    bool in_pass;
    double voxels_done;
    double voxels_due;
    GLuint status;
} vb_session;

// Compiles, or finds in the device's cache. 0 on failure.
GLuint vb_session_program(vb_session *session, const char *glsl, vb_error *error);

// Dispatches go between these two, which time them and then make their stores visible to all.
void vb_session_begin_work(vb_session *session);
void vb_session_end_work(vb_session *session);

// Dispatches the current program over a box's size: `reach` voxels along x for each invocation, and
// `runs` invocations along y.
void vb_session_dispatch(const vb_session *session, vb_size size, uint32_t reach, uint32_t runs);

// Counts voxels towards the progress. Fails if the caller cancels.
bool vb_session_advance(vb_session *session, uint64_t voxels, vb_error *error);

void vb_session_clear_status(vb_session *session);
// Waits for the device. Fails on a reset, a value that cannot be stored or a loop that was cut
// short.
bool vb_session_check(vb_session *session, vb_device_status *status, vb_error *error);

// Creates a single-channel float array texture, unless `*plane` already is one.
bool vb_plane_ensure(GLuint *plane, vb_size size, vb_error *error);
void vb_set_ivec3(GLint location, const uint32_t value[3]);
