// Mips against an area filter in double precision.
#include "support/baking.h"

#include <math.h>
#include <stdlib.h>

// IEC 61966-2-1, mirrored below 0.
static double decoded(double x)
{
    return copysign(fabs(x) <= 0.04045 ? x / 12.92 : pow((fabs(x) + 0.055) / 1.055, 2.4), x);
}

static double encoded(double x)
{
    return copysign(fabs(x) <= 0.0031308 ? x * 12.92 : 1.055 * pow(fabs(x), 1 / 2.4) - 0.055, x);
}

// Frees `above`.
static double *reduced(double *above, vb_size from, vb_size to)
{
    double *below = calloc(vb_size_voxels(to), sizeof *below);
    for (size_t i = 0; i < vb_size_voxels(to); i++) {
        voxel_index voxel = index_at(to, i);
        for (size_t tap = 0; tap < 27; tap++) {
            voxel_index source = index_at((vb_size){{3, 3, 3}}, tap);
            double weight = 1;
            for (unsigned axis = 0; axis < 3; axis++) {
                source.axis[axis] += 2 * voxel.axis[axis];
                weight *=
                    overlap(source.axis[axis], from.axis[axis], voxel.axis[axis], to.axis[axis]);
            }
            if (weight > 1e-9)
                below[i] += weight * above[offset_of(from, source)];
        }
    }
    free(above);
    return below;
}

static void check_channel(const voxels *baked, const voxels *floats, unsigned channel, bool srgb)
{
    const vb_volume *volume = &baked->source.volume;
    vb_component component = volume->format->component;
    double tolerance =
        (srgb ? 2e-6 : 5e-7) + (const double[]){0.5 / 255, 0.5 / 65535, 0x1p-12, 0}[component];
    double *level = calloc(voxel_count(floats), sizeof *level);
    double mean = 0;
    for (size_t i = 0; i < voxel_count(floats); i++) {
        level[i] = value_in_level(floats, 0, i, channel);
        if (component == VB_UNORM8 || component == VB_UNORM16)
            level[i] = fmin(fmax(level[i], 0), 1);
        level[i] = srgb ? decoded(level[i]) : level[i];
        mean += level[i] / (double)voxel_count(floats);
    }
    vb_size size = volume->size;
    for (unsigned number = 0; number < volume->levels; number++) {
        for (size_t i = 0; i < vb_size_voxels(size); i++)
            assert_between(value_in_level(baked, number, i, channel) -
                               (srgb ? encoded(level[i]) : level[i]),
                           -tolerance, tolerance);
        vb_size next;
        for (unsigned axis = 0; axis < 3; axis++)
            next.axis[axis] = VB_MAX(size.axis[axis] / 2, 1);
        assert_int_equal(vb_size_voxels(size) == 1, number + 1 == volume->levels);
        level = reduced(level, size, next);
        size = next;
    }
    assert_between(value_in_level(baked, volume->levels - 1, 0, channel) -
                       (srgb ? encoded(mean) : mean),
                   -tolerance, tolerance);
    free(level);
}

// With less and less memory, first the slabs get thin and then levels are computed again in boxes.
static void check_mips(const char *preset, bake_options options, const voxels *floats)
{
    options.mips = true;
    voxels *baked = must_bake(preset, options);
    for (unsigned channel = 0; channel < baked->source.volume.format->channels; channel++)
        check_channel(baked, floats, channel, options.srgb && channel < 3);
    uint64_t least = VB_MAX(10 * vb_row_bytes(&baked->source.volume, 0), voxel_count(baked) / 2);
    for (options.max_memory = 64 * least; options.max_memory >= least; options.max_memory /= 4)
        assert_bakes_to(preset, options, baked);
    voxels_free(baked);
}

static void check_input(vb_size size, const char *format)
{
    voxels *input = voxels_uniform(size, "rgba32f");
    int count = (int)vb_format_named(format)->channels;
    char *preset = vb_string_printf("inputs: {a: a.nrrd}\nchannels: {%.*s: a.%.*s}", count, "rgba",
                                    count, "rgba");
    check_mips(preset, (bake_options){.format = format, .inputs = {input}}, input);
    free(preset);
    voxels_free(input);
}

static void even_and_odd_sizes(void **state)
{
    (void)state;
    check_input((vb_size){{16, 32, 16}}, "r32f");
    check_input((vb_size){{15, 7, 31}}, "r32f");
    check_input((vb_size){{22, 18, 27}}, "rgba32f");
}

static void flat_and_thin_sizes(void **state)
{
    (void)state;
    check_input((vb_size){{45, 26, 1}}, "r32f");
    check_input((vb_size){{1, 1, 1}}, "r32f");
    check_input((vb_size){{1, 2, 77}}, "r32f");
    check_input((vb_size){{1, 50, 3}}, "r32f");
}

static void sides_longer_than_a_texture(void **state)
{
    (void)state;
    check_input((vb_size){{4101, 6, 2}}, "r32f");
    check_input((vb_size){{2, 4102, 2}}, "r32f");
    check_input((vb_size){{2, 1, 4101}}, "r32f");
}

// Rounding each level from the rounded one before it would be up to twice as far off.
static void levels_come_from_the_floats(void **state)
{
    (void)state;
    check_input((vb_size){{33, 17, 5}}, "r8");
    check_input((vb_size){{12, 10, 6}}, "rg16f");
}

static void check_preset(const char *preset, const char *format)
{
    voxels *floats = must_bake(preset, (bake_options){0});
    check_mips(preset, (bake_options){.format = format}, floats);
    voxels_free(floats);
}

static void unorm_levels_average_the_clamped_values(void **state)
{
    (void)state;
    check_preset("size: 12x10x6\nchannels: {r: 4 * white() - 2}", "r16");
}

static void noise_in_a_large_volume(void **state)
{
    (void)state;
    check_preset("size: 67x66x61\nchannels: {r: worley(cells=3) * white()}", "r32f");
}

static void levelling_and_passes(void **state)
{
    (void)state;
    check_preset("size: 14x12x9\nchannels: {r: white()}\npasses:\n  - channels:\n"
                 "      r: autolevel(fetch(prev, 1, 2, 3).r + value())",
                 "r32f");
}

static void the_largest_values_stay_finite(void **state)
{
    (void)state;
    static const char *const presets[] = {"format: r32f\nchannels: {r: 3.4028234e38}",
                                          "format: r16f\nchannels: {r: -65519.996}",
                                          "format: r16f\nchannels: {r: 65519.996}"};
    for (size_t i = 0; i < VB_COUNT(presets); i++) {
        voxels *baked =
            must_bake(presets[i], (bake_options){.size = "31x27x23", .mips = true, .srgb = i == 2});
        const vb_volume *volume = &baked->source.volume;
        double largest = value_in_level(baked, 0, 0, 0);
        for (unsigned level = 1; level < volume->levels; level++)
            for (size_t j = 0; j < vb_size_voxels(vb_level_size(volume->size, level)); j++)
                assert_between(value_in_level(baked, level, j, 0) / largest, 1 - 1e-6, 1);
        voxels_free(baked);
    }
}

static void srgb_colour_averages_in_linear_light(void **state)
{
    (void)state;
    const char *preset = "inputs: {a: a.nrrd}\nchannels: {rgba: a}";
    voxels *input = voxels_uniform((vb_size){{11, 8, 6}}, "rgba32f");
    bake_options options = {.format = "rgba8", .srgb = true, .inputs = {input}};
    check_mips(preset, options, input);
    for (size_t i = 2; i < 4 * voxel_count(input); i += 4)
        floats_of(input)[i] *= -1.5F;
    options.format = "rgba32f";
    options.tuning = large_volume_tuning();
    check_mips(preset, options, input);
    voxels_free(input);
}

static void black_and_white_average_to_srgb_188(void **state)
{
    (void)state;
    voxels *baked = must_bake("size: 2x2\nformat: rgba8\nchannels: {rgba: voxel.x}",
                              (bake_options){.mips = true, .srgb = true});
    assert_memory_equal(baked->levels[1], ((uint8_t[]){188, 188, 188, 128}), 4);
    voxels_free(baked);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(even_and_odd_sizes),
        cmocka_unit_test(flat_and_thin_sizes),
        cmocka_unit_test(sides_longer_than_a_texture),
        cmocka_unit_test(levels_come_from_the_floats),
        cmocka_unit_test(unorm_levels_average_the_clamped_values),
        cmocka_unit_test(noise_in_a_large_volume),
        cmocka_unit_test(levelling_and_passes),
        cmocka_unit_test(the_largest_values_stay_finite),
        cmocka_unit_test(srgb_colour_averages_in_linear_light),
        cmocka_unit_test(black_and_white_average_to_srgb_188),
    };
    return cmocka_run_group_tests(tests, NULL, close_test_device);
}
