// A volume to bake, and the command with which each contender makes it.
#pragma once

#include "bench.h"
#include "command.h"
#include "layer.h"

typedef struct {
    const char *preset;                    // a built-in one with these layers, or NULL
    bench_layer layers[BENCH_MOST_LAYERS]; // one for each channel, unless it is the cloud
    bool is_cloud;
} bench_recipe;

extern const bench_recipe bench_value_worley;
extern const bench_recipe bench_cloud_shape;
extern const bench_recipe bench_four_layers;

typedef struct {
    const bench_recipe *recipe;
    const char *size; // before --shrink
    const char *format;
} bench_subject;

typedef struct {
    char text[24];
} bench_size_text;

// As WxHxD, after --shrink.
bench_size_text bench_shrunk(const bench_setup *setup, const char *size);

// `volbake VERB`, with its report on standard output.
bench_command bench_volbake(const bench_setup *setup, const char *verb);
// A subcommand of this program.
bench_command bench_baseline(const bench_setup *setup, const char *name);
bench_command bench_writer(const bench_setup *setup, uint64_t bytes);

// `options` must name the output.
bench_command bench_bake(const bench_setup *setup, bench_subject subject, const char *options);
// The rest write raw files.
bench_command bench_floor(const bench_setup *setup, bench_subject subject);
bench_command bench_writer_for(const bench_setup *setup, bench_subject subject);
bench_command bench_one_voxel_each(const bench_setup *setup, bench_subject subject, unsigned lanes);
// Empty if there is no library, or it lacks the noise or the format.
bench_command bench_peer(const bench_setup *setup, bench_subject subject);
// The same for so many volumes. `output` has {seed}, or is "memory".
bench_command bench_peer_batch(const bench_setup *setup, bench_subject subject, unsigned volumes,
                               const char *output);

#define BENCH_RAW "-o out/volume.raw"
