// autolevel and equalize, against the sorted values of what they level.
#include "support/baking.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    double value;
    double levelled;
} pair;

static int by_value(const void *a, const void *b)
{
    double first = ((const pair *)a)->value;
    double second = ((const pair *)b)->value;
    return (first > second) - (first < second);
}

static pair *sorted_pairs(const voxels *values, unsigned from, const voxels *levelled, unsigned to)
{
    pair *pairs = calloc(voxel_count(values), sizeof *pairs);
    for (size_t i = 0; i < voxel_count(values); i++)
        pairs[i] = (pair){value_in_level(values, 0, i, from), value_in_level(levelled, 0, i, to)};
    qsort(pairs, voxel_count(values), sizeof *pairs, by_value);
    return pairs;
}

static void assert_stretched(const voxels *values, unsigned from, const voxels *levelled,
                             unsigned to)
{
    size_t count = voxel_count(values);
    pair *pairs = sorted_pairs(values, from, levelled, to);
    double range = pairs[count - 1].value - pairs[0].value;
    for (size_t i = 0; i < count; i++) {
        double expected = range > 0 ? (pairs[i].value - pairs[0].value) / range : 0;
        assert_between(pairs[i].levelled, expected - 2e-7, expected + 2e-7);
    }
    assert_between(pairs[0].levelled, 0, 0);
    assert_between(pairs[count - 1].levelled, range > 0, range > 0);
    free(pairs);
}

// Each value becomes the share of voxels below it, but a greatest value that several share is 1.
static void assert_uniform(const voxels *values, unsigned from, const voxels *levelled, unsigned to)
{
    size_t count = voxel_count(values);
    pair *pairs = sorted_pairs(values, from, levelled, to);
    double most = pairs[count - 1].value;
    bool least_ties = count == 1 || pairs[1].value == pairs[0].value;
    bool most_ties = count > 1 && pairs[count - 2].value == most;
    assert_between(pairs[0].levelled, 0, least_ties ? 0 : 0.001);
    for (size_t i = 1; i < count; i++) {
        double before = pairs[i - 1].levelled;
        double share = (double)i / (double)count;
        if (pairs[i].value == pairs[i - 1].value)
            assert_between(pairs[i].levelled, before, before);
        else if (pairs[i].value == most && most_ties)
            assert_between(pairs[i].levelled, 1, 1);
        else
            assert_between(pairs[i].levelled, fmax(before, share - 0.001),
                           fmin(share + 0.001, 1 - 0x1p-24));
    }
    free(pairs);
}

enum { DISTRIBUTIONS = 16 };

static float drawn(unsigned distribution, double u)
{
    const double values[DISTRIBUTIONS] = {
        u,
        pow(u, 8) + 1e-30,
        (u - 0.5) * 1e6,
        -exp(80 * u - 40),
        1000 + u / 1000,         // a few floats in all
        0.5 + u / 1e4,           // a narrow band
        fmax(u, 0.6),            // a plateau at the bottom
        fmin(fmax(u, 0.2), 0.7), // and at both ends
        floor(u * 900),          // each value just over the tolerance
        floor(u * 1100) - 500,   // and just under it
        u < 1e-4 ? 1e30 : u,     // outliers
        -3,
        fmin(fmax(u, 3e-4), 0.9997), // ties too few to crowd their bins
        (2 * u - 1) * 3.4e38,        // a range over the largest float
        2e-38 + u * 1e-38,           // and under the smallest
        -2e-38 - u * 1e-36,          // a normal range, with differences that are not
    };
    return (float)values[distribution];
}

static void check_distributions(vb_size size)
{
    voxels *input = voxels_create(size, "r32f", false);
    for (unsigned distribution = 0; distribution < DISTRIBUTIONS; distribution++) {
        uint64_t state = distribution;
        for (size_t i = 0; i < voxel_count(input); i++)
            floats_of(input)[i] = drawn(distribution, random_share(&state));
        voxels *baked =
            must_bake("inputs: {a: a.nrrd}\nchannels: {r: autolevel(a.r), g: equalize(a.r)}",
                      (bake_options){.inputs = {input}});
        assert_stretched(input, 0, baked, 0);
        assert_uniform(input, 0, baked, 1);
        voxels_free(baked);
    }
    voxels_free(input);
}

static void any_distribution_is_levelled(void **state)
{
    (void)state;
    check_distributions((vb_size){{51, 45, 23}});
}

static void tiny_volumes_are_levelled(void **state)
{
    (void)state;
    check_distributions((vb_size){{1, 1, 1}});
    check_distributions((vb_size){{3, 2, 2}});
}

static void constants_become_zero(void **state)
{
    (void)state;
    voxels *zero = voxels_create((vb_size){{5, 5, 5}}, "rgba32f", false);
    assert_bakes_to(
        "size: 5\nparams: {k: 2}\nchannels:\n"
        "  rgba: vec4(autolevel(3), equalize(k), autolevel(k), equalize(0 * (p.x - 0.5)))",
        (bake_options){0}, zero);
    voxels_free(zero);
}

// Eight at once take two sweeps. With little memory the operands are computed again, not kept.
static void components_are_levelled_alone(void **state)
{
    (void)state;
    const char *operands =
        "size: 29x23x13\nlet:\n  v: vec4(curl2(), perlin() * 9, p.z)\nchannels:\n";
    char *plain = vb_string_printf("%s  rgba: v", operands);
    voxels *values = must_bake(plain, (bake_options){0});
    for (int equalizes = 0; equalizes < 2; equalizes++) {
        char *preset = vb_string_printf("params: {k: %d}\n%s  rgba: select(k, equalize(v), "
                                        "autolevel(v))",
                                        equalizes, operands);
        voxels *baked = must_bake(preset, (bake_options){0});
        for (unsigned channel = 0; channel < 4; channel++)
            (equalizes ? assert_uniform : assert_stretched)(values, channel, baked, channel);
        assert_bakes_to(preset, (bake_options){.max_memory = 8192}, baked);
        voxels_free(baked);
        free(preset);
    }
    voxels_free(values);
    free(plain);
}

static void levelling_nests(void **state)
{
    (void)state;
    const char *preset = "size: 31x18x9\nlet:\n  inner: equalize(value()) * autolevel(perlin())\n"
                         "  outer: autolevel(inner + p.x) * white()\nchannels:\n"
                         "  rgba: vec4(inner, autolevel(inner), outer, equalize(outer))";
    voxels *baked = must_bake(preset, (bake_options){0});
    assert_stretched(baked, 0, baked, 1);
    assert_uniform(baked, 2, baked, 3);
    voxels_free(baked);
}

// Red and blue keep what the last repeat levelled.
static void each_repeat_of_a_pass_is_levelled_afresh(void **state)
{
    (void)state;
    voxels *baked = must_bake("size: 19x17x7\nchannels: {rgba: white()}\nlet:\n"
                              "  v: prev.r * prev.r + fetch(prev, 1, 0, 0).g + perlin()\n"
                              "  w: prev.b + blur(prev, sigma=1).a\n"
                              "passes:\n  - repeat: 3\n    channels:\n"
                              "      rgba: vec4(v, autolevel(v), w, equalize(w))\n",
                              (bake_options){0});
    assert_stretched(baked, 0, baked, 1);
    assert_uniform(baked, 2, baked, 3);
    voxels_free(baked);
}

// The two voxels lie in one run, in one row, or far apart.
static void two_voxels_are_a_tie(void **state)
{
    (void)state;
    static const size_t distances[] = {40, 1, 32, 3000};
    for (size_t i = 0; i < VB_COUNT(distances); i++) {
        voxels *input = voxels_uniform((vb_size){{40, 32, 4}}, "r32f");
        floats_of(input)[0] = floats_of(input)[distances[i]] = -1.0001F;
        floats_of(input)[2] = floats_of(input)[2 + distances[i]] = 2.0001F;
        voxels *baked =
            must_bake("inputs: {a: a.nrrd}\nchannels: {r: equalize(a.r)}",
                      (bake_options){.inputs = {input}, .tuning = large_volume_tuning()});
        assert_uniform(input, 0, baked, 0);
        voxels_free(baked);
        voxels_free(input);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_distribution_is_levelled),
        cmocka_unit_test(tiny_volumes_are_levelled),
        cmocka_unit_test(constants_become_zero),
        cmocka_unit_test(components_are_levelled_alone),
        cmocka_unit_test(levelling_nests),
        cmocka_unit_test(each_repeat_of_a_pass_is_levelled_afresh),
        cmocka_unit_test(two_voxels_are_a_tie),
    };
    return cmocka_run_group_tests(tests, NULL, close_test_device);
}
