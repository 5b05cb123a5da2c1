// A volume as fields in space: each grid is one channel, or one vector.
#pragma once

#include "volume/volume.h"

typedef struct {
    unsigned first;
    unsigned count;   // 1, or 2 or 3 for a vector
    float zero;       // is taken from each value
    const char *name; // may point into the volume
    bool is_spare;    // an alpha with no name, which may only fill the format up
} vb_grid;

// Every channel is in one. Returns how many there are.
unsigned vb_volume_grids(const vb_volume *volume, vb_grid grids[4]);
// For a file of one grid: the volume's vectors, or else its first three channels.
vb_grid vb_volume_field(const vb_volume *volume);

// 1, or 3 for a vector, whose z is 0 where the volume has none.
unsigned vb_grid_floats(vb_grid grid);
// Gives that many floats for each of `count` uncompressed voxels.
void vb_grid_decode(vb_grid grid, const vb_format *format, const uint8_t *voxels, size_t count,
                    float *values);

// The distance between two voxels along an axis; 1 where the volume does not say.
double vb_voxel_length(const vb_volume *volume, unsigned axis);
