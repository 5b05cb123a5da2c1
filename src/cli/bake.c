// bake and convert: both open jobs, write them, and say what was written.
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/startup.h"
#include "base/thread.h"
#include "cli/commands.h"
#include "cli/messages.h"

#include <stb_ds.h>

enum { FILES_LISTED = 8 }; // more than these get one line

static const char *name_of(const volbake_file *file)
{
    return strcmp(file->path, "-") == 0 ? "standard output" : file->path;
}

static void summarise_files(const volbake_description *job)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < job->file_count; i++) {
        const volbake_file *file = &job->files[i];
        bytes += file->bytes;
        if (job->file_count <= FILES_LISTED)
            cli_note("wrote %s: %s%s%s", name_of(file),
                     file->is_side_file ? "" : cli_shape_label(&job->shape).text,
                     file->is_side_file ? "" : ", ", cli_bytes_label(file->bytes).text);
    }
    if (job->file_count > FILES_LISTED)
        cli_note("wrote %zu files, %s to %s: %s, %s in all", job->file_count, name_of(job->files),
                 name_of(&job->files[job->file_count - 1]), cli_shape_label(&job->shape).text,
                 cli_bytes_label(bytes).text);
}

static void summarise_job(const volbake_description *job)
{
    summarise_files(job);
    for (unsigned channel = 0; channel < job->shape.channels; channel++)
        if (job->result.clipped[channel] > VOLBAKE_NOTABLE_CLIPPING)
            cli_note("  %.1f%% of channel %c was clipped to 0..1, which is all that %s holds",
                     100 * job->result.clipped[channel], "rgba"[channel], job -> shape.format);
}

static void summarise(volbake_job *const *jobs, const volbake_device_info *device, double seconds)
{
    for (size_t i = 0; i < arrlenu(jobs); i++)
        summarise_job(volbake_describe(jobs[i]));
    if (device->renderer)
        cli_note("baked in %.2f s on %s%s", seconds, device->renderer,
                 device->software ? ", a software renderer" : "");
    for (size_t i = 0; i < arrlenu(jobs); i++)
        cli_note_lines(volbake_describe(jobs[i])->advice);
}

static void list_frames_done(volbake_job *const *jobs, vb_text *lines)
{
    for (size_t i = 0; i < arrlenu(jobs); i++)
        vb_text_printf(lines, "%s", volbake_describe(jobs[i])->frames_done);
}

// Also keeps what an interruption says up to date.
static bool report_progress(void *jobs, const volbake_job *job, double done)
{
    if (*volbake_describe(job)->frames_done) {
        vb_text farewell = {0};
        vb_text_printf(&farewell, "%s", cli_farewell());
        list_frames_done(jobs, &farewell);
        vb_interrupt_set_farewell(farewell.data);
        vb_text_free(&farewell);
    }
    cli_show_progress(job, done);
    return true;
}

static bool fail_with_frames_done(volbake_job *const *jobs, const volbake_error *failure,
                                  vb_error *error)
{
    vb_text done = {0};
    list_frames_done(jobs, &done);
    volbake_error told = *failure;
    if (done.length > 0)
        snprintf(told.message, sizeof told.message, "%.2000s\n%s", failure->message, done.data);
    vb_text_free(&done);
    return vb_fail_as(error, &told);
}

static bool list_outputs(volbake_job *const *jobs)
{
    for (size_t i = 0; i < arrlenu(jobs); i++)
        for (size_t j = 0; j < volbake_describe(jobs[i])->file_count; j++)
            puts(volbake_describe(jobs[i])->files[j].path);
    return true;
}

static bool write_jobs(volbake_job *const *jobs, const cli_options *options, double began,
                       vb_error *error)
{
    bool has_own_glsl = false;
    for (size_t i = 0; i < arrlenu(jobs); i++)
        has_own_glsl |= volbake_describe(jobs[i])->has_own_glsl;
    if (!has_own_glsl)
        vb_startup_widen_llvmpipe();
    vb_process_reserve_output();

    char *program = vb_process_executable();
    volbake_write_params params = {.depfile = options->depfile,
                                   .depfile_is_absolute = options->depfile_is_absolute,
                                   .depfile_target = options->depfile_target,
                                   .program = program,
                                   .report = options->report,
                                   .progress = report_progress,
                                   .context = (void *)jobs,
                                   .max_memory = options->max_memory};
    volbake_error failure;
    volbake_device *device = volbake_device_open(
        &(volbake_device_params){.choice = options->device, .on_first_use = true}, &failure);
    bool ok = device && volbake_write(device, jobs, arrlenu(jobs), &params, &failure);
    if (device)
        cli_note_lines(volbake_device_describe(device)->notes);
    if (ok)
        summarise(jobs, volbake_device_describe(device), vb_now() - began);
    volbake_device_close(device);
    free(program);
    return ok || fail_with_frames_done(jobs, &failure, error);
}

static bool open_and_write(const cli_options *options, volbake_use use, vb_error *error)
{
    double began = vb_now();
    for (size_t i = 0; i < arrlenu(options->outputs); i++)
        if (strcmp(options->outputs[i], "-") == 0 && vb_is_terminal(stdout))
            return vb_fail(error, VB_BAD_INPUT, "-o - would write raw voxels to the terminal");
    volbake_job **jobs = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < VB_MAX(arrlenu(options->operands), 1); i++) {
        arrput(jobs,
               cli_open(options, options->operands ? options->operands[i] : NULL, use, error));
        ok = jobs[i] != NULL;
    }
    ok = ok &&
         (options->list_outputs ? list_outputs(jobs) : write_jobs(jobs, options, began, error));
    for (size_t i = 0; i < arrlenu(jobs); i++)
        volbake_close(jobs[i]);
    arrfree(jobs);
    return ok;
}

volbake_job *cli_open(const cli_options *options, const char *path, volbake_use use,
                      vb_error *error)
{
    volbake_subject subject = {.path = path, .use = use, .layout = options->layout};
    volbake_error failure;
    volbake_job *job = volbake_open(&subject, &options->library, &failure);
    if (job)
        cli_note_lines(volbake_describe(job)->notes);
    else
        vb_fail_as(error, &failure);
    return job;
}

bool cli_bake(const cli_options *options, vb_error *error)
{
    return open_and_write(options, VOLBAKE_USE_RECIPE, error);
}

bool cli_convert(const cli_options *options, vb_error *error)
{
    const volbake_outputs *outputs = &options->library.outputs;
    if (!outputs->paths && !outputs->target && !outputs->extension)
        return vb_fail(error, VB_BAD_INPUT, "convert needs -o OUT, or a --target");
    return open_and_write(options, VOLBAKE_USE_VOXELS, error);
}
