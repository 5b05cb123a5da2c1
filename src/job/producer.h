// Where a job's voxels come from: a recipe that is baked, or a source that is copied.
#pragma once

#include "job/device.h"
#include "job/relay.h"

// A recipe with its inputs open.
typedef struct {
    vb_recipe *recipe;
    vb_source **inputs; // stb_ds array, uncompressed
} vb_open_recipe;

void vb_open_recipe_close(vb_open_recipe *open);

typedef struct {
    vb_volume volume; // before orientation
    vb_orientation orientation;
    // An stb_ds array: one recipe that bakes all levels, or one for each level.
    vb_open_recipe *recipes;
    vb_source *source; // what they read, or with no recipes what is copied
    bool is_part;      // `volume` is a box of what the recipe or source has
    uint32_t origin[3];
    bool stacks_frames; // each slice is a frame of a 2D recipe
    vb_baker_holder holder;
} vb_producer;

// One volume of a batch or loop.
typedef struct {
    uint32_t seed;
    uint32_t frame; // of a flipbook, the first
} vb_variant;

typedef struct {
    volbake_device *device; // may be NULL without recipes
    vb_variant variant;
    uint64_t max_memory;
    vb_progress progress;
    volbake_result *result; // is added to
    uint32_t seeds;         // as in vb_bake_request
    uint32_t frames;
} vb_production;

// A box as a volume of its own, or for NULL the whole volume.
vb_volume vb_producer_box(const vb_producer *producer, const vb_box *box);

// Puts the filters before `next` that turn what vb_producer_stream gives for this box into the
// voxels that are delivered. With a pool, all but orientation runs on a thread of its own. Takes
// `next`, which may be NULL.
vb_sink *vb_producer_filter(const vb_producer *producer, const vb_box *box, vb_relay_pool *pool,
                            vb_sink *next, vb_error *error);

// Streams a box of one level, given before orientation, or for NULL all levels, into those filters.
// Does not finish the sink.
bool vb_producer_stream(vb_producer *producer, const vb_box *box, unsigned level, vb_sink *sink,
                        const vb_production *production, vb_error *error);

void vb_producer_close(vb_producer *producer);
