// Decoders for zstd and deflate streams that lie in a file.
#include "base/memory.h"
#include "container/decoder.h"
#include "container/table.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

enum { INPUT_BYTES = 1 << 17 };

typedef struct {
    vb_decoder decoder;
    vb_file *file;
    vb_extent streams[VB_MAX_LEVELS];
    vb_extent rest;  // of the current stream, still in the file
    ZSTD_DCtx *zstd; // NULL for deflate
    z_stream zlib;
    bool frame_ended;
    ZSTD_inBuffer input;
    uint8_t buffer[INPUT_BYTES];
} decompressor;

bool vb_compression_plausible(vb_compression compression, uint64_t packed, uint64_t size)
{
    // At best, zstd spends 4 bytes on 128 KiB, and deflate 2 bits on 258 bytes.
    return size / (compression == VB_ZSTD ? 32768 : 1032) <= packed;
}

static bool decompressor_start(vb_decoder *decoder, unsigned stream, vb_error *error)
{
    (void)error;
    decompressor *self = (decompressor *)decoder;
    self->rest = self->streams[stream];
    self->input = (ZSTD_inBuffer){self->buffer, 0, 0};
    self->frame_ended = false;
    if (self->zstd)
        ZSTD_DCtx_reset(self->zstd, ZSTD_reset_session_only);
    else
        inflateReset(&self->zlib);
    return true;
}

static bool refill(decompressor *self, vb_error *error)
{
    if (self->input.pos < self->input.size)
        return true;
    size_t size = VB_MIN(self->rest.size, INPUT_BYTES);
    self->input = (ZSTD_inBuffer){self->buffer, size, 0};
    self->rest = (vb_extent){self->rest.offset + size, self->rest.size - size};
    return vb_file_read(self->file, self->rest.offset - size, self->buffer, size, error);
}

// Each step returns what is wrong with the data, or NULL.
static const char *step_zstd(decompressor *self, ZSTD_outBuffer *output)
{
    size_t result = ZSTD_decompressStream(self->zstd, output, &self->input);
    self->frame_ended = result == 0;
    return ZSTD_isError(result) ? ZSTD_getErrorName(result) : NULL;
}

static const char *step_deflate(decompressor *self, ZSTD_outBuffer *output)
{
    z_stream *z = &self->zlib;
    if (self->frame_ended) // gzip files may be joined end to end
        inflateReset(z);
    z->next_in = self->buffer + self->input.pos;
    z->avail_in = (uInt)(self->input.size - self->input.pos);
    z->next_out = (uint8_t *)output->dst + output->pos;
    z->avail_out = (uInt)VB_MIN(output->size - output->pos, UINT32_MAX);
    int result = inflate(z, Z_NO_FLUSH);
    self->input.pos = (size_t)(z->next_in - self->buffer);
    output->pos = (size_t)(z->next_out - (uint8_t *)output->dst);
    self->frame_ended = result == Z_STREAM_END;
    if (result == Z_OK || result == Z_STREAM_END || result == Z_BUF_ERROR)
        return NULL;
    return z->msg ? z->msg : zError(result);
}

static bool step(decompressor *self, ZSTD_outBuffer *output, vb_error *error)
{
    if (!refill(self, error))
        return false;
    size_t before = self->input.pos + output->pos;
    const char *problem = self->zstd ? step_zstd(self, output) : step_deflate(self, output);
    if (problem)
        return vb_read_fail(self->file, error, "its compressed data is damaged (%s)", problem);
    return self->input.pos + output->pos > before ||
           vb_read_fail(self->file, error, "its compressed data is cut short");
}

static bool decompressor_next(vb_decoder *decoder, uint8_t *bytes, size_t size, bool last,
                              vb_error *error)
{
    decompressor *self = (decompressor *)decoder;
    ZSTD_outBuffer output = {.size = size};
    output.dst = bytes;
    while (output.pos < size)
        if (!step(self, &output, error))
            return false;
    uint8_t extra;
    output = (ZSTD_outBuffer){&extra, 1, 0};
    while (last && !self->frame_ended && output.pos == 0)
        if (!step(self, &output, error))
            return false;
    return output.pos == 0 ||
           vb_read_fail(self->file, error, "it holds more data than its header says");
}

static void decompressor_destroy(vb_decoder *decoder)
{
    decompressor *self = (decompressor *)decoder;
    ZSTD_freeDCtx(self->zstd);
    inflateEnd(&self->zlib);
    free(self);
}

vb_decoder *vb_decompressor_create(vb_file *file, vb_compression compression,
                                   const vb_extent *streams, unsigned count, vb_error *error)
{
    decompressor *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->decoder = (vb_decoder){decompressor_start, decompressor_next, decompressor_destroy};
    self->file = file;
    memcpy(self->streams, streams, count * sizeof *streams);
    enum { EITHER_HEADER = 32 };
    if (compression == VB_ZSTD)
        self->zstd = ZSTD_createDCtx();
    if (self->zstd ||
        (compression == VB_DEFLATE && inflateInit2(&self->zlib, MAX_WBITS + EITHER_HEADER) == Z_OK))
        return &self->decoder;
    free(self);
    vb_read_fail(file, error, "out of memory");
    return NULL;
}
