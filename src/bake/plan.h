// How a volume is cut into boxes, and how much memory each kind of box may take. Needs no device.
#pragma once

#include "codegen/tuning.h"
#include "gpu/context.h"
#include "volume/volume.h"

// Bytes.
typedef struct {
    uint64_t slab;     // the textures that one readback starts from
    uint64_t transfer; // each of the buffers on their way to the sink
    uint64_t mips;     // the floats that wait for the next level
    uint64_t kept;     // operands of levelling that are stored rather than computed twice
} vb_budget;

enum { VB_TRANSFERS = 4 };

// `max_memory` of 0 gives the defaults.
vb_budget vb_plan_budget(bool software, uint64_t max_memory);

// The largest box of whole rows, in file order, with at most `most_voxels` and no more than
// `most_edge` rows or slices: whole slices if one fits, else a band of at least two rows.
vb_size vb_plan_slab(vb_size whole, uint64_t most_voxels, uint32_t most_edge);

// Steps through `whole` in file order, in boxes of at most `step`. Start with an empty `box`.
bool vb_next_box(vb_box whole, vb_size step, vb_box *box);

static inline uint32_t vb_box_end(vb_box box, unsigned axis)
{
    return box.origin[axis] + box.size.axis[axis];
}
