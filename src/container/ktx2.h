// The header of KTX 2, for its two writers.
#pragma once

#include "container/table.h"

// An entry of the index that follows the fixed header.
typedef struct {
    uint64_t offset, size, unpacked_size;
} vb_ktx2_level;

enum { VB_KTX2_INDEX_OFFSET = 80 };

// Appends everything that precedes the levels, with an index of zeros.
void vb_ktx2_append_header(const vb_output *output, vb_text *bytes);
