// Bakes to raw files, against the floor and FastNoise2.
#include "topics.h"

#include "base/memory.h"

static bench_row usual_row(const bench_setup *setup, bench_subject subject)
{
    return (bench_row){{[BENCH_VOLBAKE] = bench_bake(setup, subject, BENCH_RAW),
                        [BENCH_FLOOR] = bench_floor(setup, subject),
                        [BENCH_PEER] = bench_peer(setup, subject)}};
}

static void finish_usual_row(bench_table *table, bench_subject subject)
{
    bench_row row = usual_row(table->setup, subject);
    bench_finish_row(table, &row);
}

static const bench_column usual_columns[] = {
    BENCH_OWN_TIME,
    BENCH_BOUND("Floor", BENCH_WALL, BENCH_FLOOR),
    BENCH_RIVAL("FastNoise2", BENCH_WALL, BENCH_PEER),
    BENCH_OWN_GPU_TIME,
    BENCH_COLUMN("Floor's GPU time", BENCH_GPU, BENCH_FLOOR),
    BENCH_OWN_PEAK,
    BENCH_OWN_COLD_TIME,
    {0},
};

typedef enum { NEVER, ON_A_GPU, ALWAYS } occasion;

static bool applies(const bench_setup *setup, occasion when)
{
    return when == ALWAYS || (when == ON_A_GPU && !setup->software);
}

static void add_headlines(bench_table *table)
{
    static const struct {
        bench_subject subject;
        occasion per_invocation, per_group;
    } rows[] = {
        {{&bench_value_worley, "500", "rg32f"}, ALWAYS, ALWAYS},
        {{&bench_value_worley, "512", "rg32f"}, ON_A_GPU, ON_A_GPU},
        {{&bench_cloud_shape, "128", "rgba8"}, ALWAYS, NEVER},
        {{&bench_cloud_shape, "256", "rgba8"}, ALWAYS, NEVER},
        {{&bench_cloud_shape, "512", "rgba8"}, ON_A_GPU, NEVER},
    };
    const bench_setup *setup = table->setup;
    for (size_t i = 0; i < VB_COUNT(rows); i++) {
        bench_subject subject = rows[i].subject;
        if (!bench_begin_row(table, "%s %s³", subject.recipe->preset, subject.size))
            continue;
        bench_row row = usual_row(setup, subject);
        row.commands[BENCH_CONTEXT_WRITE] = bench_writer_for(setup, subject);
        if (applies(setup, rows[i].per_invocation))
            row.commands[BENCH_PER_INVOCATION] = bench_one_voxel_each(setup, subject, 64);
        if (applies(setup, rows[i].per_group))
            row.commands[BENCH_PER_GROUP] = bench_one_voxel_each(setup, subject, 1);
        bench_finish_row(table, &row);
    }
}

const bench_topic bench_headline = {
    "headline",
    "Headline",
    "Per invocation and per work group are volbake's own shaders and pipeline, with one voxel for "
    "each.",
    (const bench_column[]){
        BENCH_OWN_TIME,
        BENCH_BOUND("Floor", BENCH_WALL, BENCH_FLOOR),
        BENCH_BOUND("Context + write", BENCH_WALL, BENCH_CONTEXT_WRITE),
        BENCH_RIVAL("FastNoise2", BENCH_WALL, BENCH_PEER),
        BENCH_RIVAL("Per invocation", BENCH_WALL, BENCH_PER_INVOCATION),
        BENCH_RIVAL("Per work group", BENCH_WALL, BENCH_PER_GROUP),
        BENCH_OWN_GPU_TIME,
        BENCH_BOUND("Floor's GPU time", BENCH_GPU, BENCH_FLOOR),
        BENCH_COLUMN("GPU time per invocation", BENCH_GPU, BENCH_PER_INVOCATION),
        BENCH_COLUMN("GPU time per work group", BENCH_GPU, BENCH_PER_GROUP),
        BENCH_OWN_PEAK,
        BENCH_OWN_COLD_TIME,
        {0},
    },
    add_headlines,
};

static void add_layer(bench_table *table, bench_layer layer)
{
    static const char *const warps[] = {"", ", warped", ", warped by curl"};
    bool wanted = layer.cells ? bench_begin_row(table, "%s, %u cells, %u octave%s%s", layer.kind,
                                                layer.cells, layer.octaves,
                                                layer.octaves > 1 ? "s" : "", warps[layer.warp])
                              : bench_begin_row(table, "%s", layer.kind);
    const vb_format *format = vb_format_for(bench_kind_named(layer.kind)->channels, VB_FLOAT);
    if (wanted)
        finish_usual_row(table,
                         (bench_subject){&(bench_recipe){.layers = {layer}}, "256", format->name});
}

static void add_noises(bench_table *table)
{
    enum { LARGE = 4, MIDDLING = 32, TWO_VOXELS = 128 };
    static const struct {
        const char *kind;
        unsigned cells[3];   // each with one octave
        unsigned octaves[2]; // each from large cells
        unsigned warped[2];  // likewise
        unsigned curled;     // likewise
    } rows[] = {
        {"value", {LARGE, MIDDLING, TWO_VOXELS}, {4, 8}, {1}, 0},
        {"perlin", {LARGE, MIDDLING, TWO_VOXELS}, {4, 8}, {1, 4}, 4},
        {"simplex", {LARGE, MIDDLING, TWO_VOXELS}, {4, 8}, {1}, 0},
        {"worley", {LARGE, MIDDLING, TWO_VOXELS}, {4, 8}, {1}, 1},
        {"worley-f2", {LARGE, MIDDLING, TWO_VOXELS}, {0}, {0}, 0},
        {"worley-gap", {MIDDLING}, {0}, {0}, 0},
        {"worley-id", {MIDDLING}, {0}, {0}, 0},
        {"worley-squared", {MIDDLING}, {0}, {0}, 0},
        {"worley-manhattan", {LARGE, MIDDLING}, {0}, {0}, 0},
        {"worley-chebyshev", {LARGE, MIDDLING}, {0}, {0}, 0},
        {"alligator", {LARGE, MIDDLING, TWO_VOXELS}, {4}, {1}, 0},
        {"curl", {LARGE, MIDDLING, TWO_VOXELS}, {0}, {1}, 0},
        {"curl2", {LARGE, MIDDLING, TWO_VOXELS}, {0}, {0}, 0},
    };
    for (size_t i = 0; i < VB_COUNT(rows); i++) {
        const char *kind = rows[i].kind;
        for (size_t j = 0; j < VB_COUNT(rows[i].cells) && rows[i].cells[j]; j++)
            add_layer(table, (bench_layer){kind, rows[i].cells[j], 1, BENCH_UNWARPED});
        for (size_t j = 0; j < VB_COUNT(rows[i].octaves) && rows[i].octaves[j]; j++)
            add_layer(table, (bench_layer){kind, LARGE, rows[i].octaves[j], BENCH_UNWARPED});
        for (size_t j = 0; j < VB_COUNT(rows[i].warped) && rows[i].warped[j]; j++)
            add_layer(table, (bench_layer){kind, LARGE, rows[i].warped[j], BENCH_VALUE_WARP});
        if (rows[i].curled)
            add_layer(table, (bench_layer){kind, LARGE, rows[i].curled, BENCH_CURL_WARP});
    }
    add_layer(table, (bench_layer){"white", 0, 1, BENCH_UNWARPED});
}

const bench_topic bench_noise = {
    "noise",
    "Noise",
    "256³ in 32-bit floats. A warp is three value noises, as is FastNoise2's DomainWarpGradient. "
    "FastNoise2 has no curl, so it uses that cheaper warp in the rows warped by curl too.",
    usual_columns,
    add_noises,
};

static void add_sizes(bench_table *table)
{
    static const char *const rows[][3] = {
        {"32³", "32", "rg32f"},          {"128³", "128", "rg32f"},
        {"500³", "500", "rg32f"},        {"333x217x401", "333x217x401", "rg32f"},
        {"4096²", "4096x4096", "rg32f"}, {"1024³ rg16, 4 GiB", "1024", "rg16"},
    };
    for (size_t i = 0; i < VB_COUNT(rows); i++)
        if (bench_begin_row(table, "%s", rows[i][0]))
            finish_usual_row(table, (bench_subject){&bench_value_worley, rows[i][1], rows[i][2]});
}

const bench_topic bench_sizes = {
    "sizes",       "Sizes",   "value-worley, in rg32f unless the row says otherwise.",
    usual_columns, add_sizes,
};

static void add_formats(bench_table *table)
{
    for (const vb_format *format = vb_formats; format < vb_formats + vb_format_count; format++)
        if (!format->compressed && bench_begin_row(table, "%s", format->name))
            finish_usual_row(table, (bench_subject){&bench_four_layers, "256", format->name});
}

const bench_topic bench_formats = {
    "formats", "Formats", "256³, with a cheap noise in each channel.", usual_columns, add_formats,
};
