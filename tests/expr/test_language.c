// What expressions mean, read off their graphs.
#include "base/memory.h"
#include "expr/evaluate.h"
#include "expr/functions.h"
#include "expr/reference.h"
#include "support/recipes.h"

#include <math.h>

static char *preset_of(const char *expression)
{
    return vb_string_printf("size: [8, 4, 2]\nparams: {k: 0.25}\nchannels:\n  r: |\n    %s\n",
                            expression);
}

// Red at the voxel (1, 2, 1).
static double red_of(const char *preset)
{
    vb_recipe *recipe = load_recipe(preset, NULL);
    const vb_graph *graph = &recipe->stages[0].graph;
    static const double voxel[] = {1, 2, 1};
    double *values = NULL;
    for (vb_node_id id = 0; id < arrlenu(graph->nodes); id++) {
        const vb_node *node = &graph->nodes[id];
        double x[3] = {0};
        for (uint32_t i = 0; values && i < node->argument_count; i++)
            x[i] = values[vb_graph_argument(graph, id, i)];
        double value = vb_op_is_arithmetic(node->op) ? vb_op_evaluate(node->op, x) : node->value;
        if (node->op == VB_OP_VOXEL)
            value = voxel[node->index];
        if (node->op == VB_OP_POSITION)
            value = (voxel[node->index] + 0.5) / recipe->volume.size.axis[node->index];
        arrput(values, value);
    }
    double red = values ? values[recipe->stages[0].channels[0]] : NAN;
    arrfree(values);
    vb_recipe_destroy(recipe);
    return red;
}

static void expressions_have_their_values(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"1 + 2 * 3", 7},
        {"(1 + 2) * 3", 9},
        {"8 - 3 - 2", 3},
        {"8 / 4 / 2", 1},
        {"1 / 2", 0.5},
        {"2 * -k", -0.5},
        {"- -k + +1", 1.25},
        {"1 - -1", 2},
        {"-p.x", -0.1875},
        {".5 + 1. + 1e1 + 25E-2 + 1.0f + 010", 22.75},
        {"1 + 1 < 3", 1},
        {"2 <= 2", 1},
        {"2 > 2", 0},
        {"3 >= 2", 1},
        {"2 == 2.0", 1},
        {"2 != 2", 0},
        {"p.y", 0.625},
        {"voxel.y", 2},
        {"size.x * 10 + size.b", 82},
        {"cos(pi)", -1},
        {"vec3(1, 2, 3).zyx.x", 3},
        {"vec4(vec2(1, 2), 3, 4).a", 4},
        {"vec3(7).z", 7},
        {"vec2(voxel).y", 2},
        {"k.xxx.z", 0.25},
        {"(2 * vec2(1, 3) - 1).t", 5},
        {"clamp(5, 1, 3)", 3},
        {"clamp(vec2(-5, 2), 1, 3).x", 1},
        {"saturate(-2)", 0},
        {"mix(10, 20, k)", 12.5},
        {"mix(10, 20, 2)", 30},
        {"remap(3, 1, 2, 10, 20)", 30},
        {"step(1, 1)", 1},
        {"step(1, 0)", 0},
        {"smoothstep(0, 4, 1)", 0.15625},
        {"smoothstep(1, 1, 1)", 1},
        {"fract(-k)", 0.75},
        {"mod(-1, 3)", 2},
        {"mod(1, -3)", -2},
        {"pow(-2, 3)", -8},
        {"length(vec2(3, 4))", 5},
        {"length(-2)", 2},
        {"distance(vec2(4, 5), 1)", 5},
        {"dot(voxel, vec3(1, 10, 100))", 121},
        {"normalize(vec2(3, 4)).y", 0.8},
        {"dot(cross(vec3(1, 2, 3), vec3(4, 6, 5)), vec3(100, 10, 1))", -732},
        {"select(0, sqrt(-1), 2)", 2},
        {"select(vec2(0, -3), 1, 2).y", 1},
        {"1 # one\n    + 2 // two (", 3},
        {"select(sqrt(-1), 1, 1)", NAN},
        {"min(sqrt(-1), 1)", NAN},
        {"saturate(sqrt(-1))", NAN},
        {"sqrt(-1) != 1", NAN},
        {"step(log(-1), 1)", NAN},
        {"pow(sqrt(-1), 0)", NAN},
        {"pow(-2, k)", NAN},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        char *preset = preset_of(cases[i].text);
        double value = red_of(preset);
        if (isnan(cases[i].value) ? !isnan(value) : !(fabs(value - cases[i].value) < 1e-12))
            fail_msg("%s is %g, not %g", cases[i].text, value, cases[i].value);
        free(preset);
    }
}

// Baked bytes depend on these, to the order of each operation.
static void formulas_are_those_of_the_manual(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"clamp(p.x, p.y, p.z)", "min(max(p.x, p.y), p.z)"},
        {"saturate(p.x)", "min(max(p.x, 0), 1)"},
        {"mix(p.x, p.y, p.z)", "p.x * (1 - p.z) + p.y * p.z"},
        {"fract(p.x)", "p.x - floor(p.x)"},
        {"mod(p.x, p.y)", "p.x - p.y * floor(p.x / p.y)"},
        {"step(p.x, p.y)", "p.x <= p.y"},
        {"p.x > p.y", "p.y < p.x"},
        {"p.x >= p.y", "p.y <= p.x"},
        {"remap(p.x, p.y, p.z, p.y, p.x)", "p.y + (p.x - p.y) / (p.z - p.y) * (p.x - p.y)"},
        {"length(p)", "sqrt(p.x * p.x + p.y * p.y + p.z * p.z)"},
        {"distance(p, voxel)", "length(p - voxel)"},
        {"normalize(p).y", "p.y / length(p)"},
        {"cross(p, voxel).x", "p.y * voxel.z - p.z * voxel.y"},
        {"1", "1.0"},
    };
    for (size_t i = 0; i < VB_COUNT(pairs); i++)
        assert_same_red(preset_of(pairs[i][0]), preset_of(pairs[i][1]));
}

static size_t node_count(const char *preset)
{
    vb_recipe *recipe = load_recipe(preset, NULL);
    size_t count = arrlenu(recipe->stages[0].graph.nodes);
    vb_recipe_destroy(recipe);
    return count;
}

static void work_is_shared_but_never_folded(void **state)
{
    (void)state;
    assert_int_equal(node_count("channels: {r: sin(p.x) + sin(p.x), g: sin(p.x)}"), 3);
    assert_int_equal(node_count("channels: {r: 1 + 2}"), 3);
    assert_int_equal(node_count("channels: {r: p.x * 1}"), 3);
    assert_int_equal(node_count("channels: {r: -1}"), 1);
    assert_int_equal(node_count("let: {unused: perlin()}\nchannels: {r: (p * 2).x}"), 3);
}

static void own_names_shadow_ours(void **state)
{
    (void)state;
    assert_true(red_of("params: {size: 3, value: 4}\nchannels: {r: size * value}") == 12);
    assert_true(red_of("let: {a: b * 2, b: pi, pi: 3}\nchannels: {r: a}") == 6);
    assert_true(red_of("let: {voxel: voxel * 5}\nchannels: {r: voxel.y}") == 10);
    assert_true(red_of("let: {abs: -2}\nchannels: {r: abs(abs)}") == 2);
    assert_same_recipe("let: {gap: 3}\nchannels: {r: worley(output=gap)}",
                       "channels: {r: worley(output=gap)}");
}

static void mistakes_name_their_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"worly()", "unknown function 'worly'; did you mean 'worley'?"},
        {"lerp(0, 1, k)", "did you mean 'mix'?"},
        {"ceil(k)", "write -floor(-x)"},
        {"perlin(frequency=4)", "did you mean 'cells'?"},
        {"perlin(p * 4)", "as in perlin(at=p)"},
        {"worley(output='f2')", "without quotes"},
        {"Perlin()", "did you mean 'perlin'?"},
        {"voxle.x", "unknown name 'voxle'; did you mean 'voxel'?"},
        {"K", "did you mean 'k'?"},
        {"y", "did you mean 'p.y'?"},
        {"perlin", "'perlin' is a function"},
        {"k(1)", "'k' is not a function"},
        {"min(1)", "min(a, b) takes 2 arguments, but got 1"},
        {"abs(x=1)", "abs has no argument 'x'"},
        {"p + p.xy", "'+' cannot combine a vec3 with a vec2"},
        {"dot(p, 1)", "'dot' cannot combine a vec3 with a float"},
        {"cross(p.xy, p.xy)", "must be a vec3, but this is a vec2"},
        {"vec3(1, 2).x", "vec3 needs 3 components, but got 2"},
        {"vec3(p, 1).x", "vec3 needs 3 components, but got 4"},
        {"p.w", "a vec3 has no w (a) component"},
        {"p.xg", "'.xg' is not a swizzle"},
        {"p.xxxxx", "is not a swizzle"},
        {"p", "r takes a float, but this is a vec3"},
        {"ramp(p.x, [0, 2, 1], [0, 1, 0])", "stops must rise, but 1 follows 2"},
        {"ramp(p.x, [0, 1], [0, 1, 0])", "one value for each stop: 2, not 3"},
        {"ramp(p.x, 0, 1)", "ramp needs lists"},
        {"ramp(p.x, [0, 1], [p.xy, p])", "cannot combine"},
        {"torus(p.xy, 1, 1)", "the position must be a vec3"},
        {"match(p.x, p.y)", "match needs a channel that an input has"},
        {"perlin(cells=4 + time)", "cells cannot vary from voxel to voxel or with time"},
        {"perlin(evolve=-1)", "evolve must be from 0 to 100"},
        {"[1, 2] * 2", "a list only fits cells=, weights= and ramp"},
        {"(1 + 2", "expected ')', but the expression ends here"},
        {"1 +", "expected a value"},
        {"1 2", "expected an operator, but found '2'"},
        {"2k", "'2k' is not a decimal number"},
        {"0x10", "'0x10' is not a decimal number"},
        {"1e39", "too large for a 32-bit float"},
        {"0 < k < 1", "comparisons do not chain"},
        {"k ^ 2", "pow(x, y)"},
        {"k % 2", "mod(x, y)"},
        {"k > 0 ? 1 : 0", "select(condition, a, b)"},
        {"prev.r", "prev exists only in passes"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        char *preset = preset_of(cases[i][0]);
        assert_refused(preset, NULL, cases[i][1]);
        free(preset);
    }
    assert_refused("let: {a: a + 1}\nchannels: {r: a}", NULL, "'a' depends on itself");
    assert_refused("let: {a: b, b: a}\nchannels: {r: 1}", NULL, "cycle through 'b'");
    assert_refused("let: {unused: p.w}\nchannels: {r: 1}", NULL, "has no w");
    // Outside a | block this would silently be 7.
    assert_refused("channels: {r: 7 // 2}", NULL, "needs the expression in a | block");
}

// Each term is `term`, its own number and a closing bracket.
static char *sum_of(const char *term, unsigned count)
{
    vb_text text = {0};
    vb_text_printf(&text, "channels:\n  r: 0");
    for (unsigned i = 1; i <= count; i++)
        vb_text_printf(&text, " + %s%u)", term, i);
    return text.data;
}

// A driver's time and memory grow with the square of a program's length.
static void programs_too_long_to_compile_are_refused(void **state)
{
    (void)state;
    static const struct {
        const char *term;
        unsigned allowed;
        unsigned refused;
    } cases[] = {
        {"pow(p.y, p.x + ", 120, 130}, {"sin(p.x * ", 450, 500},   {"(p.x * ", 5000, 5500},
        {"perlin(at=p + ", 60, 65},    {"worley(at=p + ", 30, 32},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        char *allowed = sum_of(cases[i].term, cases[i].allowed);
        char *refused = sum_of(cases[i].term, cases[i].refused);
        assert_true(node_count(allowed) > cases[i].allowed);
        assert_refused(refused, NULL, "the limit is 16384");
        free(allowed);
        free(refused);
    }
}

static void the_reference_has_every_function(void **state)
{
    (void)state;
    vb_text list = {0};
    vb_text one = {0};
    vb_error error = {0};
    vb_functions_list(&list);
    for (size_t i = 0; i < vb_noise_count; i++)
        assert_non_null(strstr(list.data, vb_noises[i].summary));
    for (size_t group = 0; group < vb_function_group_count; group++)
        for (size_t i = 0; i < vb_function_groups[group].count; i++) {
            const char *name = vb_function_groups[group].functions[i].name;
            assert_non_null(strstr(list.data, name));
            assert_true(vb_function_describe(name, &one, &error));
        }
    assert_true(vb_function_describe("worley", &one, &error));
    assert_non_null(strstr(one.data, "output=f1|f2|gap|id"));
    assert_non_null(strstr(one.data, "jitter=1"));
    for (size_t i = 0; i < vb_noise_count; i++) {
        vb_keyword keywords[VB_MAX_KEYWORDS];
        vb_callee callee = vb_callee_find(vb_token_read(vb_noises[i].name));
        for (size_t k = vb_callee_keywords(callee, keywords); k-- > 0;)
            assert_true(keywords[k].summary && *keywords[k].summary);
    }
    assert_false(vb_function_describe("smothstep", &one, &error));
    assert_non_null(strstr(error.message, "did you mean 'smoothstep'?"));
    vb_text_free(&list);
    vb_text_free(&one);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_have_their_values),
        cmocka_unit_test(formulas_are_those_of_the_manual),
        cmocka_unit_test(work_is_shared_but_never_folded),
        cmocka_unit_test(own_names_shadow_ours),
        cmocka_unit_test(mistakes_name_their_cause),
        cmocka_unit_test(programs_too_long_to_compile_are_refused),
        cmocka_unit_test(the_reference_has_every_function),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
