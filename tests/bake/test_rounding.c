// The last bit: formats, division and roots round as C does, and spoilt values fail the bake.
#include "support/baking.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static float float_of_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Up to two floats to either side.
static float nudged(double value, uint64_t *state)
{
    float result = (float)value;
    for (unsigned i = 0; i < 2; i++)
        result = nextafterf(result,
                            (const float[]){-INFINITY, result, INFINITY}[next_random(state) % 3]);
    return result;
}

static double nearest_half(double value)
{
    int exponent;
    frexp(value, &exponent);
    double spacing = ldexp(1, VB_MAX(exponent - 11, -24));
    return rint(value / spacing) * spacing;
}

// Red, green and blue lie around the midpoints of 8-bit, 16-bit and half values. Alpha is anywhere.
static voxels *awkward_values(void)
{
    voxels *input = voxels_create((vb_size){{257, 255, 2}}, "rgba32f", false);
    uint64_t state = 1;
    for (size_t i = 0; i < voxel_count(input); i++) {
        float *voxel = floats_of(input) + 4 * i;
        voxel[0] = nudged(((double)(i % 257) - 0.5) / 255, &state);
        voxel[1] = nudged(((double)(i % 65537) - 0.5) / 65535, &state);
        int exponent = (int)(i / 1024 % 30);
        double steps = (double)(i % 1024) + (exponent ? 1024 : 0) + 0.5;
        voxel[2] = nudged(ldexp(i / 30720 % 2 ? -steps : steps, VB_MAX(exponent, 1) - 25), &state);
        voxel[3] = (float)(3 * random_share(&state) - 1);
    }
    memcpy(floats_of(input), (const float[]){-0.0F, 1, 65519.996F, -1e-30F, 0, 0.5F, -65504, 1},
           8 * sizeof(float));
    return input;
}

typedef struct {
    const voxels *floats;
    vb_component component;
} rounding;

static double rounded(const void *context, voxel_index voxel, unsigned channel)
{
    const rounding *self = context;
    double value = value_at(self->floats, voxel, channel);
    if (self->component == VB_FLOAT)
        return value;
    if (self->component == VB_HALF)
        return nearest_half(value);
    double most = self->component == VB_UNORM8 ? 255 : 65535;
    return floor(fmin(fmax(value, 0), 1) * most + 0.5) / most;
}

static uint64_t count_outside(const voxels *floats, unsigned channel)
{
    uint64_t count = 0;
    for (size_t i = 0; i < voxel_count(floats); i++)
        count +=
            value_in_level(floats, 0, i, channel) < 0 || value_in_level(floats, 0, i, channel) > 1;
    return count;
}

static void check_format(const char *preset, bake_options options, const voxels *floats)
{
    vb_bake_report report = {0};
    options.report = &report;
    voxels *baked = must_bake(preset, options);
    const vb_format *format = baked->source.volume.format;
    bool is_unorm = format->component == VB_UNORM8 || format->component == VB_UNORM16;
    // Decoding a UNORM value rounds it to a float.
    assert_voxels_near(baked, rounded, &(rounding){floats, format->component}, is_unorm ? 2e-7 : 0,
                       preset);
    for (unsigned channel = 0; channel < 4; channel++) {
        bool clips = is_unorm && channel < format->channels;
        assert_int_equal(report.clipped[channel], clips ? count_outside(floats, channel) : 0);
    }
    voxels_free(baked);
}

static void every_format_rounds_to_nearest_and_counts_what_it_clips(void **state)
{
    (void)state;
    voxels *input = awkward_values();
    for (const vb_format *format = vb_formats; format < vb_formats + vb_format_count; format++) {
        if (format->compressed)
            continue;
        int count = (int)format->channels;
        char *preset = vb_string_printf("inputs: {a: a.nrrd}\nchannels: {%.*s: a.%.*s}", count,
                                        "rgba", count, "rgba");
        check_format(preset, (bake_options){.format = format->name, .inputs = {input}}, input);
        free(preset);
    }
    voxels_free(input);
}

static void noise_is_rounded_from_its_floats_in_any_slabs(void **state)
{
    (void)state;
    const char *preset = "size: 35x21x6\nchannels:\n  r: worley(metric=manhattan)\n  gb: curl2()\n";
    voxels *floats = must_bake(preset, (bake_options){0});
    assert_true(count_outside(floats, 0) > 0);
    check_format(preset, (bake_options){.format = "rgba8"}, floats);
    check_format(preset, (bake_options){.format = "rgba8", .max_memory = 4096}, floats);
    check_format(preset, (bake_options){.format = "rgba16f"}, floats);
    voxels_free(floats);

    // Only level 0 counts, however often the others compute it again.
    preset = "size: 35x21x6\nformat: r8\nmips: true\nchannels: {r: voxel.x - 3}";
    for (uint64_t memory = 0; memory <= 4096; memory += 4096) {
        vb_bake_report report = {0};
        voxels_free(must_bake(preset, (bake_options){.max_memory = memory, .report = &report}));
        assert_int_equal(report.clipped[0], 33 * 21 * 6);
    }
}

static float random_normal(uint64_t *state)
{
    uint32_t exponent = 1 + next_random(state) % 254;
    uint32_t digits = next_random(state) & 0x807fffff;
    // Some end in zeros or ones, for exact results and the ends of a binade.
    uint32_t tail = (1U << next_random(state) % 24) - 1;
    const uint32_t shaped[] = {digits, digits, digits & ~tail, digits | tail};
    return float_of_bits(exponent << 23 | shaped[next_random(state) % 4]);
}

static double flushed(float value)
{
    return fabsf(value) < FLT_MIN ? 0 : value;
}

static double quotient_and_root(const void *input, voxel_index voxel, unsigned channel)
{
    float a = (float)value_at(input, voxel, 0);
    float b = (float)value_at(input, voxel, 1);
    return flushed((const float[]){a / b, sqrtf(fabsf(a)), b / 255, 1 / b}[channel]);
}

static void divide_and_sqrt_equal_c(void **state)
{
    (void)state;
    voxels *input = voxels_create((vb_size){{1024, 1024, 1}}, "rg32f", false);
    uint64_t seed = 1;
    for (size_t i = 0; i < voxel_count(input);) {
        float a = random_normal(&seed);
        float b = random_normal(&seed);
        // A third of the quotients and of the roots are close to halfway between two floats.
        double halfway = 1 + (next_random(&seed) >> 8 | 1) * 0x1p-24;
        a = (const float[]){a, (float)(halfway * b), (float)(halfway * halfway)}[i % 3];
        if (!isnormal(a) || isinf(a / b))
            continue;
        floats_of(input)[2 * i] = a;
        floats_of(input)[2 * i++ + 1] = b;
    }
    const char *preset = "inputs: {a: a.nrrd}\nchannels:\n  rgba: vec4(a.r / a.g, sqrt(abs(a.r)), "
                         "a.g / 255, 1 / a.g)";
    voxels *baked = must_bake(preset, (bake_options){.inputs = {input}});
    assert_voxels_near(baked, quotient_and_root, input, 0, preset);
    voxels_free(baked);
    voxels_free(input);
}

static void assert_non_finite(const char *stages, bake_options options, const char *words)
{
    char *preset = vb_string_printf(
        "size: 21x19x5\nlet:\n  far: dot(abs(voxel - vec3(20, 17, 3)), vec3(1))\n%s", stages);
    assert_bake_fails(preset, options, VB_FAILED, words);
    free(preset);
}

static void spoilt_values_name_their_channel_and_voxel(void **state)
{
    (void)state;
    const bake_options usual = {0};
    assert_non_finite("channels: {r: 1, g: sqrt(far - 0.5)}", usual,
                      "channel g is NaN or infinite at voxel (20, 17, 3)");
    assert_non_finite("channels: {a: 1 / far}",
                      (bake_options){.format = "rgba8", .max_memory = 1024},
                      "channel a is NaN or infinite at voxel (20, 17, 3)");
    assert_non_finite("channels: {r: saturate(0 / far) > 2}", (bake_options){.mips = true},
                      "channel r is NaN or infinite at voxel (20, 17, 3)");
    assert_non_finite("channels: {b: 65520 - far}", (bake_options){.format = "rgba16f"},
                      "beyond a half float's 65504, at voxel (20, 17, 3)");
    assert_non_finite("channels: {r: worley(at=p / far)}", usual, "at voxel (20, 17, 3)");
    assert_non_finite("channels: {r: autolevel(1 / far), g: 0}", usual, "at voxel (20, 17, 3)");
    assert_non_finite("channels: {r: 0, g: equalize(log(far))}", usual, "at voxel (20, 17, 3)");
    assert_non_finite("channels: {g: 1 / far}\npasses: [{repeat: 2, channels: {r: prev.r + 1}}]",
                      usual, "channel g is NaN or infinite at voxel (20, 17, 3)");
    assert_non_finite("channels: {r: sqrt(-1)}", usual, "channel r is NaN");
}

static void a_spoilt_input_fails_the_bake(void **state)
{
    (void)state;
    voxels *input = voxels_create((vb_size){{5, 4, 3}}, "r32f", false);
    floats_of(input)[59] = NAN;
    assert_bake_fails("inputs: {a: a.nrrd}\nchannels: {r: a.r}", (bake_options){.inputs = {input}},
                      VB_FAILED, "at voxel (4, 3, 2)");
    voxels_free(input);
}

static double guarded(const void *context, voxel_index voxel, unsigned channel)
{
    (void)context;
    double x = voxel.axis[0] - 4;
    if (channel == 0)
        return x > 0 ? log(x) : -1;
    return x == 0 ? 7 : 1 / x;
}

// Nor do the lanes beyond the volume's edge, where voxel.x would be 9.
static void the_unused_side_of_select_spoils_nothing(void **state)
{
    (void)state;
    const char *preset = "size: 9x3\nlet: {x: voxel.x - 4}\nchannels:\n"
                         "  r: select(x > 0, log(x), -1) + 0 * sqrt(8 - voxel.x) / (voxel.y - 3)\n"
                         "  g: select(x == 0, 7, 1 / x)\n";
    voxels *baked = must_bake(preset, (bake_options){0});
    assert_voxels_near(baked, guarded, NULL, 1e-6, preset);
    voxels_free(baked);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_rounds_to_nearest_and_counts_what_it_clips),
        cmocka_unit_test(noise_is_rounded_from_its_floats_in_any_slabs),
        cmocka_unit_test(divide_and_sqrt_equal_c),
        cmocka_unit_test(spoilt_values_name_their_channel_and_voxel),
        cmocka_unit_test(a_spoilt_input_fails_the_bake),
        cmocka_unit_test(the_unused_side_of_select_spoils_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, close_test_device);
}
