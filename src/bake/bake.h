// Runs a recipe on a device and hands the voxels to a sink.
#pragma once

#include "base/text.h"
#include "codegen/tuning.h"
#include "gpu/context.h"
#include "preset/recipe.h"

// Told the share that is done, many times a second. Returning false stops the bake with an error.
typedef struct {
    bool (*report)(void *context, double done);
    void *context;
} vb_progress;

typedef struct {
    const vb_recipe *recipe;  // outlives the baker
    vb_source *const *inputs; // one for each of the recipe's, uncompressed
    uint64_t max_memory;      // bounds the slab buffers; 0 is a default that suits the device
    vb_progress progress;     // may be empty
    const vb_tuning *tuning;  // NULL for those that suit the device and the work
    // The whole volumes that will be streamed: so many frames of so many seeds. With no seeds,
    // boxes will be, and further recipes that differ only in their numbers may follow.
    uint32_t seeds;
    uint32_t frames;
} vb_bake_request;

typedef struct {
    double compile_seconds;
    double gpu_seconds;      // in dispatches, by the device's own clock
    double pass_seconds;     // the part of that spent in `passes`
    double readback_seconds; // waiting for voxels
    double write_seconds;    // in the sink, on its own thread
    uint64_t slabs;
    uint64_t clipped[4]; // voxels of level 0 that a UNORM format clamped, by channel
} vb_bake_report;

typedef struct vb_baker vb_baker;

// Refuses at once what the device cannot hold. Programs stay with the device, so a recipe that
// differs only in seeds and parameters compiles nothing. Several bakers may share a device if
// they take turns: none may be called from inside the call of another.
vb_baker *vb_baker_create(vb_gpu *gpu, const vb_bake_request *request, vb_error *error);
void vb_baker_destroy(vb_baker *baker); // takes NULL

// Chooses the seed, and the frame of the recipe's loop, that later streams give. A new baker has
// the recipe's seed and its first frame.
void vb_baker_select(vb_baker *baker, uint32_t seed, uint32_t frame);

// Streams a volume of `box`'s size and one level to the sink, or for NULL the whole volume with
// all its levels. The voxels are in the recipe's format (r8 or rg8 for BC) and not yet oriented.
// The first call runs the passes and levelling; later calls reuse them. Does not finish the sink.
bool vb_baker_stream(vb_baker *baker, const vb_box *box, vb_sink *sink, vb_error *error);

const vb_bake_report *vb_baker_report(const vb_baker *baker);

// Appends the GLSL of each of the recipe's stage programs, as a GPU gets them. Needs no device.
void vb_bake_describe(const vb_recipe *recipe, vb_text *glsl);
