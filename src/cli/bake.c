// bake and convert: both open jobs, write them, and say what was written.
#include "base/memory.h"
#include "base/process.h"
#include "base/startup.h"
#include "base/thread.h"
#include "cli/commands.h"
#include "cli/messages.h"

#include <stb_ds.h>

static void summarise_job(const volbake_description *job)
{
    for (size_t i = 0; i < job->file_count; i++) {
        const volbake_file *file = &job->files[i];
        cli_note("wrote %s: %s%s%s", strcmp(file->path, "-") == 0 ? "standard output" : file->path,
                 file->is_side_file ? "" : cli_shape_label(&job->shape).text,
                 file->is_side_file ? "" : ", ", cli_bytes_label(file->bytes).text);
    }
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
                                   .program = program,
                                   .report = options->report,
                                   .progress = cli_progress_bar(),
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
    return ok || vb_fail_as(error, &failure);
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
    ok = ok && write_jobs(jobs, options, began, error);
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
