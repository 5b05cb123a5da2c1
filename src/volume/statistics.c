// Two rounds over the values: range and mean, then deviation and histogram. Formats of up to 16
// bits are read once, to count their codes, and the rounds go over the counts.
#include "volume/statistics.h"

#include "base/memory.h"
#include "base/thread.h"
#include "volume/filter.h"
#include "volume/tiling.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PARTS = 8 }; // not the core count, so that sums round alike on every machine

typedef struct {
    double min, max, sum, squares;
    uint64_t finite, clipped;
    uint64_t histogram[VB_HISTOGRAM_BINS];
} tally;

typedef struct survey survey;
struct survey {
    vb_sink sink;
    vb_volume volume;
    vb_statistics *result;
    vb_tiling *tiling; // NULL once it has seen the volume
    void (*visit)(survey *self, size_t part, const void *voxels, size_t count);
    const uint8_t *voxels; // of the current write
    size_t voxel_count;
    tally tallies[PARTS][4];
    size_t code_count;
    uint64_t *codes; // [part][channel][code]
};

static inline void add_to_range(tally *t, double value, uint64_t weight)
{
    if (!isfinite(value))
        return;
    t->min = VB_MIN(t->min, value);
    t->max = VB_MAX(t->max, value);
    t->sum += value * (double)weight;
    t->finite += weight;
}

static double bins_per_unit(const vb_channel_statistics *channel)
{
    double span = channel->histogram_max - channel->histogram_min;
    return span > 0 ? VB_HISTOGRAM_BINS / span : 0;
}

static inline void add_to_spread(tally *t, const vb_channel_statistics *channel, double scale,
                                 double value, uint64_t weight)
{
    if (!isfinite(value))
        return;
    double bin = (value - channel->histogram_min) * scale;
    t->histogram[bin > 0 ? (int)VB_MIN(bin, VB_HISTOGRAM_BINS - 1) : 0] += weight;
    t->squares += (value - channel->mean) * (value - channel->mean) * (double)weight;
}

static void range_floats(survey *self, size_t part, const void *voxels, size_t count)
{
    size_t channels = self->result->channel_count;
    for (size_t c = 0; c < channels; c++) {
        tally t = self->tallies[part][c];
        for (size_t i = 0; i < count; i++)
            add_to_range(&t, ((const float *)voxels)[i * channels + c], 1);
        self->tallies[part][c] = t;
    }
}

static void spread_floats(survey *self, size_t part, const void *voxels, size_t count)
{
    size_t channels = self->result->channel_count;
    for (size_t c = 0; c < channels; c++) {
        tally t = self->tallies[part][c];
        vb_channel_statistics channel = self->result->channels[c];
        double scale = bins_per_unit(&channel);
        for (size_t i = 0; i < count; i++)
            add_to_spread(&t, &channel, scale, ((const float *)voxels)[i * channels + c], 1);
        self->tallies[part][c] = t;
    }
}

static void count_codes(survey *self, size_t part, const void *voxels, size_t count)
{
    size_t channels = self->result->channel_count;
    size_t code_count = self->code_count;
    uint64_t *codes = self->codes + part * channels * code_count;
    if (code_count == 256 && channels == 4) {
        for (const uint8_t *at = voxels, *end = at + 4 * count; at < end; at += 4)
            for (size_t c = 0; c < 4; c++)
                codes[c * 256 + at[c]]++;
        return;
    }
    for (size_t i = 0; i < count * channels; i++) {
        size_t code =
            code_count == 256 ? ((const uint8_t *)voxels)[i] : ((const uint16_t *)voxels)[i];
        codes[(i & (channels - 1)) * code_count + code]++; // there are 1, 2 or 4 channels
    }
}

static void visit_part(void *argument, size_t part)
{
    survey *self = argument;
    size_t first = self->voxel_count * part / PARTS;
    size_t end = self->voxel_count * (part + 1) / PARTS;
    self->visit(self, part, self->voxels + first * self->volume.format->bytes, end - first);
}

static bool survey_write(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                         vb_error *error)
{
    (void)level, (void)error;
    survey *self = (survey *)sink;
    self->voxels = rows;
    self->voxel_count = count * self->volume.size.axis[0];
    vb_parallel_for(PARTS, visit_part, self);
    if (self->tiling)
        vb_tiling_add(self->tiling, rows, count);
    return true;
}

static tally total(const survey *self, unsigned channel)
{
    tally sum = self->tallies[0][channel];
    for (size_t part = 1; part < PARTS; part++) {
        const tally *t = &self->tallies[part][channel];
        sum.min = fmin(sum.min, t->min);
        sum.max = fmax(sum.max, t->max);
        sum.sum += t->sum;
        sum.squares += t->squares;
        sum.finite += t->finite;
        sum.clipped += t->clipped;
        for (size_t bin = 0; bin < VB_HISTOGRAM_BINS; bin++)
            sum.histogram[bin] += t->histogram[bin];
    }
    return sum;
}

static bool is_unorm(const survey *self)
{
    vb_component component = self->volume.format->component;
    return component == VB_UNORM8 || component == VB_UNORM16;
}

// Brings the result up to date with the tallies, after either round.
static void settle(survey *self)
{
    uint64_t voxels = vb_size_voxels(self->volume.size);
    for (unsigned c = 0; c < self->result->channel_count; c++) {
        vb_channel_statistics *channel = &self->result->channels[c];
        tally t = total(self, c);
        channel->not_finite = voxels - t.finite;
        if (t.finite == 0)
            continue;
        channel->min = t.min;
        channel->max = t.max;
        channel->mean = t.sum / (double)t.finite;
        channel->deviation = sqrt(t.squares / (double)t.finite);
        channel->clipped = t.min < t.max ? (double)t.clipped / (double)voxels : 0;
        channel->histogram_min = is_unorm(self) ? 0 : t.min;
        channel->histogram_max = is_unorm(self) ? 1 : t.max;
        memcpy(channel->histogram, t.histogram, sizeof t.histogram);
    }
}

static void visit_codes(survey *self, bool second_round)
{
    const vb_format *single = vb_format_for(1, self->volume.format->component);
    size_t channels = self->result->channel_count;
    for (size_t i = 0; i < PARTS * channels * self->code_count; i++) {
        uint64_t weight = self->codes[i];
        if (weight == 0)
            continue;
        size_t c = i / self->code_count % channels;
        uint16_t code = (uint16_t)(i % self->code_count);
        float value;
        vb_format_decode(single, &code, 1, &value);
        tally *t = &self->tallies[0][c];
        const vb_channel_statistics *channel = &self->result->channels[c];
        if (second_round)
            add_to_spread(t, channel, bins_per_unit(channel), value, weight);
        else
            add_to_range(t, value, weight);
        if (second_round && is_unorm(self) && (value == 0 || value == 1))
            t->clipped += weight;
    }
    settle(self);
}

static bool measure_codes(survey *self, vb_source *source, vb_error *error)
{
    self->code_count = (size_t)1 << (8 * vb_component_bytes(self->volume.format->component));
    self->codes = vb_allocate(self->code_count * self->result->channel_count * PARTS,
                              sizeof(uint64_t), error);
    self->visit = count_codes;
    bool ok = self->codes && vb_source_copy(source, 1, &self->sink, error);
    if (ok) {
        visit_codes(self, false);
        visit_codes(self, true);
    }
    free(self->codes);
    return ok;
}

static bool measure_floats(survey *self, vb_source *source, vb_error *error)
{
    self->visit = range_floats;
    if (!vb_source_copy(source, 1, &self->sink, error))
        return false;
    settle(self);
    self->tiling = NULL;
    self->visit = spread_floats;
    if (!vb_source_copy(source, 1, &self->sink, error))
        return false;
    settle(self);
    return true;
}

bool vb_statistics_measure(vb_source *source, vb_statistics *statistics, vb_error *error)
{
    const vb_format *format = source->volume.format;
    *statistics = (vb_statistics){.channel_count = format->channels};
    vb_tiling *tiling = vb_tiling_create(&source->volume, error);
    if (!tiling)
        return false;
    survey self = {.sink.write = survey_write,
                   .volume = source->volume,
                   .result = statistics,
                   .tiling = tiling};
    for (size_t part = 0; part < PARTS; part++)
        for (size_t c = 0; c < 4; c++)
            self.tallies[part][c] = (tally){.min = INFINITY, .max = -INFINITY};

    bool ok = format->component == VB_FLOAT ? measure_floats(&self, source, error)
                                            : measure_codes(&self, source, error);
    for (unsigned axis = 0; ok && axis < 3; axis++)
        statistics->tiling[axis] = vb_tiling_judge(tiling, axis);
    vb_tiling_destroy(tiling);
    return ok;
}
