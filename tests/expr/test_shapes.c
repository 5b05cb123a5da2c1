// ramp, atan2, the smooth extremes, rotate and the shapes, baked and compared with plain geometry.
#include "support/baking.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const char *expression;
    double (*expected)(double x, double y, double z);
} formula;

static double expected_value(const void *context, voxel_index voxel, unsigned channel)
{
    (void)channel;
    return ((const formula *)context)
        ->expected((voxel.axis[0] - 8) / 4.0, (voxel.axis[1] - 8) / 4.0, (voxel.axis[2] - 8) / 4.0);
}

static double angle(double x, double y, double z)
{
    return atan2(y, x + z / 8);
}

static double stairs(double x, double y, double z)
{
    if (x < 0)
        return x < -1 ? 3 : 3 + (y - 3) * (x + 1);
    return x < 0.5 ? z * 2 * x : z;
}

static double smooth_minimum(double x, double y, double z)
{
    if (z <= 0)
        return fmin(x, y);
    double h = fmin(fmax(0.5 + 0.5 * (y - x) / z, 0), 1);
    return y + (x - y) * h - z * h * (1 - h);
}

static double smooth_maximum(double x, double y, double z)
{
    return -smooth_minimum(-x, -y, z);
}

static double turned_about_z(double x, double y, double z)
{
    return x * sin(z) + y * cos(z);
}

// A third of a turn about the diagonal takes x to y, y to z and z to x.
static double turned_about_diagonal(double x, double y, double z)
{
    return z + 0.5 * x + 0.25 * y;
}

static double ball(double x, double y, double z)
{
    return hypot(x, hypot(y, z)) - 1;
}

static double brick(double x, double y, double z)
{
    double wall = fmin(1 - fabs(x), fmin(0.5 - fabs(y), 1.5 - fabs(z)));
    return wall > 0 ? -wall
                    : hypot(fdim(fabs(x), 1), hypot(fdim(fabs(y), 0.5), fdim(fabs(z), 1.5)));
}

static double ring(double x, double y, double z)
{
    double around = atan2(z, x);
    return ball(x - 1.5 * cos(around), y, z - 1.5 * sin(around)) + 0.75;
}

static double rod(double x, double y, double z)
{
    return ball(x - 1, y - fmin(fmax(y, -1), 0.5), z);
}

static void formulas_agree_with_geometry(void **state)
{
    (void)state;
    static const formula formulas[] = {
        {"atan2(q.y, q.x + q.z / 8)", angle},
        {"ramp(q.x, [-1, 0, 0, 0.5], [3, q.xy, 0, vec2(1, q.z)]).y", stairs},
        {"smin(q.x, q.y, q.z)", smooth_minimum},
        {"smax(q.x, q.y, q.z)", smooth_maximum},
        {"rotate(q, vec3(0, 0, 2), q.z).y", turned_about_z},
        {"dot(rotate(q, vec3(1), 2 * pi / 3), vec3(1, 0.5, 0.25))", turned_about_diagonal},
        {"sphere(q, 1)", ball},
        {"box(q, vec3(1, 0.5, 1.5))", brick},
        {"torus(q, 1.5, 0.25)", ring},
        {"capsule(q, vec3(1, -1, 0), vec3(1, 0.5, 0), 1)", rod},
        {"capsule(q, 0, 0, 1)", ball},
    };
    for (size_t i = 0; i < VB_COUNT(formulas); i++) {
        char *preset = vb_string_printf("let:\n  q: (voxel - 8) / 4\nchannels:\n  r: %s",
                                        formulas[i].expression);
        voxels *baked = must_bake(preset, (bake_options){.size = "17", .format = "r32f"});
        assert_voxels_near(baked, expected_value, &formulas[i], 1e-6, preset);
        voxels_free(baked);
        free(preset);
    }
}

static void a_presets_own_names_hide_the_built_in_ones(void **state)
{
    (void)state;
    bake_options options = {.size = "2", .format = "r32f", .frames = 4, .frame = 1};
    voxels *expected = must_bake("channels:\n  r: 2 + 30 + 400 + 5000", options);
    assert_bakes_to(
        "params:\n  time: 2\nlet:\n  ramp: 30\n"
        "glsl: |\n  const float time = 400.0;\n  float box(float x) { return time + x; }\n"
        "channels:\n  r: time + ramp + box(5000)",
        options, expected);
    voxels_free(expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_agree_with_geometry),
        cmocka_unit_test(a_presets_own_names_hide_the_built_in_ones),
    };
    return cmocka_run_group_tests(tests, NULL, close_test_device);
}
