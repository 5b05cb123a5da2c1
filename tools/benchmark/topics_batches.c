// Many volumes on one context: seeds, frames, and calls to the library.
#include "topics.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/thread.h"
#include "baselines.h"
#include "preset/builtin.h"
#include "preset/recipe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add_seeds(bench_table *table, bench_subject subject, unsigned seeds, const char *label)
{
    if (!bench_begin_row(table, "%u seeds of %s, %s³", seeds, label, subject.size))
        return;
    char *options = vb_string_printf("--seed 1..%u -o out/{seed}.raw", seeds);
    bench_row row = {
        {[BENCH_VOLBAKE] = bench_bake(table->setup, subject, options),
         [BENCH_PEER] = bench_peer_batch(table->setup, subject, seeds, "out/{seed}.raw")}};
    free(options);
    bench_finish_row(table, &row);
}

static void add_fractals(bench_table *table)
{
    static const bench_layer layers[] = {
        {"value", 4, 4, BENCH_UNWARPED},    {"value", 4, 8, BENCH_UNWARPED},
        {"perlin", 4, 4, BENCH_UNWARPED},   {"perlin", 4, 8, BENCH_UNWARPED},
        {"worley", 4, 4, BENCH_UNWARPED},   {"worley", 4, 8, BENCH_UNWARPED},
        {"simplex", 4, 4, BENCH_UNWARPED},  {"simplex", 4, 8, BENCH_UNWARPED},
        {"perlin", 4, 4, BENCH_VALUE_WARP}, {"worley", 4, 1, BENCH_VALUE_WARP},
    };
    for (size_t i = 0; i < VB_COUNT(layers); i++) {
        char *label =
            vb_string_printf("%s, %u octave%s%s", layers[i].kind, layers[i].octaves,
                             layers[i].octaves > 1 ? "s" : "", layers[i].warp ? ", warped" : "");
        add_seeds(table, (bench_subject){&(bench_recipe){.layers = {layers[i]}}, "256", "r32f"}, 4,
                  label);
        free(label);
    }
}

// Writes cloud-shape with every noise evolving.
static bool write_evolving_cloud(const char *path, vb_error *error)
{
    vb_text text = {0};
    const char *rest = vb_builtin_text("cloud-shape");
    for (const char *call; (call = strstr(rest, "(cells=")); rest = call + 1)
        vb_text_printf(&text, "%.*s(evolve=1, ", (int)(call - rest), rest);
    vb_text_printf(&text, "%s", rest);
    vb_file *file = vb_file_create(path, error);
    bool ok = file && vb_file_write(file, 0, text.data, text.length, error) &&
              vb_file_commit(&file, 1, error);
    vb_file_close(file);
    vb_text_free(&text);
    return ok;
}

static void add_frames(bench_table *table, unsigned frames)
{
    if (!bench_begin_row(table, "%u frames of an evolving cloud-shape, 256³", frames))
        return;
    const bench_setup *setup = table->setup;
    const bench_recipe evolving = {.preset = "in/evolving.yaml"};
    vb_error error = {0};
    if (!write_evolving_cloud(evolving.preset, &error))
        bench_note_failure(table->setup, &error);
    bench_subject still = {&bench_cloud_shape, "256", "rgba8"};
    char *options = vb_string_printf("--frames %u -o out/{frame}.raw", frames);
    bench_row row = {{[BENCH_VOLBAKE] = bench_bake(
                          setup, (bench_subject){&evolving, still.size, still.format}, options),
                      [BENCH_PLAIN] = bench_bake(setup, still, options),
                      [BENCH_PEER] = bench_peer_batch(setup, still, frames, "out/{seed}.raw")}};
    free(options);
    bench_finish_row(table, &row);
}

static void add_batches(bench_table *table)
{
    bool software = table->setup->software;
    add_seeds(table, (bench_subject){&bench_cloud_shape, "128", "rgba8"}, 16, "cloud-shape");
    if (software)
        add_fractals(table);
    else
        add_seeds(table, (bench_subject){&bench_cloud_shape, "256", "rgba8"}, 64, "cloud-shape");
    add_frames(table, software ? 8 : 64);
}

const bench_topic bench_batches = {
    "batches",
    "Batches and loops",
    "One command, with a raw file for each volume. FastNoise2's frames are still ones.",
    (const bench_column[]){
        BENCH_OWN_TIME,
        BENCH_RIVAL("FastNoise2", BENCH_WALL, BENCH_PEER),
        BENCH_COLUMN("Cold", BENCH_WALL, BENCH_COLD),
        BENCH_BOUND("Still frames", BENCH_WALL, BENCH_PLAIN),
        BENCH_OWN_GPU_TIME,
        BENCH_COLUMN("Still frames' GPU time", BENCH_GPU, BENCH_PLAIN),
        BENCH_OWN_PEAK,
        {0},
    },
    add_batches,
};

enum { CALLS = 20 };

static void add_library_calls(bench_table *table)
{
    const bench_setup *setup = table->setup;
    static const char *const sizes[] = {"32", "128", "256"};
    for (size_t i = 0; i < VB_COUNT(sizes); i++) {
        if (!bench_begin_row(table, "cloud-shape %s³ into memory", sizes[i]))
            continue;
        bench_subject subject = {&bench_cloud_shape, sizes[i], "rgba8"};
        bench_row row = {{[BENCH_VOLBAKE] = bench_baseline(setup, "library"),
                          [BENCH_PEER] = bench_peer_batch(setup, subject, CALLS, "memory")}};
        bench_add_words(&row.commands[BENCH_VOLBAKE], "%s cloud-shape %s %d", setup->device,
                        bench_shrunk(setup, subject.size).text, CALLS);
        bench_finish_row(table, &row);
    }
}

const bench_topic bench_library = {
    "library",
    "The library",
    "The mean of 20 calls that each set a new seed and bake into the caller's buffer, after one "
    "that "
    "opened the device and compiled.",
    (const bench_column[]){
        BENCH_COLUMN("volbake", BENCH_PASS, BENCH_VOLBAKE),
        BENCH_RIVAL("FastNoise2", BENCH_PASS, BENCH_PEER),
        {0},
    },
    add_library_calls,
};

static bool copy_rows(void *voxels, const volbake_rows *rows)
{
    memcpy((char *)voxels + rows->offset, rows->data, rows->count * rows->row_bytes);
    return true;
}

bool bench_through_library(char **arguments, vb_error *error)
{
    volbake_options options = {.overrides.has_seed = true};
    uint64_t calls = 0;
    if (!vb_size_parse_override(arguments[2], options.overrides.size, error) ||
        !bench_parse_number(arguments[3], 1, UINT16_MAX, &calls, error))
        return false;
    volbake_error failure;
    volbake_job *job = volbake_open(&(volbake_subject){.path = arguments[1]}, &options, &failure);
    volbake_device *device =
        job ? volbake_device_open(&(volbake_device_params){.choice = arguments[0]}, &failure)
            : NULL;
    void *voxels = device ? vb_allocate(volbake_describe(job)->shape.bytes, 1, error) : NULL;
    volbake_bake_params params = {.receive = copy_rows, .context = voxels};
    bool ok = voxels && volbake_bake(device, job, &params, &failure);
    double began = vb_now();
    while (ok && options.overrides.seed++ < calls)
        ok = volbake_set_options(job, &options, &failure) &&
             volbake_bake(device, job, &params, &failure);
    if (ok)
        printf("{\"pass_seconds\": %.6f}\n", (vb_now() - began) / (double)calls);
    free(voxels);
    volbake_close(job);
    volbake_device_close(device);
    return ok || vb_fail_as(error, &failure);
}
