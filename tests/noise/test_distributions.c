// The statistics of baked noise: ranges, independence, and the divergence of curl.
#include "support/baking.h"

#include <math.h>

typedef struct {
    double count;
    double sums[2];
    double squares[2];
    double products;
} pairs;

static void add_pair(pairs *all, double a, double b)
{
    all->count++;
    all->sums[0] += a;
    all->sums[1] += b;
    all->squares[0] += a * a;
    all->squares[1] += b * b;
    all->products += a * b;
}

static double variance(const pairs *all, unsigned side)
{
    return all->squares[side] / all->count - pow(all->sums[side] / all->count, 2);
}

static double correlation(const pairs *all)
{
    double covariance = (all->products - all->sums[0] * all->sums[1] / all->count) / all->count;
    return covariance / sqrt(variance(all, 0) * variance(all, 1));
}

// Independent values stay within five standard errors.
static void assert_uncorrelated(const pairs *all)
{
    assert_between(correlation(all) * sqrt(all->count), -5, 5);
}

// Each channel shows one hash for each voxel: corners, ids, voxels, and the next octave's corners.
static const char hashes[] = "size: 48\nchannels:\n"
                             "  r: value(cells=48, shift=0, at=voxel / 48)\n"
                             "  g: worley(cells=48, jitter=0, output=id)\n"
                             "  b: white()\n"
                             "  a: value(cells=96, shift=0, at=voxel / 96)\n";

static pairs pair_up(const voxels *a, unsigned a_channel, const voxels *b, unsigned b_channel)
{
    pairs all = {0};
    for (size_t i = 0; i < voxel_count(a); i++)
        add_pair(&all, value_in_level(a, 0, i, a_channel), value_in_level(b, 0, i, b_channel));
    return all;
}

static void noises_octaves_and_seeds_are_uncorrelated(void **state)
{
    (void)state;
    voxels *seeds[4];
    for (uint32_t seed = 0; seed < VB_COUNT(seeds); seed++)
        seeds[seed] = must_bake(hashes, (bake_options){.seed = seed});
    for (unsigned a = 0; a < 16; a++)
        for (unsigned b = 0; b < a; b++) {
            pairs all = pair_up(seeds[a / 4], a % 4, seeds[b / 4], b % 4);
            assert_uncorrelated(&all);
            assert_between(all.sums[0] / all.count, 0.495, 0.505);
            assert_between(12 * variance(&all, 0), 0.98, 1.02);
        }
    for (size_t i = 0; i < VB_COUNT(seeds); i++)
        voxels_free(seeds[i]);
}

static void the_two_seeds_do_not_cancel(void **state)
{
    (void)state;
    const char *preset = "size: 48\nchannels:\n  r: white()\n  g: white(seed=1)\n";
    voxels *first = must_bake(preset, (bake_options){0});
    voxels *second = must_bake(preset, (bake_options){.seed = 1});
    for (unsigned i = 0; i < 4; i++) {
        pairs all = pair_up(first, i % 2, second, i / 2);
        assert_uncorrelated(&all);
    }
    voxels_free(first);
    voxels_free(second);
}

// 0 to 8 step 1, 2 or 4 voxels along an axis, 9 to 11 go diagonally, and 12 to 14 swap two axes.
static voxel_index partner(vb_size size, voxel_index voxel, unsigned way)
{
    unsigned axis = way % 3;
    unsigned next = (axis + 1) % 3;
    if (way < 9)
        return index_moved(size, voxel, axis, 1 << way / 3);
    if (way < 12)
        return index_moved(size, index_moved(size, voxel, axis, 1), next, 1);
    voxel_index swapped = voxel;
    swapped.axis[axis] = voxel.axis[next];
    swapped.axis[next] = voxel.axis[axis];
    return swapped;
}

static void neighbours_and_axes_are_uncorrelated(void **state)
{
    (void)state;
    voxels *baked = must_bake(hashes, (bake_options){0});
    vb_size size = baked->source.volume.size;
    for (unsigned way = 0; way < 15; way++)
        for (unsigned channel = 0; channel < 4; channel++) {
            pairs all = {0};
            for (size_t i = 0; i < voxel_count(baked); i++) {
                size_t other = offset_of(size, partner(size, index_at(size, i), way));
                if (other > i)
                    add_pair(&all, value_in_level(baked, 0, i, channel),
                             value_in_level(baked, 0, other, channel));
            }
            assert_uncorrelated(&all);
        }
    voxels_free(baked);
}

// With little jitter a cell's own point is nearest to its middle, so the slope of the squared
// distance there gives the point's place.
static void points_do_not_lie_on_diagonals(void **state)
{
    (void)state;
    voxels *baked =
        must_bake("size: 96\nchannels:\n  r: worley(cells=24, jitter=0.25, metric=squared)",
                  (bake_options){0});
    const vb_size cells = {{24, 24, 24}};
    pairs places[3] = {0};
    pairs sizes[3] = {0};
    for (size_t i = 0; i < vb_size_voxels(cells); i++) {
        const voxel_index cell = index_at(cells, i);
        voxel_index voxel = {{4 * cell.axis[0] + 1, 4 * cell.axis[1] + 1, 4 * cell.axis[2] + 1}};
        double u[3];
        for (unsigned axis = 0; axis < 3; axis++) {
            voxel_index next = index_moved(baked->source.volume.size, voxel, axis, 1);
            u[axis] = 8 * (value_at(baked, voxel, 0) - value_at(baked, next, 0));
            assert_between(u[axis], -0.5001, 0.5001);
        }
        for (unsigned axis = 0; axis < 3; axis++) {
            add_pair(&places[axis], u[axis], u[(axis + 1) % 3]);
            add_pair(&sizes[axis], fabs(u[axis]), fabs(u[(axis + 1) % 3]));
        }
    }
    for (unsigned axis = 0; axis < 3; axis++) {
        assert_uncorrelated(&places[axis]);
        assert_uncorrelated(&sizes[axis]);
        assert_between(12 * variance(&places[axis], 0), 0.96, 1.04);
    }
    voxels_free(baked);
}

static void values_fill_their_range(void **state)
{
    (void)state;
    voxels *baked = must_bake("size: 101\nchannels:\n  r: value(cells=23)\n  g: perlin(cells=23)\n"
                              "  b: simplex(cells=23)\n  a: alligator(cells=23)\n",
                              (bake_options){0});
    for (unsigned channel = 0; channel < 4; channel++) {
        double least = INFINITY;
        double most = -INFINITY;
        double mean = 0;
        for (size_t i = 0; i < voxel_count(baked); i++) {
            double value = value_in_level(baked, 0, i, channel);
            least = fmin(least, value);
            most = fmax(most, value);
            mean += value / (double)voxel_count(baked);
        }
        assert_between(least, 0, 0.1);
        assert_between(most, 0.9, 1);
        if (channel < 3)
            assert_between(mean, 0.49, 0.51);
    }
    voxels_free(baked);
}

static void curl_is_as_strong_at_any_cell_count(void **state)
{
    (void)state;
    static const char *const presets[] = {
        "size: 24\nchannels:\n  rgb: curl(cells=2)\n  a: curl2(cells=2).x",
        "size: 48x16x24\nchannels:\n  rgb: curl(cells=6)\n  a: curl2(cells=6).y",
        "size: 61x61\nchannels:\n  rgb: curl(cells=100)\n  a: curl2(cells=100).x",
    };
    enum { SEEDS = 48 };
    for (size_t i = 0; i < VB_COUNT(presets); i++) {
        double squares[4] = {0};
        for (uint32_t seed = 0; seed < SEEDS; seed++) {
            voxels *baked = must_bake(presets[i], (bake_options){.seed = seed});
            for (unsigned channel = 0; channel < 4; channel++) {
                pairs all = pair_up(baked, channel, baked, channel);
                squares[channel] += all.products / all.count / SEEDS;
            }
            voxels_free(baked);
        }
        for (unsigned channel = 0; channel < 4; channel++)
            assert_between(sqrt(squares[channel]), 0.24, 0.36);
    }
}

// By central differences between voxels, against the size of the terms that should cancel.
static double relative_divergence(const char *preset, const char *size, unsigned axes)
{
    voxels *baked = must_bake(preset, (bake_options){.size = size});
    vb_size shape = baked->source.volume.size;
    double divergences = 0;
    double terms = 0;
    for (size_t i = 0; i < voxel_count(baked); i++) {
        voxel_index voxel = index_at(shape, i);
        double divergence = 0;
        for (unsigned axis = 0; axis < axes; axis++) {
            double term = value_at(baked, index_moved(shape, voxel, axis, 1), axis) -
                          value_at(baked, index_moved(shape, voxel, axis, -1), axis);
            divergence += term;
            terms += term * term;
        }
        divergences += divergence * divergence;
    }
    voxels_free(baked);
    return sqrt(divergences / terms);
}

// Halving the step would quarter the error, but the fade's third derivative jumps between cells.
static void divergence_is_only_discretisation_error(void **state)
{
    (void)state;
    static const struct {
        const char *preset;
        const char *coarse;
        const char *fine;
        unsigned axes;
    } cases[] = {
        {"channels:\n  rgb: curl(cells=3)", "48", "96", 3},
        {"channels:\n  rgb: curl(cells=vec3(2, 3, 1), octaves=2)", "48x80x28", "96x160x56", 3},
        {"channels:\n  rg: curl2(cells=3)", "100x44x3", "200x88x6", 2},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        double coarse = relative_divergence(cases[i].preset, cases[i].coarse, cases[i].axes);
        double fine = relative_divergence(cases[i].preset, cases[i].fine, cases[i].axes);
        assert_between(fine, 0, 0.02);
        assert_between(coarse / fine, 2.6, 4.2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noises_octaves_and_seeds_are_uncorrelated),
        cmocka_unit_test(the_two_seeds_do_not_cancel),
        cmocka_unit_test(neighbours_and_axes_are_uncorrelated),
        cmocka_unit_test(points_do_not_lie_on_diagonals),
        cmocka_unit_test(values_fill_their_range),
        cmocka_unit_test(curl_is_as_strong_at_any_cell_count),
        cmocka_unit_test(divergence_is_only_discretisation_error),
    };
    return cmocka_run_group_tests(tests, NULL, close_test_device);
}
