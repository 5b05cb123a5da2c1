// How a grid's values are spread: exact for 8 and 16 bits, to 1/65535 of the range for floats.
#pragma once

#include "viewer/voxel_grid.h"

// Told what share of some work is done. Returning false cancels the work.
typedef struct {
    bool (*report)(void *context, double done);
    void *context;
} vb_task_progress;

// Of one channel.
typedef struct {
    float min; // of the finite values
    float max;
    float first; // the value of bin 0
    double bins_per_unit;
    uint32_t total;
    uint32_t *at_least; // for each bin, how many values lie in it or above
} vb_distribution;

typedef struct {
    unsigned channels; // 0 while there is none
    vb_distribution channel[4];
} vb_value_histogram;

// `progress` may be empty.
bool vb_value_histogram_create(vb_value_histogram *histogram, const vb_voxel_grid *grid,
                               vb_task_progress progress, vb_error *error);
void vb_value_histogram_free(vb_value_histogram *histogram);

// The share of the values at or above a threshold.
double vb_distribution_share(const vb_distribution *distribution, float threshold);
// The highest threshold that at least `share` of the values reach.
float vb_distribution_threshold(const vb_distribution *distribution, double share);
