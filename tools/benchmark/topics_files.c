// What containers cost, on the way out and on the way back in.
#include "topics.h"

#include "base/file.h"
#include "base/memory.h"

#include <inttypes.h>
#include <stb_ds.h>
#include <stdio.h>

static const bench_subject stored = {&bench_four_layers, "512", "rgba8"};

// Bakes the file when a row first needs it. If that fails, so does the row.
static void provide(bench_setup *setup, const char *path, const char *options)
{
    if (vb_path_exists(path))
        return;
    bench_command bake = bench_bake(setup, stored, options);
    bench_add_words(&bake, "-o %s", path);
    vb_error error = {0};
    if (!bench_run(&bake, &(bench_sample){0}, NULL, &error))
        bench_note_failure(setup, &error);
    bench_command_free(&bake);
}

#define BMP_PATH "in/bmp.bytes"

// volbake writes no BMP, so this lays the header of one over a raw file: one column of tiles, in 24
// bits.
static void make_bmp_header(bench_setup *setup, vb_size size)
{
    uint32_t words[13] = {[2] = 54, 40, size.axis[0], size.axis[1] * size.axis[2], 24 << 16 | 1};
    FILE *file = fopen(BMP_PATH, "r+b");
    bool ok = file && fputs("BM", file) >= 0 && fwrite(words, sizeof words, 1, file) == 1;
    if ((file && fclose(file) != 0) || !ok) {
        vb_error error = {0};
        vb_fail(&error, VB_FAILED, "cannot write " BMP_PATH);
        bench_note_failure(setup, &error);
    }
}

typedef enum { NO_ZSTD, ZSTD_OF_FILE, ZSTD_IN_PIPE } zstd_use;

#define ZSTD "zstd -q -T0 -3 -o out/volume.zst"

static bench_command zstd_command(bench_setup *setup, zstd_use use)
{
    bench_command command = {0};
    if (setup->has_zstd && use == ZSTD_OF_FILE) {
        provide(setup, "in/volume.raw", "");
        bench_add_words(&command, ZSTD " in/volume.raw");
    } else if (setup->has_zstd && use == ZSTD_IN_PIPE) {
        bench_add_words(&command, "bash -o pipefail -c");
        bench_add_word(&command, "\"$0\" \"$@\" | " ZSTD);
        bench_command bake = bench_bake(setup, stored, "-o -");
        for (size_t i = 0; i < arrlenu(bake.words); i++) {
            bool is_report = i > 0 && strcmp(bake.words[i - 1], "--report") == 0;
            bench_add_word(&command, is_report ? "/dev/null" : bake.words[i]);
        }
        bench_command_free(&bake);
    }
    return command;
}

static void add_containers(bench_table *table)
{
    static const struct {
        const char *label;
        const char *options;
        const char *format;         // NULL for rgba8
        const bench_recipe *recipe; // NULL for the cheap one
        const char *size;           // NULL for the usual one
        zstd_use zstd;
        bool close; // to the plain bake, so the two must take turns
    } rows[] = {
        {"raw", .options = BENCH_RAW},
        {"KTX", .options = "-o out/volume.ktx", .close = true},
        {"KTX2", .options = "-o out/volume.ktx2", .close = true},
        {"DDS", .options = "-o out/volume.dds", .close = true},
        {"NRRD", .options = "-o out/volume.nrrd"},
        {"PNG", .options = "-o out/volume.png"},
        {"TGA", .options = "-o out/volume.tga"},
        {"Godot .ctex3d", .options = "-o out/volume.ctex3d", .close = true},
        {"Unity .asset", .options = "-o out/volume.asset"},
        {"slices as TGA", .options = "-o out/{slice}.tga"},
        {"slices as PNG", .options = "-o out/{slice}.png"},
        {"EXR, r32f", "-o out/volume.exr", .format = "r32f"},
        {"VF, r32f", "-o out/volume.vf", .format = "r32f"},
        {"OpenVDB, r32f", "-o out/volume.vdb", .format = "r32f"},
        {"FGA, 128³ rgba32f", "-o out/volume.fga", .format = "rgba32f", .size = "128"},
        {"zstd, against zstd on a finished raw file", "--zstd=3 -o out/volume.ktx2",
         .zstd = ZSTD_OF_FILE},
        {"zstd, against a bake piped into zstd", "--zstd=3 -o out/volume.ktx2",
         .zstd = ZSTD_IN_PIPE},
        {"BC4, against r8", "-o out/volume.dds", .format = "bc4"},
        {"BC5, against rg8", "-o out/volume.dds", .format = "bc5"},
        {"mips", .options = "--mips -o out/volume.ktx2", .close = true},
        {"mips of cloud-shape", "--mips -o out/volume.ktx2", .recipe = &bench_cloud_shape},
        {"flip y", .options = "--flip y " BENCH_RAW},
        {"axes xzy", .options = "--axes xzy " BENCH_RAW},
        {"axes zyx", .options = "--axes zyx " BENCH_RAW},
    };
    bench_setup *setup = table->setup;
    for (size_t i = 0; i < VB_COUNT(rows); i++) {
        if (!bench_begin_row(table, "%s", rows[i].label))
            continue;
        bench_subject subject = {rows[i].recipe ? rows[i].recipe : stored.recipe,
                                 rows[i].size ? rows[i].size : stored.size,
                                 rows[i].format ? rows[i].format : stored.format};
        bench_subject plain = subject;
        const vb_format *format = vb_format_named(subject.format);
        plain.format = vb_format_for(format->channels, format->component)->name;
        bench_row row = {{[BENCH_VOLBAKE] = bench_bake(setup, subject, rows[i].options),
                          [BENCH_PLAIN] = bench_bake(setup, plain, BENCH_RAW),
                          [BENCH_FLOOR] = bench_floor(setup, plain),
                          [BENCH_PEER] = zstd_command(setup, rows[i].zstd)}};
        row.commands[BENCH_PLAIN].shared = !rows[i].close;
        bench_finish_row(table, &row);
    }
}

const bench_topic bench_containers = {
    "containers",
    "Containers",
    "512³ rgba8, with a cheap noise in each channel. The raw row runs one command twice, so its "
    "ratio shows how steady the machine is. zstd runs at level 3.",
    (const bench_column[]){
        BENCH_OWN_TIME,
        BENCH_BOUND("Plain raw", BENCH_WALL, BENCH_PLAIN),
        BENCH_BOUND("Floor", BENCH_WALL, BENCH_FLOOR),
        BENCH_BOUND("zstd -T0", BENCH_WALL, BENCH_PEER),
        BENCH_OWN_PEAK,
        {0},
    },
    add_containers,
};

static void add_files(bench_table *table)
{
    static const struct {
        const char *label;
        const char *path;
        const char *made_with;
        const char *conversion; // NULL for info
        zstd_use zstd;
    } rows[] = {
        {"info of KTX2", "in/volume.ktx2", "", NULL, NO_ZSTD},
        {"info of zstd", "in/zstd.ktx2", "--zstd=3", NULL, NO_ZSTD},
        {"info of PNG", "in/volume.png", "", NULL, NO_ZSTD},
        {"convert KTX2 to DDS", "in/volume.ktx2", "", "-o out/volume.dds", NO_ZSTD},
        {"convert KTX2 to zstd", "in/volume.ktx2", "", "--zstd=3 -o out/volume.ktx2", ZSTD_OF_FILE},
        {"convert zstd to raw", "in/zstd.ktx2", "--zstd=3", BENCH_RAW, NO_ZSTD},
        {"convert raw to raw", "in/volume.raw", "", "--input-format rgba8 " BENCH_RAW, NO_ZSTD},
        {"convert rgb8 behind a header to raw", "in/volume.raw", "",
         "--input-format rgb8 " BENCH_RAW, NO_ZSTD},
        {"convert BMP to raw", BMP_PATH, "", "--input-columns 1 " BENCH_RAW, NO_ZSTD},
        {"convert PNG to raw", "in/volume.png", "", BENCH_RAW, NO_ZSTD},
        {"convert TGA to raw", "in/volume.tga", "", BENCH_RAW, NO_ZSTD},
        {"convert TGA slices to raw", "in/slices/{slice}.tga", "", BENCH_RAW, NO_ZSTD},
        {"convert .ctex3d to raw", "in/volume.ctex3d", "", BENCH_RAW, NO_ZSTD},
        {"convert .asset to raw", "in/volume.asset", "", BENCH_RAW, NO_ZSTD},
        {"convert r32f EXR to raw", "in/volume.exr", "--channels r --format r32f", BENCH_RAW,
         NO_ZSTD},
        {"convert r32f VF to raw", "in/volume.vf", "--channels r --format r32f", BENCH_RAW,
         NO_ZSTD},
        {"convert 128³ FGA to raw", "in/volume.fga", "--size 128 --format rgba32f", BENCH_RAW,
         NO_ZSTD},
        {"convert to rgba16f", "in/volume.ktx2", "", "--format rgba16f " BENCH_RAW, NO_ZSTD},
        {"convert r32f to r8", "in/floats.ktx2", "--channels r --format r32f",
         "--format r8 " BENCH_RAW, NO_ZSTD},
        {"convert with axes zyx", "in/volume.ktx2", "", "--axes zyx " BENCH_RAW, NO_ZSTD},
        {"convert with new mips", "in/volume.ktx2", "", "--mips -o out/volume.ktx2", NO_ZSTD},
    };
    bench_setup *setup = table->setup;
    bench_size_text size_text = bench_shrunk(setup, stored.size);
    vb_size size = {0};
    vb_size_parse(size_text.text, false, &size, &(vb_error){0});
    for (size_t i = 0; i < VB_COUNT(rows); i++) {
        if (!bench_begin_row(table, "%s", rows[i].label))
            continue;
        provide(setup, "in/volume.raw", "");
        provide(setup, rows[i].path, rows[i].made_with);
        if (strcmp(rows[i].path, BMP_PATH) == 0)
            make_bmp_header(setup, size);
        bench_row row = {{[BENCH_FLOOR] = bench_baseline(setup, "copy"),
                          [BENCH_PEER] = zstd_command(setup, rows[i].zstd)}};
        bench_command *own = &row.commands[BENCH_VOLBAKE];
        if (rows[i].conversion) {
            *own = bench_volbake(setup, "convert");
            bench_add_words(own, "%s %s", rows[i].path, rows[i].conversion);
            if (strstr(rows[i].conversion, "--input-format"))
                bench_add_words(own, "--input-size %s", size_text.text);
            // The first quarter of the rgba8 file stands for a header.
            if (strstr(rows[i].conversion, "rgb8"))
                bench_add_words(own, "--input-offset %" PRIu64, vb_size_voxels(size));
        } else {
            bench_add_word(own, setup->volbake);
            bench_add_words(own, "info %s", rows[i].path);
        }
        bench_add_words(&row.commands[BENCH_FLOOR], "in/volume.raw %s",
                        rows[i].conversion ? "out/volume.raw" : "");
        bench_finish_row(table, &row);
    }
}

const bench_topic bench_files = {
    "files",
    "info and convert",
    "512³ rgba8, from the page cache. The floor of info reads the same voxels from a raw file, and "
    "that of convert copies it.",
    (const bench_column[]){
        BENCH_OWN_TIME,
        BENCH_BOUND("Read or copy", BENCH_WALL, BENCH_FLOOR),
        BENCH_BOUND("zstd -T0", BENCH_WALL, BENCH_PEER),
        BENCH_OWN_PEAK,
        {0},
    },
    add_files,
};
