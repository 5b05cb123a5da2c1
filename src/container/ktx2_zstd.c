// KTX 2 under zstd. Each level is one frame, since some engines decode only the first.
//
// Level 0 is compressed as it arrives. The mips wait uncompressed for their turn, so that there is
// only one set of zstd's threads and buffers. They come first in the file, so when there are any,
// level 0 has to wait too.
#include "container/ktx2_zstd.h"

#include "base/memory.h"
#include "base/thread.h"
#include "container/ktx2.h"
#include "container/ordered_output.h"
#include "container/placement.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

// A fixed job size keeps the bytes the same on any number of threads. It and the window also
// bound the memory that each thread takes, at any level.
enum { JOB_BYTES = 2 << 20, WINDOW_LOG = 21, MOST_THREADS = 32, OUTPUT_BYTES = 1 << 20 };

typedef struct {
    vb_sink sink;
    vb_volume volume;
    vb_text header;
    vb_ordered_output ordered;
    uint64_t end; // of what the file holds so far
    ZSTD_CCtx *zstd;
    uint64_t frame_left; // bytes that the current frame has yet to take
    vb_spool top;        // level 0, compressed
    uint64_t top_size;
    vb_spool_taker *take_packed;
    vb_spool mips;
    vb_placement levels[VB_MAX_LEVELS]; // one after another, so a mip's place in `mips` is this
                                        // less the size of level 0
    uint64_t rows_written[VB_MAX_LEVELS];
    uint8_t output[OUTPUT_BYTES];
} zstd_sink;

static bool append_to_file(void *context, const void *data, size_t size, vb_error *error)
{
    zstd_sink *self = context;
    self->end += size;
    return vb_ordered_output_write(&self->ordered, self->end - size, data, size, error);
}

static bool append_to_top(void *context, const void *data, size_t size, vb_error *error)
{
    zstd_sink *self = context;
    self->top_size += size;
    return vb_spool_write(&self->top, self->top_size - size, data, size, error);
}

static void start_frame(zstd_sink *self, unsigned level, vb_spool_taker *take_packed)
{
    self->frame_left = vb_level_bytes(&self->volume, level);
    self->take_packed = take_packed;
    ZSTD_CCtx_setPledgedSrcSize(self->zstd, self->frame_left);
}

static bool run_zstd(zstd_sink *self, ZSTD_inBuffer input, ZSTD_EndDirective directive,
                     vb_error *error)
{
    size_t unflushed = 1;
    while (input.pos < input.size || (directive == ZSTD_e_end && unflushed)) {
        ZSTD_outBuffer output = {self->output, sizeof self->output, 0};
        unflushed = ZSTD_compressStream2(self->zstd, &output, &input, directive);
        if (ZSTD_isError(unflushed))
            return vb_fail(error, VB_FAILED, "cannot compress %s: %s",
                           vb_file_path(self->ordered.file), ZSTD_getErrorName(unflushed));
        if (!self->take_packed(self, self->output, output.pos, error))
            return false;
    }
    return true;
}

// The frame ends with its last byte alone. Ended with more, or with none, its last block would
// depend on the size of the last write or on the timing of the threads.
static bool compress(void *context, const void *data, size_t size, vb_error *error)
{
    zstd_sink *self = context;
    self->frame_left -= size;
    if (self->frame_left > 0)
        return run_zstd(self, (ZSTD_inBuffer){data, size, 0}, ZSTD_e_continue, error);
    return run_zstd(self, (ZSTD_inBuffer){data, size - 1, 0}, ZSTD_e_continue, error) &&
           run_zstd(self, (ZSTD_inBuffer){data, size, size - 1}, ZSTD_e_end, error);
}

static uint64_t mip_offset(const zstd_sink *self, unsigned level, uint64_t row)
{
    return vb_placement_row(&self->levels[level], row) - self->levels[1].offset;
}

static bool zstd_write(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                       vb_error *error)
{
    zstd_sink *self = (zstd_sink *)sink;
    size_t size = count * self->levels[level].row_bytes;
    if (level == 0)
        return compress(self, rows, size, error);
    uint64_t offset = mip_offset(self, level, self->rows_written[level]);
    self->rows_written[level] += count;
    return vb_spool_write(&self->mips, offset, rows, size, error);
}

static bool append_level(zstd_sink *self, unsigned level, vb_error *error)
{
    if (level == 0)
        return self->volume.levels == 1 ||
               vb_spool_drain(&self->top, 0, self->top_size, append_to_file, self, error);
    start_frame(self, level, append_to_file);
    return vb_spool_drain(&self->mips, mip_offset(self, level, 0), self->frame_left, compress, self,
                          error);
}

static bool zstd_finish(vb_sink *sink, vb_error *error)
{
    zstd_sink *self = (zstd_sink *)sink;
    uint64_t start = self->header.length;
    for (unsigned level = self->volume.levels; level-- > 0; start = self->end) {
        if (!append_level(self, level, error))
            return false;
        vb_ktx2_level entry = {start, self->end - start, vb_level_bytes(&self->volume, level)};
        memcpy(self->header.data + VB_KTX2_INDEX_OFFSET + level * sizeof entry, &entry,
               sizeof entry);
    }
    return vb_ordered_output_write(&self->ordered, 0, self->header.data, self->header.length,
                                   error) &&
           vb_ordered_output_finish(&self->ordered, error);
}

static void zstd_destroy(vb_sink *sink)
{
    zstd_sink *self = (zstd_sink *)sink;
    ZSTD_freeCCtx(self->zstd);
    vb_spool_close(&self->top);
    vb_spool_close(&self->mips);
    vb_ordered_output_close(&self->ordered);
    vb_text_free(&self->header);
    free(self);
}

static bool create_context(zstd_sink *self, int level, vb_error *error)
{
    self->zstd = ZSTD_createCCtx();
    if (!self->zstd)
        return vb_fail(error, VB_FAILED, "out of memory for zstd");
    ZSTD_CCtx_setParameter(self->zstd, ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(self->zstd, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(self->zstd, ZSTD_c_windowLog, WINDOW_LOG);
    ZSTD_CCtx_setParameter(self->zstd, ZSTD_c_nbWorkers,
                           (int)VB_MIN(vb_core_count(), MOST_THREADS));
    ZSTD_CCtx_setParameter(self->zstd, ZSTD_c_jobSize, JOB_BYTES);
    return true;
}

vb_sink *vb_ktx2_write_zstd(const vb_output *output, vb_file *file, vb_error *error)
{
    zstd_sink *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->sink = (vb_sink){zstd_write, zstd_finish, zstd_destroy};
    self->volume = output->volume;
    self->ordered.file = file;
    vb_ktx2_append_header(output, &self->header);
    self->end = self->header.length;

    uint64_t top_bytes = vb_level_bytes(&self->volume, 0);
    uint64_t mip_bytes = vb_place_levels(&self->volume, 0, 0, 0, self->levels) - top_bytes;
    if (!create_context(self, output->zstd_level, error) ||
        (mip_bytes && !(vb_spool_open(&self->top, ZSTD_compressBound(top_bytes), file, error) &&
                        vb_spool_reserve(&self->mips, mip_bytes, file, error)))) {
        zstd_destroy(&self->sink);
        return NULL;
    }
    start_frame(self, 0, mip_bytes ? append_to_top : append_to_file);
    return &self->sink;
}
