// info A B: how two volumes' values differ.
#include "base/memory.h"
#include "cli/facts.h"
#include "cli/messages.h"

#include <math.h>

// One channel of both volumes, with histograms over the same range.
typedef struct {
    vb_channel_statistics sides[2];
    double distance; // the share of voxels that would have to move to another bin
} channel_pair;

// The share of a channel's values below x, taking them as spread evenly within each bin.
static double share_below(const vb_channel_statistics *channel, double x)
{
    double range = channel->histogram_max - channel->histogram_min;
    double bins = range > 0 ? (x - channel->histogram_min) / range * VB_HISTOGRAM_BINS
                            : (x > channel->histogram_min) * VB_HISTOGRAM_BINS;
    double below = 0;
    double all = 0;
    for (unsigned bin = 0; bin < VB_HISTOGRAM_BINS; bin++) {
        below += (double)channel->histogram[bin] * fmin(fmax(bins - bin, 0), 1);
        all += (double)channel->histogram[bin];
    }
    return all > 0 ? below / all : 0;
}

static channel_pair pair_up(const cli_facts files[2], unsigned index)
{
    const vb_channel_statistics *a = &files[0].statistics.channels[index];
    const vb_channel_statistics *b = &files[1].statistics.channels[index];
    double low = fmin(a->histogram_min, b->histogram_min);
    double high = fmax(a->histogram_max, b->histogram_max);
    channel_pair pair = {{*a, *b}, 0};
    double before[2] = {0};
    for (unsigned bin = 0; bin < VB_HISTOGRAM_BINS; bin++) {
        double shares[2];
        for (unsigned side = 0; side < 2; side++) {
            double end = low + (high - low) * (bin + 1) / VB_HISTOGRAM_BINS;
            double below = bin + 1 < VB_HISTOGRAM_BINS ? share_below(side ? b : a, end) : 1;
            shares[side] = fmax(below - before[side], 0);
            before[side] = below;
            pair.sides[side].histogram[bin] = (uint64_t)llround(shares[side] * 1e9);
            pair.sides[side].histogram_min = low;
            pair.sides[side].histogram_max = high;
        }
        pair.distance += fabs(shares[0] - shares[1]) / 2;
    }
    return pair;
}

static unsigned shared_channels(const cli_facts files[2])
{
    return VB_MIN(files[0].statistics.channel_count, files[1].statistics.channel_count);
}

void cli_comparison_describe(const cli_facts files[2], vb_text *text)
{
    for (unsigned side = 0; side < 2; side++)
        vb_text_printf(text, "%c: %s, %s %s\n", 'A' + side, files[side].path,
                       cli_size_label(files[side].volume.size.axis).text,
                       files[side].volume.format->name);
    cli_describe_channel_heading(text);
    for (unsigned i = 0; i < 4; i++) {
        bool is_shared = i < shared_channels(files);
        channel_pair pair = pair_up(files, i);
        for (unsigned side = 0; side < 2; side++) {
            const vb_statistics *own = &files[side].statistics;
            char label[] = {"rgba"[i], ' ', (char)('A' + side), '\0'};
            if (i < own->channel_count)
                cli_describe_channel(label, is_shared ? &pair.sides[side] : &own->channels[i],
                                     text);
        }
        const vb_channel_statistics *a = &pair.sides[0];
        const vb_channel_statistics *b = &pair.sides[1];
        if (is_shared)
            vb_text_printf(text, "  B - A %+11.3g %+11.3g %+11.3g %+11.3g %10s%.1f%% apart\n",
                           b->min - a->min, b->max - a->max, b->mean - a->mean,
                           b->deviation - a->deviation, "", 100 * pair.distance);
    }
}

void cli_comparison_to_json(const cli_facts files[2], vb_text *json)
{
    for (unsigned side = 0; side < 2; side++) {
        vb_text_printf(json, side == 0 ? "{\"volumes\": [\n" : ",\n");
        cli_facts_to_json(&files[side], json);
    }
    vb_text_printf(json, "], \"differences\": [");
    for (unsigned i = 0; i < shared_channels(files); i++) {
        channel_pair pair = pair_up(files, i);
        const vb_channel_statistics *a = &pair.sides[0];
        const vb_channel_statistics *b = &pair.sides[1];
        vb_text_printf(
            json,
            "%s\n  {\"name\": \"%c\", \"mean\": %.9g, \"deviation\": %.9g, \"histogram\": %.9g}",
            i > 0 ? "," : "", "rgba"[i], b -> mean - a -> mean, b -> deviation - a -> deviation,
            pair.distance);
    }
    vb_text_printf(json, "\n]}\n");
}
