#include "job/producer.h"

#include "base/memory.h"
#include "base/thread.h"
#include "job/crop.h"
#include "volume/filter.h"
#include "volume/orient_pieces.h"

#include <stb_ds.h>

void vb_open_recipe_close(vb_open_recipe *open)
{
    for (size_t i = 0; i < arrlenu(open->inputs); i++)
        vb_source_destroy(open->inputs[i]);
    arrfree(open->inputs);
    vb_recipe_destroy(open->recipe);
    open->recipe = NULL;
}

// Else its rows are in the uncompressed form of its format.
static bool gives_blocks(const vb_producer *producer)
{
    return !producer->recipes && producer->source->volume.format->compressed;
}

// A recipe can bake boxes in the order in which the oriented volume needs them, unless mips or
// inputs need the volume's own order. Thinner boxes than these would leave most lanes of a device
// idle.
static bool bakes_in_pieces(const vb_producer *producer, const vb_box *box)
{
    enum { THINNEST_PIECE = 8 };
    const vb_volume *volume = &producer->volume;
    vb_orientation orientation = producer->orientation;
    if (box || arrlenu(producer->recipes) != 1 || volume->levels > 1 ||
        vb_orientation_is_upright(orientation))
        return false;
    uint32_t slices = vb_slices_in_piece(volume, orientation);
    if (orientation.axes[2] == 2)
        return slices > 0 && !(orientation.flip[2] && producer->recipes->inputs);
    return slices >= THINNEST_PIECE && !producer->recipes->inputs && !producer->stacks_frames;
}

// Passes on the one level that it gets under another number.
typedef struct {
    vb_sink sink;
    vb_sink *next;
    unsigned level;
} level_sink;

static bool write_as_level(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                           vb_error *error)
{
    const level_sink *self = (level_sink *)sink;
    return self->next->write(self->next, self->level + level, rows, count, error);
}

// A part of a call's work, whose progress is a share of the whole.
typedef struct {
    const vb_production *production;
    double first;
    double span;
    uint32_t frame;
    double voxels; // of the whole, in which clipped ones are counted
} share;

// One of `count` equal parts.
static share part_of(share whole, uint32_t index, uint32_t count)
{
    whole.span /= count;
    whole.first += whole.span * index;
    return whole;
}

static bool report_share(void *context, double done)
{
    const share *part = context;
    vb_progress whole = part->production->progress;
    return !whole.report || whole.report(whole.context, part->first + done * part->span);
}

// Passes rows on as level 0, and reports how many have gone by.
typedef struct {
    vb_sink sink;
    vb_sink *next;
    share part;
    uint64_t rows_done;
    uint64_t rows_due;
} counting_sink;

static bool write_counted(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                          vb_error *error)
{
    (void)level;
    counting_sink *self = (counting_sink *)sink;
    if (!report_share(&self->part, (double)self->rows_done / (double)self->rows_due))
        return vb_fail(error, VB_FAILED, "the copy was cancelled");
    self->rows_done += count;
    return self->next->write(self->next, 0, rows, count, error);
}

static bool copy_box(vb_source *source, unsigned level, vb_box box, vb_sink *sink, share part,
                     vb_error *error)
{
    const vb_format *format = source->volume.format;
    vb_box whole = {.size = vb_level_size(source->volume.size, level)};
    whole = vb_box_in_blocks(whole, format);
    box = vb_box_in_blocks(box, format);
    vb_box wanted = {{box.origin[0]}, box.size};
    vb_size rows_read = {{whole.size.axis[0], box.size.axis[1], box.size.axis[2]}};
    vb_crop crop;
    vb_crop_init(&crop, sink, format->bytes, 0, rows_read, wanted);

    uint64_t height = whole.size.axis[1];
    uint32_t pieces = box.size.axis[1] == height ? 1 : box.size.axis[2];
    uint64_t count = (uint64_t)box.size.axis[1] * box.size.axis[2] / pieces;
    counting_sink counting = {
        {.write = write_counted}, &crop.sink, part, .rows_due = count * pieces};
    bool ok = true;
    for (uint32_t z = 0; ok && z < pieces; z++)
        ok = vb_source_copy_rows(source, level, box.origin[1] + (box.origin[2] + z) * height, count,
                                 &counting.sink, error);
    vb_crop_free(&crop);
    return ok;
}

static void add_to_result(volbake_result *result, const vb_bake_report *before,
                          const vb_bake_report *after, double weight)
{
    result->compile_seconds += after->compile_seconds - before->compile_seconds;
    result->gpu_seconds += after->gpu_seconds - before->gpu_seconds;
    result->pass_seconds += after->pass_seconds - before->pass_seconds;
    result->readback_seconds += after->readback_seconds - before->readback_seconds;
    result->write_seconds += after->write_seconds - before->write_seconds;
    result->slabs += after->slabs - before->slabs;
    for (unsigned channel = 0; channel < 4; channel++)
        result->clipped[channel] +=
            (double)(after->clipped[channel] - before->clipped[channel]) * weight;
}

static bool bake(vb_producer *producer, size_t index, const vb_box *box, vb_sink *sink, share part,
                 vb_error *error)
{
    const vb_production *production = part.production;
    const vb_open_recipe *open = &producer->recipes[index];
    vb_bake_request request = {.recipe = open->recipe,
                               .inputs = open->inputs,
                               .max_memory = production->max_memory,
                               .progress = {report_share, &part},
                               .seeds = production->seeds,
                               .frames = producer->stacks_frames ? producer->volume.size.axis[2]
                                                                 : production->frames};
    vb_baker *baker = vb_device_baker(production->device, &request, &producer->holder, error);
    if (!baker)
        return false;
    vb_baker_select(baker, production->variant.seed, part.frame);
    vb_bake_report before = *vb_baker_report(baker);
    if (!vb_baker_stream(baker, box, sink, error)) {
        vb_device_drop_baker(production->device);
        return false;
    }
    add_to_result(production->result, &before, vb_baker_report(baker),
                  index == 0 ? 1 / part.voxels : 0);
    return true;
}

// A recipe makes its mips only along with the whole volume.
static bool bake_mip(vb_producer *producer, unsigned level, vb_box box, vb_sink *sink, share part,
                     vb_error *error)
{
    const vb_format *format = producer->volume.format;
    vb_crop crop;
    vb_crop_init(&crop, sink, vb_format_for(format->channels, format->component)->bytes, level,
                 vb_level_size(producer->volume.size, level), box);
    bool ok = bake(producer, 0, NULL, &crop.sink, part, error);
    vb_crop_free(&crop);
    return ok;
}

static bool bake_flipbook(vb_producer *producer, vb_box box, vb_sink *sink, share part,
                          vb_error *error)
{
    vb_box page = {{box.origin[0], box.origin[1]}, {{box.size.axis[0], box.size.axis[1], 1}}};
    part.frame += box.origin[2];
    bool ok = true;
    for (uint32_t z = 0; ok && z < box.size.axis[2]; z++, part.frame++)
        ok = bake(producer, 0, &page, sink, part_of(part, z, box.size.axis[2]), error);
    return ok;
}

static bool stream_box(vb_producer *producer, unsigned level, vb_box box, vb_sink *sink, share part,
                       vb_error *error)
{
    for (unsigned axis = 0; axis < 3; axis++)
        box.origin[axis] += producer->origin[axis];
    if (producer->stacks_frames)
        return bake_flipbook(producer, box, sink, part, error);
    if (level < arrlenu(producer->recipes))
        return bake(producer, level, &box, sink, part, error);
    if (producer->recipes)
        return bake_mip(producer, level, box, sink, part, error);
    double began = vb_now();
    bool ok = copy_box(producer->source, level, box, sink, part, error);
    part.production->result->write_seconds += vb_now() - began;
    return ok;
}

static bool stream_pieces(vb_producer *producer, vb_sink *sink, share part, vb_error *error)
{
    uint32_t count = vb_piece_count(&producer->volume, producer->orientation);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++)
        ok = stream_box(producer, 0, vb_piece_box(&producer->volume, producer->orientation, i),
                        sink, part_of(part, i, count), error);
    return ok;
}

static bool stream_levels(vb_producer *producer, vb_sink *sink, share part, vb_error *error)
{
    const vb_volume *volume = &producer->volume;
    double voxels = 0;
    for (unsigned level = 0; level < volume->levels; level++)
        voxels += (double)vb_size_voxels(vb_level_size(volume->size, level));
    bool ok = true;
    for (unsigned level = 0; ok && level < volume->levels; level++) {
        level_sink numbered = {{.write = write_as_level}, sink, level};
        vb_box whole = {.size = vb_level_size(volume->size, level)};
        part.span = (double)vb_size_voxels(whole.size) / voxels;
        ok = stream_box(producer, level, whole, &numbered.sink, part, error);
        part.first += part.span;
    }
    return ok;
}

bool vb_producer_stream(vb_producer *producer, const vb_box *box, unsigned level, vb_sink *sink,
                        const vb_production *production, vb_error *error)
{
    bool bakes_only_box = box && (level == 0 || arrlenu(producer->recipes) > 1);
    double voxels = (double)vb_size_voxels(bakes_only_box ? box->size : producer->volume.size);
    share whole = {production, 0, 1, production->variant.frame, voxels};
    if (box)
        return stream_box(producer, level, *box, sink, whole, error);
    if (bakes_in_pieces(producer, box))
        return stream_pieces(producer, sink, whole, error);
    if (arrlenu(producer->recipes) == 1 && !producer->is_part && !producer->stacks_frames)
        return bake(producer, 0, NULL, sink, whole, error);
    return stream_levels(producer, sink, whole, error);
}

vb_volume vb_producer_box(const vb_producer *producer, const vb_box *box)
{
    vb_volume volume = producer->volume;
    if (box) {
        volume.size = box->size;
        volume.levels = 1;
    }
    return volume;
}

vb_sink *vb_producer_filter(const vb_producer *producer, const vb_box *box, vb_relay_pool *pool,
                            vb_sink *next, vb_error *error)
{
    if (!next || gives_blocks(producer))
        return next;
    vb_volume arriving = vb_producer_box(producer, box);
    vb_volume delivered = vb_oriented_volume(&arriving, producer->orientation);
    next = vb_sink_compress(next, &delivered, error);
    arriving.format = delivered.format =
        vb_format_for(arriving.format->channels, arriving.format->component);
    if (next && pool)
        next = vb_sink_relay(next, &delivered, pool, error);
    if (!next)
        return NULL;
    return (bakes_in_pieces(producer, box) ? vb_sink_orient_pieces : vb_sink_orient)(
        next, &arriving, producer->orientation, error);
}

void vb_producer_close(vb_producer *producer)
{
    vb_device_release(&producer->holder);
    for (size_t i = 0; i < arrlenu(producer->recipes); i++)
        vb_open_recipe_close(&producer->recipes[i]);
    arrfree(producer->recipes);
    vb_source_destroy(producer->source);
}
