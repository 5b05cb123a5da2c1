// Fills in what volbake_describe says about a plan.
#include "job/plan.h"

#include <math.h>
#include <stb_ds.h>

static volbake_shape shape_of(const vb_volume *volume)
{
    volbake_shape shape = {.format = volume->format->name,
                           .channels = volume->format->channels,
                           .levels = volume->levels,
                           .srgb = volume->srgb};
    memcpy(shape.size, volume->size.axis, sizeof shape.size);
    for (unsigned level = 0; level < volume->levels; level++)
        shape.bytes += vb_level_bytes(volume, level);
    return shape;
}

static void describe_recipe(vb_job_plan *plan, const vb_recipe *recipe)
{
    for (size_t i = 0; i < arrlenu(recipe->parameters); i++) {
        const vb_parameter *own = &recipe->parameters[i];
        volbake_parameter parameter = {own->name, own->value, own->has_min ? own->min : -HUGE_VAL,
                                       own->has_max ? own->max : HUGE_VAL};
        arrput(plan->parameters, parameter);
    }
    for (size_t i = 0; i < arrlenu(recipe->inputs); i++) {
        volbake_input input = {recipe->inputs[i].name, shape_of(&recipe->inputs[i].volume)};
        arrput(plan->inputs, input);
    }
}

void vb_plan_describe(vb_job_plan *plan)
{
    const vb_recipe *recipe = vb_job_plan_recipe(plan);
    if (recipe)
        describe_recipe(plan, recipe);
    vb_vectors vectors = plan->outputs[0].volume.vectors;
    plan->vectors = vectors.count ? vb_vectors_text(vectors) : NULL;
    plan->description = (volbake_description){
        .name = plan->name,
        .shape = shape_of(&plan->outputs[0].volume),
        .bakes_recipe = recipe != NULL,
        .has_own_glsl = recipe && arrlenu(recipe->glsl) > 0,
        .recipe = plan->recipe,
        .look = plan->look,
        .vectors = plan->vectors,
        .seed = plan->batch.first_seed,
        .seed_count = plan->batch.seed_count,
        .first_frame = plan->batch.first_frame,
        .frame_count = plan->batch.frame_count,
        .is_flipbook = plan->producer.volume.flipbook,
        .lets = recipe ? (const char *const *)recipe->lets : NULL,
        .let_count = recipe ? arrlenu(recipe->lets) : 0,
        .frames_done = "",
        .parameters = plan->parameters,
        .parameter_count = arrlenu(plan->parameters),
        .inputs = plan->inputs,
        .input_count = arrlenu(plan->inputs),
        .dependencies = (const char *const *)plan->dependencies,
        .dependency_count = arrlenu(plan->dependencies),
        .files = plan->files,
        .file_count = arrlenu(plan->files),
        .notes = plan->notes.data ? plan->notes.data : "",
        .advice = plan->advice.data ? plan->advice.data : "",
    };
}
