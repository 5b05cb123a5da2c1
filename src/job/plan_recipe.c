// Plans the bake of a preset, or of the recipe inside a volume.
#include "base/memory.h"
#include "expr/fine_octaves.h"
#include "job/digest.h"
#include "job/plan.h"
#include "volume/filter.h"

#include <stb_ds.h>

typedef struct {
    vb_open_recipe *open;
    char ***files;
} opening;

static bool open_input(void *context, vb_input *input, vb_error *error)
{
    const opening *self = context;
    vb_source *source = vb_source_open(input->path, &input->layout, error);
    if (!source || !(source = vb_source_decompress(source, error)))
        return false;
    arrput(self->open->inputs, source);
    vb_source_list_files(source, input->path, self->files);
    input->volume = source->volume;
    return vb_source_digest(source, input->digest, error);
}

bool vb_open_recipe_load(vb_open_recipe *open, const vb_job_subject *subject,
                         const vb_overrides *overrides, vb_output_fitter fitter, char ***files,
                         vb_error *error)
{
    const char *carried = subject->volume ? subject->volume->recipe : NULL;
    vb_recipe_request request = {
        .text = carried ? carried : subject->preset.data,
        .length = carried ? strlen(carried) : subject->preset.length,
        .label = vb_job_subject_label(subject),
        .path = subject->has_folder ? subject->path : NULL,
        .overrides = overrides,
        .opener = {open_input, &(opening){open, files}},
        .fitter = fitter,
    };
    open->recipe = vb_recipe_load(&request, error);
    if (!open->recipe)
        return false;
    // The first of the recipe's files is the subject, and the others are its includes.
    for (size_t i = subject->has_folder; i < arrlenu(open->recipe->files); i++)
        if (vb_path_is_file(open->recipe->files[i]))
            arrput(*files, vb_string_printf("%s", open->recipe->files[i]));
    return true;
}

typedef struct {
    vb_job_plan *plan;
    const volbake_options *options;
} fitting;

static bool plan_batch(vb_job_plan *plan, const vb_recipe *recipe, const volbake_options *options,
                       vb_error *error)
{
    vb_batch *batch = &plan->batch;
    uint32_t seeds = options->overrides.seed_count;
    *batch = (vb_batch){recipe->seed, VB_MAX(seeds, 1), seeds > 0, recipe->first_frame,
                        recipe->end_frame - recipe->first_frame};
    if (batch->seed_count - 1 > UINT32_MAX - batch->first_seed)
        return vb_fail(error, VB_BAD_INPUT, "the seeds go past %u", UINT32_MAX);

    const volbake_outputs *outputs = &options->outputs;
    bool names_frames =
        outputs->path_count == 0 || (outputs->folder && strstr(outputs->folder, "{frame}"));
    for (size_t i = 0; i < outputs->path_count; i++)
        names_frames |= strstr(outputs->paths[i], "{frame}") != NULL;
    vb_producer *producer = &plan->producer;
    producer->stacks_frames =
        batch->frame_count > 1 && recipe->volume.size.axis[2] == 1 && !names_frames;
    if (producer->stacks_frames) {
        producer->volume.size.axis[2] = batch->frame_count;
        producer->volume.flipbook = true;
        batch->frame_count = 0;
    }
    return vb_batch_size(batch) <= VB_MAX_BATCH ||
           vb_fail(error, VB_BAD_INPUT, "that would be %zu volumes: the limit is %d",
                   vb_batch_size(batch), VB_MAX_BATCH);
}

static bool fit(void *context, vb_recipe *recipe, bool names_format, vb_error *error)
{
    const fitting *self = context;
    vb_producer *producer = &self->plan->producer;
    producer->volume = recipe->volume;
    producer->orientation = recipe->orientation;
    if (!plan_batch(self->plan, recipe, self->options, error) ||
        !vb_plan_fit_outputs(self->plan, &self->options->outputs, names_format, error))
        return false;
    if (producer->stacks_frames && producer->volume.levels > 1)
        return vb_fail(
            error, VB_BAD_INPUT,
            "a flipbook has no mips, which would blend its frames; use --no-mips, or give each "
            "frame a file with {frame}");
    recipe->volume.format = producer->volume.format;
    recipe->volume.levels = producer->volume.levels;
    return true;
}

bool vb_plan_recipe(vb_job_plan *plan, const vb_job_subject *subject,
                    const volbake_options *options, vb_error *error)
{
    vb_producer *producer = &plan->producer;
    arrput(producer->recipes, (vb_open_recipe){0});
    vb_output_fitter fitter = {fit, &(fitting){plan, options}};
    if (options->outputs.some_slices && options->overrides.mips == VOLBAKE_ON)
        return vb_fail(error, VB_BAD_INPUT,
                       "--slices writes raw without mips, so it excludes --mips");
    if (!vb_open_recipe_load(producer->recipes, subject, &options->overrides, fitter,
                             &plan->dependencies, error))
        return false;
    const vb_recipe *recipe = producer->recipes->recipe;
    for (size_t i = 0; i < arrlenu(recipe->stages); i++)
        vb_graph_note_fine_octaves(&recipe->stages[i].graph, recipe->volume.size.axis,
                                   &plan->notes);
    if (plan->batch.frame_count > 1 && recipe->volume.size.axis[2] == 1 &&
        options->outputs.path_count == 0)
        vb_text_printf(&plan->notes,
                       "each frame gets a file; for one flipbook, name it, as in -o %s.png\n",
                       plan->name);
    if (recipe->lost_proportions)
        vb_text_printf(&plan->notes,
                       "--size %u makes all sides equal, which the preset's are not; --scale keeps "
                       "its proportions\n",
                       options->overrides.size[0]);
    plan->look = recipe->look;
    plan->recipe = vb_string_printf("%s", recipe->text);
    return true;
}
