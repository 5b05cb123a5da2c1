// Checks that a recipe fits the device, and streams its last stage.
#include "bake/bake.h"

#include "bake/slab_stream.h"
#include "bake/stage_chain.h"
#include "base/memory.h"
#include "gpu/program.h"

#include <stb_ds.h>
#include <stdlib.h>

struct vb_baker {
    vb_session session;
    vb_stage_chain chain;
    vb_readback *readback;
};

static bool holds_whole(const vb_limits *limits, vb_size size)
{
    return VB_MAX(size.axis[0], size.axis[1]) <= limits->array_edge &&
           size.axis[2] <= limits->array_layers;
}

static bool refuse_shape(const vb_session *session, const char *what, vb_size size, vb_error *error)
{
    const vb_limits *limits = &session->limits;
    return vb_fail(error, VB_FAILED,
                   "%s must be on the device whole, but is %ux%ux%u, and %s holds at most %ux%ux%u",
                   what, size.axis[0], size.axis[1], size.axis[2],
                   vb_gpu_device(session->gpu)->renderer, limits->array_edge, limits->array_edge,
                   limits->array_layers);
}

// llvmpipe's textures end at 2 GiB.
static bool check_plane(const vb_session *session, const char *what, vb_size size, vb_error *error)
{
    if (!holds_whole(&session->limits, size))
        return refuse_shape(session, what, size, error);
    uint64_t bytes = vb_size_voxels(size) * sizeof(float);
    if (session->software && bytes >= 2048 * VB_MIB)
        return vb_fail(error, VB_FAILED,
                       "%s must be on the device whole, which needs %.1f GiB of memory in all and "
                       "%.1f GiB for each channel, but llvmpipe's textures end at 2 GiB",
                       what, (double)session->plan.resident_bytes / (1 << 30),
                       (double)bytes / (1 << 30));
    return true;
}

static bool check_room(const vb_session *session, vb_error *error)
{
    const vb_sweep_plan *plan = &session->plan;
    const vb_recipe *recipe = session->request.recipe;
    uint64_t memory = session->limits.memory;
    if (memory && plan->resident_bytes > memory / 8 * 7) {
        vb_error problem = {0};
        vb_fail(&problem, VB_FAILED,
                "the passes and inputs need %.1f GiB of memory on the device, and %s has %.1f GiB "
                "to spare",
                (double)plan->resident_bytes / (1 << 30), vb_gpu_device(session->gpu)->renderer,
                (double)memory * 7 / 8 / (1 << 30));
        return vb_session_refuse_memory(session, problem.message, error);
    }
    if (arrlenu(plan->stages) > 1 &&
        !check_plane(session, "a volume with passes", recipe->volume.size, error))
        return false;
    for (size_t i = 0; i < arrlenu(plan->inputs); i++) {
        if (plan->input_channels[i] && !plan->inputs[i].streamed &&
            !check_plane(session, recipe->inputs[i].path, plan->inputs[i].size, error))
            return false;
    }
    // A slab and each transfer hold at least two rows.
    uint64_t least = (uint64_t)2 * (1 + VB_TRANSFERS) * recipe->volume.size.axis[0] *
                     vb_baked_format(recipe)->bytes;
    if (session->request.max_memory && session->request.max_memory < least)
        return vb_fail(error, VB_BAD_INPUT,
                       "--max-memory must be at least %lluK for rows this wide",
                       (unsigned long long)vb_divide_up(least, 1024));
    return true;
}

vb_baker *vb_baker_create(vb_gpu *gpu, const vb_bake_request *request, vb_error *error)
{
    vb_tier forced;
    if (!vb_tier_from_environment(&forced, error))
        return NULL;
    vb_baker *baker = vb_allocate(1, sizeof *baker, error);
    if (!baker)
        return NULL;
    vb_session *session = &baker->session;
    baker->chain.session = session;
    bool software = vb_gpu_device(gpu)->software;
    *session =
        (vb_session){.gpu = gpu,
                     .request = *request,
                     .seed = request->recipe->seed,
                     .frame = request->recipe->first_frame,
                     .software = software,
                     .limits = vb_gpu_limits(gpu),
                     .budget = vb_plan_budget(software, request->max_memory),
                     .tuning = request->tuning ? *request->tuning
                                               : vb_tier_tuning(vb_gpu_device(gpu),
                                                                VB_MIN(forced, VB_TIER_FASTEST)),
                     .timer = {.software = software}};
    if (request->tuning || forced < VB_TIERS)
        session->request.tuning = &session->tuning;
    // Keep the buffers small on a GPU that does not report its memory.
    uint64_t share = session->limits.memory ? session->limits.memory / 8 : 128 * VB_MIB;
    session->budget.slab = VB_MIN(session->budget.slab, share);
    session->budget.mips = VB_MIN(session->budget.mips, share);
    bool can_keep = holds_whole(&session->limits, request->recipe->volume.size);
    vb_sweep_plan_make(request->recipe, session->tuning,
                       can_keep ? VB_MIN(session->budget.kept, share) : 0, &session->plan);
    vb_program_cache_trim(vb_gpu_programs(gpu));
    if (check_room(session, error))
        baker->readback = vb_readback_create(session, vb_baked_format(request->recipe), error);
    if (baker->readback)
        return baker;
    vb_baker_destroy(baker);
    return NULL;
}

void vb_baker_destroy(vb_baker *baker)
{
    if (!baker)
        return;
    vb_readback_destroy(baker->readback);
    vb_stage_chain_free(&baker->chain);
    vb_spares_free(&baker->session.spares);
    vb_timer_free(&baker->session.timer);
    glDeleteBuffers(1, &baker->session.status);
    vb_sweep_plan_free(&baker->session.plan);
    free(baker);
}

void vb_baker_select(vb_baker *baker, uint32_t seed, uint32_t frame)
{
    vb_session *session = &baker->session;
    baker->chain.has_seed &= seed == session->seed;
    baker->chain.has_frame &= seed == session->seed && frame == session->frame;
    session->seed = seed;
    session->frame = frame;
}

bool vb_baker_stream(vb_baker *baker, const vb_box *box, vb_sink *sink, vb_error *error)
{
    vb_session *session = &baker->session;
    const vb_volume *volume = &session->request.recipe->volume;
    vb_box wanted = box ? *box : (vb_box){.size = volume->size};
    session->stream_count++;
    session->voxels_done = 0;
    session->voxels_due = (double)vb_size_voxels(wanted.size) + vb_stage_chain_work(&baker->chain);
    vb_stage_run *output = vb_stage_chain_prepare(&baker->chain, error);
    bool ok = output && vb_stream_slabs(output, wanted, box ? 1 : volume->levels, baker->readback,
                                        sink, error);
    vb_timer_finish(&session->timer);
    session->report.gpu_seconds = session->other_seconds + session->report.pass_seconds;
    // Checked after a failure too, or OpenGL would keep its error for the next baker.
    vb_error after_failure = {0};
    return vb_gpu_check(session->gpu, ok ? error : &after_failure) && ok;
}

const vb_bake_report *vb_baker_report(const vb_baker *baker)
{
    return &baker->session.report;
}
