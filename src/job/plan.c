#include "job/plan.h"

#include "base/memory.h"

#include <stb_ds.h>

// The first override that only a recipe can follow, or NULL.
static const char *override_for_recipes(const volbake_overrides *overrides)
{
    const struct {
        const char *option;
        bool given;
    } rows[] = {
        {"--size", overrides->size[0] || overrides->size[1] || overrides->size[2]},
        {"--seed", overrides->has_seed},
        {"--scale", overrides->scale != 0},
        {"--frames", overrides->frames > 0},
        {"--frame", overrides->some_frames},
        {"--show", overrides->shown_let != NULL},
        {"--edge", overrides->edge != NULL},
        {"--set", overrides->parameter_count > 0},
        {"--channel", overrides->channel_count > 0},
        {"--input", overrides->input_count > 0},
    };
    for (size_t i = 0; i < VB_COUNT(rows); i++)
        if (rows[i].given)
            return rows[i].option;
    return NULL;
}

static bool uses_recipe(const vb_job_subject *subject, const volbake_overrides *overrides)
{
    if (!subject->volume)
        return true;
    if (subject->use != VOLBAKE_USE_EITHER || !subject->volume->recipe)
        return subject->use == VOLBAKE_USE_RECIPE;
    return override_for_recipes(overrides) || overrides->format || overrides->axes ||
           overrides->flip || overrides->channel_order || overrides->mips != VOLBAKE_UNCHANGED;
}

// "cloud" for art/cloud.yaml, art/cloud/, cloud/{slice}.png or cloud_{slice}.png.
static char *name_of(const vb_job_subject *subject)
{
    char *name =
        vb_short_name(subject->path && strcmp(subject->path, "-") != 0 ? subject->path : "");
    char *end = strstr(name, VB_SLICE_PLACEHOLDER);
    while (end && end > name && strchr("/._-( ", end[-1]))
        end--;
    if (end)
        *end = '\0';
    char *stem = vb_path_stem(name[strspn(name, ".")] ? name : "volume");
    free(name);
    return stem;
}

static bool resolve(vb_job_plan *plan, const vb_job_subject *subject,
                    const volbake_options *options, vb_error *error)
{
    for (size_t i = 0; i < arrlenu(subject->files); i++)
        arrput(plan->dependencies, vb_string_printf("%s", subject->files[i]));
    plan->name = name_of(subject);
    plan->batch.seed_count = 1;
    if (uses_recipe(subject, &options->overrides))
        return vb_plan_recipe(plan, subject, options, error);
    const char *option = override_for_recipes(&options->overrides);
    if (option)
        return vb_fail(error, VB_BAD_INPUT, "%s changes a recipe, and %s %s", option,
                       vb_job_subject_label(subject),
                       subject->volume->recipe ? "is read as voxels" : "carries no recipe");
    return vb_plan_conversion(plan, subject, options, error);
}

vb_job_plan *vb_job_plan_create(const vb_job_subject *subject, const volbake_options *options,
                                vb_error *error)
{
    vb_job_plan *plan = vb_allocate(1, sizeof *plan, error);
    if (!plan || !resolve(plan, subject, options, error) ||
        !vb_plan_finish_outputs(plan, &options->outputs, error)) {
        vb_job_plan_destroy(plan);
        return NULL;
    }
    vb_plan_describe(plan);
    return plan;
}

const vb_recipe *vb_job_plan_recipe(const vb_job_plan *plan)
{
    return plan->producer.source ? NULL : plan->producer.recipes[0].recipe;
}

void vb_job_plan_destroy(vb_job_plan *plan)
{
    if (!plan)
        return;
    vb_producer_close(&plan->producer);
    free(plan->name);
    free(plan->vectors);
    free(plan->recipe);
    vb_strings_free(plan->dependencies);
    vb_strings_free(plan->paths);
    for (size_t i = 0; i < arrlenu(plan->files); i++)
        free((char *)plan->files[i].path);
    vb_text_free(&plan->frames_done);
    vb_text_free(&plan->notes);
    vb_text_free(&plan->advice);
    arrfree(plan->outputs);
    arrfree(plan->parameters);
    arrfree(plan->inputs);
    arrfree(plan->files);
    free(plan);
}
