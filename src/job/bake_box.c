// volbake_bake: a job's voxels, or a box of them, to the caller's callback.
#include "base/memory.h"
#include "job/crop.h"
#include "job/job.h"
#include "volume/transpose.h"

#include <stb_ds.h>

// Gives rows to the callback.
typedef struct {
    vb_sink sink;
    const volbake_bake_params *params;
    vb_callbacks *callbacks;
    vb_volume volume;
    uint64_t rows_given[VB_MAX_LEVELS];
} callback_sink;

static bool write_to_callback(vb_sink *sink, unsigned level, const void *data, uint64_t count,
                              vb_error *error)
{
    callback_sink *self = (callback_sink *)sink;
    const volbake_bake_params *params = self->params;
    volbake_rows rows = {.level = params->box ? params->box->level : level,
                         .first = self->rows_given[level],
                         .count = count,
                         .row_bytes = vb_row_bytes(&self->volume, level),
                         .data = data};
    rows.offset = rows.first * rows.row_bytes;
    for (unsigned larger = 0; larger < level; larger++)
        rows.offset += vb_level_bytes(&self->volume, larger);
    self->rows_given[level] += count;
    vb_callback_begin(self->callbacks);
    bool go_on = !self->callbacks->cancelled && params->receive(params->context, &rows);
    return vb_callback_end(self->callbacks, go_on) || vb_fail(error, VB_FAILED, "cancelled");
}

// The end of the filters. It decodes BC blocks where that is asked for.
typedef struct {
    vb_sink sink;
    vb_sink *next;
    vb_volume volume;
    uint8_t *decoded; // one row of blocks; NULL to pass rows on as they are
    uint64_t rows_taken[VB_MAX_LEVELS];
} decoding_sink;

static bool write_decoded(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                          vb_error *error)
{
    decoding_sink *self = (decoding_sink *)sink;
    if (!self->decoded)
        return self->next->write(self->next, level, rows, count, error);
    vb_size size = vb_level_size(self->volume.size, level);
    for (uint64_t i = 0; i < count; i++) {
        uint64_t top =
            self->rows_taken[level]++ % vb_rows_per_slice(&self->volume, level) * VB_BLOCK_SIDE;
        uint64_t height = VB_MIN(VB_BLOCK_SIDE, size.axis[1] - top);
        const uint8_t *blocks = (const uint8_t *)rows + i * vb_row_bytes(&self->volume, level);
        vb_format_decode_blocks(self->volume.format, blocks, size.axis[0], 0, height,
                                self->decoded);
        if (!self->next->write(self->next, level, self->decoded, height, error))
            return false;
    }
    return true;
}

static bool finish_decoding(vb_sink *sink, vb_error *error)
{
    (void)sink, (void)error;
    return true;
}

static void destroy_decoding(vb_sink *sink)
{
    free(((decoding_sink *)sink)->decoded);
    free(sink);
}

// Only borrows `next`.
static vb_sink *open_decoding(vb_sink *next, const vb_volume *volume, bool decodes, vb_error *error)
{
    decoding_sink *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    *self = (decoding_sink){
        {write_decoded, finish_decoding, destroy_decoding}, next, .volume = *volume};
    uint64_t voxels = (uint64_t)volume->size.axis[0] * VB_BLOCK_SIDE;
    if (!decodes || (self->decoded = vb_allocate(voxels, volume->format->channels, error)))
        return &self->sink;
    free(self);
    return NULL;
}

static bool check_box(const volbake_box *box, const vb_volume *volume, vb_error *error)
{
    if (box->level >= volume->levels)
        return vb_fail(error, VB_BAD_INPUT, "the box is on level %u, and the last is %u",
                       box->level, volume->levels - 1);
    vb_size size = vb_level_size(volume->size, box->level);
    for (unsigned axis = 0; axis < 3; axis++)
        if (box->size[axis] == 0 || (uint64_t)box->origin[axis] + box->size[axis] > size.axis[axis])
            return vb_fail(error, VB_BAD_INPUT,
                           "the box is empty, or does not lie within the level's %ux%ux%u voxels",
                           size.axis[0], size.axis[1], size.axis[2]);
    return true;
}

// A BC voxel depends on the rest of its block.
static vb_box widen_to_blocks(vb_box box, const vb_format *format, vb_size size)
{
    vb_box blocks = vb_box_in_blocks(box, format);
    for (unsigned axis = 0; format->compressed && axis < 2; axis++) {
        box.origin[axis] = blocks.origin[axis] * VB_BLOCK_SIDE;
        box.size.axis[axis] =
            VB_MIN(blocks.size.axis[axis] * VB_BLOCK_SIDE, size.axis[axis] - box.origin[axis]);
    }
    return box;
}

// `box` is before orientation, or NULL for all levels.
static bool stream(vb_producer *producer, const vb_box *box, unsigned level, bool decodes,
                   vb_sink *next, const vb_production *production, vb_error *error)
{
    vb_volume volume = vb_producer_box(producer, box);
    vb_volume delivered = vb_oriented_volume(&volume, producer->orientation);
    vb_sink *sink = vb_producer_filter(producer, box, NULL,
                                       open_decoding(next, &delivered, decodes, error), error);
    bool ok = sink && vb_producer_stream(producer, box, level, sink, production, error) &&
              sink->finish(sink, error);
    vb_sink_destroy(sink);
    return ok;
}

static bool bake_from(vb_producer *producer, const volbake_bake_params *params,
                      vb_callbacks *callbacks, const vb_production *production, vb_error *error)
{
    vb_volume volume = vb_oriented_volume(&producer->volume, producer->orientation);
    const vb_format *format = volume.format;
    bool decodes = params->decode_blocks && format->compressed;
    callback_sink receiver = {{.write = write_to_callback}, params, callbacks, .volume = volume};
    if (decodes)
        receiver.volume.format = vb_format_for(format->channels, format->component);
    if (!params->box)
        return stream(producer, NULL, 0, decodes, &receiver.sink, production, error);
    if (!check_box(params->box, &volume, error))
        return false;

    vb_box wanted;
    memcpy(wanted.origin, params->box->origin, sizeof wanted.origin);
    memcpy(wanted.size.axis, params->box->size, sizeof wanted.size.axis);
    vb_size size = vb_level_size(volume.size, params->box->level);
    vb_box widened = widen_to_blocks(wanted, format, size);
    if (!decodes && !vb_size_equal(widened.size, wanted.size))
        return vb_fail(error, VB_BAD_INPUT, "a box of %s must hold whole blocks, or be decoded",
                       format->name);
    for (unsigned axis = 0; axis < 3; axis++)
        wanted.origin[axis] -= widened.origin[axis];
    receiver.volume.size = wanted.size;
    vb_crop crop;
    vb_crop_init(&crop, &receiver.sink, receiver.volume.format->bytes, 0, widened.size, wanted);
    vb_box source = vb_box_before_orientation(widened, size, producer->orientation);
    bool ok = stream(producer, &source, params->box->level, decodes, &crop.sink, production, error);
    vb_crop_free(&crop);
    return ok;
}

bool vb_job_bake(volbake_device *device, volbake_job *job, const volbake_bake_params *params,
                 vb_callbacks *callbacks, vb_error *error)
{
    vb_job_plan *plan = job->plan;
    if (params->input > plan->description.input_count)
        return vb_fail(error, VB_BAD_INPUT, "there is no input %zu: the job has %zu", params->input,
                       plan->description.input_count);
    const vb_batch *batch = &plan->batch;
    if (params->seed >= batch->seed_count || params->frame >= VB_MAX(batch->frame_count, 1))
        return vb_fail(error, VB_BAD_INPUT, "the job has no such seed or frame; both count from 0");
    vb_variant variant = {batch->first_seed + params->seed, batch->first_frame + params->frame};
    vb_producer input = {.orientation = VB_UPRIGHT};
    if (params->input) {
        input.source = plan->producer.recipes->inputs[params->input - 1];
        input.volume = input.source->volume;
    }
    volbake_result result = {0};
    vb_production production = {device,
                                variant,
                                params->max_memory,
                                vb_callbacks_progress(callbacks, job),
                                &result,
                                .seeds = !params->box,
                                .frames = 1};
    double began = vb_now();
    bool ok =
        bake_from(params->input ? &input : &plan->producer, params, callbacks, &production, error);
    result.total_seconds = vb_now() - began;
    plan->description.result = result;
    return ok;
}
