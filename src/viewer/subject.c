#include "viewer/subject.h"

#include "base/file.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { PIECE_VOXELS = 1 << 18 };

static vb_volume volume_of(const volbake_shape *shape)
{
    vb_volume volume = {
        .format = vb_format_named(shape->format), .levels = shape->levels, .srgb = shape->srgb};
    memcpy(volume.size.axis, shape->size, sizeof shape->size);
    return volume;
}

vb_subject *vb_subject_open(const volbake_subject *given, const volbake_options *options,
                            vb_error *error)
{
    volbake_error failure;
    volbake_job *job = volbake_open(given, options, &failure);
    if (!job)
        vb_fail_as(error, &failure);
    vb_subject *subject = job ? vb_allocate(1, sizeof *subject, error) : NULL;
    if (!subject) {
        volbake_close(job);
        return NULL;
    }
    subject->path = given->path ? vb_string_printf("%s", given->path) : NULL;
    subject->job = job;
    subject->about = volbake_describe(job);
    subject->volume = volume_of(&subject->about->shape);
    return subject;
}

void vb_subject_destroy(vb_subject *subject)
{
    if (!subject)
        return;
    volbake_close(subject->job);
    free(subject->path);
    free(subject);
}

// What the library's callbacks need.
typedef struct {
    vb_progress progress;
    vb_grid *grid;
    vb_box box;
} receiver;

static bool report(void *context, const volbake_job *job, double done)
{
    (void)job;
    vb_progress progress = ((const receiver *)context)->progress;
    return progress.report(progress.context, done);
}

static bool receive(void *context, const volbake_rows *rows)
{
    receiver *self = context;
    vb_grid_take(self->grid, &self->box, rows->first, rows->count, rows->data);
    return true;
}

bool vb_subject_save(vb_subject *subject, const vb_oven *oven, vb_error *error)
{
    volbake_write_params params = {.progress = report,
                                   .context = &(receiver){.progress = oven->progress},
                                   .max_memory = oven->max_memory};
    volbake_error failure;
    return volbake_write(oven->device, &subject->job, 1, &params, &failure) ||
           vb_fail_as(error, &failure);
}

const char *vb_subject_name(const vb_subject *subject)
{
    return subject->about->bakes_recipe ? subject->about->name : vb_path_base_name(subject->path);
}

unsigned vb_subject_input_count(const vb_subject *subject)
{
    return (unsigned)subject->about->input_count;
}

vb_volume vb_subject_volume(const vb_subject *subject, unsigned input)
{
    return input ? volume_of(&subject->about->inputs[input - 1].shape) : subject->volume;
}

bool vb_reading_start(vb_reading *reading, const vb_subject *subject, unsigned input,
                      unsigned level, vb_box box, uint64_t budget, vb_error *error)
{
    *reading = (vb_reading){.input = input, .level = level};
    const vb_format *format = vb_subject_volume(subject, input).format;
    return vb_grid_create(&reading->grid, vb_format_for(format->channels, format->component), box,
                          budget, error);
}

bool vb_reading_done(const vb_reading *reading)
{
    return reading->layers_done == reading->grid.size.axis[2];
}

uint32_t vb_reading_piece(const vb_reading *reading, const vb_subject *subject)
{
    const vb_grid *grid = &reading->grid;
    uint32_t left = grid->size.axis[2] - reading->layers_done;
    if (subject->about->bakes_recipe && !reading->input && reading->level > 0)
        return left;
    uint32_t area = grid->size.axis[0] * grid->size.axis[1];
    return grid->step > 1 ? 1 : VB_MIN(VB_MAX(PIECE_VOXELS / area, 1), left);
}

bool vb_reading_advance(vb_reading *reading, vb_subject *subject, const vb_oven *oven,
                        vb_error *error)
{
    vb_box box = reading->grid.box;
    box.origin[2] += reading->layers_done * reading->grid.step;
    uint32_t layers = vb_reading_piece(reading, subject);
    box.size.axis[2] = (layers - 1) * reading->grid.step + 1;
    volbake_box wanted = {.level = reading->level};
    memcpy(wanted.origin, box.origin, sizeof wanted.origin);
    memcpy(wanted.size, box.size.axis, sizeof wanted.size);
    volbake_bake_params params = {.box = &wanted,
                                  .decode_blocks = true,
                                  .input = reading->input,
                                  .receive = receive,
                                  .progress = report,
                                  .context = &(receiver){oven->progress, &reading->grid, box},
                                  .max_memory = oven->max_memory};
    volbake_error failure;
    if (!volbake_bake(oven->device, subject->job, &params, &failure))
        return vb_fail_as(error, &failure);
    reading->layers_done += layers;
    return true;
}
