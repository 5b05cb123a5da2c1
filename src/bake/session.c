#include "bake/session.h"

#include "bake/diagnosis.h"
#include "base/memory.h"
#include "base/thread.h"
#include "codegen/interface.h"
#include "gpu/program.h"

#include <math.h>

vb_moment vb_session_moment(const vb_session *session)
{
    double time = (double)session->frame / VB_MAX(session->request.recipe->frames, 1);
    double angle = 2 * VB_PI * time;
    // The rounding keeps any C library's last bit from reaching a voxel.
    return (vb_moment){.seed = session->seed,
                       .frame = session->frame,
                       .circle = {vb_in_twenty_bits(cos(angle) - 1), vb_in_twenty_bits(sin(angle))},
                       .time = (float)time};
}

GLuint vb_session_program(vb_session *session, const char *glsl, vb_error *error)
{
    double started = vb_now();
    vb_error log = {0};
    GLuint program = vb_program_cache_get(vb_gpu_programs(session->gpu), glsl, &log);
    session->report.compile_seconds += vb_now() - started;
    if (!program && vb_gpu_check(session->gpu, error))
        vb_diagnose_compilation(session->request.recipe, log.message, error);
    return program;
}

void vb_session_begin_work(vb_session *session)
{
    vb_timer_start(&session->timer);
}

void vb_session_end_work(vb_session *session)
{
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                    GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT |
                    GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    vb_timer_stop(&session->timer,
                  session->in_pass ? &session->report.pass_seconds : &session->other_seconds);
}

void vb_session_dispatch(const vb_session *session, vb_size size, uint32_t reach, uint32_t runs)
{
    glDispatchCompute((GLuint)vb_divide_up(size.axis[0], (uint64_t)session->tuning.lanes * reach),
                      runs, size.axis[2]);
}

bool vb_session_filter(vb_session *session, GLint box_first, vb_size size, uint64_t most_voxels,
                       uint32_t run, vb_error *error)
{
    vb_size step = vb_plan_slab(size, most_voxels, VB_MAX_SIZE);
    for (vb_box part = {0}; vb_next_box((vb_box){.size = size}, step, &part);) {
        vb_set_ivec3(box_first, part.origin);
        vb_session_begin_work(session);
        vb_session_dispatch(session, part.size, 1, (part.size.axis[1] - 1) / run + 1);
        vb_session_end_work(session);
        if (!vb_session_advance(session, 0, error))
            return false;
    }
    return true;
}

bool vb_session_advance(vb_session *session, uint64_t voxels, vb_error *error)
{
    const vb_progress *progress = &session->request.progress;
    session->voxels_done += (double)voxels;
    double done = VB_MIN(session->voxels_done / session->voxels_due, 1.0);
    return !progress->report || progress->report(progress->context, done) ||
           vb_fail(error, VB_FAILED, "the bake was cancelled");
}

void vb_session_clear_status(vb_session *session)
{
    const vb_device_status clear = {.least = {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX}};
    vb_buffer_fill(GL_SHADER_STORAGE_BUFFER, &session->status, &clear, sizeof clear);
}

bool vb_session_check(vb_session *session, vb_device_status *status, vb_error *error)
{
    *status = (vb_device_status){0};
    vb_buffer_read(session->status, 0, sizeof *status, status);
    return vb_gpu_check(session->gpu, error) &&
           vb_diagnose_status(session->request.recipe, status, error);
}

bool vb_session_refuse_memory(const vb_session *session, const char *problem, vb_error *error)
{
    return vb_fail(error, VB_FAILED, "%s; use a smaller size or fewer channels%s", problem,
                   session->software ? "" : ", or bake in main memory with --device cpu");
}

GLuint vb_session_texture(vb_session *session, GLenum target, vb_texel texel,
                          const uint32_t size[3], vb_error *error)
{
    vb_error problem = {0};
    GLuint texture = vb_spares_lend(&session->spares, target, texel, size, &problem);
    if (!texture)
        vb_session_refuse_memory(session, problem.message, error);
    return texture;
}

bool vb_plane_ensure(const vb_session *session, GLuint *plane, vb_size size, vb_error *error)
{
    vb_error problem = {0};
    if (!*plane)
        *plane = vb_texture_create(GL_TEXTURE_2D_ARRAY, vb_float_texel(1), size.axis, &problem);
    return *plane || vb_session_refuse_memory(session, problem.message, error);
}

void vb_set_ivec3(GLint location, const uint32_t value[3])
{
    glUniform3i(location, (GLint)value[0], (GLint)value[1], (GLint)value[2]);
}
