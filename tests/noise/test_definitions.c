// Baked noise against the double-precision reference, along each path that a layer can take.
// Volumes this small get compact code, so .ci/run runs this again with each VOLBAKE_CODE.
#include "bake/sweep_plan.h"
#include "codegen/generate.h"
#include "support/noise_reference.h"
#include "support/recipes.h"

#include <stb_ds.h>
#include <stdlib.h>

static const char *const scattered =
    "(vec3(white(seed=1), white(seed=2), white(seed=3)) - 0.5) * 9";

enum { FRAMES = 7 };

typedef struct {
    const char *size;
    const char *at;
    uint32_t seed;
    uint32_t frame; // of FRAMES
    bool has_lists; // each brick of voxels must get a list of points, as large cells do
} setting;

typedef struct {
    const noise_call *calls;
    noise_volume volume;
} comparison;

static double expected_noise(const void *context, voxel_index voxel, unsigned channel)
{
    const comparison *self = context;
    return reference_noise(&self->calls[channel], &self->volume, voxel);
}

// The reference samples where the device did, so that the warp's own rounding stays out of it.
static voxels *bake_positions(setting where)
{
    if (!where.at)
        return NULL;
    char *preset = vb_string_printf("channels:\n  rgb: %s", where.at);
    voxels *positions = must_bake(preset, (bake_options){.size = where.size, .seed = where.seed});
    free(preset);
    return positions;
}

static noise_volume volume_of(setting where, const voxels *positions)
{
    noise_volume volume = {
        .seed = where.seed, .at = positions, .frames = FRAMES, .frame = where.frame};
    vb_error error = {0};
    assert_ok(vb_size_parse(where.size, false, &volume.size, &error), &error);
    return volume;
}

static size_t count_lists(const char *preset, const char *size)
{
    vb_overrides overrides = {0};
    assert_true(vb_size_parse_override(size, overrides.size, &(vb_error){0}));
    vb_recipe *recipe = load_recipe(preset, &overrides);
    vb_sweep_plan plan;
    vb_sweep_plan_make(recipe, *large_volume_tuning(), 0, &plan);
    vb_program program;
    vb_program_generate(&plan.stages->source, &plan.stages->sweep, &program);
    size_t count = arrlenu(program.brick_lists);
    vb_program_free(&program);
    vb_sweep_plan_free(&plan);
    vb_recipe_destroy(recipe);
    return count;
}

// Four calls to a bake.
static void check_calls(setting where, const noise_call *calls, size_t count)
{
    assert_int_equal(count % 4, 0);
    voxels *positions = bake_positions(where);
    for (size_t first = 0; first < count; first += 4) {
        char *preset = spell_preset(calls + first, where.at);
        if (where.has_lists)
            assert_int_equal(count_lists(preset, where.size), 4);
        voxels *baked = must_bake(
            preset, (bake_options){.size = where.size,
                                   .seed = where.seed,
                                   .frames = FRAMES,
                                   .frame = where.frame,
                                   .tuning = where.has_lists ? large_volume_tuning() : NULL});
        comparison context = {calls + first, volume_of(where, positions)};
        assert_voxels_near(baked, expected_noise, &context, 1e-5, preset);
        voxels_free(baked);
        free(preset);
    }
    if (positions)
        voxels_free(positions);
}

static const noise_call kinds[] = {
    {.kind = VALUE},
    {.kind = PERLIN},
    {.kind = WORLEY},
    {.kind = WHITE},
    {.kind = SIMPLEX},
    {.kind = ALLIGATOR},
    {.kind = CURL, .component = 2},
    {.kind = CURL2, .component = 1},
    {.kind = VALUE, .interp = CUBIC},
    {.kind = VALUE, .interp = LINEAR},
    {.kind = WORLEY, .output = F2},
    {.kind = WORLEY, .output = F2, .metric = MANHATTAN},
};
enum { EACH_NOISE = 8 };

// The first `count` of `kinds`, with the cells, octaves and seed of `shared`.
static void check_kinds(setting where, noise_call shared, size_t count)
{
    noise_call calls[VB_COUNT(kinds)];
    for (size_t i = 0; i < count; i++) {
        calls[i] = shared;
        calls[i].kind = kinds[i].kind;
        calls[i].component = kinds[i].component;
        calls[i].interp = kinds[i].interp;
        calls[i].output = kinds[i].output;
        calls[i].metric = kinds[i].metric;
    }
    check_calls(where, calls, count);
}

static void every_noise_at_few_cells(void **state)
{
    (void)state;
    check_kinds((setting){.size = "13"}, (noise_call){.cells = {1}}, VB_COUNT(kinds));
    check_kinds((setting){.size = "19x17x15"}, (noise_call){.cells = {2}, .seed = 1}, EACH_NOISE);
    check_kinds((setting){.size = "9", .seed = 1}, (noise_call){.cells = {3}}, VB_COUNT(kinds));
    check_kinds((setting){.size = "21x23x21"}, (noise_call){.cells = {5}}, EACH_NOISE);
    check_kinds((setting){.size = "25", .seed = UINT32_MAX},
                (noise_call){.cells = {7}, .seed = UINT32_MAX}, EACH_NOISE);
}

static void cells_by_axis_and_flat_volumes(void **state)
{
    (void)state;
    check_kinds((setting){.size = "15x21x11"}, (noise_call){.cells = {7, 2, 3}}, EACH_NOISE);
    check_kinds((setting){.size = "47x29"}, (noise_call){.cells = {5.4}}, EACH_NOISE);
}

static void every_component_of_curl_in_a_slab(void **state)
{
    (void)state;
    const noise_call calls[] = {{.kind = CURL, .cells = {5}},
                                {.kind = CURL, .cells = {5}, .component = 1},
                                {.kind = CURL, .cells = {5}, .component = 2},
                                {.kind = CURL2, .cells = {5}}};
    check_calls((setting){.size = "19x7x33"}, calls, 4);
    check_calls((setting){.size = "19x7x33", .at = scattered}, calls, 4);
}

static void cells_two_voxels_wide_and_smaller(void **state)
{
    (void)state;
    check_kinds((setting){.size = "18x18x6"}, (noise_call){.cells = {9}}, VB_COUNT(kinds));
    check_kinds((setting){.size = "11x13x5"}, (noise_call){.cells = {17}}, EACH_NOISE);
    check_kinds((setting){.size = "11x13x5"}, (noise_call){.cells = {1048576}}, EACH_NOISE);
}

static void warped_noise(void **state)
{
    (void)state;
    check_kinds((setting){.size = "15", .at = scattered}, (noise_call){.cells = {3}},
                VB_COUNT(kinds));
    check_kinds((setting){.size = "21x15", .at = "p + 0.2 * curl(cells=2)"},
                (noise_call){.cells = {2}, .octaves = 2}, 4);
}

static void octaves_and_folds(void **state)
{
    (void)state;
    const noise_call calls[] = {
        {.kind = VALUE, .cells = {5}, .octaves = 5},
        {.kind = PERLIN, .cells = {3}, .octaves = 3, .lacunarity = 1.67, .fractal = RIDGED},
        {.kind = SIMPLEX, .cells = {2}, .octaves = 2, .lacunarity = 2.3, .fractal = BILLOW},
        {.kind = WORLEY, .cells = {1, 3, 2}, .octaves = 2, .gain = 1.5, .fractal = PINGPONG},
        {.kind = CURL2, .cells = {2.5}, .octaves = 2, .gain = 0.3},
        {.kind = CURL2, .cells = {2.5}, .fractal = RIDGED},
        {.kind = CURL2, .cells = {2.5}, .fractal = BILLOW},
        {.kind = CURL2, .cells = {2.5}, .fractal = PINGPONG},
    };
    check_calls((setting){.size = "23x17x9"}, calls, VB_COUNT(calls));
}

static void supersimplex_still_and_evolving(void **state)
{
    (void)state;
    const noise_call calls[] = {
        {.kind = SUPERSIMPLEX, .cells = {1}},
        {.kind = SUPERSIMPLEX, .cells = {3, 2, 5}, .octaves = 2, .fractal = RIDGED},
        {.kind = SUPERSIMPLEX, .cells = {4}, .evolve = 2},
        {.kind = SUPERSIMPLEX, .cells = {23}},
    };
    check_calls((setting){.size = "13x19x7", .frame = 3}, calls, 4);
    check_calls((setting){.size = "9", .at = scattered, .frame = 3}, calls, 4);
}

static void every_noise_evolves(void **state)
{
    (void)state;
    check_kinds((setting){.size = "17x19x9", .frame = 2},
                (noise_call){.cells = {3}, .octaves = 2, .evolve = 1.5}, EACH_NOISE);
    check_kinds((setting){.size = "11", .at = scattered, .frame = 4},
                (noise_call){.cells = {3}, .evolve = 3}, VB_COUNT(kinds));
}

static void lists_follow_moving_points(void **state)
{
    (void)state;
    const noise_call calls[] = {
        {.kind = ALLIGATOR, .cells = {3}, .evolve = 2},
        {.kind = WORLEY, .cells = {3}, .output = F2, .evolve = 2},
        {.kind = WORLEY, .cells = {3}, .output = ID, .evolve = 1},
        {.kind = WORLEY, .cells = {2}, .regularity = 0.4, .dims = 2, .evolve = 5},
    };
    check_calls((setting){.size = "61x59x57", .frame = 3, .has_lists = true}, calls, 4);
}

// These points leave a void in which the nearest of them lies two cells away. Few seeds do.
static const noise_call sparse = {.kind = WORLEY, .cells = {4, 4, 4}, .seed = 2940518};

static unsigned count_misses(noise_call call, setting where)
{
    voxels *positions = bake_positions(where);
    noise_volume volume = volume_of(where, positions);
    noise_call shortcut = call;
    shortcut.near_cells_only = true;
    unsigned misses = 0;
    for (size_t i = 0; i < vb_size_voxels(volume.size) && misses < 5; i++) {
        voxel_index voxel = index_at(volume.size, i);
        misses += reference_noise(&shortcut, &volume, voxel) >
                  reference_noise(&call, &volume, voxel) + 1e-4;
    }
    if (positions)
        voxels_free(positions);
    return misses;
}

static void check_every_worley(setting where)
{
    noise_call calls[16];
    for (unsigned i = 0; i < VB_COUNT(calls); i++) {
        calls[i] = sparse;
        calls[i].output = (noise_output)(i % 4);
        calls[i].metric = (noise_metric)(i / 4);
    }
    check_calls(where, calls, VB_COUNT(calls));
    // So a search of 27 cells would have failed, in Euclidean and in Manhattan F1 and F2.
    for (unsigned metric = EUCLIDEAN; metric <= MANHATTAN; metric += MANHATTAN)
        for (unsigned output = F1; output <= F2; output++)
            assert_int_equal(count_misses(calls[4 * metric + output], where), 5);
}

static void worley_is_exact_in_small_cells(void **state)
{
    (void)state;
    check_every_worley((setting){.size = "37x35x33"});
}

static void worley_is_exact_when_warped(void **state)
{
    (void)state;
    check_every_worley((setting){.size = "35", .at = "p.zxy - 2"});
}

static void worley_is_exact_in_large_cells(void **state)
{
    (void)state;
    check_every_worley((setting){.size = "57x63x57", .has_lists = true});
}

static void lists_serve_every_shape_of_cell(void **state)
{
    (void)state;
    const noise_call calls[] = {
        {.kind = ALLIGATOR, .cells = {3}},
        {.kind = WORLEY, .cells = {1}, .output = F2},
        {.kind = WORLEY, .cells = {2}, .output = ID, .regularity = 1},
        {.kind = WORLEY, .cells = {3, 2, 40}, .output = GAP, .regularity = 0.4},
    };
    check_calls((setting){.size = "61x59x57", .has_lists = true}, calls, 4);
    check_calls((setting){.size = "501x403", .has_lists = true}, calls, 4);
}

static void value_moves_by_any_shift(void **state)
{
    (void)state;
    static const double shifts[] = {0, 0.1, 0.5, 1};
    noise_call calls[4];
    for (unsigned i = 0; i < 4; i++)
        calls[i] = (noise_call){
            .kind = VALUE, .cells = {1 + i}, .octaves = 3, .has_shift = true, .shift = shifts[i]};
    check_calls((setting){.size = "21x37x9"}, calls, 4);
    check_calls((setting){.size = "11", .at = scattered}, calls, 4);
}

static void points_lie_in_a_plane_or_in_space_at_any_depth(void **state)
{
    (void)state;
    noise_call calls[] = {
        {.kind = ALLIGATOR, .cells = {3}, .dims = 2},
        {.kind = WORLEY, .cells = {1}, .output = F2, .dims = 2},
        {.kind = WORLEY, .cells = {7}, .output = ID, .metric = CHEBYSHEV, .dims = 2},
        {.kind = WORLEY, .cells = {9, 8, 40}, .output = GAP, .metric = MANHATTAN, .dims = 2},
    };
    check_calls((setting){.size = "41x37x3"}, calls, 4);
    check_calls((setting){.size = "15", .at = scattered}, calls, 4);
    check_calls((setting){.size = "151x137x10", .has_lists = true}, calls, 4);
    for (unsigned i = 0; i < 4; i++)
        calls[i].dims = 3;
    check_calls((setting){.size = "41x37"}, calls, 4);
}

// With no jitter, a voxel in three lies on the border between two cells.
static void jitter_and_ties(void **state)
{
    (void)state;
    const noise_call calls[] = {
        {.kind = WORLEY, .cells = {6}, .regularity = 1, .output = ID},
        {.kind = WORLEY, .cells = {6}, .regularity = 1, .output = F2, .metric = CHEBYSHEV},
        {.kind = WORLEY, .cells = {5}, .regularity = 0.7},
        {.kind = WORLEY, .cells = {2}, .regularity = 0.1, .output = GAP, .metric = MANHATTAN},
    };
    check_calls((setting){.size = "15"}, calls, 4);
    check_calls((setting){.size = "15", .at = "voxel / 16"}, calls, 4);
}

static void smallest_and_longest_sizes(void **state)
{
    (void)state;
    static const char *const sizes[] = {"1x1x1",     "16384x1x1", "1x16384x1",
                                        "1x1x16384", "2051x3x2",  "2x2051x3"};
    for (size_t i = 0; i < VB_COUNT(sizes); i++)
        check_kinds((setting){.size = sizes[i]}, (noise_call){.cells = {301}}, 4);
}

// llvmpipe silently ends an invocation's loops after 65,535 passes.
static void check_many_layers(setting where, noise_call call, unsigned layers)
{
    noise_call calls[4];
    for (unsigned i = 0; i < 4; i++) {
        calls[i] = call;
        calls[i].seed = 1000 * i;
        calls[i].cells[0] = i < 2 ? 2 : 60;
        if (i < 2) {
            calls[i].more_seeds = layers / 4 - 1;
        } else {
            calls[i].octaves = layers / 4;
            calls[i].lacunarity = 1.02;
            calls[i].gain = 1;
        }
    }
    check_calls(where, calls, 4);
}

static void hundreds_of_layers_are_not_cut_short(void **state)
{
    (void)state;
    const setting plain = {.size = "17x9x2"};
    const noise_call farthest = {.kind = WORLEY, .output = F2, .metric = MANHATTAN};
    check_many_layers((setting){.size = plain.size, .at = "p.yzx * 3"}, farthest, 384);
    // Compact code has no runs, so to it these slow bakes are only lesser cases of that one.
    if (getenv("VOLBAKE_CODE")) {
        check_many_layers(plain, (noise_call){.kind = PERLIN}, 384);
        check_many_layers(plain, (noise_call){.kind = WORLEY}, 256);
        check_many_layers(plain, farthest, 384);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_noise_at_few_cells),
        cmocka_unit_test(cells_by_axis_and_flat_volumes),
        cmocka_unit_test(every_component_of_curl_in_a_slab),
        cmocka_unit_test(cells_two_voxels_wide_and_smaller),
        cmocka_unit_test(warped_noise),
        cmocka_unit_test(octaves_and_folds),
        cmocka_unit_test(supersimplex_still_and_evolving),
        cmocka_unit_test(every_noise_evolves),
        cmocka_unit_test(lists_follow_moving_points),
        cmocka_unit_test(worley_is_exact_in_small_cells),
        cmocka_unit_test(worley_is_exact_when_warped),
        cmocka_unit_test(worley_is_exact_in_large_cells),
        cmocka_unit_test(lists_serve_every_shape_of_cell),
        cmocka_unit_test(value_moves_by_any_shift),
        cmocka_unit_test(points_lie_in_a_plane_or_in_space_at_any_depth),
        cmocka_unit_test(jitter_and_ties),
        cmocka_unit_test(smallest_and_longest_sizes),
        cmocka_unit_test(hundreds_of_layers_are_not_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, close_test_device);
}
