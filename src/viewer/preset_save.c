#include "viewer/preset_save.h"

#include "base/file.h"
#include "preset/builtin.h"
#include "preset/recipe.h"
#include "viewer/preset_edit.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const vb_document *document;
    char *path;
    bool is_new;
    vb_text text;
    volbake_options options; // with which the saved preset gives the document's voxels
} saved_preset;

static char *unused_path(const char *stem)
{
    char *path = vb_string_printf("%s.yaml", stem);
    for (unsigned number = 2; vb_path_exists(path); number++) {
        free(path);
        path = vb_string_printf("%s-%u.yaml", stem, number);
    }
    return path;
}

// Values from --set and --seed are written too: the preset then gives what the window shows.
static bool edit(saved_preset *saved, const vb_text *original, vb_error *error)
{
    const volbake_description *description = saved->document->description;
    volbake_named_number *parameters = NULL;
    for (size_t i = 0; i < description->parameter_count; i++) {
        const volbake_parameter *parameter = &description->parameters[i];
        arrput(parameters, ((volbake_named_number){parameter->name, parameter->value}));
    }
    vb_preset_numbers numbers = {parameters, arrlenu(parameters), true, description->seed};
    bool ok = vb_preset_edit(original, &numbers, &saved->text, error);
    arrfree(parameters);
    saved->options.overrides.parameter_count = 0;
    saved->options.overrides.has_seed = false;
    return ok;
}

static bool compose(saved_preset *saved, vb_error *error)
{
    const vb_document *document = saved->document;
    const char *path = document->path;
    saved->is_new = document->preset.length == 0;
    saved->path =
        saved->is_new ? unused_path(document->description->name) : vb_string_printf("%s", path);
    if (!saved->is_new)
        return edit(saved, &document->preset, error);
    const char *built_in = path && !vb_path_is_file(path) ? vb_builtin_text(path) : NULL;
    // The recipe has every override in it already.
    if (!built_in) {
        vb_text_printf(&saved->text, "%s", document->description->recipe);
        saved->options.overrides = (volbake_overrides){0};
        return true;
    }
    vb_text original = {0};
    vb_text_printf(&original, "%s", built_in);
    bool ok = edit(saved, &original, error);
    vb_text_free(&original);
    return ok;
}

// An anchor, for one, would carry a new number to other places.
static bool check_same_recipe(const saved_preset *saved, vb_error *error)
{
    volbake_subject subject = {saved->path, saved->text.data, .size = saved->text.length};
    volbake_error failure;
    volbake_job *job = volbake_open(&subject, &saved->options, &failure);
    if (!job)
        return vb_fail_as(error, &failure);
    bool same = strcmp(volbake_describe(job)->recipe, saved->document->description->recipe) == 0;
    volbake_close(job);
    return same || vb_fail(error, VB_BAD_INPUT,
                           "the new numbers would change more than the values in the window; is "
                           "one of them shared through a YAML anchor?");
}

static bool check_untouched(const saved_preset *saved, vb_error *error)
{
    const vb_text *loaded = &saved->document->preset;
    vb_text now = {0};
    bool same = saved->is_new ? !vb_path_exists(saved->path)
                              : vb_file_read_all(saved->path, VB_MAX_PRESET_BYTES, &now, error) &&
                                    now.length == loaded->length &&
                                    memcmp(now.data, loaded->data, now.length) == 0;
    vb_text_free(&now);
    return same || vb_fail(error, VB_FAILED,
                           "another program has just changed it; look, and then save again");
}

static bool write_preset(const saved_preset *saved, vb_error *error)
{
    // A file that holds the values already keeps its date, so that no build runs again.
    const vb_text *loaded = &saved->document->preset;
    if (loaded->length == saved->text.length &&
        memcmp(loaded->data, saved->text.data, loaded->length) == 0)
        return true;
    vb_file *file = vb_file_create(saved->path, error);
    bool ok = file && vb_file_write(file, 0, saved->text.data, saved->text.length, error) &&
              check_untouched(saved, error) && vb_file_commit(&file, 1, error);
    vb_file_close(file);
    return ok;
}

bool vb_preset_save(vb_scheduler *scheduler, vb_error *error)
{
    const vb_document *document = scheduler->data.document;
    if (!document->description->bakes_recipe)
        return vb_fail(error, VB_BAD_INPUT, "This is a volume: it has no preset to save.");
    if (scheduler->document_state != VB_DOCUMENT_CURRENT)
        return vb_fail(error, VB_BAD_INPUT, "Nothing was saved. First mend this:\n%s",
                       scheduler->problem.message);
    saved_preset saved = {document, .options = scheduler->request.options};
    vb_error cause = {0};
    unsigned text_failures = vb_text_failures();
    bool ok = compose(&saved, &cause) && vb_text_check(text_failures, &cause) &&
              check_same_recipe(&saved, &cause) && write_preset(&saved, &cause);
    vb_text_free(&saved.text);
    if (!ok) {
        vb_fail(error, cause.status, "%s was not saved: %s", saved.path, cause.message);
        free(saved.path);
        return false;
    }
    char *whole_path = vb_path_absolute(saved.path);
    vb_scheduler_set_notice(scheduler, saved.is_new ? vb_string_printf("Saved as %s", whole_path)
                                                    : vb_string_printf("Saved %s", saved.path));
    scheduler->request.print(scheduler->notice);
    free(whole_path);
    vb_scheduler_follow_saved(scheduler, saved.path, &saved.options);
    return true;
}
