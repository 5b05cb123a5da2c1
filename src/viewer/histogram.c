#include "viewer/histogram.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { LAST_BIN = 65535, CHUNK = 4096 };

typedef void visitor(vb_distribution *distribution, const float *values, size_t count,
                     size_t stride);

static void widen(vb_distribution *distribution, const float *values, size_t count, size_t stride)
{
    float min = distribution->min;
    float max = distribution->max;
    for (size_t i = 0; i < count; i++) {
        float value = values[i * stride];
        if (isfinite(value)) {
            min = VB_MIN(min, value);
            max = VB_MAX(max, value);
        }
    }
    distribution->min = min;
    distribution->max = max;
}

static void tally(vb_distribution *distribution, const float *values, size_t count, size_t stride)
{
    for (size_t i = 0; i < count; i++) {
        double value = values[i * stride];
        if (isfinite(value))
            distribution
                ->at_least[lrint((value - distribution->first) * distribution->bins_per_unit)]++;
    }
}

static bool visit(vb_value_histogram *histogram, const vb_voxel_grid *grid, visitor *each,
                  vb_task_progress progress, vb_error *error)
{
    uint64_t total = vb_size_voxels(grid->size);
    float values[CHUNK * 4];
    for (uint64_t done = 0; done < total; done += CHUNK) {
        if (progress.report && !progress.report(progress.context, 1))
            return vb_fail(error, VB_FAILED, "cancelled");
        size_t count = VB_MIN(CHUNK, total - done);
        vb_format_decode(grid->format, grid->voxels + done * grid->format->bytes, count, values);
        for (unsigned c = 0; c < histogram->channels; c++)
            each(&histogram->channel[c], values + c, count, histogram->channels);
    }
    return true;
}

static bool lay_out_bins(vb_distribution *distribution, vb_component component, vb_error *error)
{
    if (distribution->min > distribution->max)
        distribution->min = distribution->max = 0;
    bool normalised = component == VB_UNORM8 || component == VB_UNORM16;
    double span = normalised || distribution->min == distribution->max
                      ? 1
                      : (double)distribution->max - distribution->min;
    distribution->first = normalised ? 0 : distribution->min;
    distribution->bins_per_unit = LAST_BIN / span;
    distribution->at_least = vb_allocate(LAST_BIN + 1, sizeof *distribution->at_least, error);
    return distribution->at_least != NULL;
}

static void accumulate(vb_distribution *distribution)
{
    for (size_t bin = LAST_BIN; bin > 0; bin--)
        distribution->at_least[bin - 1] += distribution->at_least[bin];
    distribution->total = distribution->at_least[0];
}

// The commonest volumes need no decoding and no second pass.
static bool count_bytes(vb_value_histogram *histogram, const vb_voxel_grid *grid, vb_error *error)
{
    uint32_t counts[4][256] = {0};
    size_t channels = histogram->channels;
    const uint8_t *end = grid->voxels + vb_size_voxels(grid->size) * channels;
    for (const uint8_t *voxel = grid->voxels; voxel < end; voxel += channels) {
        for (size_t c = 0; c < channels; c++)
            counts[c][voxel[c]]++;
    }
    for (size_t c = 0; c < channels; c++) {
        vb_distribution *distribution = &histogram->channel[c];
        for (size_t i = 0; i < 256; i++)
            widen(distribution, &(float){(float)i / 255}, counts[c][i] > 0, 1);
        if (!lay_out_bins(distribution, VB_UNORM8, error))
            return false;
        for (size_t i = 0; i < 256; i++)
            distribution->at_least[i * (LAST_BIN / 255)] = counts[c][i];
        accumulate(distribution);
    }
    return true;
}

static bool count_values(vb_value_histogram *histogram, const vb_voxel_grid *grid,
                         vb_task_progress progress, vb_error *error)
{
    bool ok = visit(histogram, grid, widen, progress, error);
    for (unsigned c = 0; ok && c < histogram->channels; c++)
        ok = lay_out_bins(&histogram->channel[c], grid->format->component, error);
    ok = ok && visit(histogram, grid, tally, progress, error);
    for (unsigned c = 0; ok && c < histogram->channels; c++)
        accumulate(&histogram->channel[c]);
    return ok;
}

bool vb_value_histogram_create(vb_value_histogram *histogram, const vb_voxel_grid *grid,
                               vb_task_progress progress, vb_error *error)
{
    *histogram = (vb_value_histogram){.channels = grid->format->channels};
    for (unsigned c = 0; c < histogram->channels; c++)
        histogram->channel[c] = (vb_distribution){.min = INFINITY, .max = -INFINITY};
    bool ok = grid->format->component == VB_UNORM8 ? count_bytes(histogram, grid, error)
                                                   : count_values(histogram, grid, progress, error);
    if (!ok)
        vb_value_histogram_free(histogram);
    return ok;
}

void vb_value_histogram_free(vb_value_histogram *histogram)
{
    for (unsigned c = 0; c < histogram->channels; c++)
        free(histogram->channel[c].at_least);
    *histogram = (vb_value_histogram){0};
}

double vb_distribution_share(const vb_distribution *distribution, float threshold)
{
    // The margin keeps a threshold that equals a stored value from rounding past its bin.
    double bin =
        ceil(((double)threshold - distribution->first) * distribution->bins_per_unit - 0.01);
    if (bin > LAST_BIN || distribution->total == 0)
        return 0;
    return distribution->at_least[bin < 0 ? 0 : (size_t)bin] / (double)distribution->total;
}

float vb_distribution_threshold(const vb_distribution *distribution, double share)
{
    size_t low = 0;
    size_t high = LAST_BIN;
    while (low < high) {
        size_t middle = (low + high + 1) / 2;
        if (distribution->at_least[middle] >= share * distribution->total)
            low = middle;
        else
            high = middle - 1;
    }
    return (float)(distribution->first + (double)low / distribution->bins_per_unit);
}
