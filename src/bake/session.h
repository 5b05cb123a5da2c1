// What every part of one bake shares: the device, the budget, the clocks and the status buffer.
#pragma once

#include "bake/bake.h"
#include "bake/plan.h"
#include "bake/spares.h"
#include "bake/sweep_plan.h"
#include "bake/tiers.h"
#include "codegen/interface.h"
#include "gpu/limits.h"
#include "gpu/texture.h"
#include "gpu/timer.h"

typedef struct {
    vb_gpu *gpu;
    vb_bake_request request;
    uint32_t seed; // see vb_baker_select
    uint32_t frame;
    bool software;
    vb_limits limits;
    vb_budget budget;
    vb_tuning tuning; // that of the request if it has one; all tiers agree on lanes and stores
    vb_sweep_plan plan;

    vb_bake_report report;
    vb_timer timer;
    double other_seconds; // GPU time outside passes
    double operations;    // that the stages' dispatches were expected to take
    bool in_pass;
    double voxels_done;
    double voxels_due;
    GLuint status;
    vb_spares spares;
    uint64_t stream_count; // calls of vb_baker_stream so far
} vb_session;

vb_moment vb_session_moment(const vb_session *session);

// Compiles, or finds in the device's cache. 0 on failure. The name is good only until this call of
// vb_baker_stream returns: creating another baker may evict the program.
GLuint vb_session_program(vb_session *session, const char *glsl, vb_error *error);

// Dispatches go between these two, which time them and then make their stores visible to all.
void vb_session_begin_work(vb_session *session);
void vb_session_end_work(vb_session *session);

// Dispatches the current program over a box's size: `reach` voxels along x for each invocation, and
// `runs` invocations along y.
void vb_session_dispatch(const vb_session *session, vb_size size, uint32_t reach, uint32_t runs);

// Runs the current program over a whole plane, in dispatches of about `most_voxels`. The uniform
// at `box_first` gets each one's first voxel. An invocation makes `run` voxels along y.
bool vb_session_filter(vb_session *session, GLint box_first, vb_size size, uint64_t most_voxels,
                       uint32_t run, vb_error *error);

// Counts voxels towards the progress. Fails if the caller cancels.
bool vb_session_advance(vb_session *session, uint64_t voxels, vb_error *error);

void vb_session_clear_status(vb_session *session);
// Waits for the device. Fails on a reset, a value that cannot be stored or a loop that was cut
// short.
bool vb_session_check(vb_session *session, vb_device_status *status, vb_error *error);

// Fails with the problem and the ways around a lack of device memory. Returns false.
bool vb_session_refuse_memory(const vb_session *session, const char *problem, vb_error *error);
// As vb_spares_lend, but a refusal names those ways.
GLuint vb_session_texture(vb_session *session, GLenum target, vb_texel texel,
                          const uint32_t size[3], vb_error *error);
// Creates a plane, which is a single-channel float array texture, unless `*plane` already is one.
bool vb_plane_ensure(const vb_session *session, GLuint *plane, vb_size size, vb_error *error);

void vb_set_ivec3(GLint location, const uint32_t value[3]);
