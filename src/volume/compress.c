// The sink that encodes blocks, on all cores.
#include "base/memory.h"
#include "base/thread.h"
#include "volume/batch.h"
#include "volume/filter.h"

#include <stdlib.h>

#define BATCH_BYTES (4 * VB_MIB)

typedef struct {
    vb_batcher batcher;
    const vb_format *format;
} compress_sink;

typedef struct {
    vb_volume encoded; // the batch alone
    const uint8_t *voxels;
    uint8_t *blocks;
} compress_job;

static void encode_block_row(void *argument, size_t row)
{
    const compress_job *job = argument;
    size_t width = job->encoded.size.axis[0];
    size_t height = job->encoded.size.axis[1];
    size_t per_slice = vb_rows_per_slice(&job->encoded, 0);
    size_t top = row % per_slice * VB_BLOCK_SIDE;
    const vb_format *format = job->encoded.format;
    vb_format_encode_blocks(
        format, job->voxels + (row / per_slice * height + top) * width * format->channels, width,
        VB_MIN(VB_BLOCK_SIDE, height - top), job->blocks + row * vb_row_bytes(&job->encoded, 0));
}

static bool compress_take(vb_batcher *batcher, unsigned level, vb_box box, const uint8_t *voxels,
                          vb_error *error)
{
    compress_sink *compress = (compress_sink *)batcher;
    compress_job job = {{box.size, compress->format, .levels = 1}, voxels, NULL};
    job.blocks = vb_allocate(vb_level_bytes(&job.encoded, 0), 1, error);
    if (!job.blocks)
        return false;
    uint64_t rows = vb_row_count(&job.encoded, 0);
    vb_parallel_for(rows, encode_block_row, &job);
    bool ok = batcher->next->write(batcher->next, level, job.blocks, rows, error);
    free(job.blocks);
    return ok;
}

static void compress_destroy(vb_sink *sink)
{
    vb_batcher_destroy((vb_batcher *)sink);
}

vb_sink *vb_sink_compress(vb_sink *next, const vb_volume *volume, vb_error *error)
{
    if (!next || !volume->format->compressed)
        return next;
    compress_sink *compress = vb_allocate(1, sizeof *compress, error);
    if (!compress) {
        next->destroy(next);
        return NULL;
    }
    compress->batcher =
        (vb_batcher){.sink = {vb_batcher_write, vb_batcher_finish, compress_destroy},
                     .next = next,
                     .volume = {volume->size, vb_format_for(volume->format->channels, VB_UNORM8),
                                .levels = volume->levels},
                     .budget = BATCH_BYTES,
                     .take = compress_take};
    compress->format = volume->format;
    return &compress->batcher.sink;
}
