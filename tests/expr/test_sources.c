// Inputs, prev, and the preset's own GLSL, as expressions see them.
#include "base/memory.h"
#include "support/recipes.h"

static const char head[] =
    "inputs: {same: a.png, other: {file: b.raw, size: 4x4x4, format: r8},\n"
    "  large: {file: c.raw, size: 9x8x8, format: r8}}\n"
    "let: {soft: 'blur(prev, sigma=2)'}\n"
    "glsl: |\n"
    "  #define OPEN { \\\n"
    "      float continued(float x) {\n"
    "  // float commented(float x) {\n"
    "  /* float blocked(float x) { */\n"
    "  #if 0\n"
    "  float disabled(float x) {\n"
    "  #endif\n"
    "  float declared(float x);\n"
    "  struct Ray { vec3 from; };\n"
    "  const vec2 corner = vec2(1.0);\n"
    "  float f(int x) { if (x > 0) { return 1.0; } else if (x < 0) { return 2.0; } return 0.0; }\n"
    "  float f(const in highp float x) { return x; }\n"
    "  precise vec2\n"
    "  f(vec3 q, /* cells */ ivec2 n)\n"
    "  { return q.xy; }\n"
    "  bool none(void) { return true; }\n"
    "  float remap(float x) { return x; }\n"
    "  float outputs(inout float x) { return x; }\n"
    "  float array(float x[2]) { return x[0]; }\n"
    "  float matrix(mat2 m) { return m[0][0]; }\n"
    "  float shoot(Ray ray) { return 0.0; }\n"
    "  float[2] pair(float x) { return float[2](x, x); }\n"
    "  void nothing(float x) {}\n"
    "channels: {r: 0}\n";

static char *preset_of(const char *expression)
{
    return vb_string_printf("%spasses:\n- channels:\n    r: %s\n", head, expression);
}

static void reads_and_calls_become_nodes(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"same.g", "fetch(input0.g 0 0 0)"},
        {"other.r", "sample(input1.r x y z)"},
        {"same.b + other.a", "add(0 1)"},
        {"blur(same, sigma=1).a", "1"},
        {"fetch(prev.bgr, -1, p.x, 2).x", "fetch(prev.b -1 x 2)"},
        {"sample(prev, p.zyx).a", "sample(prev.a z y x)"},
        {"blur(prev, sigma=0).r", "fetch(prev.r 0 0 0)"},
        {"fetch(blur(soft.g, sigma=1 / 2), 1, 0, 0)", "fetch(prev.g~2~0.5 1 0 0)"},
        {"gradient(soft.r).y",
         "multiply(subtract(fetch(prev.r~2 0 1 0) fetch(prev.r~2 0 -1 0)) 0.5)"},
        {"fetch(other.r, 0, 0, 0)", "sample(input1.r x y z)"},
        {"fetch(other.r, 0, -1, 0)", "sample(input1.r x add(y divide(floor(add(-1 0.5)) 8)) z)"},
        {"fetch(blur(large.r, sigma=2), 1, 0, 0)", "fetch(input2.r~2~shrunk 1 0 0)"},
        {"sample(large, p).r", "sample(input2.r x y z)"},
        {"equalize(autolevel(p)).y", "equalize(autolevel(y))"},
        {"f(prev.r)", "call(float f:float fetch(prev.r 0 0 0))"},
        {"f(p, vec2(1, 2)).y", "component(1 call(vec2 f:vec3:ivec2 x y z 1 2))"},
        {"none()", "call(bool none)"},
        {"remap(1)", "call(float remap:float 1)"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        char *text = spell_red(preset_of(cases[i][0]));
        assert_string_equal(text, cases[i][1]);
        free(text);
    }
}

static void only_channels_in_use_are_planes(void **state)
{
    (void)state;
    char *preset = preset_of("soft.g + same.b");
    vb_recipe *recipe = load_recipe(preset, NULL);
    assert_int_equal(arrlenu(recipe->stages[0].graph.planes), 0);
    assert_int_equal(arrlenu(recipe->stages[1].graph.planes), 2);
    vb_recipe_destroy(recipe);
    free(preset);
}

static void wrong_uses_are_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"fetch(prev * 2, 1, 0, 0).r", "fetch needs a source"},
        {"blur(perlin(), sigma=1)", "blur needs a source"},
        {"blur(prev).r", "blur needs a width"},
        {"blur(prev, 1).r", "blur(source, sigma=) takes 1 argument without a name"},
        {"blur(prev, sigma=-1).r", "sigma must be from 0 to 256"},
        {"blur(prev, sigma=p.x).r", "sigma cannot vary"},
        {"gradient(prev).x", "gradient takes one channel"},
        {"sample(prev, 0.5).r", "the position must be a vec3"},
        {"fetch(prev, p, 0, 0).r", "an offset must be a float"},
        {"continued(1)", "unknown function"},
        {"commented(1)", "unknown function"},
        {"blocked(1)", "unknown function"},
        {"disabled(1)", "unknown function"},
        {"declared(1)", "unknown function"},
        {"shot(1)", "did you mean 'shoot'?"},
        {"f(p)", "cannot call f with a vec3: it takes (int); in another form it takes (float)"},
        {"f(x=1)", "f has no argument 'x'"},
        {"outputs(1)", "it has an out parameter, so only GLSL can call it"},
        {"array(1)", "it has an array parameter"},
        {"matrix(1)", "it has a parameter that is no scalar or vector"},
        {"shoot(p)", "it has a parameter that is no scalar or vector"},
        {"pair(1)", "it does not return a scalar or vector"},
        {"nothing(1)", "it does not return a scalar or vector"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        char *preset = preset_of(cases[i][0]);
        assert_refused(preset, NULL, cases[i][1]);
        free(preset);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_and_calls_become_nodes),
        cmocka_unit_test(only_channels_in_use_are_planes),
        cmocka_unit_test(wrong_uses_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
