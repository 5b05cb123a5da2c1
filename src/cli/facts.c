#include "cli/facts.h"

#include "base/json.h"
#include "base/memory.h"
#include "cli/messages.h"

#include <inttypes.h>

static void describe_histogram(const vb_channel_statistics *channel, vb_text *text)
{
    static const char *const bars[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    uint64_t tallest = 1;
    for (unsigned bin = 0; bin < VB_HISTOGRAM_BINS; bin++)
        tallest = VB_MAX(tallest, channel->histogram[bin]);
    vb_text_printf(text, "%.3g |", channel->histogram_min);
    for (unsigned bin = 0; bin < VB_HISTOGRAM_BINS; bin++)
        vb_text_printf(text, "%s", bars[vb_divide_up(channel->histogram[bin] * 8, tallest)]);
    vb_text_printf(text, "| %.3g\n", channel->histogram_max);
}

void cli_describe_channel_heading(vb_text *text)
{
    vb_text_printf(text, "\nchannel %11s %11s %11s %11s  clipped  histogram\n", "min", "max",
                   "mean", "deviation");
}

void cli_describe_channel(const char *label, const vb_channel_statistics *channel, vb_text *text)
{
    vb_text_printf(text, "%-7s %11.5g %11.5g %11.5g %11.5g %7.2f%%  ", label, channel->min,
                   channel->max, channel->mean, channel->deviation, 100 * channel->clipped);
    describe_histogram(channel, text);
    if (channel->not_finite > 0)
        vb_text_printf(text, "        and %" PRIu64 " values that are NaN or infinite\n",
                       channel->not_finite);
}

static void describe_tiling(const vb_statistics *statistics, vb_text *text)
{
    vb_text_printf(text, "\n");
    for (unsigned axis = 0; axis < 3; axis++) {
        const vb_axis_tiling *tiling = &statistics->tiling[axis];
        vb_text_printf(text, "tiles on %c: ", "xyz"[axis]);
        if (tiling->verdict != VB_TILING_NO) {
            vb_text_printf(text, tiling->verdict == VB_TILING_YES ? "yes\n" : "too thin to tell\n");
            continue;
        }
        vb_text_printf(text, "no, a seam in ");
        for (unsigned i = 0; i < statistics->channel_count; i++)
            vb_text_append(text, &"rgba"[i], tiling -> seam[i]);
        vb_text_printf(text, " (a step of %.3g, against at most %.3g inside)\n", tiling->wrap_step,
                       tiling->inner_step);
    }
}

// A file from elsewhere must not be able to send the terminal commands.
static void describe_recipe(const char *recipe, vb_text *text)
{
    vb_text_printf(text, "\nrecipe:\n");
    for (const char *at = recipe; *at; at++) {
        if (at == recipe || at[-1] == '\n')
            vb_text_printf(text, "  ");
        bool is_control = (unsigned char)*at < ' ' && *at != '\n' && *at != '\t';
        vb_text_append(text, is_control ? "?" : at, 1);
    }
    if (text->data[text->length - 1] != '\n')
        vb_text_printf(text, "\n");
}

void cli_facts_describe(const cli_facts *file, vb_text *text)
{
    vb_text_printf(text, "file:   %s\nsize:   %s\nformat: %s\nlevels: %u\n", file->path,
                   cli_size_label(file->volume.size.axis).text, file->volume.format->name,
                   file->volume.levels);
    cli_describe_channel_heading(text);
    for (unsigned i = 0; i < file->statistics.channel_count; i++)
        cli_describe_channel((char[]){"rgba"[i], '\0'}, &file->statistics.channels[i], text);
    describe_tiling(&file->statistics, text);
    if (file->recipe)
        describe_recipe(file->recipe, text);
}

static void format_channel(char name, const vb_channel_statistics *channel, vb_text *json)
{
    vb_text_printf(json,
                   "    {\"name\": \"%c\", \"min\": %.9g, \"max\": %.9g, \"mean\": %.9g, "
                   "\"deviation\": %.9g,\n     \"clipped\": %.9g, \"not_finite\": %" PRIu64
                   ", \"histogram_range\": [%.9g, %.9g],\n     \"histogram\": [",
                   name, channel->min, channel->max, channel->mean, channel->deviation,
                   channel->clipped, channel->not_finite, channel->histogram_min,
                   channel->histogram_max);
    for (unsigned bin = 0; bin < VB_HISTOGRAM_BINS; bin++)
        vb_text_printf(json, "%s%" PRIu64, bin > 0 ? ", " : "", channel->histogram[bin]);
    vb_text_printf(json, "]}");
}

void cli_facts_to_json(const cli_facts *file, vb_text *json)
{
    const uint32_t *size = file->volume.size.axis;
    vb_text_printf(json, "{\n  \"file\": ");
    vb_json_string(json, file->path);
    vb_text_printf(json,
                   ",\n  \"size\": [%u, %u, %u],\n  \"format\": \"%s\",\n  \"levels\": %u,\n"
                   "  \"channels\": [\n",
                   size[0], size[1], size[2], file->volume.format->name, file->volume.levels);
    for (unsigned i = 0; i < file->statistics.channel_count; i++) {
        format_channel("rgba"[i], &file -> statistics.channels[i], json);
        vb_text_printf(json, "%s\n", i + 1 < file->statistics.channel_count ? "," : "");
    }
    static const char *const verdicts[] = {
        [VB_TILING_UNKNOWN] = "null", [VB_TILING_YES] = "true", [VB_TILING_NO] = "false"};
    const vb_axis_tiling *tiling = file->statistics.tiling;
    vb_text_printf(json, "  ],\n  \"tiles\": {\"x\": %s, \"y\": %s, \"z\": %s},\n  \"recipe\": ",
                   verdicts[tiling[0].verdict], verdicts[tiling[1].verdict],
                   verdicts[tiling[2].verdict]);
    vb_json_string(json, file->recipe);
    vb_text_printf(json, "\n}\n");
}
