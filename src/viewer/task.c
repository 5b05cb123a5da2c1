#include "viewer/task.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static const uint64_t SLICE_BYTES = 256 * VB_MIB;
static const uint64_t WHOLE_BYTES = 128 * VB_MIB;

static bool report(void *context, double done)
{
    vb_task *task = context;
    task->permille = (int)(1000 * (task->progress_base + done * task->progress_span));
    return !task->cancel;
}

static bool read_until_yield(vb_task *task, vb_fetch *fetch, vb_document *document,
                             const vb_bake_environment *environment)
{
    double layers = fetch->grid.size.axis[2];
    while (!vb_fetch_done(fetch) && !task->yield) {
        task->progress_base = fetch->layers_done / layers;
        task->progress_span = vb_fetch_piece(fetch, document) / layers;
        if (!vb_fetch_advance(fetch, document, environment, &task->error))
            return false;
    }
    return true;
}

static bool make_slice(vb_task *task, vb_document *document, unsigned input,
                       const vb_bake_environment *environment, vb_measured_grid *part)
{
    vb_volume shape = vb_document_volume(document, input);
    const vb_volume *volume = &shape;
    vb_view_state state = task->state;
    state.level = VB_MIN(state.level, volume->levels - 1);
    vb_box box = {.size = vb_level_size(volume->size, state.level)};
    box.origin[state.axis] = vb_state_slice(&state, volume);
    box.size.axis[state.axis] = 1;

    vb_fetch fetch = {.input = input, .level = state.level, .frame = state.frame};
    bool ok = vb_fetch_start(&fetch, document, box, SLICE_BYTES, &task->error);
    const vb_voxel_grid *whole = input ? NULL : task->whole;
    if (ok && whole && whole->step == 1) {
        uint64_t rows = (uint64_t)whole->size.axis[1] * whole->size.axis[2];
        vb_voxel_grid_take(&fetch.grid, &whole->box, 0, rows, whole->voxels);
    } else if (ok) {
        ok = read_until_yield(task, &fetch, document, environment) && vb_fetch_done(&fetch);
    }
    part->grid = fetch.grid;
    return ok && vb_value_histogram_create(&part->histogram, &part->grid, environment->progress,
                                           &task->error);
}

static bool make_slices(vb_task *task, vb_document *document,
                        const vb_bake_environment *environment)
{
    unsigned input = VB_MIN(task->state.input, vb_document_input_count(document));
    return make_slice(task, document, 0, environment, &task->slice) &&
           (!input || make_slice(task, document, input, environment, &task->input));
}

static bool open_document(vb_task *task, const vb_bake_environment *environment)
{
    task->opened = vb_document_open(&(volbake_subject){.path = task->path, .layout = task->layout},
                                    &task->options.options, task->state.let, &task->error);
    if (!task->opened || task->kind == VB_TASK_INSPECT)
        return task->opened != NULL;
    vb_state_adapt(&task->state, task->opened);
    return make_slices(task, task->opened, environment);
}

static bool read_whole(vb_task *task, const vb_bake_environment *environment)
{
    vb_fetch *fetch = task->fetch;
    vb_box box = {.size = vb_level_size(task->document->volume.size, fetch->level)};
    uint64_t budget =
        environment->max_memory ? VB_MIN(environment->max_memory, 8 * WHOLE_BYTES) : WHOLE_BYTES;
    if (!fetch->grid.voxels && !vb_fetch_start(fetch, task->document, box, budget, &task->error))
        return false;
    return read_until_yield(task, fetch, task->document, environment) &&
           (!vb_fetch_done(fetch) || task->kind == VB_TASK_FRAME ||
            vb_value_histogram_create(&task->histogram, &fetch->grid, environment->progress,
                                      &task->error));
}

static bool perform(vb_task *task, const vb_bake_environment *environment)
{
    switch (task->kind) {
    case VB_TASK_INSPECT:
    case VB_TASK_OPEN:
        return open_document(task, environment);
    case VB_TASK_SLICE:
        return make_slices(task, task->document, environment);
    case VB_TASK_WHOLE:
    case VB_TASK_FRAME:
        return read_whole(task, environment);
    case VB_TASK_MEDIUM:
        return vb_medium_create(&task->medium, task->whole, &task->settings, &task->error);
    case VB_TASK_BAKE_FILES:
        return vb_document_bake_files(task->document, environment, &task->error);
    case VB_TASK_NONE:
        break;
    }
    return true;
}

void vb_task_run(vb_task *task, volbake_device *device, uint64_t max_memory)
{
    task->progress_span = 1;
    task->ok = perform(task, &(vb_bake_environment){device, max_memory, {report, task}});
}

void vb_task_clear(vb_task *task)
{
    free(task->path);
    vb_tweaked_options_free(&task->options);
    vb_document_destroy(task->opened);
    vb_measured_grid_free(&task->slice);
    vb_measured_grid_free(&task->input);
    vb_value_histogram_free(&task->histogram);
    vb_medium_free(&task->medium);
    memset(task, 0, sizeof *task);
}
