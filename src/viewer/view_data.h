// The data that frames are drawn from. Each part stays until a newer one is complete.
#pragma once

#include "viewer/document.h"
#include "viewer/histogram.h"
#include "viewer/medium.h"
#include "viewer/view_state.h"

typedef struct {
    vb_grid grid;
    vb_grid_histogram histogram;
} vb_measured_grid;

void vb_measured_grid_free(vb_measured_grid *part);

typedef struct {
    vb_document *document;
    vb_measured_grid slice;
    vb_measured_grid input; // the same slice of an input, if one is shown
    unsigned axis;          // of those two
    vb_measured_grid whole; // the whole level, or a reduced copy
    bool whole_current;
    vb_medium medium;
    // These rise with each new version, so that a texture is uploaded only once.
    unsigned slice_serial;
    unsigned medium_serial;
} vb_view_data;

// The values at the two ends of a colour map.
typedef struct {
    float low;
    float high;
} vb_range;

// The view with its automatic settings decided by the data.
typedef struct {
    unsigned channel; // the one that the threshold applies to
    vb_range range;
    bool diverging;
    bool y_up;
    bool inverted;
    vb_medium_settings medium; // with the threshold
} vb_resolved_view;

vb_resolved_view vb_view_resolve(const vb_view_data *data, const vb_view_state *state);
// The range for a channel, or VB_CHANNEL_RGB, that the histogram has.
vb_range vb_range_of(const vb_grid_histogram *histogram, unsigned channel, bool stretch);
// The whole level's histogram where there is one, else the slice's. It may have no channels yet.
const vb_grid_histogram *vb_view_data_histogram(const vb_view_data *data);
