// Bakes any box of any mip level.
//
// Each level is filtered from the unrounded floats of the one above. A chain is a level and all the
// smaller ones, made in one sweep: each keeps a window of its latest slices for the next to read.
// If those windows exceed the budget, a level is swept alone, and the next level computes the
// voxels that it needs again from level 0, in small boxes.
#pragma once

#include "bake/stage_run.h"

typedef struct {
    vb_stage_run *stage;
    const vb_format *format;
    vb_size size;
    unsigned levels;
    unsigned first; // of the chain, or the level that is swept alone
    bool chained;
    bool pairs_rows;
    GLuint floats[VB_MAX_LEVELS]; // windows from level `first` on; scratch boxes before it
    vb_size floats_size[VB_MAX_LEVELS];
    GLuint programs[VB_MAX_LEVELS];
    GLuint discard; // a 1x1x1 image for the floats that no level reads
} vb_mip_pyramid;

// Decides whether a chain can start at level `first`, and the size of its slabs. `whole` is the
// level's size, or for a single level that of the box to bake.
bool vb_mip_pyramid_begin(vb_mip_pyramid *pyramid, unsigned first, vb_size whole, vb_size *slab,
                          vb_error *error);
void vb_mip_pyramid_end(vb_mip_pyramid *pyramid);

// In a chain, the slices that the box covers in the level above must be the latest baked there.
bool vb_mip_pyramid_bake(vb_mip_pyramid *pyramid, unsigned level, vb_box box, vb_slab slab,
                         vb_error *error);

// How many slices of `level` can be made from the first `done` of the level above.
uint32_t vb_mip_pyramid_ready(const vb_mip_pyramid *pyramid, unsigned level, uint32_t done);
