// Plans a job's files: their names, the format that suits them, and whether they can hold it.
#include "base/memory.h"
#include "container/target.h"
#include "job/plan.h"

#include <stb_ds.h>

static bool is_container(const char *path, const char *name)
{
    const char *container = vb_container_name(path);
    return container && strcmp(container, name) == 0;
}

static char *default_pattern(const vb_job_plan *plan, const volbake_outputs *given,
                             const char *extension)
{
    vb_text name = {0};
    vb_text_printf(&name, "%s%s%s", plan->name, plan->batch.names_seed ? ".{seed}" : "",
                   plan->batch.frame_count ? ".{frame}" : "");
    if (given->some_slices)
        vb_text_printf(&name, "-%05u", given->first_slice); // so that the parts sort into order
    vb_text_printf(&name, ".%s", extension + (extension[0] == '.'));
    return name.data;
}

static bool name_outputs(vb_job_plan *plan, const volbake_outputs *given, const char *extension,
                         vb_error *error)
{
    char *fallback = default_pattern(plan, given, given->extension ? given->extension : extension);
    char **patterns = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < VB_MAX(given->path_count, 1); i++) {
        const char *name = given->path_count ? given->paths[i] : fallback;
        bool in_folder = given->folder && strcmp(name, "-") != 0;
        arrput(patterns,
               in_folder ? vb_path_in_folder(given->folder, name) : vb_string_printf("%s", name));
        plan->creates_folders |= in_folder || strstr(name, "{seed}") || strstr(name, "{frame}");
        ok = vb_batch_check_pattern(&plan->batch, patterns[i], error) &&
             (strcmp(name, "-") == 0 || !vb_path_is_folder(patterns[i]) ||
              vb_fail(error, VB_BAD_INPUT, "%s is a folder; did you mean --output-dir?",
                      patterns[i]));
    }
    for (size_t index = 0; ok && index < vb_batch_size(&plan->batch); index++)
        for (size_t i = 0; i < arrlenu(patterns); i++)
            arrput(plan->paths, vb_batch_path(patterns[i], vb_batch_variant(&plan->batch, index)));
    for (size_t i = 0; ok && i < arrlenu(patterns); i++) {
        vb_output output = {.path = plan->paths[i],
                            .turned = plan->producer.orientation.axes[1] != 1,
                            .zstd_level = (int)given->zstd_level,
                            .columns = given->columns,
                            .row_align = given->row_align,
                            .slice_align = given->slice_align};
        arrput(plan->outputs, output);
    }
    vb_strings_free(patterns);
    free(fallback);
    return ok;
}

static bool fit_to_target(vb_job_plan *plan, const vb_target *target, vb_error *error)
{
    vb_producer *producer = &plan->producer;
    const vb_volume *first = &plan->outputs[0].volume;
    bool ok = true;
    for (size_t i = 0; ok && i < arrlenu(plan->outputs); i++) {
        vb_output *output = &plan->outputs[i];
        output->volume = vb_oriented_volume(&producer->volume, producer->orientation);
        vb_text repeated = {0};
        ok = vb_target_fit(target, output, i == 0 ? &plan->notes : &repeated, error);
        vb_text_free(&repeated);
        if (ok &&
            (output->volume.format != first->format || output->volume.levels != first->levels))
            ok = vb_fail(error, VB_BAD_INPUT,
                         "%s needs different voxels in %s and %s; write them one at a time",
                         target->name, plan->outputs[0].path, output->path);
    }
    producer->volume.format = first->format;
    producer->volume.levels = first->levels;
    producer->volume.srgb = first->srgb;
    return ok;
}

bool vb_plan_fit_outputs(vb_job_plan *plan, const volbake_outputs *given, bool names_format,
                         vb_error *error)
{
    if (given->extension && given->path_count > 0)
        return vb_fail(error, VB_BAD_INPUT, "--extension does not apply to outputs named with -o");
    if (given->some_slices && given->target)
        return vb_fail(error, VB_BAD_INPUT,
                       "--slices writes raw without mips, so it excludes --target");
    const vb_target *target = given->target ? vb_target_named(given->target, error) : NULL;
    if (given->target && !target)
        return false;
    vb_volume *volume = &plan->producer.volume;
    vb_volume oriented = vb_oriented_volume(volume, plan->producer.orientation);
    const char *extension = given->some_slices ? "raw" : "ktx2";
    if (!name_outputs(plan, given, target ? vb_target_extension(target, &oriented) : extension,
                      error))
        return false;

    bool was_float = vb_component_is_float(volume->format->component);
    for (size_t i = 0; !names_format && i < arrlenu(plan->outputs); i++) {
        vb_component component = vb_default_component(plan->outputs[i].path);
        if (component != VB_FLOAT)
            volume->format = vb_format_for(volume->format->channels, component);
    }
    if (target && !fit_to_target(plan, target, error))
        return false;
    plan->chose_unorm = was_float && !vb_component_is_float(volume->format->component);
    return true;
}

// Narrows the producer to the box that becomes those slices once it is oriented.
static bool keep_some_slices(vb_job_plan *plan, const volbake_outputs *given, vb_error *error)
{
    vb_producer *producer = &plan->producer;
    unsigned axis = producer->orientation.axes[2];
    uint32_t depth = producer->volume.size.axis[axis];
    uint32_t first = given->first_slice;
    uint32_t end = given->end_slice ? given->end_slice : depth;
    if (first >= end || end > depth)
        return vb_fail(error, VB_BAD_INPUT,
                       "--slices %u:%u is out of range: A must be below B, and B at most %u", first,
                       end, depth);
    for (size_t i = 0; i < arrlenu(plan->paths); i++)
        if (!is_container(plan->paths[i], "raw"))
            return vb_fail(error, VB_BAD_INPUT,
                           "--slices writes raw parts, not %s; join them, then use volbake convert",
                           plan->paths[i]);
    if (producer->volume.levels > 1)
        vb_text_printf(&plan->notes, "--slices leaves out the preset's mips\n");
    producer->is_part = true;
    producer->volume.levels = 1;
    producer->volume.size.axis[axis] = end - first;
    producer->origin[axis] = producer->orientation.flip[2] ? depth - end : first;
    return true;
}

vb_output *vb_plan_outputs_of(const vb_job_plan *plan, size_t index, char **recipe)
{
    const vb_batch *batch = &plan->batch;
    vb_variant variant = vb_batch_variant(batch, index);
    *recipe = plan->stores_recipe
                  ? vb_recipe_text_for(plan->recipe, batch->names_seed ? &variant.seed : NULL,
                                       batch->frame_count ? &variant.frame : NULL)
                  : NULL;
    vb_output *outputs = NULL;
    for (size_t i = 0; i < arrlenu(plan->outputs); i++) {
        arrput(outputs, plan->outputs[i]);
        outputs[i].path = plan->paths[index * arrlenu(plan->outputs) + i];
        outputs[i].recipe = *recipe;
    }
    return outputs;
}

static void list_files(vb_job_plan *plan, size_t index)
{
    for (size_t i = 0; i < arrlenu(plan->outputs); i++) {
        vb_output output = plan->outputs[i];
        output.path = plan->paths[index * arrlenu(plan->outputs) + i];
        char **voxel_files = NULL;
        char **side_files = NULL;
        vb_output_files(&output, &voxel_files, &side_files);
        for (size_t j = 0; j < arrlenu(voxel_files); j++)
            arrput(plan->files, ((volbake_file){.path = voxel_files[j]}));
        for (size_t j = 0; j < arrlenu(side_files); j++)
            arrput(plan->files, ((volbake_file){.path = side_files[j], .is_side_file = true}));
        arrfree(voxel_files);
        arrfree(side_files);
    }
}

static bool pads_alpha(const vb_producer *producer)
{
    if (producer->source || producer->volume.format->channels < 4)
        return false;
    const vb_stage *stages = producer->recipes->recipe->stages;
    for (size_t i = 0; i < arrlenu(stages); i++)
        if (stages[i].channels[3] != VB_NO_NODE)
            return false;
    return true;
}

bool vb_plan_finish_outputs(vb_job_plan *plan, const volbake_outputs *given, vb_error *error)
{
    if (given->some_slices && !keep_some_slices(plan, given, error))
        return false;
    const vb_producer *producer = &plan->producer;
    plan->stores_recipe = plan->recipe && !given->no_recipe;
    for (size_t i = 0; i < arrlenu(plan->outputs); i++) {
        plan->outputs[i].volume = vb_oriented_volume(&producer->volume, producer->orientation);
        plan->outputs[i].recipe = plan->stores_recipe ? plan->recipe : NULL;
        plan->outputs[i].pads_alpha = pads_alpha(producer);
    }
    if (!vb_outputs_check(plan->outputs, arrlenu(plan->outputs), error))
        return false;
    for (size_t i = 0; i < arrlenu(plan->outputs); i++)
        vb_output_note_losses(&plan->outputs[i], &plan->notes);
    for (size_t index = 0; index < vb_batch_size(&plan->batch); index++)
        list_files(plan, index);
    if (plan->outputs[0].target)
        vb_target_advise(&plan->outputs[0], &plan->advice);
    return true;
}
