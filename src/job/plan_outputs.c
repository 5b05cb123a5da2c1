// Plans a job's files: their names, the format that suits them, and whether they can hold it.
#include "container/target.h"
#include "job/plan.h"

#include <stb_ds.h>

static bool is_container(const char *path, const char *name)
{
    const char *container = vb_container_name(path);
    return container && strcmp(container, name) == 0;
}

static void add_output(vb_job_plan *plan, const volbake_outputs *given, const char *name)
{
    bool in_folder = given->folder && strcmp(name, "-") != 0;
    char *path = in_folder ? vb_path_in_folder(given->folder, name) : vb_string_printf("%s", name);
    arrput(plan->paths, path);
    vb_output output = {.path = path,
                        .zstd_level = (int)given->zstd_level,
                        .columns = given->columns,
                        .row_align = given->row_align,
                        .slice_align = given->slice_align};
    arrput(plan->outputs, output);
}

static void add_default_output(vb_job_plan *plan, const volbake_outputs *given,
                               const vb_target *target)
{
    const char *extension = target ? target->extension : given->some_slices ? "raw" : "ktx2";
    if (given->extension)
        extension = given->extension + (given->extension[0] == '.');
    vb_text name = {0};
    vb_text_printf(&name, "%s", plan->name);
    if (given->some_slices)
        vb_text_printf(&name, "-%05u", given->first_slice); // so that the parts sort into order
    vb_text_printf(&name, ".%s", extension);
    add_output(plan, given, name.data);
    vb_text_free(&name);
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
    plan->folder = given->folder ? vb_string_printf("%s", given->folder) : NULL;
    for (size_t i = 0; i < given->path_count; i++) {
        add_output(plan, given, given->paths[i]);
        if (strcmp(plan->paths[i], "-") != 0 && vb_path_is_folder(plan->paths[i]))
            return vb_fail(error, VB_BAD_INPUT, "%s is a folder; did you mean --output-dir?",
                           plan->paths[i]);
    }
    if (given->path_count == 0)
        add_default_output(plan, given, target);

    vb_volume *volume = &plan->producer.volume;
    bool was_float = vb_component_is_float(volume->format->component);
    for (size_t i = 0; !names_format && i < arrlenu(plan->paths); i++)
        if (is_container(plan->paths[i], "png"))
            volume->format = vb_format_for(volume->format->channels, VB_UNORM8);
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

bool vb_plan_finish_outputs(vb_job_plan *plan, const volbake_outputs *given, vb_error *error)
{
    if (given->some_slices && !keep_some_slices(plan, given, error))
        return false;
    const vb_producer *producer = &plan->producer;
    for (size_t i = 0; i < arrlenu(plan->outputs); i++) {
        plan->outputs[i].volume = vb_oriented_volume(&producer->volume, producer->orientation);
        plan->outputs[i].recipe = given->no_recipe ? NULL : plan->recipe;
    }
    if (!vb_outputs_check(plan->outputs, arrlenu(plan->outputs), error))
        return false;
    for (size_t i = 0; i < arrlenu(plan->outputs); i++) {
        vb_output_side_files(&plan->outputs[i], &plan->side_files);
        vb_output_note_losses(&plan->outputs[i], &plan->notes);
    }
    if (plan->outputs[0].target)
        vb_target_advise(&plan->outputs[0], &plan->advice);
    return true;
}
