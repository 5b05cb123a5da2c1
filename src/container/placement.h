// Where the rows of a level lie in a file. Writers and readers share it.
#pragma once

#include "volume/volume.h"

typedef struct {
    uint64_t offset;
    uint64_t row_bytes;
    uint64_t rows; // of one slice
    uint64_t slices;
    uint64_t row_pitch;
    uint64_t slice_stride; // in an atlas, from one row of tiles to the next
    uint64_t columns;      // slices that lie side by side; 1 but in an atlas
} vb_placement;

// Alignments are in bytes; 0 is none.
vb_placement vb_place_level(const vb_volume *volume, unsigned level, uint64_t offset,
                            uint32_t row_align, uint32_t slice_align);
// Places each level right after the one before. Returns the end of the last.
uint64_t vb_place_levels(const vb_volume *volume, uint64_t offset, uint32_t row_align,
                         uint32_t slice_align, vb_placement levels[VB_MAX_LEVELS]);

uint64_t vb_placement_bytes(const vb_placement *level); // with all its padding
uint64_t vb_placement_row(const vb_placement *level, uint64_t row);
// How many of the `count` rows from `row` on follow each other with no gap. At least 1.
uint64_t vb_placement_run(const vb_placement *level, uint64_t row, uint64_t count);
