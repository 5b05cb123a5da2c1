// A sink that passes on one box of one level, as level 0 of a volume of that box's size.
#pragma once

#include "volume/volume.h"

// The blocks that a box touches, in a BC format; else the box itself.
vb_box vb_box_in_blocks(vb_box box, const vb_format *format);

// It lives in its user's struct or stack frame, and only writes: `next` stays the user's to finish.
typedef struct {
    vb_sink sink;
    vb_sink *next;
    unsigned texel_bytes; // of a voxel, or of a block where the sizes count blocks
    unsigned level;
    vb_size size; // of the level that arrives
    vb_box box;
    uint64_t next_row;
    uint8_t *gathered;
} vb_crop;

void vb_crop_init(vb_crop *crop, vb_sink *next, unsigned texel_bytes, unsigned level, vb_size size,
                  vb_box box);
void vb_crop_free(vb_crop *crop);
