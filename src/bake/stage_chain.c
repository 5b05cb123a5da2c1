#include "bake/stage_chain.h"

#include <stb_ds.h>
#include <string.h>

// One repeat of one stage.
typedef struct {
    vb_stage_chain *chain;
    size_t stage;
    uint32_t repeat;
} step;

void vb_stage_chain_free(vb_stage_chain *chain)
{
    for (size_t i = 0; i < arrlenu(chain->runs); i++)
        vb_stage_run_free(&chain->runs[i]);
    arrfree(chain->runs);
    vb_input_planes_free(&chain->inputs);
    for (unsigned channel = 0; channel < 4; channel++)
        glDeleteTextures(3, chain->planes[channel]);
}

static GLuint *unused_plane(vb_stage_chain *chain, unsigned channel)
{
    GLuint *plane = chain->planes[channel];
    while (*plane && (*plane == chain->channels[channel] || *plane == chain->still[channel]))
        plane++;
    return plane;
}

static bool sweep_into_planes(vb_stage_chain *chain, vb_stage_run *run, vb_error *error)
{
    const vb_planned_stage *planned = run->planned;
    vb_kernel_targets targets = {0};
    for (unsigned channel = 0; channel < 4; channel++) {
        if (!(planned->sweep.stored >> channel & 1))
            continue;
        GLuint *plane = unused_plane(chain, channel);
        if (!vb_plane_ensure(chain->session, plane, planned->source.size, error))
            return false;
        targets.planes[channel] = *plane;
    }
    if (!vb_kernel_run(vb_stage_run_kernel(run, false, false), &run->operands,
                       (vb_box){.size = planned->source.size}, &targets, error))
        return false;
    for (unsigned channel = 0; channel < 4; channel++) {
        if (targets.planes[channel])
            chain->channels[channel] = targets.planes[channel];
    }
    return true;
}

// Runs the moving steps that come before one, for the session's frame, and begins that one.
static bool reach(void *context, vb_error *error)
{
    const step *goal = context;
    vb_stage_chain *chain = goal->chain;
    memcpy(chain->channels, chain->still, sizeof chain->still);
    for (size_t stage = chain->session->plan.first_moving; stage <= goal->stage; stage++) {
        vb_stage_run *run = &chain->runs[stage];
        uint32_t repeats = stage == goal->stage ? goal->repeat : run->planned->repeat;
        for (uint32_t repeat = 0; repeat < repeats; repeat++) {
            if (!vb_stage_run_begin(run, repeat, error) || !sweep_into_planes(chain, run, error))
                return false;
        }
    }
    return vb_stage_run_begin(&chain->runs[goal->stage], goal->repeat, error);
}

static bool run_still_stage(vb_stage_chain *chain, vb_stage_run *run, vb_error *error)
{
    bool is_last = run->planned->sweep.format != NULL;
    for (uint32_t repeat = 0; repeat < run->planned->repeat; repeat++) {
        if (!vb_stage_run_begin(run, 0, error) ||
            !vb_stage_run_measure(run, 0, (vb_frame_setup){0}, error) ||
            (!is_last && !sweep_into_planes(chain, run, error)))
            return false;
    }
    if (!is_last)
        vb_stage_run_free_planes(run);
    return true;
}

static bool measure_moving_stage(vb_stage_chain *chain, size_t stage, vb_error *error)
{
    vb_stage_run *run = &chain->runs[stage];
    for (uint32_t repeat = 0; run->measurements && repeat < run->planned->repeat; repeat++) {
        step goal = {chain, stage, repeat};
        if (!vb_stage_run_measure(run, repeat, (vb_frame_setup){reach, &goal}, error))
            return false;
    }
    return true;
}

static bool prepare_seed(vb_stage_chain *chain, vb_error *error)
{
    const vb_sweep_plan *plan = &chain->session->plan;
    for (size_t stage = arrlenu(chain->runs); stage < arrlenu(plan->stages); stage++)
        vb_stage_run_init(arraddnptr(chain->runs, 1), chain->session, &plan->stages[stage],
                          &chain->inputs, chain->channels);
    for (size_t stage = 0; stage < arrlenu(plan->stages); stage++)
        vb_stage_run_free_planes(&chain->runs[stage]);
    memset(chain->channels, 0, sizeof chain->channels);
    memset(chain->still, 0, sizeof chain->still);
    bool ok = true;
    size_t stage = 0;
    do {
        if (stage == plan->first_moving)
            memcpy(chain->still, chain->channels, sizeof chain->still);
        ok = stage < plan->first_moving ? run_still_stage(chain, &chain->runs[stage], error)
                                        : measure_moving_stage(chain, stage, error);
    } while (ok && ++stage < arrlenu(plan->stages));
    return ok;
}

double vb_stage_chain_work(const vb_stage_chain *chain)
{
    const vb_sweep_plan *plan = &chain->session->plan;
    return (chain->has_seed ? 0 : plan->seed_voxels) + (chain->has_frame ? 0 : plan->frame_voxels);
}

vb_stage_run *vb_stage_chain_prepare(vb_stage_chain *chain, vb_error *error)
{
    vb_session *session = chain->session;
    if (chain->has_frame)
        return &arrlast(chain->runs);
    vb_session_clear_status(session);
    chain->has_inputs =
        chain->has_inputs || vb_input_planes_load_whole(&chain->inputs, session, error);
    vb_device_status status;
    chain->has_seed = chain->has_seed || (chain->has_inputs && prepare_seed(chain, error) &&
                                          vb_session_check(session, &status, error));
    step last = {chain, arrlenu(session->plan.stages) - 1, 0};
    bool moves = session->plan.first_moving <= last.stage;
    chain->has_frame =
        chain->has_seed &&
        (!moves || (reach(&last, error) && vb_session_check(session, &status, error)));
    return chain->has_frame ? &arrlast(chain->runs) : NULL;
}
