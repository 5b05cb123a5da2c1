#include "bake/kernel_code.h"

#include "base/memory.h"
#include "codegen/generate.h"
#include "gpu/history.h"
#include "gpu/program.h"

// Less GPU time than this is mostly the cost of starting.
static const double seconds_to_measure_speed = 0.1;

static void generate(vb_kernel_code *code, const vb_session *session, vb_tier tier,
                     vb_program *program)
{
    const vb_tuning *fixed = session->request.tuning;
    code->source.tuning = fixed ? *fixed : vb_tier_tuning(vb_gpu_device(session->gpu), tier);
    vb_program_generate(&code->source, &code->sweep, program);
}

// llvmpipe's speed need not be measured: it compiles on the same cores as it runs on.
static vb_workload workload_of(const vb_session *session, double voxels)
{
    double seconds = session->other_seconds + session->report.pass_seconds;
    bool is_measured = !session->software && seconds > seconds_to_measure_speed;
    return (vb_workload){.voxels = voxels,
                         .speed = is_measured ? session->operations / seconds
                                              : vb_usual_speed(vb_gpu_device(session->gpu)),
                         .is_edited = session->request.seeds == 0};
}

// The first bake gets what is quickest by itself. If it comes again, it is likely to come often.
static vb_tier first_tier(const vb_kernel_code *code, const vb_session *session,
                          const vb_program programs[VB_TIERS])
{
    vb_workload workload = workload_of(session, code->voxels_expected);
    vb_tier once = vb_quickest_tier(code->offers, workload);
    if (workload.is_edited)
        return once;
    workload.voxels *= vb_usual_repeats(vb_gpu_device(session->gpu));
    vb_tier often = vb_quickest_tier(code->offers, workload);
    return often != once && vb_program_was_wanted(session->gpu, programs[often].glsl.data) ? often
                                                                                           : once;
}

static void offer_all_tiers(vb_kernel_code *code, const vb_session *session)
{
    vb_program programs[VB_TIERS];
    for (vb_tier tier = 0; tier < VB_TIERS; tier++) {
        vb_program *program = &programs[tier];
        generate(code, session, tier, program);
        code->offers[tier] = (vb_tier_offer){
            .is_usable = program->pairs_rows || code->sweep.rows != VB_ROWS_PAIRED,
            .is_compiled = vb_program_cache_has(vb_gpu_programs(session->gpu), program->glsl.data),
            .code = program->code,
            .cost = program->cost};
    }
    code->tier = first_tier(code, session, programs);
    code->program = programs[code->tier];
    for (vb_tier tier = 0; tier < VB_TIERS; tier++) {
        // The mips' textures are laid out for this choice.
        code->offers[tier].is_usable &= programs[tier].pairs_rows || !code->program.pairs_rows;
        if (tier != code->tier)
            vb_program_free(&programs[tier]);
    }
}

void vb_kernel_code_init(vb_kernel_code *code, const vb_session *session,
                         const vb_stage_source *source, const vb_sweep *sweep,
                         double voxels_expected)
{
    *code =
        (vb_kernel_code){.source = *source, .sweep = *sweep, .voxels_expected = voxels_expected};
    if (session->request.tuning)
        generate(code, session, code->tier, &code->program);
    else
        offer_all_tiers(code, session);
    code->offers[code->tier].is_usable = code->offers[code->tier].is_compiled = true;
    code->sweep.rows = code->program.pairs_rows ? VB_ROWS_PAIRED : VB_ROWS_SINGLE;
}

bool vb_kernel_code_advance(vb_kernel_code *code, const vb_session *session, uint64_t voxels)
{
    // Past what was expected, as much again as so far is the best guess.
    double left = code->voxels_expected - code->voxels_done;
    code->voxels_done += (double)voxels;
    vb_tier tier =
        vb_quickest_tier(code->offers, workload_of(session, left > 0 ? left : code->voxels_done));
    if (tier == code->tier)
        return false;
    code->tier = tier;
    code->offers[tier].is_compiled = true;
    vb_program_free(&code->program);
    generate(code, session, tier, &code->program);
    return true;
}
