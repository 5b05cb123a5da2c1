#include "viewer/document.h"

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

vb_document *vb_document_open(const volbake_subject *given, const volbake_options *options,
                              vb_error *error)
{
    volbake_error failure;
    volbake_job *job = volbake_open(given, options, &failure);
    if (!job)
        vb_fail_as(error, &failure);
    vb_document *document = job ? vb_allocate(1, sizeof *document, error) : NULL;
    if (!document) {
        volbake_close(job);
        return NULL;
    }
    document->path = given->path ? vb_string_printf("%s", given->path) : NULL;
    document->job = job;
    document->description = volbake_describe(job);
    document->volume = volume_of(&document->description->shape);
    return document;
}

void vb_document_destroy(vb_document *document)
{
    if (!document)
        return;
    volbake_close(document->job);
    free(document->path);
    free(document);
}

// What the library's callbacks need.
typedef struct {
    vb_task_progress progress;
    vb_grid *grid;
    vb_box box;
} receiver;

static bool report(void *context, const volbake_job *job, double done)
{
    (void)job;
    vb_task_progress progress = ((const receiver *)context)->progress;
    return progress.report(progress.context, done);
}

static bool receive(void *context, const volbake_rows *rows)
{
    receiver *self = context;
    vb_grid_take(self->grid, &self->box, rows->first, rows->count, rows->data);
    return true;
}

bool vb_document_save(vb_document *document, const vb_bake_environment *environment,
                      vb_error *error)
{
    volbake_write_params params = {.progress = report,
                                   .context = &(receiver){.progress = environment->progress},
                                   .max_memory = environment->max_memory};
    volbake_error failure;
    return volbake_write(environment->device, &document->job, 1, &params, &failure) ||
           vb_fail_as(error, &failure);
}

const char *vb_document_name(const vb_document *document)
{
    return document->description->bakes_recipe ? document->description->name
                                               : vb_path_base_name(document->path);
}

unsigned vb_document_input_count(const vb_document *document)
{
    return (unsigned)document->description->input_count;
}

vb_volume vb_document_volume(const vb_document *document, unsigned input)
{
    return input ? volume_of(&document->description->inputs[input - 1].shape) : document->volume;
}

bool vb_fetch_start(vb_fetch *fetch, const vb_document *document, unsigned input, unsigned level,
                    vb_box box, uint64_t budget, vb_error *error)
{
    *fetch = (vb_fetch){.input = input, .level = level};
    const vb_format *format = vb_document_volume(document, input).format;
    return vb_grid_create(&fetch->grid, vb_format_for(format->channels, format->component), box,
                          budget, error);
}

bool vb_fetch_done(const vb_fetch *fetch)
{
    return fetch->layers_done == fetch->grid.size.axis[2];
}

uint32_t vb_fetch_piece(const vb_fetch *fetch, const vb_document *document)
{
    const vb_grid *grid = &fetch->grid;
    uint32_t left = grid->size.axis[2] - fetch->layers_done;
    if (document->description->bakes_recipe && !fetch->input && fetch->level > 0)
        return left;
    uint32_t area = grid->size.axis[0] * grid->size.axis[1];
    return grid->step > 1 ? 1 : VB_MIN(VB_MAX(PIECE_VOXELS / area, 1), left);
}

bool vb_fetch_advance(vb_fetch *fetch, vb_document *document,
                      const vb_bake_environment *environment, vb_error *error)
{
    vb_box box = fetch->grid.box;
    box.origin[2] += fetch->layers_done * fetch->grid.step;
    uint32_t layers = vb_fetch_piece(fetch, document);
    box.size.axis[2] = (layers - 1) * fetch->grid.step + 1;
    volbake_box wanted = {.level = fetch->level};
    memcpy(wanted.origin, box.origin, sizeof wanted.origin);
    memcpy(wanted.size, box.size.axis, sizeof wanted.size);
    volbake_bake_params params = {.box = &wanted,
                                  .decode_blocks = true,
                                  .input = fetch->input,
                                  .receive = receive,
                                  .progress = report,
                                  .context = &(receiver){environment->progress, &fetch->grid, box},
                                  .max_memory = environment->max_memory};
    volbake_error failure;
    if (!volbake_bake(environment->device, document->job, &params, &failure))
        return vb_fail_as(error, &failure);
    fetch->layers_done += layers;
    return true;
}
