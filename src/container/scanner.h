// Reads the text in a file: lines of a header, and voxels written as numbers.
#pragma once

#include "base/text.h"
#include "container/decoder.h"
#include "container/pixel_format.h"

// Start from {.file = file, .offset = where}.
typedef struct {
    vb_file *file;
    uint64_t offset; // of the next character
    size_t at;
    size_t filled;
    uint8_t buffer[4096];
} vb_scanner;

// Replaces `line` with the next one, less its ending. The end of the file gives an empty line.
bool vb_scanner_line(vb_scanner *scanner, vb_text *line, vb_error *error);

// Turns the decimal numbers from `offset` on into bytes, and refuses one that `scalar` cannot hold.
// VB_U8 and VB_U16 give themselves, and every other type gives floats.
vb_decoder *vb_number_decoder_create(vb_file *file, uint64_t offset, vb_scalar scalar,
                                     vb_error *error);
