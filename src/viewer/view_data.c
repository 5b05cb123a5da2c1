#include "viewer/view_data.h"

#include "base/memory.h"

#include <math.h>

// The optical depth across the volume at a density of 1.
static const float CLOUD_DEPTH = 75;
static const float WISP_DENSITY = 0.25F;
// The share of the voxels that the automatic threshold keeps: most, where an outline shapes the
// cloud, and otherwise few enough to see into the box.
static const double CLOUD_COVER = 0.85;
static const double BOX_COVER = 0.25;

void vb_measured_grid_free(vb_measured_grid *part)
{
    vb_grid_free(&part->grid);
    vb_grid_histogram_free(&part->histogram);
}

const vb_grid_histogram *vb_view_data_histogram(const vb_view_data *data)
{
    bool same_format = data->whole.grid.format == data->slice.grid.format;
    return same_format ? &data->whole.histogram : &data->slice.histogram;
}

// 1 for data that stays near 0..1, so that pictures compare; else the next of 2, 5, 10, 20, ...
static float round_top(float extent)
{
    if (extent <= 1.5F)
        return 1;
    float decade = powf(10, floorf(log10f(extent)));
    float top = decade * (extent <= 2 * decade ? 2.0F : extent <= 5 * decade ? 5.0F : 10.0F);
    return isfinite(top) ? top : extent;
}

vb_range vb_range_of(const vb_grid_histogram *histogram, unsigned channel, bool stretch)
{
    vb_range data = {INFINITY, -INFINITY};
    for (unsigned c = 0; c < histogram->channels; c++) {
        if (c == channel || (channel == VB_CHANNEL_RGB && c < 3)) {
            data.low = fminf(data.low, histogram->channel[c].min);
            data.high = fmaxf(data.high, histogram->channel[c].max);
        }
    }
    if (data.low > data.high)
        return (vb_range){0, 1};
    float extent = fmaxf(-data.low, data.high);
    if (data.low < 0)
        return stretch ? (vb_range){-extent, extent}
                       : (vb_range){-round_top(extent), round_top(extent)};
    return stretch && data.low < data.high ? data : (vb_range){0, round_top(extent)};
}

// The smallest share of any face of the volume that is on the cloud's side of the threshold.
static float emptiest_face(const vb_grid *whole, unsigned channel, float threshold, bool inverted)
{
    float least = 1;
    for (unsigned face = 0; face < 6; face++) {
        float share = vb_grid_face_share(whole, face, channel, threshold);
        least = fminf(least, inverted ? 1 - share : share);
    }
    return least;
}

// Empty space often holds one value, which must stay outside the cloud.
static float clearance(const vb_distribution *distribution)
{
    return 0.02F * (distribution->max - distribution->min);
}

static float automatic_threshold(const vb_distribution *distribution, bool inverted, double cover)
{
    if (distribution->min < 0 && distribution->max > 0)
        return 0;
    if (inverted)
        return fminf(vb_distribution_threshold(distribution, 1 - cover),
                     distribution->max - clearance(distribution));
    return fmaxf(vb_distribution_threshold(distribution, cover),
                 distribution->min + clearance(distribution));
}

static void decide_medium(vb_resolved_view *resolved, const vb_view_data *data,
                          const vb_view_state *state)
{
    const vb_distribution *distribution = &vb_view_data_histogram(data)->channel[resolved->channel];
    const vb_grid *whole = &data->whole.grid;
    bool has_whole = whole->format == data->slice.grid.format;
    // Negative inside and positive all around is a distance to a shape.
    bool is_distance = has_whole && distribution->min < 0 &&
                       emptiest_face(whole, resolved->channel, 0, false) > 0.95F;
    bool inverted = resolved->inverted = vb_choice_or(state->inverted, is_distance);

    // A volume that is empty along some face has an outline of its own.
    float threshold = automatic_threshold(distribution, inverted, CLOUD_COVER);
    bool fills_box =
        !has_whole || emptiest_face(whole, resolved->channel, threshold, inverted) > 0.1F;
    vb_medium_settings *medium = &resolved->medium;
    medium->rounded = vb_choice_or(state->rounded, fills_box && whole->size.axis[2] != 1);
    if (fills_box && !(medium->rounded && state->volume_mode))
        threshold = automatic_threshold(distribution, inverted, BOX_COVER);
    medium->threshold = threshold = state->has_threshold ? state->threshold : threshold;

    // Data that is largely empty is a density already, whose thin parts should show as wisps.
    if (distribution->min >= 0 && !inverted &&
        vb_distribution_threshold(distribution, CLOUD_COVER) <
            distribution->min + clearance(distribution))
        medium->density *= WISP_DENSITY;

    float least = fmaxf(clearance(distribution), 1e-6F * (1 + fabsf(threshold)));
    medium->full = inverted
                       ? fminf(vb_distribution_threshold(distribution, 0.995), threshold - least)
                       : fmaxf(vb_distribution_threshold(distribution, 0.005), threshold + least);
}

vb_resolved_view vb_view_resolve(const vb_view_data *data, const vb_view_state *state)
{
    const vb_grid_histogram *histogram = vb_view_data_histogram(data);
    unsigned channel = state->channel < histogram->channels ? state->channel : 0;
    vb_resolved_view resolved = {
        .channel = channel,
        .range =
            vb_range_of(histogram, state->volume_mode ? channel : state->channel, state->stretch),
        .y_up = vb_choice_or(state->y_up, data->document->volume.size.axis[2] > 1),
        .medium = {.channel = channel,
                   .density = CLOUD_DEPTH * state->density,
                   .draft = state->sliding},
    };
    resolved.diverging = vb_choice_or(state->diverging, resolved.range.low < 0);
    if (histogram->channels > 0)
        decide_medium(&resolved, data, state);
    return resolved;
}
