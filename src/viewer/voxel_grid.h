// Voxels held in memory as they are stored: a box of one level, or every nth voxel of a large one.
#pragma once

#include "volume/volume.h"

typedef struct {
    const vb_format *format; // uncompressed
    vb_box box;              // the part of the level that it stands for
    uint32_t step;           // 1 if it holds every voxel of the box
    vb_size size;
    uint8_t *voxels; // NULL while there is none
} vb_voxel_grid;

// What is left of a size when every `step`th voxel is kept.
vb_size vb_sampled_size(vb_size size, uint32_t step);

// Takes the smallest step at which the box fits in `budget` bytes.
bool vb_voxel_grid_create(vb_voxel_grid *grid, const vb_format *format, vb_box box, uint64_t budget,
                          vb_error *error);
void vb_voxel_grid_free(vb_voxel_grid *grid);

// Keeps its own voxels out of `count` rows of the box `from`, starting at row `first`.
void vb_voxel_grid_take(vb_voxel_grid *grid, const vb_box *from, uint64_t first, uint64_t count,
                        const void *rows);

// The bytes of the voxel at an index of the grid itself.
const uint8_t *vb_voxel_grid_voxel(const vb_voxel_grid *grid, const uint32_t at[3]);

// The share of a face (two for each axis, low first) at or above a threshold, from a few samples.
float vb_voxel_grid_face_share(const vb_voxel_grid *grid, unsigned face, unsigned channel,
                               float threshold);
