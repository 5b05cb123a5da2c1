// The grid of cells must not show by default, and where it is asked for it must be regular.
#include "support/baking.h"

#include <math.h>
#include <stdlib.h>

static voxels *bake_red(const char *size, const char *expression)
{
    char *preset = vb_string_printf("channels:\n  r: %s\n", expression);
    voxels *baked = must_bake(preset, (bake_options){.size = size});
    free(preset);
    return baked;
}

// The second nearest point is the centre of the square beyond the nearest wall.
static double gap_of_squares(const void *context, voxel_index voxel, unsigned channel)
{
    (void)context;
    (void)channel;
    double x = fabs((voxel.axis[0] % 16 + 0.5) / 16 - 0.5);
    double y = fabs((voxel.axis[1] % 16 + 0.5) / 16 - 0.5);
    return hypot(1 - fmax(x, y), fmin(x, y)) - hypot(x, y);
}

static void flat_worley_without_jitter_has_square_cells(void **state)
{
    (void)state;
    voxels *baked = bake_red("64x64", "worley(jitter=0, output=gap)");
    assert_voxels_near(baked, gap_of_squares, NULL, 1e-5, "gap");
    voxels_free(baked);
}

// A slice of 3D cells would cut more than one for each square.
static void flat_worley_has_one_id_for_each_cell(void **state)
{
    (void)state;
    voxels *baked = bake_red("64x64", "worley(output=id)");
    const float *ids = floats_of(baked);
    unsigned distinct = 0;
    for (size_t i = 0; i < voxel_count(baked); i++) {
        size_t first = 0;
        while (ids[first] != ids[i])
            first++;
        distinct += first == i;
    }
    assert_int_equal(distinct, 16);
    voxels_free(baked);
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The mean slope across the flattest plane of constant x, as a part of the median plane's.
static double flattest_plane(const char *expression)
{
    enum { WIDTH = 512 };
    voxels *baked = bake_red("512x16x16", expression);
    const float *values = floats_of(baked);
    double slopes[WIDTH] = {0};
    for (size_t i = 0; i < voxel_count(baked); i++)
        slopes[i % WIDTH] += fabsf(values[i / WIDTH * WIDTH + (i + 1) % WIDTH] - values[i]);
    qsort(slopes, WIDTH, sizeof *slopes, compare_doubles);
    voxels_free(baked);
    return slopes[0] / slopes[WIDTH / 2];
}

static void the_octaves_of_value_are_not_flat_on_the_same_planes(void **state)
{
    (void)state;
    assert_between(flattest_plane("value(cells=vec3(4), octaves=5)"), 0.4, 1);
    assert_between(flattest_plane("value(cells=vec3(4), octaves=5, shift=0)"), 0, 0.05);
}

static void flat_value_has_one_contrast_at_even_and_odd_counts(void **state)
{
    (void)state;
    static const char *const expressions[] = {"value(cells=64)", "value(cells=65)"};
    for (size_t i = 0; i < VB_COUNT(expressions); i++) {
        voxels *baked = bake_red("331x331", expressions[i]);
        double squares = 0;
        for (size_t j = 0; j < voxel_count(baked); j++)
            squares += pow(floats_of(baked)[j] - 0.5, 2);
        assert_between(sqrt(squares / (double)voxel_count(baked)), 0.195, 0.21);
        voxels_free(baked);
    }
}

static void own_glsl_gets_unshifted_value_and_points_in_space(void **state)
{
    (void)state;
    const bake_options options = {.size = "16x16"};
    voxels *expected = must_bake("channels:\n  rgb: vec3(value(shift=0), worley(dims=3), "
                                 "alligator(dims=3))\n",
                                 options);
    assert_bakes_to("glsl: |\n  vec3 f(vec3 q) {\n"
                    "    return vec3(vb_value(q, 4.0, 0), vb_worley(q, 4.0, 0),\n"
                    "                vb_alligator(q, 4.0, 0));\n  }\n"
                    "channels:\n  rgb: f(p)\n",
                    options, expected);
    voxels_free(expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_worley_without_jitter_has_square_cells),
        cmocka_unit_test(flat_worley_has_one_id_for_each_cell),
        cmocka_unit_test(the_octaves_of_value_are_not_flat_on_the_same_planes),
        cmocka_unit_test(flat_value_has_one_contrast_at_even_and_odd_counts),
        cmocka_unit_test(own_glsl_gets_unshifted_value_and_points_in_space),
    };
    return cmocka_run_group_tests(tests, NULL, close_test_device);
}
