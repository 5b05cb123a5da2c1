#include "base/memory.h"
#include "base/thread.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/task.h"

#include <stb_ds.h>
#include <strings.h>

static bool is_container(const char *path, const char *name)
{
    const char *container = vb_container_name(path);
    return container && strcmp(container, name) == 0;
}

static bool writes_png(const cli_options *options, const char *default_extension)
{
    for (size_t i = 0; i < arrlenu(options->outputs); i++)
        if (is_container(options->outputs[i], "png"))
            return true;
    return !options->outputs && strcasecmp(default_extension, "png") == 0;
}

// Either end may be left out.
static bool parse_slices(const char *text, uint32_t depth, uint32_t *first, uint32_t *count,
                         vb_error *error)
{
    const char *colon = strchr(text, ':');
    uint64_t from = 0;
    uint64_t to = depth;
    if (!colon || (colon > text && !cli_parse_number(text, (size_t)(colon - text), &from)) ||
        (colon[1] && !cli_parse_number(colon + 1, strlen(colon + 1), &to)))
        return vb_fail(error, VB_BAD_INPUT, "--slices takes A:B, such as 0:64, not '%s'", text);
    if (from >= to || to > depth)
        return vb_fail(error, VB_BAD_INPUT,
                       "--slices %s is out of range: A must be below B, and B at most %u", text,
                       depth);
    *first = (uint32_t)from;
    *count = (uint32_t)(to - from);
    return true;
}

// Narrows the task to the box that becomes those slices once it is oriented.
static bool plan_part(cli_task *task, const cli_options *options, vb_text *stem, vb_error *error)
{
    if (options->mips || options->target)
        return vb_fail(error, VB_BAD_INPUT, "--slices writes raw without mips, so it excludes %s",
                       options->mips ? "--mips" : "--target");
    vb_delivery_plan *plan = &task->plan;
    unsigned axis = plan->orientation.axes[2];
    uint32_t depth = plan->volume.size.axis[axis];
    uint32_t first = 0;
    uint32_t count = 0;
    if (!parse_slices(options->slices, depth, &first, &count, error))
        return false;
    if (plan->volume.levels > 1)
        cli_note("--slices leaves out the preset's mips");
    plan->volume.levels = 1;
    plan->volume.size.axis[axis] = count;
    task->is_part = true;
    task->box.size = plan->volume.size;
    task->box.origin[axis] = plan->orientation.flip[2] ? depth - first - count : first;
    vb_text_printf(stem, "-%05u", first); // so that the parts sort into order
    return true;
}

static bool check_part_is_raw(const cli_task *task, vb_error *error)
{
    for (size_t i = 0; i < arrlenu(task->paths); i++)
        if (!is_container(task->paths[i], "raw"))
            return vb_fail(error, VB_BAD_INPUT,
                           "--slices writes raw parts, not %s; join them, then use volbake convert",
                           task->paths[i]);
    return true;
}

// What a --target changed becomes part of the recipe, so that the file can be baked again.
static bool follow_target(cli_task *task, vb_overrides overrides, vb_error *error)
{
    const vb_volume *wanted = &task->plan.volume;
    const vb_volume *loaded = &task->job->recipe->volume;
    if (wanted->format == loaded->format && wanted->levels == loaded->levels)
        return true;
    overrides.format = wanted->format->name;
    overrides.mips = wanted->levels > 1 ? VOLBAKE_ON : VOLBAKE_OFF;
    return vb_job_reload(task->job, &overrides, error);
}

static bool plan_task(cli_task *task, const cli_options *options, const vb_overrides *overrides,
                      vb_error *error)
{
    task->job = vb_job_load(task->subject, overrides, error);
    if (!task->job)
        return false;
    task->job->default_to_8_bit = writes_png(options, cli_default_extension(options, error));
    if (task->job->default_to_8_bit && !vb_job_reload(task->job, overrides, error))
        return false;
    for (size_t i = 0; i < arrlenu(task->job->files); i++)
        arrput(task->reads, vb_string_printf("%s", task->job->files[i]));
    task->plan.volume = task->job->recipe->volume;
    task->plan.orientation = task->job->recipe->orientation;

    vb_text stem = {0};
    vb_text_printf(&stem, "%s", task->job->recipe->name);
    bool ok = (!options->slices || plan_part(task, options, &stem, error)) &&
              cli_task_add_outputs(task, options, stem.data, error) &&
              (!options->slices || check_part_is_raw(task, error)) &&
              (!options->target || follow_target(task, *overrides, error)) &&
              cli_task_check(task, task->job->recipe->text, error);
    vb_text_free(&stem);
    return ok;
}

bool cli_bake(const cli_options *options, vb_error *error)
{
    double start = vb_now();
    const char *extension = cli_default_extension(options, error);
    if (!extension)
        return false;
    vb_overrides overrides = options->overrides;

    cli_task *tasks = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < VB_MAX(arrlenu(options->operands), 1); i++) {
        cli_task task = {.subject = options->operands ? options->operands[i] : NULL};
        ok = plan_task(&task, options, &overrides, error);
        arrput(tasks, task);
    }
    ok = ok && cli_run_tasks(tasks, options, start, error);
    for (size_t i = 0; i < arrlenu(tasks); i++)
        cli_task_free(&tasks[i]);
    arrfree(tasks);
    return ok;
}
