// The sink that mirrors and reorders axes. Where rows cannot leave in the order in which they come,
// it is an external bucket sort: each incoming batch is scattered to one bucket for each outgoing
// batch. The buckets wait in a spool, which is written once and read once.
#include "base/memory.h"
#include "volume/batch.h"
#include "volume/filter.h"
#include "volume/spool.h"
#include "volume/transpose.h"

#include <stdlib.h>
#include <string.h>

#define BATCH_BYTES (8 * VB_MIB)

typedef struct {
    vb_batcher batcher;
    vb_orientation orientation;
    vb_spool spools[VB_MAX_LEVELS];
    uint8_t *unmoved; // one batch each
    uint8_t *moved;
} orient_sink;

// Copies `part` of the dense box `whole` to `to`, oriented and dense.
static void copy_box(const orient_sink *orient, const uint8_t *voxels, vb_box whole, vb_box part,
                     vb_orientation orientation, uint8_t *to)
{
    vb_transpose(voxels, whole, to, part, part, orientation, orient->batcher.volume.format->bytes);
}

static bool pass_on(orient_sink *orient, unsigned level, vb_box box, const uint8_t *voxels,
                    vb_error *error)
{
    vb_sink *next = orient->batcher.next;
    vb_size moved = vb_oriented_size(box.size, orient->orientation);
    copy_box(orient, voxels, box, box, orient->orientation, orient->moved);
    if (orient->batcher.volume.vectors.count)
        vb_vectors_turn(&orient->batcher.volume, orient->orientation, orient->moved,
                        vb_size_voxels(moved));
    return next->write(next, level, orient->moved, (uint64_t)moved.axis[1] * moved.axis[2], error);
}

static bool stays(vb_orientation orientation, unsigned axis)
{
    return orientation.axes[axis] == axis && !orientation.flip[axis];
}

static bool can_stream(const orient_sink *orient, vb_size size)
{
    vb_size batch = vb_batch_at(size, orient->batcher.volume.format->bytes, BATCH_BYTES, 0).size;
    bool whole_slices = batch.axis[1] == size.axis[1];
    return vb_size_equal(batch, size) ||
           (stays(orient->orientation, 2) && (whole_slices || stays(orient->orientation, 1)));
}

// One batch of the output, as the box of the input that it is made of.
typedef struct {
    vb_box box;
    uint64_t offset; // in the spool
    uint64_t bytes;
} bucket;

// Steps `b`, which starts as {0}, to the next batch of the output. False after the last.
static bool next_bucket(const orient_sink *orient, vb_size size, bucket *b)
{
    unsigned voxel_bytes = orient->batcher.volume.format->bytes;
    vb_size moved = vb_oriented_size(size, orient->orientation);
    b->offset += b->bytes;
    if (b->offset == vb_size_voxels(size) * voxel_bytes)
        return false;
    vb_box out =
        vb_batch_at(moved, voxel_bytes, BATCH_BYTES, b->offset / voxel_bytes / moved.axis[0]);
    b->box = vb_box_before_orientation(out, moved, orient->orientation);
    b->bytes = vb_size_voxels(out.size) * voxel_bytes;
    return true;
}

static bool intersect(vb_box a, vb_box b, vb_box *both)
{
    for (unsigned i = 0; i < 3; i++) {
        uint32_t end = VB_MIN(a.origin[i] + a.size.axis[i], b.origin[i] + b.size.axis[i]);
        both->origin[i] = VB_MAX(a.origin[i], b.origin[i]);
        if (end <= both->origin[i])
            return false;
        both->size.axis[i] = end - both->origin[i];
    }
    return true;
}

// A batch is a run of rows, so its share of a bucket is one run of that bucket's bytes.
static bool scatter(orient_sink *orient, unsigned level, vb_box box, const uint8_t *voxels,
                    vb_error *error)
{
    const vb_volume *volume = &orient->batcher.volume;
    vb_spool *spool = &orient->spools[level];
    for (bucket b = {0}; next_bucket(orient, vb_level_size(volume->size, level), &b);) {
        vb_box part;
        if (!intersect(box, b.box, &part))
            continue;
        uint64_t row = (uint64_t)(part.origin[2] - b.box.origin[2]) * b.box.size.axis[1] +
                       (part.origin[1] - b.box.origin[1]);
        uint64_t row_bytes = (uint64_t)part.size.axis[0] * volume->format->bytes;
        copy_box(orient, voxels, box, part, VB_UPRIGHT, orient->unmoved);
        if (!vb_spool_write(spool, b.offset + row * row_bytes, orient->unmoved,
                            vb_box_rows(part) * row_bytes, error))
            return false;
    }
    return true;
}

static bool send_buckets(orient_sink *orient, unsigned level, vb_error *error)
{
    vb_spool *spool = &orient->spools[level];
    vb_size size = vb_level_size(orient->batcher.volume.size, level);
    for (bucket b = {0}; next_bucket(orient, size, &b);)
        if (!vb_spool_read(spool, b.offset, orient->unmoved, b.bytes, error) ||
            !pass_on(orient, level, b.box, orient->unmoved, error))
            return false;
    vb_spool_close(spool);
    return true;
}

static bool orient_take(vb_batcher *batcher, unsigned level, vb_box box, const uint8_t *voxels,
                        vb_error *error)
{
    orient_sink *orient = (orient_sink *)batcher;
    if (can_stream(orient, vb_level_size(batcher->volume.size, level)))
        return pass_on(orient, level, box, voxels, error);
    bool last = batcher->pending[level].first == vb_row_count(&batcher->volume, level);
    return scatter(orient, level, box, voxels, error) &&
           (!last || send_buckets(orient, level, error));
}

static void orient_destroy(vb_sink *sink)
{
    orient_sink *orient = (orient_sink *)sink;
    for (unsigned level = 0; level < VB_MAX_LEVELS; level++)
        vb_spool_close(&orient->spools[level]);
    free(orient->unmoved);
    free(orient->moved);
    vb_batcher_destroy(&orient->batcher);
}

// Before the first voxel, so that a disk that is too small wastes no work.
static bool open_spools(orient_sink *orient, vb_error *error)
{
    const vb_volume *volume = &orient->batcher.volume;
    for (unsigned level = 0; level < volume->levels; level++)
        if (!can_stream(orient, vb_level_size(volume->size, level)) &&
            !vb_spool_reserve(&orient->spools[level], vb_level_bytes(volume, level), NULL, error))
            return false;
    return true;
}

vb_sink *vb_sink_orient(vb_sink *next, const vb_volume *volume, vb_orientation orientation,
                        vb_error *error)
{
    if (!next || vb_orientation_is_upright(orientation))
        return next;
    orient_sink *orient = vb_vectors_check_turn(volume, orientation, error)
                              ? vb_allocate(1, sizeof *orient, error)
                              : NULL;
    if (!orient) {
        next->destroy(next);
        return NULL;
    }
    orient->batcher = (vb_batcher){.sink = {vb_batcher_write, vb_batcher_finish, orient_destroy},
                                   .next = next,
                                   .volume = *volume,
                                   .budget = BATCH_BYTES,
                                   .take = orient_take};
    orient->orientation = orientation;
    uint64_t batch_bytes = VB_MIN(BATCH_BYTES, vb_level_bytes(volume, 0));
    orient->unmoved = vb_allocate(batch_bytes, 1, error);
    orient->moved = vb_allocate(batch_bytes, 1, error);
    if (orient->unmoved && orient->moved && open_spools(orient, error))
        return &orient->batcher.sink;
    orient_destroy(&orient->batcher.sink);
    return NULL;
}
