#include "container/decoder.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define PIECE (VB_MIB / 4)

bool vb_row_decoder_next(vb_decoder *decoder, uint8_t *bytes, size_t size, bool last,
                         vb_error *error)
{
    vb_row_decoder *rows = (vb_row_decoder *)decoder;
    for (size_t done = 0; done < size;) {
        if (rows->left == 0) {
            if (!rows->load(rows, error))
                return false;
            rows->left = rows->row_bytes;
        }
        size_t piece = VB_MIN(size - done, rows->left);
        memcpy(bytes + done, rows->row + rows->row_bytes - rows->left, piece);
        rows->left -= piece;
        done += piece;
    }
    return !last || rows->end(rows, error);
}

static bool decode(vb_decode_cache *cache, void *data, size_t size, vb_error *error)
{
    cache->position += size;
    return cache->decoder->next(cache->decoder, data, size, cache->position == cache->current->size,
                                error);
}

static bool restart(vb_decode_cache *cache, unsigned index, vb_error *error)
{
    vb_decoded_stream *stream = &cache->streams[index];
    bool went_back = stream->started_before && stream->delivered < stream->size;
    if (went_back && stream->window < stream->size) {
        vb_spool_close(&stream->kept);
        stream->window = stream->size;
        stream->kept_start = stream->kept_end = 0;
    }
    stream->started_before = true;
    stream->delivered = 0;
    cache->current = stream;
    cache->position = 0;
    return cache->decoder->start(cache->decoder, index, error);
}

static bool keep(vb_decoded_stream *stream, uint64_t offset, const void *data, size_t size,
                 vb_error *error)
{
    if (!vb_spool_is_open(&stream->kept) &&
        !vb_spool_open(&stream->kept, stream->window, NULL, error))
        return false;
    if (!vb_spool_write(&stream->kept, offset - stream->kept_start, data, size, error))
        return false;
    stream->kept_end = VB_MAX(stream->kept_end, offset + size);
    return true;
}

// Decodes up to `end`, and keeps what lies from `keep_from` on.
static bool advance(vb_decode_cache *cache, uint64_t end, uint64_t keep_from, vb_error *error)
{
    if (!cache->buffer)
        cache->buffer = vb_allocate(PIECE, 1, error);
    while (cache->buffer && cache->position < end) {
        uint64_t at = cache->position;
        size_t size = VB_MIN(PIECE, (at < keep_from ? keep_from : end) - at);
        if (!decode(cache, cache->buffer, size, error) ||
            (at >= keep_from && !keep(cache->current, at, cache->buffer, size, error)))
            return false;
    }
    return cache->buffer != NULL;
}

// Reads bytes that lie within one window.
static bool read_piece(vb_decode_cache *cache, unsigned index, uint64_t offset, void *data,
                       size_t size, vb_error *error)
{
    vb_decoded_stream *stream = &cache->streams[index];
    if (offset < stream->kept_start || offset + size > stream->kept_end) {
        bool passed = stream->window ? offset < stream->kept_start : offset < cache->position;
        if ((cache->current != stream || passed) && !restart(cache, index, error))
            return false;
        if (!stream->window)
            return advance(cache, offset, offset, error) && decode(cache, data, size, error);
        uint64_t start = offset / stream->window * stream->window;
        if (start != stream->kept_start)
            stream->kept_start = stream->kept_end = start;
        uint64_t end = VB_MIN(start + stream->window, stream->size);
        if (!advance(cache, VB_MIN(end, offset + size + PIECE), start, error))
            return false;
    }
    return vb_spool_read(&stream->kept, offset - stream->kept_start, data, size, error);
}

bool vb_decode_cache_read(vb_decode_cache *cache, unsigned index, uint64_t offset, void *data,
                          size_t size, vb_error *error)
{
    vb_decoded_stream *stream = &cache->streams[index];
    for (size_t done = 0; done < size;) {
        uint64_t at = offset + done;
        size_t piece = size - done;
        if (stream->window)
            piece = VB_MIN(piece, stream->window - at % stream->window);
        if (!read_piece(cache, index, at, (uint8_t *)data + done, piece, error)) {
            cache->current = NULL; // a decoder that failed cannot go on
            return false;
        }
        stream->delivered += piece;
        done += piece;
    }
    return true;
}

void vb_decode_cache_close(vb_decode_cache *cache)
{
    if (cache->decoder)
        cache->decoder->destroy(cache->decoder);
    for (unsigned i = 0; i < VB_MAX_LEVELS; i++)
        vb_spool_close(&cache->streams[i].kept);
    free(cache->buffer);
}
