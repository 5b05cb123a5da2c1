// What C and the compute shaders agree on. Each table below becomes an enum or a struct here, and
// macros of the same names at the top of every program.
#pragma once

#include <stdint.h>

// clang-format off

// Uniform locations, by the file that declares the uniforms.

// shaders/lib/stage.glsl
#define VB_STAGE_UNIFORMS(X) \
    X(VB_UNIFORM_BOX_FIRST) \
    X(VB_UNIFORM_BOX_END) \
    X(VB_UNIFORM_SLAB_PLACE) \
    X(VB_UNIFORM_LANES) \
    X(VB_UNIFORM_FLOATS_PLACE) \
    X(VB_UNIFORM_OPTIONS) \
    X(VB_UNIFORM_LISTED_FIRST) \
    X(VB_UNIFORM_LISTED_SIZE)

// shaders/bricks.comp
#define VB_BRICKS_UNIFORMS(X) \
    X(VB_BRICKS_FIRST_BRICK) \
    X(VB_BRICKS_BRICK_COUNT) \
    X(VB_BRICKS_BRICK_SIZE) \
    X(VB_BRICKS_CELLS_AND_SEED) \
    X(VB_BRICKS_PRESET_SEED_KNOB_AND_START) \
    X(VB_BRICKS_CIRCLE_AND_EVOLVE)

// shaders/mip.comp
#define VB_MIP_UNIFORMS(X) \
    X(VB_MIP_BOX_FIRST) \
    X(VB_MIP_BOX_END) \
    X(VB_MIP_SLAB_PLACE) \
    X(VB_MIP_FLOATS_PLACE) \
    X(VB_MIP_ABOVE_PLACE) \
    X(VB_MIP_ABOVE_SIZE)

// shaders/blur.comp
#define VB_BLUR_UNIFORMS(X) \
    X(VB_BLUR_BOX_FIRST) \
    X(VB_BLUR_PLANE_SIZE) \
    X(VB_BLUR_AXIS_DIRECTION) \
    X(VB_BLUR_RADIUS)

// shaders/shrink.comp
#define VB_SHRINK_UNIFORMS(X) \
    X(VB_SHRINK_BOX_FIRST) \
    X(VB_SHRINK_SHRUNK_SIZE) \
    X(VB_SHRINK_AXIS_DIRECTION) \
    X(VB_SHRINK_SOURCE_LENGTH)

// Binding points. TABLE holds a histogram or the weights of a blur.
#define VB_STORAGE_BUFFERS(X) \
    X(VB_BUFFER_STATUS) \
    X(VB_BUFFER_LISTS) \
    X(VB_BUFFER_RANKS) \
    X(VB_BUFFER_SLAB) \
    X(VB_BUFFER_TABLE)

// The 32-bit words in which programs report.
#define VB_STATUS_FIELDS(X) \
    X(non_finite_voxel[3]) \
    X(non_finite_channel) /* counted from 1; 0 while every value is finite */ \
    X(clipped[4][2])      /* for each channel, the low and high word of a count */ \
    X(least[4]) \
    X(most[4]) \
    X(ran_out_of_loops)

// clang-format on

#define VB_ENUMERATOR(name) name,
enum { VB_STAGE_UNIFORMS(VB_ENUMERATOR) };
enum { VB_BRICKS_UNIFORMS(VB_ENUMERATOR) };
enum { VB_MIP_UNIFORMS(VB_ENUMERATOR) };
enum { VB_BLUR_UNIFORMS(VB_ENUMERATOR) };
enum { VB_SHRINK_UNIFORMS(VB_ENUMERATOR) };
enum { VB_STORAGE_BUFFERS(VB_ENUMERATOR) };

// Aligned because drivers round the size of a block up to 16 bytes.
#define VB_STATUS_WORDS(field) uint32_t field;
typedef struct __attribute__((aligned(16))) {
    VB_STATUS_FIELDS(VB_STATUS_WORDS)
} vb_device_status;

// The start of every stage's uniform block: what a baker can select. See vb_read_moment().
typedef struct {
    uint32_t seed;
    uint32_t frame;
    float circle[2]; // cos - 1 and sin of the time as an angle, in multiples of 2^-20
    float time;
} vb_moment;

// The bytes that one store to a buffer can take.
enum { VB_WIDEST_WORD = 16 };

// The intervals in a table of quantiles, which has one more entry.
enum { VB_QUANTILES = 1 << 14 };

// The last component of VB_UNIFORM_OPTIONS. As a uniform it is a number that the shader compiler
// cannot know: the length of the loop in vb_check_loops(), and the source of vb_one and vb_zero.
enum { VB_LOOP_CHECK_PASSES = 4 };
