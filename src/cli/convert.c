#include "base/thread.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/task.h"
#include "volume/filter.h"

#include <stb_ds.h>

static bool is_upright(vb_orientation orientation)
{
    for (unsigned i = 0; i < 3; i++)
        if (orientation.axes[i] != i || orientation.flip[i])
            return false;
    return true;
}

static bool plan_volume(vb_delivery_plan *plan, const cli_options *options, vb_error *error)
{
    const vb_overrides *asked = &options->overrides;
    if (asked->format &&
        !(plan->volume.format = cli_parse_format("--format", asked->format, error)))
        return false;
    if (options->mips || options->no_mips)
        plan->volume.levels = options->mips ? vb_full_level_count(plan->volume.size) : 1;
    plan->orientation = VB_UPRIGHT;
    return (!asked->axes || vb_orientation_parse_axes(asked->axes, &plan->orientation, error)) &&
           (!asked->flip || vb_orientation_parse_flip(asked->flip, &plan->orientation, error));
}

// Whether the new voxels are the old ones, give or take their order and block compression.
static bool is_copy(const vb_volume *old, const vb_volume *new)
{
    return old->format->channels == new->format->channels &&
           old->format->component == new->format->component &&new->levels <= old->levels;
}

// The carried recipe with this conversion's changes, where baking that gives exactly the new
// voxels; else NULL. Voxels that were already rounded give other results than the recipe's floats.
static vb_job *load_converted_recipe(const cli_task *task, const cli_options *options)
{
    const vb_volume *old = &task->source->volume;
    const vb_volume *new = &task->plan.volume;
    bool exact = is_copy(old, new) ? !old->format->compressed : old->format->component == VB_FLOAT;
    vb_error ignored = {0};
    vb_job *job = exact ? vb_job_load(task->subject, NULL, &ignored) : NULL;
    if (!job)
        return NULL;
    vb_overrides changes = options->overrides;
    changes.format = new->format->name;
    changes.mips = new->levels > 1 ? VOLBAKE_ON : VOLBAKE_OFF;
    bool orients_twice = !is_upright(job->recipe->orientation) &&
                         (changes.axes || changes.flip || (new->levels > 1 && !is_copy(old, new)));
    // Passes may keep working state in the channels that the file lacks.
    bool reveals_state =
        arrlenu(job->recipe->stages) > 1 && new->format->channels > old->format->channels;
    if (!orients_twice && !reveals_state && vb_job_reload(job, &changes, &ignored))
        return job;
    vb_job_destroy(job);
    return NULL;
}

static bool check_with_recipe(cli_task *task, const cli_options *options, vb_error *error)
{
    const vb_source *source = task->source;
    const vb_delivery_plan *plan = &task->plan;
    if (!source->recipe ||
        (source->volume.format == plan->volume.format &&
         source->volume.levels == plan->volume.levels && is_upright(plan->orientation)))
        return cli_task_check(task, source->recipe, error);
    vb_job *converted = load_converted_recipe(task, options);
    bool ok = cli_task_check(task, converted ? converted->recipe->text : NULL, error);
    if (ok && !converted)
        cli_note("the recipe of %s is left out: it would not give these voxels", task->subject);
    vb_job_destroy(converted);
    return ok;
}

static bool choose_route(cli_task *task, vb_error *error)
{
    vb_delivery_plan *plan = &task->plan;
    vb_volume old = task->source->volume;
    if (plan->volume.format->channels < old.format->channels)
        cli_note("%s keeps only the first %u of %u channels", plan->volume.format->name,
                 plan->volume.format->channels, old.format->channels);
    if (!is_copy(&old, &plan->volume)) {
        task->job = vb_job_from_source(task->source, &plan->volume, error);
        task->source = NULL;
        return task->job != NULL;
    }
    plan->already_compressed = old.format == plan->volume.format && is_upright(plan->orientation);
    if (plan->already_compressed)
        return true;
    if (old.format->compressed && plan->volume.format->compressed)
        cli_note("moving voxels means compressing their blocks again, which loses a little");
    task->source = vb_source_decompress(task->source, error);
    return task->source != NULL;
}

static bool plan_task(cli_task *task, const cli_options *options, vb_error *error)
{
    if (!options->outputs && !options->target && !options->extension)
        return vb_fail(error, VB_BAD_INPUT, "convert needs -o OUT, or a --target");
    vb_file_log_reads(&task->reads);
    task->source = vb_source_open(task->subject, &options->layout, error);
    vb_file_log_reads(NULL);
    if (!task->source)
        return false;
    task->plan.volume = task->source->volume;

    const char *name = vb_path_base_name(task->subject);
    const char *dot = strrchr(name, '.');
    char *stem = vb_string_printf("%.*s", dot ? (int)(dot - name) : (int)strlen(name), name);
    bool ok = plan_volume(&task->plan, options, error) &&
              cli_task_add_outputs(task, options, stem, error);
    free(stem);
    if (!ok)
        return false;
    // A bake makes all levels or one, even where the source has only some.
    vb_volume *volume = &task->plan.volume;
    if (volume->levels > 1 && !is_copy(&task->source->volume, volume))
        volume->levels = vb_full_level_count(volume->size);
    return check_with_recipe(task, options, error) && choose_route(task, error);
}

bool cli_convert(const cli_options *options, vb_error *error)
{
    double start = vb_now();
    cli_task *tasks = NULL;
    arrput(tasks, (cli_task){.subject = cli_operand(options)});
    bool ok = plan_task(tasks, options, error) && cli_run_tasks(tasks, options, start, error);
    cli_task_free(tasks);
    arrfree(tasks);
    return ok;
}
