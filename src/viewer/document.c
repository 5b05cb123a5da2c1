#include "viewer/document.h"

#include "base/file.h"
#include "base/memory.h"
#include "container/container.h"
#include "preset/recipe.h"

#include <stdlib.h>
#include <string.h>

enum { PIECE_VOXELS = 1 << 19 };

static vb_volume volume_of(const volbake_shape *shape)
{
    vb_volume volume = {
        .format = vb_format_named(shape->format), .levels = shape->levels, .srgb = shape->srgb};
    memcpy(volume.size.axis, shape->size, sizeof shape->size);
    return volume;
}

// A failure leaves the text empty; opening the job reports it better.
static void read_preset(const char *path, vb_text *preset)
{
    if (!path || !vb_path_is_file(path) ||
        !vb_file_read_all(path, VB_MAX_PRESET_BYTES, preset, &(vb_error){0}) ||
        vb_looks_like_volume(preset->data, preset->length))
        vb_text_free(preset);
}

// A let is drawn as floats, so the options that shape the stored channels do not apply.
static volbake_job *open_let(const vb_document *document, const volbake_subject *given,
                             const volbake_options *options, volbake_error *failure)
{
    volbake_options of_let = {.overrides = options->overrides};
    of_let.overrides.format = of_let.overrides.channel_order = of_let.overrides.vectors = NULL;
    of_let.overrides.shown_let = document->let;
    return volbake_open(given, &of_let, failure);
}

static void describe_drawn_job(vb_document *document)
{
    const volbake_description *drawn = volbake_describe(document->drawn_job);
    document->volume = volume_of(&drawn->shape);
    if (drawn->vectors)
        vb_vectors_parse(drawn->vectors, &document->volume.vectors, &(vb_error){0});
    document->frame_count = VB_MAX(drawn->frame_count, 1);
    document->is_flipbook = drawn->is_flipbook;
    document->look = vb_view_look_named(document->description->look);
    // The preset's look is for its channels; a let holds anything.
    if (*document->let && document->look != VB_VIEW_LOOK_CLOUD)
        document->look = VB_VIEW_LOOK_AUTOMATIC;
}

vb_document *vb_document_open(const volbake_subject *given, const volbake_options *options,
                              const char *let, vb_error *error)
{
    vb_document *document = vb_allocate(1, sizeof *document, error);
    if (!document)
        return NULL;
    document->path = given->path ? vb_string_printf("%s", given->path) : NULL;
    document->let = "";
    // Read before the job, so that an edit in between makes a later save see a difference.
    read_preset(given->path, &document->preset);
    volbake_error failure;
    document->drawn_job = document->job = volbake_open(given, options, &failure);
    const volbake_description *description = document->job ? volbake_describe(document->job) : NULL;
    for (size_t i = 0; description && i < description->let_count; i++) {
        if (strcmp(description->lets[i], let) == 0) {
            document->let = description->lets[i];
            document->drawn_job = open_let(document, given, options, &failure);
        }
    }
    if (!description || !document->drawn_job) {
        vb_fail_as(error, &failure);
        vb_document_destroy(document);
        return NULL;
    }
    document->description = description;
    describe_drawn_job(document);
    return document;
}

void vb_document_destroy(vb_document *document)
{
    if (!document)
        return;
    if (document->drawn_job != document->job)
        volbake_close(document->drawn_job);
    volbake_close(document->job);
    vb_text_free(&document->preset);
    free(document->path);
    free(document);
}

// What the library's callbacks need.
typedef struct {
    vb_task_progress progress;
    vb_voxel_grid *grid;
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
    vb_voxel_grid_take(self->grid, &self->box, rows->first, rows->count, rows->data);
    return true;
}

bool vb_document_bake_files(vb_document *document, const vb_bake_environment *environment,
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

bool vb_document_suits_volume_mode(const vb_document *document)
{
    return document->look && !document->is_flipbook;
}

unsigned vb_document_input_count(const vb_document *document)
{
    return (unsigned)document->description->input_count;
}

vb_volume vb_document_volume(const vb_document *document, unsigned input)
{
    return input ? volume_of(&document->description->inputs[input - 1].shape) : document->volume;
}

bool vb_fetch_start(vb_fetch *fetch, const vb_document *document, vb_box box, uint64_t budget,
                    vb_error *error)
{
    const vb_format *format = vb_document_volume(document, fetch->input).format;
    return vb_voxel_grid_create(&fetch->grid, vb_format_for(format->channels, format->component),
                                box, budget, error);
}

bool vb_fetch_done(const vb_fetch *fetch)
{
    return fetch->layers_done == fetch->grid.size.axis[2];
}

uint32_t vb_fetch_piece(const vb_fetch *fetch, const vb_document *document)
{
    const vb_voxel_grid *grid = &fetch->grid;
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
                                  .frame = fetch->input ? 0 : fetch->frame,
                                  .receive = receive,
                                  .progress = report,
                                  .context = &(receiver){environment->progress, &fetch->grid, box},
                                  .max_memory = environment->max_memory};
    volbake_error failure;
    if (!volbake_bake(environment->device, fetch->input ? document->job : document->drawn_job,
                      &params, &failure))
        return vb_fail_as(error, &failure);
    fetch->layers_done += layers;
    return true;
}
