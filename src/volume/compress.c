// Encodes BC4 and BC5 on all cores.
#include "base/memory.h"
#include "base/thread.h"
#include "volume/batch.h"
#include "volume/filter.h"

#include <stb_dxt.h>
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
    size_t channels = job->encoded.format->channels;
    size_t per_slice = vb_rows_per_slice(&job->encoded, 0);

    // Past an edge, the last voxel repeats: it adds nothing to the block's range.
    const uint8_t *lines[4];
    for (size_t i = 0; i < 4; i++) {
        size_t y = VB_MIN(row % per_slice * 4 + i, height - 1);
        lines[i] = job->voxels + (row / per_slice * height + y) * width * channels;
    }
    uint8_t *block = job->blocks + row * vb_row_bytes(&job->encoded, 0);
    for (size_t left = 0; left < width; left += 4)
        for (size_t channel = 0; channel < channels; channel++, block += 8) {
            uint8_t values[16];
            for (size_t x = 0; x < 4; x++) {
                size_t at = VB_MIN(left + x, width - 1) * channels + channel;
                for (size_t y = 0; y < 4; y++)
                    values[y * 4 + x] = lines[y][at];
            }
            stb_compress_bc4_block(block, values);
        }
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
                                volume->levels},
                     .budget = BATCH_BYTES,
                     .take = compress_take};
    compress->format = volume->format;
    return &compress->batcher.sink;
}
