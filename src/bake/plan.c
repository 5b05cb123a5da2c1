#include "bake/plan.h"

#include "base/memory.h"
#include "base/thread.h"
#include "codegen/run_shape.h"

vb_budget vb_plan_budget(bool software, uint64_t max_memory)
{
    // On llvmpipe a slab gives each thread work, yet is still in the cache when it is written. A
    // GPU needs a large one to fill its cores, but pins small buffers much faster than large ones.
    unsigned cores = vb_core_count();
    uint64_t cached = VB_MIN(VB_MAX(cores, 4), 16) * VB_MIB;
    vb_budget budget = software ? (vb_budget){cached, cached, 80 * VB_MIB, 64 * VB_MIB}
                                : (vb_budget){256 * VB_MIB, 4 * VB_MIB, 512 * VB_MIB, 256 * VB_MIB};
    if (max_memory) {
        uint64_t quarter = max_memory / 4;
        budget.slab = VB_MIN(budget.slab, quarter);
        budget.transfer = VB_MIN(budget.transfer, quarter / VB_TRANSFERS);
        budget.mips = VB_MIN(budget.mips, quarter);
        budget.kept = VB_MIN(budget.kept, quarter);
    }
    return budget;
}

// Rounds a band's height down so that bands start where runs do, and no row is computed twice.
static uint32_t whole_runs(uint32_t rows)
{
    uint32_t multiple = VB_LONGEST_RUN;
    while (multiple > rows)
        multiple /= 2;
    return rows / multiple * multiple;
}

vb_size vb_plan_slab(vb_size whole, uint64_t most_voxels, uint32_t most_edge)
{
    uint32_t width = whole.axis[0];
    uint32_t height = whole.axis[1];
    uint64_t rows = VB_MAX(most_voxels / width, 2);
    if (rows < height || most_edge < height)
        return (vb_size){{width, whole_runs((uint32_t)VB_MIN(rows, most_edge)), 1}};
    uint64_t slices = VB_MIN(rows / height, most_edge);
    return (vb_size){{width, height, (uint32_t)VB_MIN(slices, whole.axis[2])}};
}

bool vb_next_box(vb_box whole, vb_size step, vb_box *box)
{
    if (box->size.axis[0] == 0) {
        *box = whole;
    } else {
        unsigned axis = 0;
        for (; axis < 3 && vb_box_end(*box, axis) == vb_box_end(whole, axis); axis++)
            box->origin[axis] = whole.origin[axis];
        if (axis == 3)
            return false;
        box->origin[axis] += step.axis[axis];
    }
    for (unsigned axis = 0; axis < 3; axis++)
        box->size.axis[axis] = VB_MIN(step.axis[axis], vb_box_end(whole, axis) - box->origin[axis]);
    return true;
}
