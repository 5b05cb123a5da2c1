// Decoders, which give their bytes only in order, and a cache that reads them in any order.
#pragma once

#include "volume/spool.h"
#include "volume/volume.h"

// Implementations put this struct first in their own.
typedef struct vb_decoder vb_decoder;
struct vb_decoder {
    // Goes to the first byte of a stream. A file has one stream, or one for each level.
    bool (*start)(vb_decoder *decoder, unsigned stream, vb_error *error);
    // Gives the next bytes. `last` says that they end the stream, so that a checksum can be
    // checked.
    bool (*next)(vb_decoder *decoder, uint8_t *bytes, size_t size, bool last, vb_error *error);
    void (*destroy)(vb_decoder *decoder);
};

// The same for an image library, which gives whole rows. Use vb_row_decoder_next as `next`, and
// set `left` to 0 in `start`.
typedef struct vb_row_decoder vb_row_decoder;
struct vb_row_decoder {
    vb_decoder decoder;
    bool (*load)(vb_row_decoder *rows, vb_error *error); // fills `row`
    bool (*end)(vb_row_decoder *rows, vb_error *error);  // checks what follows the last
    uint8_t *row;
    size_t row_bytes;
    size_t left; // bytes of `row` not given yet
};

bool vb_row_decoder_next(vb_decoder *decoder, uint8_t *bytes, size_t size, bool last,
                         vb_error *error);

typedef struct {
    uint64_t size;
    uint64_t window; // how many bytes of the stream to cache at a time; 0 for none
    vb_spool kept;
    uint64_t kept_start;
    uint64_t kept_end;
    uint64_t delivered; // since the decoder last started on it
    bool started_before;
} vb_decoded_stream;

// Set the decoder and each stream's size and first window; the rest starts as 0.
typedef struct {
    vb_decoder *decoder;
    vb_decoded_stream streams[VB_MAX_LEVELS];
    vb_decoded_stream *current; // that the decoder is in, at `position`
    uint64_t position;
    uint8_t *buffer;
} vb_decode_cache;

// Reading before the cached window decodes the stream again from its start. From then on all of it
// is cached, so that no pattern of reads decodes it over and over. The exception is a caller that
// has read the whole stream and starts a second pass: that costs one more decoding, and no cache.
bool vb_decode_cache_read(vb_decode_cache *cache, unsigned index, uint64_t offset, void *data,
                          size_t size, vb_error *error);
void vb_decode_cache_close(vb_decode_cache *cache); // also destroys the decoder

// Where a compressed stream lies in a file.
typedef struct {
    uint64_t offset;
    uint64_t size;
} vb_extent;

typedef enum { VB_ZSTD, VB_DEFLATE } vb_compression; // deflate with a zlib or gzip header

vb_decoder *vb_decompressor_create(vb_file *file, vb_compression compression,
                                   const vb_extent *streams, unsigned count, vb_error *error);
// Whether that many compressed bytes could ever decompress to `size`.
bool vb_compression_plausible(vb_compression compression, uint64_t packed, uint64_t size);
