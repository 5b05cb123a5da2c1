// The share that a threshold covers, against counting.
#include "support/voxels.h"

#include "viewer/histogram.h"

#include <math.h>

enum { COUNT = 10000 };

static vb_value_histogram histogram_of(void *values, const char *format)
{
    vb_voxel_grid grid = {
        .format = vb_format_named(format), .size = {{100, 10, 10}}, .voxels = values};
    vb_value_histogram histogram;
    vb_error error = {0};
    assert_true(vb_value_histogram_create(&histogram, &grid, (vb_task_progress){0}, &error));
    return histogram;
}

static void every_8_bit_threshold_is_exact(void **state)
{
    (void)state;
    static uint8_t values[COUNT][2];
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT; i++)
        values[i][1] = (uint8_t)next_random(&seed);
    vb_value_histogram histogram = histogram_of(values, "rg8");
    for (int level = 0; level < 256; level++) {
        long count = 0;
        for (size_t i = 0; i < COUNT; i++)
            count += values[i][1] >= level;
        for (int below = 0; below < 2; below++) {
            float threshold = ((float)level - 0.5F * (float)below) / 255;
            assert_int_equal(
                lround(vb_distribution_share(&histogram.channel[1], threshold) * COUNT), count);
        }
    }
    assert_true(vb_distribution_share(&histogram.channel[0], 0.001F) == 0);
    vb_value_histogram_free(&histogram);
}

static void floats_are_close_and_only_finite_ones_count(void **state)
{
    (void)state;
    static float values[COUNT] = {NAN, INFINITY};
    uint64_t seed = 2;
    for (size_t i = 2; i < COUNT; i++)
        values[i] = powf((float)(next_random(&seed) % 100000) / 100000, 2) * 50 - 8;
    vb_value_histogram histogram = histogram_of(values, "r32f");
    const vb_distribution *distribution = &histogram.channel[0];
    assert_true(distribution->min >= -8 && distribution->max > 41 && distribution->max <= 42);
    for (int tenths = 1; tenths < 10; tenths++) {
        float threshold = vb_distribution_threshold(distribution, tenths / 10.0);
        double count = 0;
        for (size_t i = 2; i < COUNT; i++)
            count += values[i] >= threshold;
        assert_true(fabs(count / COUNT - tenths / 10.0) < 0.001);
        assert_true(fabs(count / COUNT - vb_distribution_share(distribution, threshold)) < 0.001);
    }
    vb_value_histogram_free(&histogram);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_8_bit_threshold_is_exact),
        cmocka_unit_test(floats_are_close_and_only_finite_ones_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
