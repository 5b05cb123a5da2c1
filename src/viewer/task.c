#include "viewer/task.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static const uint64_t SLICE_BYTES = 256 * VB_MIB;
static const uint64_t BODY_BYTES = 128 * VB_MIB;

static bool report(void *context, double done)
{
    vb_task *task = context;
    task->permille = (int)(1000 * (task->progress_base + done * task->progress_span));
    return !task->cancel;
}

static bool read_until_yield(vb_task *task, vb_reading *reading, vb_subject *subject,
                             const vb_oven *oven)
{
    double layers = reading->grid.size.axis[2];
    while (!vb_reading_done(reading) && !task->yield) {
        task->progress_base = reading->layers_done / layers;
        task->progress_span = vb_reading_piece(reading, subject) / layers;
        if (!vb_reading_advance(reading, subject, oven, &task->error))
            return false;
    }
    return true;
}

static bool make_slice(vb_task *task, vb_subject *subject, unsigned input, const vb_oven *oven,
                       vb_part *part)
{
    vb_volume shape = vb_subject_volume(subject, input);
    const vb_volume *volume = &shape;
    vb_view_state state = task->state;
    vb_state_adapt(&state, volume);
    vb_box box = {.size = vb_level_size(volume->size, state.level)};
    box.origin[state.axis] = vb_state_slice(&state, volume);
    box.size.axis[state.axis] = 1;

    vb_reading reading;
    bool ok =
        vb_reading_start(&reading, subject, input, state.level, box, SLICE_BYTES, &task->error);
    const vb_grid *body = input ? NULL : task->body;
    if (ok && body && body->step == 1) {
        uint64_t rows = (uint64_t)body->size.axis[1] * body->size.axis[2];
        vb_grid_take(&reading.grid, &body->box, 0, rows, body->voxels);
    } else if (ok) {
        ok = read_until_yield(task, &reading, subject, oven) && vb_reading_done(&reading);
    }
    part->grid = reading.grid;
    return ok && vb_histogram_create(&part->histogram, &part->grid, oven->progress, &task->error);
}

static bool make_slices(vb_task *task, vb_subject *subject, const vb_oven *oven)
{
    unsigned input = VB_MIN(task->state.input, vb_subject_input_count(subject));
    return make_slice(task, subject, 0, oven, &task->slice) &&
           (!input || make_slice(task, subject, input, oven, &task->input));
}

static bool open_subject(vb_task *task, const vb_oven *oven)
{
    task->opened = vb_subject_open(&(volbake_subject){.path = task->path, .layout = task->layout},
                                   &task->tuned.options, &task->error);
    if (!task->opened || task->kind == VB_TASK_INSPECT)
        return task->opened != NULL;
    if (task->new_subject)
        task->state = vb_state_initial(&task->opened->volume);
    return make_slices(task, task->opened, oven);
}

static bool read_body(vb_task *task, const vb_oven *oven)
{
    vb_reading *reading = task->reading;
    vb_box box = {.size = vb_level_size(task->subject->volume.size, task->state.level)};
    uint64_t budget = oven->max_memory ? VB_MIN(oven->max_memory, 8 * BODY_BYTES) : BODY_BYTES;
    if (!reading->grid.voxels &&
        !vb_reading_start(reading, task->subject, 0, task->state.level, box, budget, &task->error))
        return false;
    return read_until_yield(task, reading, task->subject, oven) &&
           (!vb_reading_done(reading) ||
            vb_histogram_create(&task->histogram, &reading->grid, oven->progress, &task->error));
}

static bool perform(vb_task *task, const vb_oven *oven)
{
    switch (task->kind) {
    case VB_TASK_INSPECT:
    case VB_TASK_OPEN:
        return open_subject(task, oven);
    case VB_TASK_SLICE:
        return make_slices(task, task->subject, oven);
    case VB_TASK_BODY:
        return read_body(task, oven);
    case VB_TASK_MEDIUM:
        return vb_medium_create(&task->medium, task->body, &task->settings, &task->error);
    case VB_TASK_SAVE:
        return vb_subject_save(task->subject, oven, &task->error);
    case VB_TASK_NONE:
        break;
    }
    return true;
}

void vb_task_run(vb_task *task, volbake_device *device, uint64_t max_memory)
{
    task->progress_span = 1;
    task->ok = perform(task, &(vb_oven){device, max_memory, {report, task}});
}

void vb_task_clear(vb_task *task)
{
    free(task->path);
    vb_tuned_free(&task->tuned);
    vb_subject_destroy(task->opened);
    vb_part_free(&task->slice);
    vb_part_free(&task->input);
    vb_histogram_free(&task->histogram);
    vb_medium_free(&task->medium);
    memset(task, 0, sizeof *task);
}
