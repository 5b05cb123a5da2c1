// Writing: what is the same for all containers.
#include "base/memory.h"
#include "container/engine.h"
#include "container/slices.h"
#include "container/table.h"
#include "volume/grids.h"

#include <stb_ds.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Ends the message with the extensions of the containers that can be written and have `flags`.
static bool refuse(const vb_output *output, const char *problem, unsigned flags, vb_error *error)
{
    vb_text list = {0};
    vb_text_append(&list, "", 0);
    for (size_t i = 0; i < vb_container_count; i++)
        if (vb_containers[i].write && (vb_containers[i].flags & flags) == flags)
            vb_text_printf(&list, "%s.%s", list.length ? ", " : "", vb_containers[i].name);
    vb_fail(error, VB_BAD_INPUT, "cannot write %s: %s %s%s", output->path, problem,
            strchr(list.data, ',') ? "one of " : "", list.data);
    vb_text_free(&list);
    return false;
}

static unsigned flag_of(const vb_format *format)
{
    return format->compressed ? VB_HOLDS_BC : 1U << format->component;
}

// The same component, or else the widest.
static const vb_format *nearest_format(const vb_container *kind, const vb_format *format)
{
    unsigned component = kind->flags & 1U << format->component ? format->component : VB_FLOAT;
    while (!(kind->flags & 1U << component))
        component--;
    return vb_format_for(format->channels, (vb_component)component);
}

bool vb_output_check(const vb_output *output, vb_error *error)
{
    const vb_container *kind = vb_container_for_path(output->path);
    if (!kind || !kind->write)
        return refuse(output, "the extension picks the container, and must be", 0, error);

    if (vb_is_slice_pattern(output->path))
        return vb_slices_check(output, error);
    if (kind->flags & VB_IS_FIELD && output->volume.flipbook)
        return vb_fail(error, VB_BAD_INPUT,
                       "cannot write %s: %s would take the frames for a third direction in space; "
                       "put {frame} in the name, or write an image",
                       output->path, kind->title);

    const vb_format *format = output->volume.format;
    unsigned needs = flag_of(format) | (output->volume.levels > 1 ? VB_HOLDS_MIPS : 0);
    char problem[128];
    if (flag_of(format) & ~kind->flags)
        snprintf(problem, sizeof problem, "%s cannot hold %s; use --format %s, or", kind->title,
                 format->name, nearest_format(kind, format)->name);
    else if (needs & ~kind->flags)
        snprintf(problem, sizeof problem, "%s cannot hold mips; use --no-mips, or", kind->title);
    else
        return !kind->check || kind->check(output, error);
    return refuse(output, problem, needs, error);
}

static unsigned options_of(const vb_output *output)
{
    return (output->zstd_level ? VB_TAKES_ZSTD : 0U) | (output->columns ? VB_TAKES_COLUMNS : 0U) |
           (output->row_align || output->slice_align ? VB_TAKES_ALIGN : 0U);
}

bool vb_outputs_check(const vb_output *outputs, size_t count, vb_error *error)
{
    unsigned given = 0;
    unsigned taken = 0;
    for (size_t i = 0; i < count; i++) {
        if (!vb_output_check(&outputs[i], error))
            return false;
        given |= options_of(&outputs[i]);
        taken |= vb_container_for_path(outputs[i].path)->flags;
    }
    if (given & ~taken & VB_TAKES_ZSTD)
        return refuse(outputs, "--zstd is only for", VB_TAKES_ZSTD, error);
    if (given & ~taken & VB_TAKES_COLUMNS)
        return refuse(outputs, "--columns is only for", VB_TAKES_COLUMNS, error);
    if (given & ~taken & VB_TAKES_ALIGN)
        return refuse(outputs, "--row-align and --slice-align are only for", VB_TAKES_ALIGN, error);
    return true;
}

// Wraps every writer, so that none can be given more rows than it has room for, or finish a file
// with rows missing.
typedef struct {
    vb_sink sink;
    vb_sink *writer;
    uint64_t missing[VB_MAX_LEVELS];
} counting_sink;

static bool counting_write(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                           vb_error *error)
{
    counting_sink *self = (counting_sink *)sink;
    if (level >= VB_MAX_LEVELS || count > self->missing[level])
        return vb_fail(error, VB_FAILED, "level %u was given too many rows", level);
    self->missing[level] -= count;
    return count == 0 || self->writer->write(self->writer, level, rows, count, error);
}

static bool counting_finish(vb_sink *sink, vb_error *error)
{
    counting_sink *self = (counting_sink *)sink;
    for (unsigned level = 0; level < VB_MAX_LEVELS; level++)
        if (self->missing[level])
            return vb_fail(error, VB_FAILED, "level %u lacks %" PRIu64 " rows", level,
                           self->missing[level]);
    return self->writer->finish(self->writer, error);
}

static void counting_destroy(vb_sink *sink)
{
    vb_sink_destroy(((counting_sink *)sink)->writer);
    free(sink);
}

// The path and contents of the target's file of settings. NULL where there is none to write.
static char *engine_settings(const vb_target *target, const vb_output *output, vb_text *settings,
                             vb_error *error)
{
    if (!target->settings || !vb_target_loads(target, output->path))
        return NULL;
    char *path = vb_string_printf("%s%s", output->path, target->settings);
    bool ok = vb_engine_read_settings(path, settings, error);
    char *old = vb_string_printf("%s", ok ? settings->data : "");
    if (ok)
        target->edit_settings(output, settings);
    // With the target it is one of the command's files, whether or not it changes.
    ok = ok && settings->length > 0 &&
         (output->target == target || strcmp(old, settings->data) != 0);
    free(old);
    if (ok)
        return path;
    free(path);
    return NULL;
}

static bool add_engine_settings(const vb_output *output, vb_file ***files, vb_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < vb_target_count; i++) {
        vb_text settings = {0};
        vb_error cause = {0};
        char *path = engine_settings(vb_targets[i], output, &settings, &cause);
        if (path) {
            vb_file *file = vb_output_add_file(path, files, error);
            ok = file && vb_file_write(file, 0, settings.data, settings.length, error);
        } else if (cause.status != VB_OK) {
            ok = vb_fail(error, cause.status, "%s", cause.message);
        }
        vb_text_free(&settings);
        free(path);
    }
    return ok;
}

static vb_sink *open_writer(const vb_output *output, vb_file ***files, vb_error *error)
{
    if (vb_is_slice_pattern(output->path))
        return vb_slices_write(output, files, error);
    vb_file *file = vb_output_add_file(output->path, files, error);
    if (!file || !add_engine_settings(output, files, error))
        return NULL;
    return vb_container_for_path(output->path)->write(output, file, files, error);
}

vb_sink *vb_output_open(const vb_output *output, vb_file ***files, vb_error *error)
{
    if (!vb_output_check(output, error))
        return NULL;
    counting_sink *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->sink = (vb_sink){counting_write, counting_finish, counting_destroy};
    for (unsigned level = 0; level < output->volume.levels; level++)
        self->missing[level] = vb_row_count(&output->volume, level);
    self->writer = open_writer(output, files, error);
    if (self->writer)
        return &self->sink;
    free(self);
    return NULL;
}

static void add_side_files(const vb_output *output, char ***paths)
{
    const vb_container *kind = vb_container_for_path(output->path);
    if (kind && kind->data_path)
        arrput(*paths, kind->data_path(output->path));
    for (size_t i = 0; i < vb_target_count; i++) {
        vb_text settings = {0};
        char *path = engine_settings(vb_targets[i], output, &settings, &(vb_error){0});
        if (path)
            arrput(*paths, path);
        vb_text_free(&settings);
    }
}

void vb_output_files(const vb_output *output, char ***voxel_files, char ***side_files)
{
    bool numbered = vb_is_slice_pattern(output->path);
    for (uint32_t z = 0; z < (numbered ? output->volume.size.axis[2] : 1); z++) {
        char *path = vb_name_with_number(output->path, VB_SLICE_PLACEHOLDER, z);
        vb_output one = numbered ? vb_slice_output(output, path, z) : *output;
        add_side_files(&one, side_files);
        arrput(*voxel_files, path);
    }
}

static void note_unwritten_channels(const vb_output *output, const char *name, vb_text *notes)
{
    vb_grid field = vb_volume_field(&output->volume);
    if (field.count < output->volume.format->channels - output->pads_alpha)
        vb_text_printf(notes,
                       "%s takes its vectors from %.*s, and has no room for another channel\n",
                       name, (int)field.count, &"rgba"[field.first]);
}

static void note_older_slices(const vb_output *output, vb_text *notes)
{
    char *next =
        vb_name_with_number(output->path, VB_SLICE_PLACEHOLDER, output->volume.size.axis[2]);
    if (vb_path_exists(next))
        vb_text_printf(notes, "%s and any later slices are not of this volume; delete them\n",
                       next);
    free(next);
}

void vb_output_note_losses(const vb_output *output, vb_text *notes)
{
    const vb_container *kind = vb_container_for_path(output->path);
    const vb_volume *volume = &output->volume;
    const char *name = strcmp(output->path, "-") == 0 ? "standard output" : output->path;
    if (!kind)
        return;
    if (kind->flags & VB_IS_ONE_FIELD)
        note_unwritten_channels(output, name, notes);
    if (vb_is_slice_pattern(output->path))
        note_older_slices(output, notes);
    if (volume->space.dimension && !volume->space.size_only && !(kind->flags & VB_HOLDS_SPACE))
        vb_text_printf(
            notes, "%s has no room for the voxels' spacing and origin; .nrrd keeps them\n", name);
    bool rgba8_only = kind->flags & VB_LABELS_SRGB_RGBA8;
    bool labelled = kind->flags & VB_LABELS_SRGB ||
                    (rgba8_only && volume->format == vb_format_for(4, VB_UNORM8));
    if (volume->srgb && !labelled && !output->target)
        vb_text_printf(notes,
                       "%s has no room for the label that its colour is sRGB; %s.ktx2 keeps it\n",
                       name, rgba8_only ? "rgba8 or " : "");
}
