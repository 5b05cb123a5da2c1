// Every built-in preset: from a cold start, at a large size, and all in one run.
#include "topics.h"

#include "base/memory.h"
#include "job/job.h"
#include "preset/builtin.h"

#include <stb_ds.h>

// clang-format off
#define COLD_COLUMNS BENCH_COLUMN("Cold", BENCH_WALL, BENCH_COLD), \
    {"Cold − warm", BENCH_WALL, BENCH_COLD, BENCH_MINUS, BENCH_VOLBAKE}, \
    {"Earlier, cold − warm", BENCH_WALL, BENCH_EARLIER_COLD, BENCH_MINUS, BENCH_EARLIER}
// clang-format on

// An stb_ds array, for free_presets. `size` may be NULL.
static volbake_job **load_presets(bench_setup *setup, const char *size)
{
    volbake_job **jobs = NULL;
    vb_text list = {0};
    vb_error error = {0};
    char *rest = vb_builtins_list(&list, &error) ? list.data : NULL;
    for (char *line; rest && (line = strsep(&rest, "\n")) && *line;) {
        volbake_options options = {0};
        if (size)
            vb_size_parse_override(size, options.overrides.size, &error);
        volbake_error failure;
        volbake_job *job =
            volbake_open(&(volbake_subject){.path = strsep(&line, " ")}, &options, &failure);
        if (job)
            arrput(jobs, job);
        else
            vb_fail_as(&error, &failure);
    }
    if (error.status != VB_OK)
        bench_note_failure(setup, &error);
    vb_text_free(&list);
    return jobs;
}

static void free_presets(volbake_job **jobs)
{
    for (size_t i = 0; i < arrlenu(jobs); i++)
        volbake_close(jobs[i]);
    arrfree(jobs);
}

// Presets keep their own sizes, unless everything is shrunk.
static volbake_job **load_at_own_size(bench_setup *setup, bench_size_text *size)
{
    *size = setup->shrink > 1 ? bench_shrunk(setup, "128") : (bench_size_text){""};
    return load_presets(setup, size->text[0] ? size->text : NULL);
}

static bench_command bake_presets(const bench_setup *setup, volbake_job *const *jobs, size_t count,
                                  bench_size_text size)
{
    bench_command command = bench_volbake(setup, "bake");
    bench_add_words(&command, "--output-dir out %s %s", size.text[0] ? "--size" : "", size.text);
    for (size_t i = 0; i < count; i++)
        bench_add_word(&command, volbake_describe(jobs[i])->name);
    return command;
}

static bench_row against_writer(const bench_setup *setup, volbake_job *const *jobs, size_t count,
                                bench_size_text size)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += volbake_describe(jobs[i])->shape.bytes *
                 VB_MAX(volbake_describe(jobs[i])->frame_count, 1);
    return (bench_row){{[BENCH_VOLBAKE] = bake_presets(setup, jobs, count, size),
                        [BENCH_CONTEXT_WRITE] = bench_writer(setup, bytes)}};
}

static void add_cold_presets(bench_table *table)
{
    bench_size_text size;
    volbake_job **jobs = load_at_own_size(table->setup, &size);
    for (size_t i = 0; i < arrlenu(jobs); i++) {
        if (!bench_begin_row(table, "%s, cold", volbake_describe(jobs[i])->name))
            continue;
        bench_row row = against_writer(table->setup, &jobs[i], 1, size);
        row.commands[BENCH_CONTEXT_WRITE].shared = true;
        bench_finish_row(table, &row);
    }
    free_presets(jobs);
}

const bench_topic bench_cold_presets = {
    "presets",
    "Presets with a cold shader cache",
    "Each at its own size, as KTX2.",
    (const bench_column[]){
        BENCH_COLUMN("Warm", BENCH_WALL, BENCH_VOLBAKE),
        COLD_COLUMNS,
        BENCH_COLUMN("Context + write", BENCH_WALL, BENCH_CONTEXT_WRITE),
        {0},
    },
    add_cold_presets,
};

static void add_large_presets(bench_table *table)
{
    const char *edge = table->setup->software ? "256" : "512";
    bench_size_text size = bench_shrunk(table->setup, edge);
    volbake_job **jobs = load_presets(table->setup, size.text);
    for (size_t i = 0; i < arrlenu(jobs); i++) {
        bool has_passes = arrlenu(vb_job_plan_recipe(jobs[i]->plan)->stages) > 1;
        if (has_passes || volbake_describe(jobs[i])->frame_count ||
            !bench_begin_row(table, "%s %s³", volbake_describe(jobs[i])->name, edge))
            continue;
        bench_row row = against_writer(table->setup, &jobs[i], 1, size);
        bench_finish_row(table, &row);
    }
    free_presets(jobs);
}

static const bench_column writer_columns[] = {
    BENCH_OWN_TIME,     BENCH_BOUND("Context + write", BENCH_WALL, BENCH_CONTEXT_WRITE),
    BENCH_OWN_GPU_TIME, BENCH_OWN_PEAK,
    COLD_COLUMNS,       {0},
};

const bench_topic bench_large_presets = {
    "presets",
    "Presets at a large size",
    "Those without passes or frames, the 2D ones too, as cubes in KTX2.",
    writer_columns,
    add_large_presets,
};

static void add_all_presets(bench_table *table)
{
    bench_size_text size;
    volbake_job **jobs = load_at_own_size(table->setup, &size);
    if (bench_begin_row(table, "all %zu presets", arrlenu(jobs))) {
        bench_row row = against_writer(table->setup, jobs, arrlenu(jobs), size);
        bench_finish_row(table, &row);
    }
    free_presets(jobs);
}

const bench_topic bench_all_presets = {
    "presets",      "All presets in one run", "Each at its own size, on one context.",
    writer_columns, add_all_presets,
};
