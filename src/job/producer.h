// Where a job's voxels come from: a recipe that is baked, or a source that is copied.
#pragma once

#include "job/device.h"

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
} vb_production;

// Whether its rows are BC blocks already. Else they are in the uncompressed form of its format.
bool vb_producer_gives_blocks(const vb_producer *producer);

// Streams a box of one level as a volume of its own, or for NULL all levels. The voxels are not yet
// oriented. Does not finish the sink.
bool vb_producer_stream(vb_producer *producer, const vb_box *box, unsigned level, vb_sink *sink,
                        const vb_production *production, vb_error *error);

// Puts the filters before `next` that turn what the producer streams into `volume` as it is
// delivered. `volume` is the producer's or a box of it. Takes `next`, which may be NULL.
vb_sink *vb_producer_filter(const vb_producer *producer, const vb_volume *volume, vb_sink *next,
                            vb_error *error);

void vb_producer_close(vb_producer *producer);
