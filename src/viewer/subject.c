#include "viewer/subject.h"

#include "base/memory.h"
#include "container/container.h"
#include "viewer/collect.h"
#include "volume/filter.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { PIECE_VOXELS = 1 << 18, READ_BYTES = 1 << 22, BLOCK_EDGE = 4 };

// A name without an extension is a built-in preset.
static bool names_volume(const char *path)
{
    const char *dot = strrchr(vb_path_base_name(path), '.');
    return dot &&
           (vb_container_name(path) || !strcasecmp(dot, ".jpg") || !strcasecmp(dot, ".jpeg"));
}

static bool overrides_anything(const vb_overrides *overrides)
{
    return overrides->size[0] || overrides->format || overrides->has_seed || overrides->flip ||
           overrides->axes || overrides->mips != VOLBAKE_UNCHANGED || overrides->channel_count ||
           overrides->parameter_count || overrides->input_count;
}

static bool open_file(vb_subject *subject, const vb_layout *layout, vb_error *error)
{
    vb_source *stored = vb_source_open(subject->path, layout, error);
    if (!stored)
        return false;
    subject->volume = stored->volume;
    subject->file = vb_source_decompress(stored, error);
    return subject->file != NULL;
}

static bool open_preset(vb_subject *subject, const vb_overrides *overrides, vb_error *error)
{
    subject->job = vb_job_load(subject->path, overrides, error);
    if (!subject->job)
        return false;
    const vb_recipe *recipe = subject->job->recipe;
    subject->volume = recipe->volume;
    subject->volume.size = vb_oriented_size(recipe->volume.size, recipe->orientation);
    return true;
}

vb_subject *vb_subject_open(const char *path, const vb_overrides *overrides,
                            const vb_layout *layout, vb_error *error)
{
    vb_subject *subject = vb_allocate(1, sizeof *subject, error);
    if (!subject)
        return NULL;
    subject->path = path ? vb_string_printf("%s", path) : NULL;
    bool is_file = path && (layout->format || names_volume(path)) && !overrides_anything(overrides);
    if (is_file ? open_file(subject, layout, error) : open_preset(subject, overrides, error))
        return subject;
    vb_subject_destroy(subject);
    return NULL;
}

void vb_subject_rest(vb_subject *subject)
{
    if (!subject)
        return;
    vb_baker_destroy(subject->baker);
    subject->baker = NULL;
}

void vb_subject_destroy(vb_subject *subject)
{
    if (!subject)
        return;
    vb_subject_rest(subject);
    vb_job_destroy(subject->job);
    vb_source_destroy(subject->file);
    free(subject->path);
    free(subject);
}

const char *vb_subject_name(const vb_subject *subject)
{
    return subject->job ? subject->job->recipe->name : vb_path_base_name(subject->path);
}

unsigned vb_subject_input_count(const vb_subject *subject)
{
    return subject->job ? (unsigned)arrlen(subject->job->inputs) : 0;
}

const vb_volume *vb_subject_volume(const vb_subject *subject, unsigned input)
{
    return input ? &subject->job->inputs[input - 1]->volume : &subject->volume;
}

static const vb_format *plain_format(const vb_format *format)
{
    return vb_format_for(format->channels, format->component);
}

static bool read_box(vb_source *source, vb_reading *reading, vb_box box, vb_progress progress,
                     vb_error *error)
{
    vb_box whole = {.size = vb_level_size(source->volume.size, reading->level)};
    uint64_t row_bytes = vb_row_bytes(&source->volume, reading->level);
    uint64_t height = box.size.axis[1];
    uint64_t batch = VB_MIN(VB_MAX(READ_BYTES / row_bytes, 1), height);
    void *rows = vb_allocate(batch, row_bytes, error);
    bool ok = rows != NULL;
    for (uint64_t z = box.origin[2]; ok && z < box.origin[2] + box.size.axis[2]; z++) {
        for (uint64_t y = 0; ok && y < height; y += batch) {
            uint64_t first = box.origin[1] + y + z * whole.size.axis[1];
            uint64_t count = VB_MIN(batch, height - y);
            double done = (double)(z - box.origin[2]) / box.size.axis[2];
            ok = (progress.report(progress.context, done) ||
                  vb_fail(error, VB_FAILED, "cancelled")) &&
                 source->read(source, reading->level, first, count, rows, error);
            if (ok)
                vb_grid_take(&reading->grid, &whole, first, count, rows);
        }
    }
    free(rows);
    return ok;
}

// A BC voxel depends on the rest of its block.
static vb_box widen_to_blocks(vb_box box, vb_size size)
{
    for (unsigned axis = 0; axis < 2; axis++) {
        uint64_t end = vb_round_up(box.origin[axis] + box.size.axis[axis], BLOCK_EDGE);
        box.origin[axis] -= box.origin[axis] % BLOCK_EDGE;
        box.size.axis[axis] = (uint32_t)VB_MIN(end, size.axis[axis]) - box.origin[axis];
    }
    return box;
}

// Where the voxels of a box of the output come from.
static vb_box before_orientation(vb_box box, vb_size size, vb_orientation orientation)
{
    vb_box baked = {0};
    for (unsigned i = 0; i < 3; i++) {
        uint32_t mirrored = size.axis[i] - box.origin[i] - box.size.axis[i];
        baked.origin[orientation.axes[i]] = orientation.flip[i] ? mirrored : box.origin[i];
        baked.size.axis[orientation.axes[i]] = box.size.axis[i];
    }
    return baked;
}

static bool wake(vb_subject *subject, const vb_oven *oven, vb_error *error)
{
    vb_bake_request request = {
        .recipe = subject->job->recipe,
        .inputs = subject->job->inputs,
        .max_memory = oven->max_memory,
        .progress = oven->progress,
    };
    if (!subject->baker)
        subject->baker = vb_baker_create(oven->gpu, &request, error);
    return subject->baker != NULL;
}

// Mips come only with the whole volume, so `box` counts for level 0 alone.
static bool bake_box(vb_subject *subject, vb_reading *reading, vb_box box, vb_error *error)
{
    const vb_recipe *recipe = subject->job->recipe;
    vb_volume stored = subject->volume;
    vb_box baked = {.size = recipe->volume.size};
    if (reading->level > 0) {
        box = (vb_box){.size = vb_level_size(stored.size, reading->level)};
    } else {
        if (stored.format->compressed)
            box = widen_to_blocks(box, stored.size);
        baked = before_orientation(box, stored.size, recipe->orientation);
        stored.size = box.size;
        stored.levels = 1;
    }
    vb_volume plain = stored;
    plain.size = baked.size;
    plain.format = plain_format(stored.format);
    vb_sink *sink = vb_sink_collect(&reading->grid, &stored, reading->level, box, error);
    sink = sink ? vb_sink_compress(sink, &stored, error) : NULL;
    sink = sink ? vb_sink_orient(sink, &plain, recipe->orientation, error) : NULL;
    if (!sink)
        return false;
    bool ok = vb_baker_stream(subject->baker, reading->level > 0 ? NULL : &baked, sink, error) &&
              sink->finish(sink, error);
    vb_sink_destroy(sink);
    if (!ok)
        vb_subject_rest(subject);
    return ok;
}

bool vb_reading_start(vb_reading *reading, const vb_subject *subject, unsigned input,
                      unsigned level, vb_box box, uint64_t budget, vb_error *error)
{
    *reading = (vb_reading){.input = input, .level = level};
    const vb_format *format = plain_format(vb_subject_volume(subject, input)->format);
    return vb_grid_create(&reading->grid, format, box, budget, error);
}

bool vb_reading_done(const vb_reading *reading)
{
    return reading->layers_done == reading->grid.size.axis[2];
}

uint32_t vb_reading_piece(const vb_reading *reading, const vb_subject *subject)
{
    const vb_grid *grid = &reading->grid;
    uint32_t left = grid->size.axis[2] - reading->layers_done;
    if (subject->job && !reading->input && reading->level > 0)
        return left;
    uint32_t area = grid->size.axis[0] * grid->size.axis[1];
    return grid->step > 1 ? 1 : VB_MIN(VB_MAX(PIECE_VOXELS / area, 1), left);
}

bool vb_reading_advance(vb_reading *reading, vb_subject *subject, const vb_oven *oven,
                        vb_error *error)
{
    vb_source *source = reading->input ? subject->job->inputs[reading->input - 1] : subject->file;
    vb_box box = reading->grid.box;
    box.origin[2] += reading->layers_done * reading->grid.step;
    box.size.axis[2] = vb_reading_piece(reading, subject);
    bool ok = source ? read_box(source, reading, box, oven->progress, error)
                     : wake(subject, oven, error) && bake_box(subject, reading, box, error);
    if (ok)
        reading->layers_done += box.size.axis[2];
    return ok;
}
