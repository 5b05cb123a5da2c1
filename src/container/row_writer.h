// The writer of every container that stores rows at places known beforehand.
#pragma once

#include "base/file.h"
#include "container/placement.h"

// Turns `size` bytes of whole rows of `volume` into the rows that the file stores.
typedef void vb_row_encoder(const vb_volume *volume, const uint8_t *rows, size_t size,
                            uint8_t *stored);

typedef struct {
    vb_text header;
    const char *trailer; // follows the last level; may be NULL
    unsigned level_count;
    vb_placement levels[VB_MAX_LEVELS];
    // The few bytes that lie just before each level: its size, or padding.
    struct {
        uint8_t bytes[16];
        size_t length;
    } prefixes[VB_MAX_LEVELS];
    bool prefixes_each_slice; // the prefix then fills the gap between two slices
    // For a file whose rows have no padding, but are not stored as they are. Else NULL.
    vb_row_encoder *encode;
    vb_volume volume; // that `encode` takes
} vb_row_writer_plan;

// Reserves the file's size and writes the header, which it frees.
vb_sink *vb_row_writer_open(vb_row_writer_plan *plan, vb_file *file, vb_error *error);

// The same for levels that follow the header and each other with no gap.
vb_sink *vb_row_writer_open_packed(vb_text *header, const vb_volume *volume, vb_file *file,
                                   vb_error *error);

// The same for rows that `encode` stores as `stored_bytes` for each voxel or block.
vb_sink *vb_row_writer_open_encoded(vb_row_writer_plan *plan, unsigned stored_bytes, vb_file *file,
                                    vb_error *error);

// Headers are built as text. These append little-endian words, and zeros up to a multiple.
void vb_header_words(vb_text *header, const uint32_t *words, size_t count);
void vb_header_pad(vb_text *header, size_t multiple);
