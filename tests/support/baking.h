// Bakes presets into memory, on the device that VOLBAKE_TEST_DEVICE names as --device would.
#pragma once

#include "bake/bake.h"
#include "base/memory.h"
#include "support/voxels.h"

// Zero is "as the preset says".
typedef struct {
    const char *size;
    const char *format;
    uint32_t seed;
    uint32_t frames;
    uint32_t frame; // the one to bake
    bool mips;
    bool srgb;
    uint64_t max_memory;
    const char *path;  // that includes are relative to
    voxels *inputs[4]; // stand in for the files of the preset's inputs, in order
    const vb_box *box; // only this part
    const vb_tuning *tuning;
    vb_progress progress;
    vb_bake_report *report; // filled in
} bake_options;

// Opened on first use. Give close_test_device to cmocka_run_group_tests.
vb_gpu *test_device(void);
int close_test_device(void **state);

// How the device bakes large volumes. A GPU takes simpler paths through small ones.
const vb_tuning *large_volume_tuning(void);

// NULL and an error if the bake fails. The preset must load; messages call it "test.yaml".
voxels *try_bake(const char *preset, bake_options options, vb_error *error);
voxels *must_bake(const char *preset, bake_options options);
// Bakes each of the options' frames in turn with one baker, which first had another seed.
void must_bake_loop(const char *preset, bake_options options, voxels **frames);
void assert_bake_fails(const char *preset, bake_options options, vb_status status,
                       const char *words);
// The bytes must be those of `expected`.
void assert_bakes_to(const char *preset, bake_options options, const voxels *expected);

typedef struct {
    int axis[3];
} voxel_index;

size_t voxel_count(const voxels *volume);
// The voxel that comes at `offset` in file order, and the reverse.
voxel_index index_at(vb_size size, size_t offset);
size_t offset_of(vb_size size, voxel_index voxel);
// Moved along one axis, wrapping.
voxel_index index_moved(vb_size size, voxel_index voxel, unsigned axis, int steps);

double value_in_level(const voxels *volume, unsigned level, size_t offset, unsigned channel);
double value_at(const voxels *volume, voxel_index voxel, unsigned channel);
// Level 0 of a volume in a 32f format.
float *floats_of(const voxels *volume);
// A 32f volume of seeded values in 0..1.
voxels *voxels_uniform(vb_size size, const char *format);
double random_share(uint64_t *state);

// The share of voxel `to` of a shorter axis that voxel `from` of a longer one covers.
double overlap(int from, uint32_t longer, int to, uint32_t shorter);

// What a voxel should hold. NaN leaves it unchecked.
typedef double expectation(const void *context, voxel_index voxel, unsigned channel);
// Checks every channel of level 0. `what` goes into the message.
void assert_voxels_near(const voxels *volume, expectation *expected, const void *context,
                        double tolerance, const char *what);

#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
void check_between(double value, double low, double high, const char *what, const char *file,
                   int line);
