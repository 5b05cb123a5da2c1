// What all parts of the benchmark know: the options, and the machine.
#pragma once

#include "volume/volume.h"

#include <regex.h>

typedef struct {
    char *self; // these are absolute paths
    char *volbake;
    char *fastnoise2; // may be NULL
    char *earlier;    // another volbake, or NULL
    const char *device;
    bool avx2_at_most;
    unsigned runs;
    unsigned shrink;
    unsigned patience; // seconds
    regex_t filter;

    bool software;
    bool has_zstd;
    unsigned failures;
} bench_setup;
