#include "viewer/resolved_view.h"

#include "base/memory.h"

#include <math.h>

// Optical depths across the volume, at a density of 1.
static const float CLOUD_DEPTH = 75;
static const float WISP_DEPTH = 45;
// The share of the voxels that the automatic threshold of a noise keeps: most, where an outline
// shapes the cloud, and otherwise few enough to see into the box.
static const double CLOUD_COVER = 0.85;
static const double BOX_COVER = 0.25;
static const double SMOKE_COVER = 0.45;

// 1 for data that stays near 0..1, so that pictures compare; else the next of 2, 5, 10, 20, ...
static float round_top(float extent)
{
    if (extent <= 1.5F)
        return 1;
    float decade = powf(10, floorf(log10f(extent)));
    float top = decade * (extent <= 2 * decade ? 2.0F : extent <= 5 * decade ? 5.0F : 10.0F);
    return isfinite(top) ? top : extent;
}

vb_range vb_range_of(const vb_value_histogram *histogram, unsigned channel, bool stretch)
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

// The smallest share of any face of the volume that is on the matter's side of the threshold.
static float emptiest_face(const vb_view_data *data, unsigned channel, float threshold,
                           bool inverted)
{
    const vb_voxel_grid *whole = &data->whole.grid;
    unsigned faces = whole->format != data->slice.grid.format ? 0 : whole->size.axis[2] > 1 ? 6 : 4;
    float least = 1;
    for (unsigned face = 0; face < faces; face++) {
        float share = vb_voxel_grid_face_share(whole, face, channel, threshold);
        least = fminf(least, inverted ? 1 - share : share);
    }
    return least;
}

// Empty space often holds one value, and a threshold must stay this far from it.
static float clearance(const vb_distribution *values)
{
    return 0.02F * (values->max - values->min);
}

// Negative inside and positive all around is the distance to a shape.
static bool is_distance(const vb_view_data *data, unsigned channel)
{
    return vb_view_data_histogram(data)->channel[channel].min < 0 &&
           emptiest_face(data, channel, 0, false) > 0.95F;
}

static bool is_largely_full(const vb_distribution *values)
{
    return values->min >= 0 &&
           (values->min > 0.75F * values->max ||
            vb_distribution_threshold(values, 0.15) >= values->max - clearance(values));
}

// Values that are largely empty, or largely full, are a density already: they are drawn as they
// are. Any other noise needs a threshold to have a shape.
static bool is_density(const vb_distribution *values)
{
    return is_largely_full(values) ||
           (values->min >= 0 && vb_distribution_threshold(values, 0.85) <= 0.02F * values->max);
}

static float threshold_for_cover(const vb_distribution *values, bool inverted, double cover)
{
    if (values->min < 0 && values->max > 0)
        return 0;
    if (inverted)
        return fminf(vb_distribution_threshold(values, 1 - cover), values->max - clearance(values));
    return fmaxf(vb_distribution_threshold(values, cover), values->min + clearance(values));
}

static vb_vectors vectors_of(const vb_view_data *data)
{
    const vb_value_histogram *histogram = vb_view_data_histogram(data);
    if (data->document->volume.vectors.count > 0)
        return data->document->volume.vectors;
    bool is_signed = vb_range_of(histogram, VB_CHANNEL_RGB, false).low < 0;
    return (vb_vectors){.count = VB_MIN(histogram->channels, 3), .zero = is_signed ? 0 : 0.5F};
}

static vb_view_look decide_look(const vb_view_data *data, const vb_view_state *state,
                                unsigned channel)
{
    const vb_document *document = data->document;
    bool has_vectors = vb_view_data_histogram(data)->channels > 1;
    vb_view_look named = state->appearance.look ? state->appearance.look : document->look;
    if (named && (named != VB_VIEW_LOOK_FLOW || has_vectors))
        return named;
    vb_vectors vectors = document->volume.vectors;
    if (has_vectors && (*document->let || (vectors.count > 0 && vectors.first == 0)))
        return VB_VIEW_LOOK_FLOW;
    if (is_distance(data, channel) || (document->volume.size.axis[2] == 1 && !*document->let) ||
        (document->volume.srgb && state->channel == VB_CHANNEL_RGB))
        return VB_VIEW_LOOK_SOLID;
    return *document->let ? VB_VIEW_LOOK_SMOKE : VB_VIEW_LOOK_CLOUD;
}

// With colour, the threshold applies to alpha.
static void decide_colour(vb_resolved_view *resolved, const vb_view_data *data,
                          const vb_view_state *state)
{
    const vb_value_histogram *histogram = vb_view_data_histogram(data);
    vb_medium_settings *medium = &resolved->medium;
    bool solid = medium->look == VB_VIEW_LOOK_SOLID;
    if (!state->volume_mode || state->channel != VB_CHANNEL_RGB || histogram->channels < 4 ||
        !(solid || medium->look == VB_VIEW_LOOK_GLOW))
        return;
    const vb_distribution *alpha = &histogram->channel[3];
    // A block's alpha is more often a mask than its shape, so it cuts only when that is plain.
    bool shapes = !solid || state->appearance.has_threshold || is_distance(data, 3) ||
                  data->document->volume.size.axis[2] == 1;
    medium->colour = shapes && alpha->min < alpha->max ? VB_COLOUR_WITH_ALPHA : VB_COLOUR_ALONE;
    medium->white = fmaxf(vb_range_of(histogram, VB_CHANNEL_RGB, true).high, 1);
    medium->srgb = data->document->volume.srgb;
    medium->channel = resolved->channel = 3;
    // Beside a relief's heights, channels that are not colour are most likely its normals.
    if (solid && !medium->srgb && medium->colour == VB_COLOUR_WITH_ALPHA &&
        data->document->volume.size.axis[2] == 1)
        medium->colour = VB_COLOUR_NONE;
}

static float automatic_threshold(const vb_resolved_view *resolved, const vb_distribution *values,
                                 bool volume_mode)
{
    const vb_medium_settings *medium = &resolved->medium;
    bool inverted = resolved->inverted;
    bool as_it_is = (is_density(values) && !inverted) || medium->colour == VB_COLOUR_WITH_ALPHA;
    if (!volume_mode)
        return threshold_for_cover(values, inverted, BOX_COVER);
    switch (medium->look) {
    case VB_VIEW_LOOK_CLOUD:
        return as_it_is ? 0.02F * values->max
                        : threshold_for_cover(values, inverted,
                                              medium->carved ? CLOUD_COVER : BOX_COVER);
    case VB_VIEW_LOOK_SOLID:
        return as_it_is && values->min >= 0 ? 0.5F * values->max
                                            : threshold_for_cover(values, inverted, SMOKE_COVER);
    default:
        if (inverted || values->min < 0)
            return threshold_for_cover(values, inverted, SMOKE_COVER);
        // This falls to 0 by itself as the box empties.
        return is_largely_full(values) || medium->colour == VB_COLOUR_WITH_ALPHA
                   ? 0
                   : vb_distribution_threshold(values, SMOKE_COVER);
    }
}

// The camera comes closer where the corners of the box are empty.
static float framing(const vb_resolved_view *resolved, const vb_view_data *data, float threshold)
{
    const vb_medium_settings *medium = &resolved->medium;
    const vb_voxel_grid *whole = &data->whole.grid;
    if (medium->look == VB_VIEW_LOOK_CLOUD && medium->carved)
        return 0.6F;
    if (whole->size.axis[2] <= 1 || whole->format != data->slice.grid.format)
        return 1;
    bool boxed = medium->colour == VB_COLOUR_ALONE || medium->look == VB_VIEW_LOOK_FLOW;
    static const unsigned sides[] = {0, 1, 4, 5};
    for (size_t i = 0; i < VB_COUNT(sides); i++) {
        float share = vb_voxel_grid_face_share(whole, sides[i], resolved->channel, threshold);
        boxed |= (resolved->inverted ? 1 - share : share) > 0.1F;
    }
    return boxed ? 1 : 0.68F;
}

static void decide_shape(vb_resolved_view *resolved, const vb_view_data *data,
                         const vb_view_state *state)
{
    const vb_appearance *appearance = &state->appearance;
    const vb_distribution *values = &vb_view_data_histogram(data)->channel[resolved->channel];
    vb_medium_settings *medium = &resolved->medium;
    bool flat = data->document->volume.size.axis[2] == 1;
    bool inverted = resolved->inverted =
        vb_choice_or(appearance->inverted, is_distance(data, resolved->channel));

    // Only a noise that is named a cloud, and has no shape of its own, gets an outline unasked.
    float outermost = threshold_for_cover(values, inverted, CLOUD_COVER);
    bool fills_box = values->min == values->max ||
                     emptiest_face(data, resolved->channel, outermost, inverted) > 0.1F;
    bool named = appearance->look || data->document->look;
    if (medium->look == VB_VIEW_LOOK_CLOUD && !flat)
        medium->carved =
            vb_choice_or(appearance->carved, named && fills_box && !is_density(values));
    if (medium->look == VB_VIEW_LOOK_SOLID && !flat)
        medium->carved = vb_choice_or(appearance->carved, medium->colour == VB_COLOUR_ALONE);
    medium->framing = framing(resolved, data, outermost);

    float threshold = medium->threshold =
        appearance->has_threshold ? appearance->threshold
                                  : automatic_threshold(resolved, values, state->volume_mode);
    float least = fmaxf(clearance(values), 1e-6F * (1 + fabsf(threshold)));
    double tail = is_density(values) || medium->look == VB_VIEW_LOOK_SOLID ? 1e-9 : 0.005;
    medium->full = inverted ? fminf(vb_distribution_threshold(values, 1 - tail), threshold - least)
                            : fmaxf(vb_distribution_threshold(values, tail), threshold + least);
    // A 2D solid is a relief, whose heights span the whole range.
    if (flat && medium->look == VB_VIEW_LOOK_SOLID && state->volume_mode) {
        medium->threshold = (values->min + values->max) / 2;
        medium->full = inverted ? values->min : values->max;
    }
}

// The mean of the matter's density, where 1 is the densest.
static float mean_fill(const vb_distribution *values, const vb_resolved_view *resolved)
{
    enum { SAMPLES = 16 };
    const vb_medium_settings *medium = &resolved->medium;
    double sum = 0;
    for (int i = 0; i < SAMPLES; i++) {
        float value =
            medium->threshold + (medium->full - medium->threshold) * ((float)i + 0.5F) / SAMPLES;
        double share = vb_distribution_share(values, value);
        sum += resolved->inverted ? 1 - share : share;
    }
    return (float)(sum / SAMPLES);
}

// Smoke and glows are thinned where there is much of them, so that one can always see inside.
static float optical_depth(const vb_resolved_view *resolved, const vb_distribution *values)
{
    switch (resolved->medium.look) {
    case VB_VIEW_LOOK_CLOUD:
        return is_density(values) ? WISP_DEPTH : CLOUD_DEPTH;
    case VB_VIEW_LOOK_SMOKE:
        return 3 / sqrtf(mean_fill(values, resolved) + 0.008F);
    case VB_VIEW_LOOK_GLOW:
        return 1.4F / sqrtf(mean_fill(values, resolved) + 0.008F);
    default:
        return 1;
    }
}

void vb_sun_direction(const vb_appearance *appearance, float direction[3])
{
    const float radians = 0.017453293F;
    float level = cosf(appearance->sun_elevation * radians);
    direction[0] = level * sinf(appearance->sun_azimuth * radians);
    direction[1] = sinf(appearance->sun_elevation * radians);
    direction[2] = level * cosf(appearance->sun_azimuth * radians);
}

vb_resolved_view vb_view_resolve(const vb_view_data *data, const vb_view_state *state)
{
    const vb_value_histogram *histogram = vb_view_data_histogram(data);
    const vb_document *document = data->document;
    unsigned channel = state->channel < histogram->channels ? state->channel : 0;
    vb_resolved_view resolved = {
        .channel = channel,
        .y_up =
            vb_choice_or(state->y_up, document->volume.size.axis[2] > 1 && !document->is_flipbook),
        .medium = {.frame = state->frame, .channel = channel},
    };
    vb_medium_settings *medium = &resolved.medium;
    medium->y_down = !resolved.y_up;
    if (histogram->channels > 0) {
        medium->look = decide_look(data, state, channel);
        medium->vectors = vectors_of(data);
        decide_colour(&resolved, data, state);
        decide_shape(&resolved, data, state);
        medium->density = state->appearance.density *
                          optical_depth(&resolved, &histogram->channel[resolved.channel]);
    }
    if (medium->look == VB_VIEW_LOOK_CLOUD || medium->look == VB_VIEW_LOOK_SMOKE)
        vb_sun_direction(&state->appearance, medium->sun);
    resolved.range = vb_range_of(histogram, state->volume_mode ? resolved.channel : state->channel,
                                 state->appearance.stretch);
    resolved.diverging = vb_choice_or(state->diverging, resolved.range.low < 0);
    return resolved;
}
