// Each kind of device has its own way to arrange the work. All give the same bytes on any device.
#include "bake/tiers.h"
#include "support/baking.h"

// With little memory too, so that runs and work groups straddle the slabs.
static void check_tunings(const char *preset, bake_options options)
{
    const vb_device narrow = {.software = true, .lanes = 8};
    const vb_device wide = {.software = true, .lanes = 16};
    const vb_tuning tunings[] = {
        vb_tier_tuning(&narrow, VB_TIER_FASTEST),     vb_tier_tuning(&VB_ANY_GPU, VB_TIER_FASTEST),
        vb_tier_tuning(&VB_ANY_GPU, VB_TIER_COMPACT), vb_tier_tuning(&wide, VB_TIER_FITTED),
        vb_tier_tuning(&VB_ANY_GPU, VB_TIER_LOOPED),  vb_tier_tuning(&wide, VB_TIER_LOOPED)};
    voxels *usual = must_bake(preset, options);
    for (size_t i = 0; i < VB_COUNT(tunings); i++) {
        options.tuning = &tunings[i];
        options.max_memory = i % 2 * 100 * vb_row_bytes(&usual->source.volume, 0);
        assert_bakes_to(preset, options, usual);
    }
    voxels_free(usual);
}

static void every_noise(void **state)
{
    (void)state;
    check_tunings("size: 71x61x47\nchannels:\n  r: value(octaves=5)\n  g: worley(cells=3)\n"
                  "  b: alligator(cells=2)\n  a: worley(cells=9, output=gap, metric=manhattan)\n",
                  (bake_options){0});
    check_tunings("size: 35x41x5\nchannels:\n  r: perlin(octaves=2) + white()\n  g: simplex()\n"
                  "  b: curl2().x\n  a: worley(at=p + 0.1 * curl())\n",
                  (bake_options){0});
}

static void octaves_in_a_loop(void **state)
{
    (void)state;
    check_tunings("size: 64x61x59\nchannels:\n"
                  "  r: worley(cells=2, octaves=24, lacunarity=1.15, gain=1)\n"
                  "  g: perlin(cells=3, octaves=20, lacunarity=1.2, gain=1)\n",
                  (bake_options){0});
}

static void inputs_levelling_passes_and_mips(void **state)
{
    (void)state;
    voxels *input = voxels_uniform((vb_size){{37, 22, 6}}, "rg32f");
    check_tunings(
        "mips: true\ninputs: {a: a.nrrd}\nchannels: {r: equalize(a.r * a.g)}\npasses:\n"
        "  - repeat: 2\n    channels:\n      r: blur(prev, sigma=1).r + gradient(prev.r).y",
        (bake_options){.inputs = {input}});
    voxels_free(input);
}

// A GPU reads neighbours in 2x2 blocks, with the texture's own edges.
static void neighbours_at_both_edges(void **state)
{
    (void)state;
    check_tunings("size: 21x19x6\nchannels: {r: white()}\npasses:\n  - edge: clamp\n    channels:\n"
                  "      r: fetch(prev, -1, 2, 1).r + 2 * fetch(prev, 2, -1, 0).r - prev.r\n"
                  "  - channels:\n"
                  "      r: fetch(prev, 1, -2, -1).r - 2 * fetch(prev, -21, 1, 0).r\n"
                  "      g: fetch(prev, 21, 0, 6).r + 2 * fetch(prev, 0, 5, 0).r\n",
                  (bake_options){0});
}

// llvmpipe leaves out the checks for denormals that it can prove needless, and only those.
static void values_near_the_smallest_float(void **state)
{
    (void)state;
    check_tunings("size: 33x17x3\nparams: {k: 0.001, tiny: 1e-30}\nlet:\n"
                  "  faint: (white() - 0.5) * 1e-20 * k\nchannels:\n"
                  "  r: faint * 1e-14 * 1e30\n"
                  "  g: (white() * 3e-38 - white(seed=1) * 3e-38) * 1e37\n"
                  "  b: p.x * tiny * k * k * k * 1e38\n"
                  "  a: 1 / (0 * min(p.y - 0.5, k)) > 0\n",
                  (bake_options){0});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_noise),
        cmocka_unit_test(octaves_in_a_loop),
        cmocka_unit_test(values_near_the_smallest_float),
        cmocka_unit_test(neighbours_at_both_edges),
        cmocka_unit_test(inputs_levelling_passes_and_mips),
    };
    return cmocka_run_group_tests(tests, NULL, close_test_device);
}
