// Chooses a sweep's code by the time to compile it plus the time to run it. Needs no device.
#pragma once

#include "codegen/tuning.h"
#include "gpu/context.h"

// Kinds of code for one sweep, from the quickest to compile to the quickest to run.
typedef enum {
    VB_TIER_COMPACT, // one voxel at a time, for any counts of cells
    VB_TIER_LOOPED,  // short runs, for any counts of cells
    VB_TIER_FITTED,  // short runs, written out for these counts
    VB_TIER_FASTEST, // as long and as far written out as pays on the device
    VB_TIERS
} vb_tier;

vb_tuning vb_tier_tuning(const vb_device *device, vb_tier tier);

// The tier that VOLBAKE_CODE names, or VB_TIERS if that is not set.
bool vb_tier_from_environment(vb_tier *tier, vb_error *error);

// What one tier's program takes, in the rough operations of vb_program.
typedef struct {
    bool is_usable;
    bool is_compiled;
    uint64_t code;
    uint64_t cost;
} vb_tier_offer;

// The work that a choice is made for.
typedef struct {
    double voxels;
    double speed;   // operations in a second
    bool is_edited; // as in a viewer, whose next recipes will differ only in numbers
} vb_workload;

// A guess, for a device whose speed has not been measured.
double vb_usual_speed(const vb_device *device);
// How many more times a bake is expected to run, once it has run twice.
double vb_usual_repeats(const vb_device *device);

// The usable tier that finishes first.
vb_tier vb_quickest_tier(const vb_tier_offer offers[VB_TIERS], vb_workload workload);
