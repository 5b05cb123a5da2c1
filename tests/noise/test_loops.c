// What holds for every noise as it evolves. test_definitions.c compares single frames with the
// reference.
#include "support/baking.h"

#include <math.h>
#include <stdlib.h>

enum { FRAMES = 12 };

static const char *const noises[] = {"value",  "perlin",    "simplex", "supersimplex",
                                     "worley", "alligator", "curl",    "curl2"};

// The noise with two sets of arguments, in r and g.
static char *preset_of(const char *noise, const char *first, const char *second)
{
    return vb_string_printf("channels:\n  r: %s(%s).x\n  g: %s(%s).x\n", noise, first, noise,
                            second);
}

static void free_loop(voxels **frames, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        voxels_free(frames[i]);
}

static double rms_difference(const voxels *a, unsigned a_channel, const voxels *b,
                             unsigned b_channel)
{
    double sum = 0;
    for (size_t i = 0; i < voxel_count(a); i++)
        sum += pow(value_in_level(a, 0, i, a_channel) - value_in_level(b, 0, i, b_channel), 2);
    return sqrt(sum / (double)voxel_count(a));
}

static double contrast(const voxels *volume)
{
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < voxel_count(volume); i++) {
        double value = value_in_level(volume, 0, i, 0);
        sum += value;
        squares += value * value;
    }
    double count = (double)voxel_count(volume);
    return sqrt(squares / count - pow(sum / count, 2));
}

// Green is the still noise.
static void check_loop(const char *noise, const char *evolving, const char *still)
{
    char *preset = preset_of(noise, evolving, still);
    voxels *frames[FRAMES];
    must_bake_loop(preset, (bake_options){.size = "37", .format = "rg32f", .frames = FRAMES},
                   frames);
    assert_true(rms_difference(frames[0], 0, frames[0], 1) == 0);
    double first_step = rms_difference(frames[0], 0, frames[1], 0);
    assert_between(first_step / contrast(frames[0]), 0.3, 1.5);
    double least = INFINITY;
    double most = 0;
    for (unsigned i = 0; i < FRAMES; i++) {
        assert_true(rms_difference(frames[i], 1, frames[0], 1) == 0);
        assert_between(rms_difference(frames[i], 0, frames[(i + 1) % FRAMES], 0) / first_step, 0.95,
                       1.05);
        least = fmin(least, contrast(frames[i]));
        most = fmax(most, contrast(frames[i]));
    }
    assert_between(most / least, 1, 1.03);
    free_loop(frames, FRAMES);
    free(preset);
}

static void loops_start_still_and_keep_their_pace_and_contrast(void **state)
{
    (void)state;
    for (size_t i = 0; i < VB_COUNT(noises); i++)
        check_loop(noises[i], "cells=29, evolve=1.5", "cells=29");
    check_loop("white", "evolve=1", "");
}

// Moving the sample by whole tiles changes nothing, and no cell's border shows a jump.
static void every_frame_tiles(void **state)
{
    (void)state;
    for (size_t i = 0; i < VB_COUNT(noises); i++) {
        char *preset =
            preset_of(noises[i], "cells=3, evolve=2, at=p * (voxel != 0) - 0.00001 * (voxel == 0)",
                      "cells=3, evolve=2, at=p * (voxel != 0) + vec3(1, -2, 3)");
        voxels *frame = must_bake(
            preset, (bake_options){.size = "8", .format = "rg32f", .frames = 5, .frame = 2});
        assert_between(rms_difference(frame, 0, frame, 1), 1e-8, 1e-4);
        voxels_free(frame);
        free(preset);
    }
}

static void curl_stays_free_of_divergence(void **state)
{
    (void)state;
    voxels *flow =
        must_bake("channels:\n  rgb: curl(cells=2, evolve=2)",
                  (bake_options){.size = "48", .format = "rgba32f", .frames = 5, .frame = 2});
    vb_size size = flow->source.volume.size;
    double divergences = 0;
    double partials = 0;
    for (size_t i = 0; i < voxel_count(flow); i++) {
        double divergence = 0;
        for (unsigned axis = 0; axis < 3; axis++) {
            double partial = value_at(flow, index_moved(size, index_at(size, i), axis, 1), axis) -
                             value_at(flow, index_moved(size, index_at(size, i), axis, -1), axis);
            divergence += partial;
            partials += partial * partial / 3;
        }
        divergences += divergence * divergence;
    }
    assert_between(sqrt(divergences / partials), 0, 0.015);
    voxels_free(flow);
}

static void a_selected_frame_is_the_frame_baked_alone(void **state)
{
    (void)state;
    // Cells this large have lists of points, which each frame and seed must make again.
    const char *preset = "channels:\n  r: worley(cells=2, octaves=2, evolve=2)";
    bake_options options = {
        .size = "60", .format = "r32f", .frames = 3, .tuning = large_volume_tuning()};
    voxels *frames[3];
    must_bake_loop(preset, options, frames);
    options.tuning = NULL;
    for (options.frame = 0; options.frame < 3; options.frame++)
        assert_bakes_to(preset, options, frames[options.frame]);
    options.frames = options.frame = 0;
    assert_bakes_to(preset, options, frames[0]);
    free_loop(frames, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_start_still_and_keep_their_pace_and_contrast),
        cmocka_unit_test(every_frame_tiles),
        cmocka_unit_test(curl_stays_free_of_divergence),
        cmocka_unit_test(a_selected_frame_is_the_frame_baked_alone),
    };
    return cmocka_run_group_tests(tests, NULL, close_test_device);
}
