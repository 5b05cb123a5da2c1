#include "job/job.h"

#include "base/memory.h"
#include "container/container.h"
#include "job/digest.h"
#include "preset/builtin.h"
#include "volume/filter.h"

#include <stb_ds.h>

static bool is_volume(const char *path)
{
    return strchr(vb_path_base_name(path), '.') && vb_container_name(path);
}

static bool read_carried_recipe(const char *path, vb_text *text, vb_error *error)
{
    bool is_raw = strcmp(vb_container_name(path), "raw") == 0;
    vb_source *source = is_raw ? NULL : vb_source_open(path, NULL, error);
    if (source && source->recipe)
        vb_text_printf(text, "%s", source->recipe);
    else
        vb_fail(error, VB_BAD_INPUT,
                "%s carries no recipe to bake; volbake convert changes a volume's format", path);
    vb_source_destroy(source);
    return text->data != NULL;
}

static bool read_preset(vb_job *job, vb_error *error)
{
    const char *name = job->preset;
    job->is_file = strcmp(name, "-") != 0 && vb_path_exists(name) && !vb_path_is_folder(name);
    if (job->is_file && is_volume(name))
        return read_carried_recipe(name, &job->text, error);
    if (job->is_file || strcmp(name, "-") == 0)
        return vb_file_read_all(name, VB_MAX_PRESET_BYTES, &job->text, error);
    const char *built_in = vb_builtin_text(name);
    if (built_in) {
        vb_text_printf(&job->text, "%s", built_in);
        return true;
    }
    vb_text hint = {0};
    vb_builtin_hint(name, &hint);
    vb_fail(error, VB_BAD_INPUT, "'%s' is %s, and no built-in preset%s", name,
            vb_path_is_folder(name) ? "a folder" : "no file",
            hint.length ? hint.data : "; see volbake presets");
    vb_text_free(&hint);
    return false;
}

static bool open_input(void *context, vb_input *input, vb_error *error)
{
    vb_job *job = context;
    vb_source *source = vb_source_open(input->path, &input->layout, error);
    if (!source || !(source = vb_source_decompress(source, error)))
        return false;
    arrput(job->inputs, source);
    input->volume = source->volume;
    return vb_source_digest(source, input->digest, error);
}

static void unload(vb_job *job)
{
    for (size_t i = 0; i < arrlenu(job->inputs); i++)
        vb_source_destroy(job->inputs[i]);
    arrfree(job->inputs);
    vb_recipe_destroy(job->recipe);
    job->recipe = NULL;
}

static bool fit(void *context, vb_recipe *recipe, bool names_format, vb_error *error)
{
    (void)error;
    if (!names_format && ((const vb_job *)context)->default_to_8_bit)
        recipe->volume.format = vb_format_for(recipe->volume.format->channels, VB_UNORM8);
    return true;
}

bool vb_job_reload(vb_job *job, const vb_overrides *overrides, vb_error *error)
{
    unload(job);
    vb_recipe_request request = {
        .text = job->text.data,
        .length = job->text.length,
        .label = job->preset && strcmp(job->preset, "-") == 0 ? "<stdin>" : job->preset,
        .path = job->is_file ? job->preset : NULL,
        .overrides = overrides,
        .opener = {open_input, job},
        .fitter = {fit, job},
    };
    job->recipe = vb_recipe_load(&request, error);
    return job->recipe != NULL;
}

vb_job *vb_job_load(const char *preset, const vb_overrides *overrides, vb_error *error)
{
    vb_job *job = vb_allocate(1, sizeof *job, error);
    if (!job)
        return NULL;
    job->preset = preset ? vb_string_printf("%s", preset) : NULL;
    vb_file_log_reads(&job->files);
    bool ok = (!preset || read_preset(job, error)) && vb_job_reload(job, overrides, error);
    vb_file_log_reads(NULL);
    if (ok)
        return job;
    vb_job_destroy(job);
    return NULL;
}

static bool describe_open_input(void *context, vb_input *input, vb_error *error)
{
    (void)error;
    input->volume = ((const vb_source *)context)->volume;
    return true;
}

vb_job *vb_job_from_source(vb_source *source, const vb_volume *wanted, vb_error *error)
{
    source = vb_source_decompress(source, error);
    vb_job *job = source ? vb_allocate(1, sizeof *job, error) : NULL;
    if (!job) {
        vb_source_destroy(source);
        return NULL;
    }
    arrput(job->inputs, source);
    int channels = (int)wanted->format->channels;
    vb_text_printf(&job->text,
                   "format: %s\nmips: %s\ninputs: {source: source}\n"
                   "channels: {%.*s: source.%.*s}\n",
                   wanted->format->name, wanted->levels > 1 ? "true" : "false", channels, "rgba",
                   channels, "rgba");
    vb_recipe_request request = {.text = job->text.data,
                                 .length = job->text.length,
                                 .label = "<convert>",
                                 .opener = {describe_open_input, source}};
    job->recipe = vb_recipe_load(&request, error);
    if (job->recipe)
        return job;
    vb_job_destroy(job);
    return NULL;
}

void vb_job_destroy(vb_job *job)
{
    if (!job)
        return;
    unload(job);
    vb_strings_free(job->files);
    vb_text_free(&job->text);
    free(job->preset);
    free(job);
}
