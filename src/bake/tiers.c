#include "bake/tiers.h"

#include "base/memory.h"
#include "base/thread.h"
#include "expr/graph.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Measured on llvmpipe and NVIDIA, which agree within a factor of two.
static const double compile_seconds_per_operation = 2e-4;

// The later edits that are expected to reuse code for any counts of cells.
enum { EDITS = 32 };

static const struct {
    const char *name;
    struct tier_limits {
        unsigned run, tile_axes, layer_code, voxel_code;
    } on_gpu, in_software;
} tiers[VB_TIERS] = {
    {"compact", {1, 0, 0, 0}, {1, 1, 0, 0}},
    {"looped", {8, 1, 0, 0}, {8, 2, 0, 0}},
    {"fitted", {8, 1, 1200, 400}, {8, 2, 4000, 2000}},
    {"fastest", {8, 2, 2400, 800}, {16, 2, 14000, 9000}},
};

vb_tuning vb_tier_tuning(const vb_device *device, vb_tier tier)
{
    bool software = device->software;
    struct tier_limits limits = software ? tiers[tier].in_software : tiers[tier].on_gpu;
    return (vb_tuning){
        .lanes = device->lanes,
        .longest_run = limits.run,
        .any_cells = tier <= VB_TIER_LOOPED,
        .avoids_indexing = software,
        .hoisted_layers = software ? VB_MAX_LAYERS : 6,
        .work_alone = software ? UINT32_MAX : 4000,
        .slices_in_group = software ? 1 : 4,
        .tile_axes = limits.tile_axes,
        .unrolls_columns = software && tier == VB_TIER_FASTEST,
        .gathers = !software,
        .stores_words = software,
        .skips_checks = software,
        .layer_code = limits.layer_code,
        .voxel_code = limits.voxel_code,
    };
}

bool vb_tier_from_environment(vb_tier *tier, vb_error *error)
{
    const char *name = getenv("VOLBAKE_CODE");
    *tier = 0;
    while (*tier < VB_TIERS && (!name || strcmp(name, tiers[*tier].name) != 0))
        ++*tier;
    return *tier < VB_TIERS || !name || !*name ||
           vb_fail(error, VB_BAD_INPUT,
                   "VOLBAKE_CODE is '%s', and must be compact, looped, fitted or fastest", name);
}

// A GPU is taken to be a fast one, since a slow one soon shows itself.
double vb_usual_speed(const vb_device *device)
{
    return device->software ? 4e9 * device->lanes * vb_core_count() : 3e13;
}

// A GPU's gains are so small that only a program which is in daily use can repay them.
double vb_usual_repeats(const vb_device *device)
{
    return device->software ? 24 : 400;
}

vb_tier vb_quickest_tier(const vb_tier_offer offers[VB_TIERS], vb_workload workload)
{
    vb_tier quickest = VB_TIER_COMPACT;
    double least = INFINITY;
    for (vb_tier tier = 0; tier < VB_TIERS; tier++) {
        const vb_tier_offer *offer = &offers[tier];
        double compiling =
            offer->is_compiled ? 0 : (double)offer->code * compile_seconds_per_operation;
        if (workload.is_edited && tier <= VB_TIER_LOOPED)
            compiling /= EDITS;
        double seconds = compiling + workload.voxels * (double)offer->cost / workload.speed;
        if (offer->is_usable && seconds < least) {
            quickest = tier;
            least = seconds;
        }
    }
    return quickest;
}
