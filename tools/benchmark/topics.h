// The benchmark's tables.
#pragma once

#include "subject.h"
#include "table.h"

extern const bench_topic bench_headline, bench_noise, bench_sizes, bench_formats;
extern const bench_topic bench_batches, bench_library;
extern const bench_topic bench_containers, bench_files;
extern const bench_topic bench_levelling, bench_passes;
extern const bench_topic bench_cold_presets, bench_large_presets, bench_all_presets;

// clang-format off
#define BENCH_COLUMN(title, metric, role) {title, metric, role, BENCH_ALONE, role}
// A time that volbake cannot beat, and how many times as long it takes.
#define BENCH_BOUND(title, metric, role) \
    BENCH_COLUMN(title, metric, role), {"volbake ÷ it", metric, BENCH_VOLBAKE, BENCH_OVER, role}
// Another way to do the job, and how many times as fast volbake is.
#define BENCH_RIVAL(title, metric, role) \
    BENCH_COLUMN(title, metric, role), {"Speed-up", metric, role, BENCH_OVER, BENCH_VOLBAKE}
// clang-format on

#define BENCH_OWN_TIME BENCH_COLUMN("volbake", BENCH_WALL, BENCH_VOLBAKE)
#define BENCH_OWN_GPU_TIME BENCH_COLUMN("GPU time", BENCH_GPU, BENCH_VOLBAKE)
#define BENCH_OWN_PEAK BENCH_COLUMN("Peak memory", BENCH_PEAK, BENCH_VOLBAKE)
// clang-format off
#define BENCH_OWN_COLD_TIME BENCH_COLUMN("Cold", BENCH_WALL, BENCH_COLD), \
    BENCH_COLUMN("Earlier, cold", BENCH_WALL, BENCH_EARLIER_COLD), \
    {"Speed-up", BENCH_WALL, BENCH_EARLIER_COLD, BENCH_OVER, BENCH_COLD}
// clang-format on
