// The writer of every container that stores rows as they are, at places known beforehand.
#pragma once

#include "base/file.h"
#include "container/placement.h"

typedef struct {
    vb_text header;
    unsigned level_count;
    vb_placement levels[VB_MAX_LEVELS];
    // The few bytes that lie just before each level: its size, or padding.
    struct {
        uint8_t bytes[16];
        size_t length;
    } prefixes[VB_MAX_LEVELS];
} vb_row_writer_plan;

// Reserves the file's size and writes the header, which it frees.
vb_sink *vb_row_writer_open(vb_row_writer_plan *plan, vb_file *file, vb_error *error);

// The same for levels that follow the header and each other with no gap.
vb_sink *vb_row_writer_open_packed(vb_text *header, const vb_volume *volume, vb_file *file,
                                   vb_error *error);

// Headers are built as text. These append little-endian words, and zeros up to a multiple.
void vb_header_words(vb_text *header, const uint32_t *words, size_t count);
void vb_header_pad(vb_text *header, size_t multiple);
