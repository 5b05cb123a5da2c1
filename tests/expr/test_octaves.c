// How a call to a noise becomes layers and weights.
#include "base/memory.h"
#include "expr/fine_octaves.h"
#include "support/recipes.h"

static char *preset_of(const char *size, const char *expression)
{
    return vb_string_printf("size: %s\nparams: {n: 3}\nlet:\n  bands: [2, 5]\nchannels:\n  r: %s\n",
                            size, expression);
}

static vb_recipe *load(const char *size, const char *expression)
{
    char *preset = preset_of(size, expression);
    vb_recipe *recipe = load_recipe(preset, NULL);
    free(preset);
    return recipe;
}

static void cells_are_rounded_for_each_axis_and_octave(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"32", "perlin()", "4x4x4 "},
        {"128x32x64", "perlin(cells=6, octaves=2)", "6x2x3 12x3x6 "},
        {"128x2x128", "perlin(cells=4)", "4x1x4 "},
        {"64x32", "perlin(cells=8)", "8x4x8 "},
        {"32", "value(cells=2.3, octaves=n, lacunarity=1.67)", "2x2x2 4x4x4 6x6x6 "},
        {"32", "value(cells=2.5)", "3x3x3 "},
        {"32", "value(cells=0.1)", "1x1x1 "},
        {"64x8x8", "value(cells=vec3(8, 2, n), octaves=2)", "8x2x3 16x4x6 "},
        {"32", "worley(cells=[n * 2, vec3(1, 2, 3), 1000])", "6x6x6 1x2x3 1000x1000x1000 "},
        {"32", "worley(cells=bands)", "2x2x2 5x5x5 "},
        {"32", "worley(cells=size.x / 4, weights=[2, 1])", "8x8x8 16x16x16 "},
        {"32", "worley(dims=2, octaves=2) + worley(dims=n)", "4x4x1 8x8x1 4x4x4 "},
        {"5x6x7", "white()", "5x6x7 "},
        {"32", "worley(cells=[8, 16]) + worley(cells=16, seed=1 - 1, at=p, jitter=1)",
         "8x8x8 16x16x16 "},
        {"32",
         "worley() + worley(seed=1) + worley(jitter=0) + worley(output=f2) + worley(at=p.zyx)",
         "4x4x4 4x4x4 4x4x4 4x4x4 4x4x4 "},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        vb_recipe *recipe = load(cases[i][0], cases[i][1]);
        const vb_layer *layers = recipe->stages[0].graph.layers;
        vb_text cells = {0};
        for (size_t j = 0; j < arrlenu(layers); j++)
            vb_text_printf(&cells, "%ux%ux%u ", layers[j].cells[0], layers[j].cells[1],
                           layers[j].cells[2]);
        assert_string_equal(cells.data, cases[i][2]);
        vb_text_free(&cells);
        vb_recipe_destroy(recipe);
    }
}

static void weights_sum_to_one(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"perlin()", ""},
        {"perlin(weights=[3])", ""},
        {"perlin(octaves=2, gain=n)", "0.25 0.75 "},
        {"perlin(weights=[5, 2, 1])", "0.625 0.25 0.125 "},
        {"perlin(octaves=2, gain=1e-20)", "1 0 "},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        vb_recipe *recipe = load("32", cases[i][0]);
        const vb_graph *graph = &recipe->stages[0].graph;
        vb_text weights = {0};
        vb_text_append(&weights, "", 0);
        for (vb_node_id id = 0; id < arrlenu(graph->nodes); id++) {
            if (graph->nodes[id].op != VB_OP_WEIGH)
                continue;
            const vb_node *weight = &graph->nodes[vb_graph_argument(graph, id, 2)];
            assert_int_equal(weight->op, VB_OP_UNIFORM);
            vb_text_printf(&weights, "%g ", weight->value);
        }
        assert_string_equal(weights.data, cases[i][1]);
        vb_text_free(&weights);
        vb_recipe_destroy(recipe);
    }
}

static void arguments_reach_the_layer(void **state)
{
    (void)state;
    vb_recipe *recipe =
        load("32", "worley(seed=4294967295, metric=manhattan, output=id, jitter=1 / 4, at=2 * p)");
    const vb_graph *graph = &recipe->stages[0].graph;
    assert_string_equal(graph->layers[0].noise->name, "worley");
    assert_int_equal(graph->layers[0].seed, UINT32_MAX);
    assert_int_equal(graph->layers[0].choices[0], 3);
    assert_int_equal(graph->layers[0].choices[1], 2);
    assert_true(graph->layers[0].knob == 0.25F);
    assert_int_equal(graph->nodes[recipe->stages[0].channels[0]].argument_count, 3);
    vb_recipe_destroy(recipe);
}

static void folds_are_those_of_the_manual(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"perlin(fractal=fbm)", "perlin()"},
        {"perlin(fractal=billow)", "abs(perlin() * 2 - 1)"},
        {"perlin(fractal=ridged)", "1 - abs(perlin() * 2 - 1)"},
        {"perlin(fractal=pingpong)", "1 - abs(abs(perlin() * 2 - 1) * 2 - 1)"},
        {"curl(fractal=ridged).y", "(1 - abs(curl().y)) * 2 - 1"},
    };
    for (size_t i = 0; i < VB_COUNT(pairs); i++)
        assert_same_red(preset_of("32", pairs[i][0]), preset_of("32", pairs[i][1]));
}

// Also where two values happen to meet, and two layers could be one.
static void a_parameter_keeps_the_shape(void **state)
{
    (void)state;
    static const char *const values[] = {"0", "1", "0.5"};
    char *first = NULL;
    for (size_t i = 0; i < VB_COUNT(values); i++) {
        char *preset = vb_string_printf(
            "params: {k: %s, one: 1}\nseed: floor(k)\nchannels:\n"
            "  r: worley(seed=floor(k)) + worley(jitter=k) + worley() + k * one + 1\n"
            "  g: perlin(octaves=3, gain=k) + perlin(octaves=3) + value(weights=[k, one, 1])\n",
            values[i]);
        vb_recipe *recipe = load_recipe(preset, NULL);
        char *shape = probe_dump(recipe, true);
        if (!first)
            first = vb_string_printf("%s", shape);
        assert_string_equal(shape, first);
        free(shape);
        vb_recipe_destroy(recipe);
        free(preset);
    }
    free(first);
}

static void wrong_arguments_are_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"perlin(4)", "arguments of a noise need names"},
        {"perlin(cels=4)", "did you mean 'cells'?"},
        {"perlin(jitter=1)", "perlin has no argument 'jitter'"},
        {"white(cells=4)", "white has no argument 'cells' (it takes seed, evolve)"},
        {"worley(metric=manhatten)", "did you mean 'manhattan'?"},
        {"perlin(cells=4, cells=5)", "cells is given twice"},
        {"perlin(cells=p.x)", "cells cannot vary from voxel to voxel"},
        {"perlin(cells=0)", "cells must be above 0"},
        {"perlin(cells=sqrt(-1))", "cells comes out as NaN"},
        {"perlin(cells=vec2(1, 2))", "cells must be a float, a vec3 or a list"},
        {"perlin(cells=[[1]])", "a list only fits"},
        {"perlin(cells=[])", "expected a value"},
        {"perlin(octaves=20)", "octave 20 would have 2097152 cells"},
        {"perlin(octaves=0)", "octaves must be from 1 to"},
        {"perlin(octaves=2.5)", "octaves must be a whole number, not 2.5"},
        {"perlin(lacunarity=0)", "lacunarity must be above 0"},
        {"perlin(seed=-1)", "seed must be from 0 to 4294967295, not -1"},
        {"perlin(seed=4294967296)", "seed must be from 0 to 4294967295"},
        {"perlin(seed=0.5)", "seed must be a whole number"},
        {"worley(jitter=1.5)", "jitter must be from 0 to 1, not 1.5"},
        {"value(shift=-0.25)", "shift must be from 0 to 1, not -0.25"},
        {"worley(dims=1)", "dims must be from 2 to 3, not 1"},
        {"alligator(dims=2.5)", "dims must be a whole number"},
        {"perlin(dims=2)", "perlin has no argument 'dims'"},
        {"perlin(at=p.xy)", "at must be a vec3, but this is a vec2"},
        {"perlin(weights=2)", "weights must be a list"},
        {"perlin(weights=[1, -1])", "add up to 0"},
        {"perlin(weights=[0])", "add up to 0"},
        {"perlin(cells=[2, 4], weights=[1])", "weights needs one item for each octave: 2, not 1"},
        {"perlin(cells=[2, 4], octaves=3)", "cells needs one item for each octave: 3, not 2"},
        {"perlin(cells=[2, 4], lacunarity=3)", "lacunarity would have no effect"},
        {"perlin(weights=[2, 4], gain=3)", "gain would have no effect"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        char *preset = preset_of("32", cases[i][0]);
        assert_refused(preset, NULL, cases[i][1]);
        free(preset);
    }
}

static void octaves_finer_than_the_voxels_are_named(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"64", "perlin(cells=128)", ": perlin at 128x128x128 cells;"},
        {"64", "value(cells=32, octaves=4, fractal=ridged)",
         ": value at 128x128x128 cells, value at 256x256x256 cells;"},
        {"64x8", "worley(cells=vec3(4, 9, 1), at=p + curl())", ": worley at 4x9x1 cells;"},
        {"8", "perlin(cells=9, octaves=8, lacunarity=1.1)", " cells and 2 more;"},
        {"64", "perlin(cells=64) + white()", NULL},
        {"64", "perlin(cells=4, octaves=7)", NULL},
        {"64", "perlin() + 0.01 * perlin(cells=128)", NULL},
        {"64", "perlin(cells=128, at=p / 32)", NULL},
        {"64x64", "perlin(cells=32)", NULL},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        vb_recipe *recipe = load(cases[i][0], cases[i][1]);
        vb_text notes = {0};
        vb_graph_note_fine_octaves(&recipe->stages[0].graph, recipe->volume.size.axis, &notes);
        if (cases[i][2] ? !notes.data || !strstr(notes.data, cases[i][2]) : notes.length > 0)
            fail_msg("%s gives the note '%s'", cases[i][1], notes.data ? notes.data : "");
        vb_text_free(&notes);
        vb_recipe_destroy(recipe);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_are_rounded_for_each_axis_and_octave),
        cmocka_unit_test(weights_sum_to_one),
        cmocka_unit_test(arguments_reach_the_layer),
        cmocka_unit_test(folds_are_those_of_the_manual),
        cmocka_unit_test(a_parameter_keeps_the_shape),
        cmocka_unit_test(wrong_arguments_are_refused),
        cmocka_unit_test(octaves_finer_than_the_voxels_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
