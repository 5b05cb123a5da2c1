// A preset's own GLSL: calls in both directions, compiler errors, and loops.
#include "support/baking.h"
#include "support/volume_files.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

static double called(const void *context, voxel_index voxel, unsigned channel)
{
    (void)context;
    const int *at = voxel.axis;
    return (const double[]){fabs(hypot((at[0] + 0.5) / 9 - 0.5, (at[1] + 0.5) / 7 - 0.5) - 0.3),
                            at[0] ^ at[1], 2 * at[2] + 1, at[0] > 3 ? 2 * at[1] : 0}[channel];
}

static void expressions_call_glsl(void **state)
{
    (void)state;
    write_text("shapes.glsl", "#define MIDDLE 0.5\nfloat centred(float x) { return x - MIDDLE; }");
    const char *preset =
        "size: 9x7x3\ninclude: shapes.glsl\nglsl: |\n"
        "  float ring(vec3 q, float radius) {\n"
        "      return abs(length(vec2(centred(q.x), centred(q.y))) - radius);\n"
        "  }\n"
        "  ivec2 bits(ivec3 v) { return ivec2(v.x ^ v.y, v.z << 1 | 1); }\n"
        "  float twice(bool wanted, float x) { return wanted ? 2.0 * x : 0.0; }\n"
        "  vec2 twice(bool wanted, vec2 x) { return vec2(-1); }\n"
        "channels:\n  r: ring(p, 0.3)\n  gb: bits(voxel)\n  a: twice(voxel.x > 3, voxel.y)\n";
    voxels *baked = must_bake(preset, (bake_options){.path = "test.yaml"});
    assert_voxels_near(baked, called, NULL, 1e-6, preset);
    voxels_free(baked);
}

// Natural names must not meet any of volbake's own, in macros, functions or globals.
static void glsl_may_use_any_name_without_the_prefix(void **state)
{
    (void)state;
    voxels *expected =
        must_bake("size: 5\nchannels: {r: worley() + perlin() + 3}", (bake_options){0});
    assert_bakes_to("size: 5\nglsl: |\n"
                    "  #define j 1.0\n  #define voxel 1.0\n  #define result 1.0\n"
                    "  const float T = j, RUN = voxel, SPAN = result, RESULT = 0.0, PI = 0.0;\n"
                    "  float hash(float x) { return x; }\n  float fade(float x) { return x; }\n"
                    "  float noise(float x) { return hash(fade(x)) + (T + RUN + SPAN); }\n"
                    "channels: {r: noise(worley() + perlin())}",
                    (bake_options){0}, expected);
    voxels_free(expected);
}

static void check_same_noise(const char *size, const char *expression, const char *glsl)
{
    char *plain = vb_string_printf("let: {q: p.zxy * 2}\nchannels:\n  rgba: vec4(%s)", expression);
    char *own = vb_string_printf("glsl: |\n  vec4 own(vec3 q) { return vec4(%s); }\n"
                                 "channels: {rgba: own(p.zxy * 2)}",
                                 glsl);
    const bake_options options = {.size = size, .seed = 5};
    voxels *expected = must_bake(plain, options);
    assert_bakes_to(own, options, expected);
    voxels_free(expected);
    free(plain);
    free(own);
}

static void glsl_calls_the_same_noise_as_expressions(void **state)
{
    (void)state;
    check_same_noise("15x9x5",
                     "value(at=q, cells=7, seed=1, shift=0), perlin(at=q, cells=vec3(2, 5, 3)),"
                     " simplex(at=q, cells=2.5, seed=3), worley(at=q, cells=5, seed=4)",
                     "vb_value(q, 7.0, 1), vb_perlin(q, vec3(2, 5, 3), 0),"
                     " vb_simplex(q, 2.5, 3), vb_worley(q, 5.0, 4)");
    // 11 * 13 / 22 is 6.5, but 11 * (13 / 22) is less in floats.
    check_same_noise("22x13", "curl(at=q, cells=3), alligator(at=q, cells=11, seed=2, dims=3)",
                     "vb_curl(q, 3.0, 0), vb_alligator(q, 11.0, 2)");
    check_same_noise("14x9", "curl2(at=q, cells=3), white(seed=2), supersimplex(at=q, cells=3)",
                     "vb_curl2(q, 3.0, 0), vb_white(q.yzx / 2.0, vec3(14, 9, 1), 2), "
                     "vb_supersimplex(q, 3.0, 0)");
}

static void compiler_errors_point_at_the_users_line(void **state)
{
    (void)state;
    const bake_options options = {.size = "4", .path = "test.yaml"};
    write_text("good.glsl", "// Fine.\nfloat one() { return 1.0; }\n");
    write_text("bad.glsl", "float two()\r\n{\r\n\r\n    return missing;\r\n}\r\n");
    const char *inline_fault = "include: good.glsl\nglsl: |\n  float f(float x) {\n\n"
                               "      return x + missing;\n  }\nchannels: {r: f(p.x)}";
    assert_bake_fails(inline_fault, options, VB_BAD_INPUT, "test.yaml:5:7: error: ");
    assert_bake_fails(inline_fault, options, VB_BAD_INPUT, "return x + missing;");
    assert_bake_fails("include: [good.glsl, bad.glsl]\nglsl: float f() { return one(); }\n"
                      "channels: {r: f()}",
                      options, VB_BAD_INPUT, "bad.glsl:4:5: error: ");
    assert_bake_fails("channels: {r: f()}\nglsl: |\n  // A syntax error.\n"
                      "  float f() { return 1.0 +; }\n",
                      options, VB_BAD_INPUT, "test.yaml:4:3: error: ");
}

static void undeclared_names_and_uniforms_are_named(void **state)
{
    (void)state;
    assert_bake_fails("channels: {r: f()}\nglsl: float f() { return nope; }", (bake_options){0},
                      VB_BAD_INPUT, "nope");
    assert_bake_fails("channels: {r: f()}\nglsl: uniform float time; float f() { return time; }",
                      (bake_options){0}, VB_BAD_INPUT, "uniform `time`");
    static const char *const unset[][2] = {
        {"uniform float vb_scale; float f() { return vb_scale; }", "uniform `vb_scale`"},
        {"uniform ivec3 vb_box[2]; int f() { return vb_box[1].x; }", "uniform `vb_box`"},
        {"uniform vb_Own { float k; } own; float f() { return own.k; }", "uniform `vb_Own`"},
        {"buffer Data { float k; }; float f() { return k; }", "buffer `Data`"},
    };
    for (size_t i = 0; i < VB_COUNT(unset); i++) {
        char *preset = vb_string_printf("size: 4\nchannels: {r: f()}\nglsl: %s", unset[i][0]);
        assert_bake_fails(preset, (bake_options){0}, VB_BAD_INPUT, unset[i][1]);
        free(preset);
    }
}

static double all_steps(const void *steps, voxel_index voxel, unsigned channel)
{
    (void)channel;
    return voxel.axis[0] == 2 ? *(const int *)steps : 1;
}

// A GPU finishes any loop, as does Mesa 25. An older llvmpipe must fail the bake.
static void check_loop(const char *stages, int steps)
{
    char *preset = vb_string_printf(
        "size: 11x18x2\nparams: {steps: %d}\nlet:\n  n: count(select(voxel.x == 2, steps, 1))\n"
        "glsl: |\n  float count(float limit) {\n      float x = 0.0;\n"
        "      while (x < limit) x += 1.0;\n      return x;\n  }\n%s",
        steps, stages);
    vb_error error = {0};
    voxels *baked = try_bake(preset, (bake_options){0}, &error);
    if (baked) {
        assert_voxels_near(baked, all_steps, &steps, 0, preset);
        voxels_free(baked);
    } else {
        assert_true(steps > 65535 && vb_gpu_device(test_device())->software);
        assert_int_equal(error.status, VB_FAILED);
        assert_non_null(strstr(error.message, "cut a loop short"));
    }
    free(preset);
}

static void a_loop_is_never_cut_short_silently(void **state)
{
    (void)state;
    static const char *const stages[] = {
        "channels: {r: n}",
        "channels: {r: n}\npasses: [{channels: {r: prev.r + 0 * autolevel(prev.r)}}]",
        "channels: {r: (steps - 1) * autolevel(n) + 1}",
    };
    for (size_t i = 0; i < VB_COUNT(stages); i++) {
        check_loop(stages[i], 60000);
        check_loop(stages[i], 70000);
    }
}

// Another driver may really run it, until a watchdog resets the device.
static void an_endless_loop_is_an_error(void **state)
{
    (void)state;
    if (!vb_gpu_device(test_device())->software)
        return;
    assert_bake_fails("size: 4x1x1\nchannels: {r: f(p)}\nglsl: |\n"
                      "  float f(vec3 q) { float s = 0.0; while (q.x > -1.0) s += 1.0; return s; }",
                      (bake_options){0}, VB_BAD_INPUT, "never ends");
}

static int leave(void **state)
{
    return close_test_device(state) || leave_folder(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_call_glsl),
        cmocka_unit_test(glsl_may_use_any_name_without_the_prefix),
        cmocka_unit_test(glsl_calls_the_same_noise_as_expressions),
        cmocka_unit_test(compiler_errors_point_at_the_users_line),
        cmocka_unit_test(undeclared_names_and_uniforms_are_named),
        cmocka_unit_test(a_loop_is_never_cut_short_silently),
        cmocka_unit_test(an_endless_loop_is_an_error),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave);
}
