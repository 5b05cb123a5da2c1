// The view with its automatic settings decided by the data.
#pragma once

#include "viewer/view_data.h"
#include "viewer/view_state.h"

// The values at the two ends of a colour map.
typedef struct {
    float low;
    float high;
} vb_range;

typedef struct {
    unsigned channel; // the one that the threshold applies to
    vb_range range;
    bool diverging;
    bool y_up;
    bool inverted;
    vb_medium_settings medium; // with the look and the threshold
} vb_resolved_view;

vb_resolved_view vb_view_resolve(const vb_view_data *data, const vb_view_state *state);
// The unit vector towards the sun.
void vb_sun_direction(const vb_appearance *appearance, float direction[3]);
// The range for a channel, or VB_CHANNEL_RGB, that the histogram has.
vb_range vb_range_of(const vb_value_histogram *histogram, unsigned channel, bool stretch);
