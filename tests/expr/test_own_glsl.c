// What volbake reads in a preset's own GLSL, checked against what the driver compiles.
#include "bake/sweep_plan.h"
#include "codegen/generate.h"
#include "support/baking.h"
#include "support/recipes.h"

#include <math.h>

// `directives` end in a condition that chooses the grey function.
static char *preset_with(const char *directives)
{
    return vb_string_printf("size: 1x1\nglsl: \"%s\\nfloat f(float x) { return 0.1; }\\n#else\\n"
                            "vec3 f(float x) { return vec3(0.1, 0.2, 0.3); }\\n#endif\"\n"
                            "channels:\n  rgb: f(p.x)\n",
                            directives);
}

static void a_call_has_the_type_of_the_branch_that_is_compiled(void **state)
{
    (void)state;
    static const struct {
        const char *directives;
        bool grey;
    } cases[] = {
        {"#ifdef GREY", false},
        {"#define GREY\\n#ifdef GREY", true},
        {"#define GREY\\n#undef GREY\\n  #  ifndef GREY // off", true},
        {"/*\\n#define GREY\\n*/\\n#if defined(GREY)", false},
        {"#if 0\\n#define GREY\\n#endif\\n#if !defined GREY", true},
        {"#define N 3\\n#if N == 2\\n#elif N < \\\\\\n 3", false},
        {"#if 1\\n#define N 0\\n#else\\n#define N 1\\n#endif\\n#if N", false},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        char *preset = preset_with(cases[i].directives);
        voxels *baked = must_bake(preset, (bake_options){0});
        for (unsigned channel = 0; channel < 3; channel++) {
            double expected = cases[i].grey ? 0.1 : 0.1 * (channel + 1);
            if (fabs(value_in_level(baked, 0, 0, channel) - expected) > 1e-7)
                fail_msg("the wrong branch after %s", cases[i].directives);
        }
        voxels_free(baked);
        free(preset);
    }
}

static void a_type_that_only_the_compiler_knows_is_refused(void **state)
{
    (void)state;
    static const char *const cases[] = {
        "#if __VERSION__ < 400",
        "#if defined A && B",
        "#ifdef GL_ES\\n#define GREY\\n#endif\\n#ifdef GREY",
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        char *preset = preset_with(cases[i]);
        assert_refused(preset, NULL, "defines float f(float) or vec3 f(float)");
        free(preset);
    }
}

static unsigned run_with(const char *glsl)
{
    char *preset = vb_string_printf("size: 64\nglsl: \"%s\\nfloat f(float x) { return x; }\"\n"
                                    "channels:\n  r: f(perlin())\n",
                                    glsl);
    vb_recipe *recipe = load_recipe(preset, NULL);
    vb_sweep_plan plan;
    vb_sweep_plan_make(recipe, *large_volume_tuning(), 0, &plan);
    vb_program program;
    vb_program_generate(&plan.stages->source, &plan.stages->sweep, &program);
    unsigned run = program.run;
    vb_program_free(&program);
    vb_sweep_plan_free(&plan);
    vb_recipe_destroy(recipe);
    free(preset);
    return run;
}

// Voxels that share an invocation would share its budget of loop passes.
static void only_real_loops_get_an_invocation_for_each_voxel(void **state)
{
    (void)state;
    assert_true(run_with("") > 1);
    assert_int_equal(run_with("// for a while, as before\\n/* for */ float transform;"),
                     run_with(""));
    assert_int_equal(run_with("void g() { for(;;) break; }"), 1);
    assert_int_equal(run_with("#define SPIN do {} while (false)"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_has_the_type_of_the_branch_that_is_compiled),
        cmocka_unit_test(a_type_that_only_the_compiler_knows_is_refused),
        cmocka_unit_test(only_real_loops_get_an_invocation_for_each_voxel),
    };
    return cmocka_run_group_tests(tests, NULL, close_test_device);
}
