// Arithmetic at the ends of its range: zeros that a compiler can see, and very large angles.
#include "support/baking.h"

#include <math.h>
#include <stdlib.h>

static void a_zero_factor_does_not_hide_a_nan(void **state)
{
    (void)state;
    static const char *const expressions[] = {
        "0 * sqrt(p.x - 2)",
        "1e-20 * 1e-20 * log(p.x - 2)",
        "log(p.x - 2) * 1e-50",
        "(1e8 + 1 - 1e8) * log(p.x - 2)",
        "select(p.x, 0, 0) * log(p.x - 2)",
        "0 * p.y * (1 / floor(p.x))",
        "mod(p.x, 0)",
        "mix(1, log(-p.x), 1 - 1)",
        "log(p.x - 2) - log(p.x - 2)",
        "sin(1 / floor(p.x))",
    };
    for (size_t i = 0; i < VB_COUNT(expressions); i++) {
        char *preset = vb_string_printf("size: 2\nchannels:\n  r: %s\n", expressions[i]);
        assert_bake_fails(preset, (bake_options){0}, VB_FAILED, "channel r is NaN");
        free(preset);
    }
    voxels *baked = must_bake("size: 2\nchannels:\n  r: 1 + 0 * log(p.x)\n", (bake_options){0});
    assert_true(value_in_level(baked, 0, 0, 0) == 1);
    voxels_free(baked);
}

// Red holds the angle.
static double sine_or_cosine(const void *baked, voxel_index voxel, unsigned channel)
{
    double angle = value_at(baked, voxel, 0);
    return (const double[]){angle, sin(angle), cos(angle), NAN}[channel];
}

static void sines_are_right_for_every_float(void **state)
{
    (void)state;
    static const char *const angles[] = {
        "(white() - 0.5) * 3.8 * pow(2, 127 - voxel.y)", // every exponent that gives more than 0.01
        "(p.x + voxel.y / 64 - 1) * 65536",              // round the change of method
        "select(voxel.y < 64, 1e5, 1e7) + p.x",
        "(p.x - p.y) * 8000", // known to be small
    };
    for (size_t i = 0; i < VB_COUNT(angles); i++) {
        char *preset = vb_string_printf("size: 256x135\nlet:\n  angle: %s\nchannels:\n"
                                        "  rgb: vec3(angle, sin(angle), cos(angle))\n",
                                        angles[i]);
        voxels *baked = must_bake(preset, (bake_options){0});
        assert_voxels_near(baked, sine_or_cosine, baked, 1e-6, angles[i]);
        voxels_free(baked);
        free(preset);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_zero_factor_does_not_hide_a_nan),
                                       cmocka_unit_test(sines_are_right_for_every_float)};
    return cmocka_run_group_tests(tests, NULL, close_test_device);
}
