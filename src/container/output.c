// Writing: what is the same for all containers.
#include "base/memory.h"
#include "container/table.h"
#include "container/target.h"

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
    static const unsigned flags[] = {[VB_HALF] = VB_HOLDS_HALF, [VB_FLOAT] = VB_HOLDS_FLOAT};
    return format->compressed ? VB_HOLDS_BC : flags[format->component];
}

static const vb_format *nearest_format(const vb_container *kind, const vb_format *format)
{
    vb_component widest = kind->flags & VB_HOLDS_FLOAT ? VB_FLOAT : VB_UNORM16;
    return vb_format_for(format->channels, format->compressed ? VB_UNORM8 : widest);
}

bool vb_output_check(const vb_output *output, vb_error *error)
{
    const vb_container *kind = vb_container_for_path(output->path);
    if (!kind || !kind->write)
        return refuse(output, "the extension picks the container, and must be", 0, error);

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
    if (target->write_settings(output, path, settings, error) && settings->length > 0)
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
        char *path = engine_settings(&vb_targets[i], output, &settings, &cause);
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

vb_sink *vb_output_open(const vb_output *output, vb_file ***files, vb_error *error)
{
    if (!vb_output_check(output, error))
        return NULL;
    vb_file *file = vb_output_add_file(output->path, files, error);
    if (!file || !add_engine_settings(output, files, error))
        return NULL;
    counting_sink *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->sink = (vb_sink){counting_write, counting_finish, counting_destroy};
    for (unsigned level = 0; level < output->volume.levels; level++)
        self->missing[level] = vb_row_count(&output->volume, level);
    self->writer = vb_container_for_path(output->path)->write(output, file, files, error);
    if (self->writer)
        return &self->sink;
    free(self);
    return NULL;
}

void vb_output_files(const vb_output *output, char ***voxel_files, char ***side_files)
{
    arrput(*voxel_files, vb_string_printf("%s", output->path));
    vb_output_side_files(output, side_files);
}

void vb_output_side_files(const vb_output *output, char ***paths)
{
    const vb_container *kind = vb_container_for_path(output->path);
    if (kind && kind->data_path)
        arrput(*paths, kind->data_path(output->path));
    for (size_t i = 0; i < vb_target_count; i++) {
        vb_text settings = {0};
        char *path = engine_settings(&vb_targets[i], output, &settings, &(vb_error){0});
        if (path)
            arrput(*paths, path);
        vb_text_free(&settings);
    }
}

void vb_output_note_losses(const vb_output *output, vb_text *notes)
{
    const vb_container *kind = vb_container_for_path(output->path);
    const vb_volume *volume = &output->volume;
    const char *name = strcmp(output->path, "-") == 0 ? "standard output" : output->path;
    if (!kind)
        return;
    if (volume->space.dimension && !volume->space.size_only && !(kind->flags & VB_HOLDS_SPACE))
        vb_text_printf(
            notes, "%s has no room for the voxels' spacing and origin; .nrrd keeps them\n", name);
    bool rgba8_only = kind->flags & VB_LABELS_SRGB_RGBA8;
    bool labelled = kind->flags & VB_LABELS_SRGB ||
                    (rgba8_only && volume->format == vb_format_for(4, VB_UNORM8));
    if (volume->srgb && !labelled)
        vb_text_printf(notes,
                       "%s has no room for the label that its colour is sRGB; %s.ktx2 keeps it\n",
                       name, rgba8_only ? "rgba8 or " : "");
}
