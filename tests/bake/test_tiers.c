// The choice of code: what is compiled, and when. test_tunings.c checks that all give one result.
#include "bake/tiers.h"
#include "base/startup.h"
#include "gpu/program.h"
#include "support/baking.h"
#include "support/recipes.h"
#include "support/volume_files.h"

#include <stb_ds.h>
#include <stdlib.h>

static size_t programs_compiled(void)
{
    return arrlenu(vb_gpu_programs(test_device())->entries);
}

static void more_work_gets_faster_code(void **state)
{
    (void)state;
    vb_tier_offer offers[VB_TIERS] = {{true, false, 1000, 5000},
                                      {true, false, 1500, 2000},
                                      {true, false, 4000, 1200},
                                      {true, false, 12000, 1000}};
    vb_workload workload = {.speed = 1e11};
    const double enough[VB_TIERS] = {1e5, 1e7, 2e8, 1e10};
    for (vb_tier tier = 0; tier < VB_TIERS; tier++) {
        workload.voxels = enough[tier];
        assert_int_equal(vb_quickest_tier(offers, workload), tier);
    }
    offers[VB_TIER_FASTEST].is_usable = false;
    assert_int_equal(vb_quickest_tier(offers, workload), VB_TIER_FITTED);
    offers[VB_TIER_FITTED].is_compiled = true;
    workload.voxels = 1;
    assert_int_equal(vb_quickest_tier(offers, workload), VB_TIER_FITTED);
}

static void edits_of_cell_counts_compile_nothing(void **state)
{
    (void)state;
    size_t compiled = 0;
    for (int cells = 2; cells < 12; cells++) {
        char *preset = vb_string_printf(
            "size: 48\nchannels: {r: 'worley(cells=%d, octaves=2) * perlin(cells=%d)'}", cells,
            cells + 1);
        voxels_free(must_bake(preset, (bake_options){0}));
        free(preset);
        compiled = compiled ? compiled : programs_compiled();
        assert_int_equal(programs_compiled(), compiled);
    }
}

// A baker that is asked for far more than it expected. A real GPU would need far longer.
static void check_change_of_code(const char *preset)
{
    vb_recipe *recipe = load_recipe(preset, NULL);
    const vb_volume *volume = &recipe->volume;
    vb_error error = {0};
    vb_baker *baker = vb_baker_create(test_device(), &(vb_bake_request){.recipe = recipe}, &error);
    assert_ok(baker != NULL, &error);
    voxels *first = NULL;
    size_t compiled = 0;
    for (int i = 0; !first || programs_compiled() == compiled; i++) {
        assert_true(i < 100000);
        voxels *baked = voxels_create(volume->size, volume->format->name, volume->levels > 1);
        assert_ok(vb_baker_stream(baker, NULL, &baked->sink, &error), &error);
        if (first) {
            assert_same_voxels(baked, first);
            voxels_free(baked);
        } else {
            first = baked;
            compiled = programs_compiled();
        }
    }
    voxels_free(first);
    vb_baker_destroy(baker);
    vb_recipe_destroy(recipe);
}

static void code_changes_between_boxes_and_the_bytes_do_not(void **state)
{
    (void)state;
    check_change_of_code("size: 30\nformat: r8\nchannels: {r: 'alligator(cells=3)'}");
    check_change_of_code("size: 30\nformat: r16\nmips: true\nchannels: {r: 'simplex(cells=3)'}");
}

static bool discard(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                    vb_error *error)
{
    (void)sink, (void)level, (void)rows, (void)count, (void)error;
    return true;
}

// Whether the first slice of a batch of this many seeds needs a new program.
static bool compiles(uint32_t seeds)
{
    size_t before = programs_compiled();
    vb_recipe *recipe = load_recipe("size: 64\nchannels: {r: 'value(cells=4, octaves=4)'}", NULL);
    vb_bake_request request = {.recipe = recipe, .seeds = seeds, .frames = 1};
    vb_error error = {0};
    vb_baker *baker = vb_baker_create(test_device(), &request, &error);
    assert_ok(baker != NULL, &error);
    assert_ok(vb_baker_stream(baker, &(vb_box){.size = {{64, 64, 1}}}, &(vb_sink){.write = discard},
                              &error),
              &error);
    vb_baker_destroy(baker);
    vb_recipe_destroy(recipe);
    return programs_compiled() > before;
}

static void set_both(const char *mesa, const char *nvidia, const char *value)
{
    vb_startup_set_variable(mesa, value);
    vb_startup_set_variable(nvidia, value);
}

static void a_bake_that_comes_again_gets_faster_code_if_the_cache_is_kept(void **state)
{
    (void)state;
    const vb_device *device = vb_gpu_device(test_device());
    // As many as take 15 ms with compact code: too few to repay more, unless they come often.
    uint32_t seeds = (uint32_t)(0.015 * vb_usual_speed(device) / (64 * 64 * 64 * 1000)) + 1;
    vb_startup_set_variable("MESA_SHADER_CACHE_DISABLE", "true");
    vb_startup_set_variable("__GL_SHADER_DISK_CACHE", "0");
    assert_true(compiles(seeds));
    assert_false(compiles(seeds));
    set_both("MESA_SHADER_CACHE_DISABLE", "__GL_SHADER_DISK_CACHE", NULL);
    set_both("MESA_SHADER_CACHE_DIR", "__GL_SHADER_DISK_CACHE_PATH", "cache");
    assert_false(compiles(seeds));
    assert_true(compiles(seeds));
    assert_false(compiles(seeds));
}

static void an_unknown_kind_of_code_is_refused(void **state)
{
    (void)state;
    vb_startup_set_variable("VOLBAKE_CODE", "fast");
    assert_bake_fails("size: 4\nchannels: {r: p.x}", (bake_options){0}, VB_BAD_INPUT, "fastest");
    vb_startup_set_variable("VOLBAKE_CODE", NULL);
}

static int tear_down(void **state)
{
    return close_test_device(state) | leave_folder(state);
}

int main(void)
{
    vb_startup_set_variable("VOLBAKE_CODE", NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(more_work_gets_faster_code),
        cmocka_unit_test(edits_of_cell_counts_compile_nothing),
        cmocka_unit_test(code_changes_between_boxes_and_the_bytes_do_not),
        cmocka_unit_test(a_bake_that_comes_again_gets_faster_code_if_the_cache_is_kept),
        cmocka_unit_test(an_unknown_kind_of_code_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_folder, tear_down);
}
