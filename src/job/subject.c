#include "job/subject.h"

#include "base/memory.h"
#include "container/container.h"
#include "preset/builtin.h"
#include "preset/recipe.h"

#include <stb_ds.h>

bool vb_layout_from_public(const volbake_layout *given, vb_layout *layout, vb_error *error)
{
    *layout = (vb_layout){.offset = given->offset,
                          .columns = given->columns,
                          .row_align = given->row_align,
                          .slice_align = given->slice_align};
    bool has_size = given->size[0] || given->size[1] || given->size[2];
    for (unsigned axis = 0; has_size && axis < 3; axis++) {
        uint32_t length = axis == 2 ? VB_MAX(given->size[axis], 1) : given->size[axis];
        if (length < 1 || length > VB_MAX_SIZE)
            return vb_fail(error, VB_BAD_INPUT, "--input-size must be from 1 to %d, not %u",
                           VB_MAX_SIZE, length);
        layout->size.axis[axis] = length;
    }
    if (given->format && !(layout->format = vb_layout_format_named(given->format)))
        return vb_fail(error, VB_BAD_INPUT,
                       "--input-format takes r, rg, rgb or rgba, then 8, 16, 16f or 32f, or else "
                       "bc4 or bc5; not '%s'",
                       given->format);
    return true;
}

static void list_file(const char *path, char ***files)
{
    if (path && strcmp(path, "-") != 0 && vb_path_is_file(path))
        arrput(*files, vb_string_printf("%s", path));
}

void vb_source_list_files(const vb_source *source, const char *path, char ***files)
{
    list_file(path, files);
    for (size_t i = 0; i < arrlenu(source->data_files); i++)
        list_file(source->data_files[i], files);
}

// Raw voxels have no signature. They are what is not text, or is named as a volume and is no
// preset.
static bool holds_raw_voxels(const char *path, const char *start, size_t size)
{
    bool is_utf16 = strncmp(start, "\xFF\xFE", 2) == 0 || strncmp(start, "\xFE\xFF", 2) == 0;
    if (is_utf16 || strstr(start, "channels"))
        return false;
    for (size_t i = 0; i < size; i++)
        if (start[i] > 0 && start[i] < '\t')
            return true;
    return strchr(vb_path_base_name(path), '.') && vb_container_name(path);
}

static bool fail_no_recipe(const vb_job_subject *subject, vb_error *error)
{
    return vb_fail(error, VB_BAD_INPUT,
                   "%s carries no recipe to bake; volbake convert changes a volume's format",
                   vb_job_subject_label(subject));
}

// Takes the file.
static bool open_volume(vb_job_subject *subject, vb_file *file, const vb_layout *layout,
                        vb_error *error)
{
    vb_text_free(&subject->preset);
    subject->volume = vb_source_open_file(file, layout, error);
    return subject->volume && (subject->use != VOLBAKE_USE_RECIPE || subject->volume->recipe ||
                               fail_no_recipe(subject, error));
}

// Reads up to one byte more than a preset may have.
static bool read_start(vb_file *file, vb_text *start, vb_error *error)
{
    size_t size = VB_MIN(vb_file_size(file), VB_MAX_PRESET_BYTES + 1);
    *start = (vb_text){vb_allocate(size + 1, 1, error), size, size + 1};
    return start->data && vb_file_read(file, 0, start->data, size, error);
}

// Takes the file.
static bool open_by_content(vb_job_subject *subject, vb_file *file, const vb_layout *layout,
                            vb_error *error)
{
    const vb_text *start = &subject->preset;
    bool ok = file && read_start(file, &subject->preset, error);
    if (ok && vb_looks_like_volume(start->data, start->length))
        return open_volume(subject, file, layout, error);
    if (ok && holds_raw_voxels(vb_file_path(file), start->data, start->length)) {
        if (subject->use != VOLBAKE_USE_RECIPE)
            return open_volume(subject, file, layout, error);
        ok = fail_no_recipe(subject, error);
    }
    vb_file_close(file);
    return ok && (start->length <= VB_MAX_PRESET_BYTES ||
                  vb_fail(error, VB_BAD_INPUT, "%s is larger than the limit of %d KiB",
                          vb_job_subject_label(subject), VB_MAX_PRESET_BYTES / 1024));
}

static bool open_built_in(vb_job_subject *subject, vb_error *error)
{
    const char *name = subject->path;
    const char *text = vb_builtin_text(name);
    if (text) {
        vb_text_printf(&subject->preset, "%s", text);
        return true;
    }
    vb_text hint = {0};
    vb_builtin_hint(name, &hint);
    vb_fail(error, VB_BAD_INPUT, "'%s' is %s, and no built-in preset%s", name,
            vb_path_is_folder(name) ? "a folder" : "no file",
            hint.length             ? hint.data
            : vb_names_slices(name) ? "; volbake convert makes a volume of slices"
                                    : "; see volbake presets");
    vb_text_free(&hint);
    return false;
}

bool vb_job_subject_open(vb_job_subject *subject, const volbake_subject *given, vb_error *error)
{
    vb_layout layout;
    if (!vb_layout_from_public(&given->layout, &layout, error))
        return false;
    const char *path = given->path;
    subject->path = path ? vb_string_printf("%s", path) : NULL;
    subject->use = given->use;
    bool wants_volume = given->use == VOLBAKE_USE_VOXELS || layout.format;
    if (!path && !given->data)
        return !wants_volume || vb_fail(error, VB_BAD_INPUT, "no volume is named");

    bool is_stream = !given->data && strcmp(path, "-") == 0;
    bool is_named = !given->data && !is_stream;
    bool is_slices = is_named && given->use != VOLBAKE_USE_RECIPE && vb_names_slices(path) &&
                     (wants_volume || !vb_builtin_text(path));
    if (is_named && !is_slices && !wants_volume &&
        (!vb_path_exists(path) || vb_path_is_folder(path)))
        return open_built_in(subject, error);
    subject->has_folder = path && !is_stream;
    if (is_slices) {
        if (!(subject->volume = vb_source_open(path, &layout, error)))
            return false;
    } else {
        vb_file *file =
            given->data
                ? vb_file_from_memory(path ? path : "<memory>", given->data, given->size, error)
                : vb_file_open_if(path, wants_volume ? NULL : vb_looks_like_volume, error);
        if (!(wants_volume ? open_volume : open_by_content)(subject, file, &layout, error))
            return false;
    }
    const char *on_disk = given->data ? NULL : path;
    if (subject->volume)
        vb_source_list_files(subject->volume, on_disk, &subject->files);
    else
        list_file(on_disk, &subject->files);
    return true;
}

void vb_job_subject_close(vb_job_subject *subject)
{
    vb_source_destroy(subject->volume);
    vb_text_free(&subject->preset);
    vb_strings_free(subject->files);
    free(subject->path);
}

const char *vb_job_subject_label(const vb_job_subject *subject)
{
    if (!subject->path)
        return "<memory>";
    return strcmp(subject->path, "-") == 0 ? "<stdin>" : subject->path;
}
