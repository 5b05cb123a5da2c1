#include "subject.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>

const bench_recipe bench_value_worley = {
    .preset = "value-worley",
    .layers = {{"value", 5, 5, 0}, {"worley", 5, 1, 0}},
};

const bench_recipe bench_cloud_shape = {
    .preset = "cloud-shape",
    .layers = {{"worley-squared", 8, 1, 0},
               {"worley-squared", 16, 1, 0},
               {"worley-squared", 32, 1, 0},
               {"worley-squared", 56, 1, 0},
               {"worley-squared", 64, 1, 0},
               {"perlin", 8, 1, 0},
               {"perlin", 16, 1, 0},
               {"perlin", 32, 1, 0}},
    .is_cloud = true,
};

// Cheap enough to show what happens after the noise, and no channel is constant.
const bench_recipe bench_four_layers = {
    .layers = {{"perlin", 8, 2, 0}, {"worley", 8, 1, 0}, {"value", 16, 2, 0}, {"perlin", 32, 1, 0}},
};

static vb_size shrunk_size(const bench_setup *setup, const char *text)
{
    vb_size size = {0};
    vb_size_parse(text, false, &size, &(vb_error){0});
    for (unsigned axis = 0; axis < 3; axis++)
        size.axis[axis] = (uint32_t)vb_divide_up(size.axis[axis], setup->shrink);
    return size;
}

bench_size_text bench_shrunk(const bench_setup *setup, const char *size)
{
    vb_size shrunk = shrunk_size(setup, size);
    bench_size_text result;
    snprintf(result.text, sizeof result.text, "%ux%ux%u", shrunk.axis[0], shrunk.axis[1],
             shrunk.axis[2]);
    return result;
}

bench_command bench_volbake(const bench_setup *setup, const char *verb)
{
    bench_command command = {0};
    bench_add_word(&command, setup->volbake);
    bench_add_words(&command, "%s -q --report - --device %s", verb, setup->device);
    return command;
}

bench_command bench_baseline(const bench_setup *setup, const char *name)
{
    bench_command command = {0};
    bench_add_word(&command, setup->self);
    bench_add_word(&command, name);
    return command;
}

bench_command bench_writer(const bench_setup *setup, uint64_t bytes)
{
    bench_command command = bench_baseline(setup, "context-write");
    bench_add_words(&command, "%s %" PRIu64 " out/volume.raw", setup->device, bytes);
    return command;
}

bench_command bench_writer_for(const bench_setup *setup, bench_subject subject)
{
    vb_volume volume = {shrunk_size(setup, subject.size), vb_format_named(subject.format),
                        .levels = 1};
    return bench_writer(setup, vb_level_bytes(&volume, 0));
}

static bench_command bake_without_channels(const bench_setup *setup, bench_subject subject,
                                           const char *options)
{
    bench_command command = bench_volbake(setup, "bake");
    bench_add_words(&command, "--size %s --format %s %s", bench_shrunk(setup, subject.size).text,
                    subject.format, options);
    return command;
}

bench_command bench_bake(const bench_setup *setup, bench_subject subject, const char *options)
{
    bench_command command = bake_without_channels(setup, subject, options);
    if (subject.recipe->preset) {
        bench_add_word(&command, subject.recipe->preset);
        return command;
    }
    unsigned channel = 0;
    for (const bench_layer *layer = subject.recipe->layers;
         layer->kind && channel < vb_format_named(subject.format)->channels; layer++) {
        unsigned count = bench_kind_named(layer->kind)->channels;
        vb_text expression = {0};
        bench_layer_expression(layer, &expression);
        bench_add_words(&command, "-c %.*s=%s", (int)count, &"rgba"[channel], expression.data);
        vb_text_free(&expression);
        channel += count;
    }
    return command;
}

bench_command bench_floor(const bench_setup *setup, bench_subject subject)
{
    bench_command command = bake_without_channels(setup, subject, BENCH_RAW);
    bench_add_words(&command, "-c %.*s=0.5", (int)vb_format_named(subject.format)->channels,
                    "rgba");
    command.shared = true;
    return command;
}

bench_command bench_one_voxel_each(const bench_setup *setup, bench_subject subject, unsigned lanes)
{
    bench_command command = bench_baseline(setup, "untiled");
    bench_add_words(&command, "%s %u %s %s out/volume.raw", setup->device, lanes,
                    subject.recipe->preset, bench_shrunk(setup, subject.size).text);
    return command;
}

bench_command bench_peer(const bench_setup *setup, bench_subject subject)
{
    return bench_peer_batch(setup, subject, 1, "out/volume.raw");
}

bench_command bench_peer_batch(const bench_setup *setup, bench_subject subject, unsigned volumes,
                               const char *output)
{
    const bench_recipe *recipe = subject.recipe;
    const vb_format *format = vb_format_named(subject.format);
    if (!setup->fastnoise2 || format->compressed || !bench_kind_named(recipe->layers->kind)->node)
        return (bench_command){0};
    bench_command command = bench_baseline(setup, "fastnoise2");
    bench_add_word(&command, setup->fastnoise2);
    bench_add_words(&command, "%s %s %s %s %u %s", setup->avx2_at_most ? "avx2" : "best",
                    bench_shrunk(setup, subject.size).text, subject.format, output, volumes,
                    recipe->is_cloud ? "cloud" : "channels");
    for (unsigned i = 0; i < (recipe->is_cloud ? BENCH_MOST_LAYERS : format->channels); i++) {
        const bench_layer *layer = &recipe->layers[i];
        bench_add_words(&command, "%s %u %u %d", layer->kind, layer->cells, layer->octaves,
                        layer->warp != BENCH_UNWARPED);
    }
    return command;
}
