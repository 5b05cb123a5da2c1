// The GLSL of a recipe's programs, as a GPU gets it.
#include "bake/bake.h"

#include "bake/sweep_plan.h"
#include "bake/tiers.h"
#include "codegen/generate.h"

#include <stb_ds.h>

static void describe_sweep(const vb_planned_stage *planned, const vb_sweep *sweep, vb_text *glsl)
{
    vb_program program;
    vb_program_generate(&planned->source, sweep, &program);
    vb_text_printf(glsl, "%s%s", glsl->length ? "\n// ---- next program ----\n" : "",
                   program.glsl.data);
    vb_program_free(&program);
}

void vb_bake_describe(const vb_recipe *recipe, vb_text *glsl)
{
    vb_sweep_plan plan;
    vb_sweep_plan_make(recipe, vb_tier_tuning(&VB_ANY_GPU, VB_TIER_FASTEST), 0, &plan);
    for (size_t i = 0; i < arrlenu(plan.stages); i++) {
        const vb_planned_stage *planned = &plan.stages[i];
        for (size_t j = 0; j < arrlenu(planned->measurements); j++)
            describe_sweep(planned, &planned->measurements[j].sweep, glsl);
        describe_sweep(planned, &planned->sweep, glsl);
    }
    vb_sweep_plan_free(&plan);
}
