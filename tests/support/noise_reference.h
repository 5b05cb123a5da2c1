// Every noise in double precision, written from docs/noise.md and docs/expressions.md.
#pragma once

#include "support/baking.h"

typedef enum {
    VALUE = 1,
    PERLIN,
    SIMPLEX,
    WORLEY,
    ALLIGATOR,
    CURL,
    CURL2,
    WHITE,
    SUPERSIMPLEX
} noise_kind;
typedef enum { QUINTIC, CUBIC, LINEAR } noise_interp;
typedef enum { F1, F2, GAP, ID } noise_output;
typedef enum { EUCLIDEAN, SQUARED, MANHATTAN, CHEBYSHEV } noise_metric;
typedef enum { FBM, RIDGED, BILLOW, PINGPONG } noise_fractal;

// One float of a noise call. Zero is the default of each argument but `cells`.
typedef struct {
    noise_kind kind;
    unsigned component;
    noise_interp interp;
    noise_output output;
    noise_metric metric;
    double regularity; // 1 - jitter
    bool has_shift;
    double shift;
    unsigned dims;
    double cells[3]; // one number, or a vec3
    unsigned octaves;
    double lacunarity;
    double gain;
    noise_fractal fractal;
    uint32_t seed;
    double evolve;
    unsigned more_seeds;  // the call is averaged with as many others, of the following seeds
    bool near_cells_only; // the usual shortcut, which searches 27 cells
} noise_call;

typedef struct {
    vb_size size;
    uint32_t seed;
    const voxels *at; // rgb is where each voxel samples; NULL for its centre
    uint32_t frames;
    uint32_t frame;
} noise_volume;

// NaN where a float could not tell which point is nearest, and that decides the value.
double reference_noise(const noise_call *call, const noise_volume *volume, voxel_index voxel);

// A preset with four calls as its channels. `at` may be NULL. Release it with free().
char *spell_preset(const noise_call calls[4], const char *at);
