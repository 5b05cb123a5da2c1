// What each key and override does to the recipe.
#include "base/embedded.h"
#include "base/memory.h"
#include "preset/builtin.h"
#include "preset/summary.h"
#include "support/recipes.h"

static void assert_volume(const char *text, const vb_overrides *overrides, const char *expected)
{
    vb_recipe *recipe = load_recipe(text, overrides);
    const vb_volume *volume = &recipe->volume;
    char *actual =
        vb_string_printf("%ux%ux%u %s %u %u", volume->size.axis[0], volume->size.axis[1],
                         volume->size.axis[2], volume->format->name, volume->levels, recipe->seed);
    assert_string_equal(actual, expected);
    free(actual);
    vb_recipe_destroy(recipe);
}

static void keys_give_size_format_levels_and_seed(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"channels: {r: 1}", "128x128x128 r32f 1 0"},
        {"{channels: {g: 1}, size: 5, seed: 4294967295}", "5x5x5 rg32f 1 4294967295"},
        {"{channels: {rgb: 1}, size: 8x4, mips: true}", "8x4x1 rgba32f 4 0"},
        {"{channels: {r: 1}, size: [8, 4], format: rgba16f}", "8x4x1 rgba16f 1 0"},
        {"{channels: {r: 1}, inputs: {a: {file: a, size: 3x2x1}, b: b}}", "3x2x1 r32f 1 0"},
        {"{channels: {r: 1}, passes: [channels: {g: 1}]}", "128x128x128 rg32f 1 0"},
        {"{channels: {a: 1}, format: r8, passes: [channels: {g: 1}]}", "128x128x128 r8 1 0"},
        {"{channels: {r: 1}, params: {n: 6}, size: [n, n / 2, 2], seed: n + 1}", "6x3x2 r32f 1 7"},
        {"{channels: {r: 1}, params: {n: 6}, size: 2 * n}", "12x12x12 r32f 1 0"},
        {"description:\nparams:\nlet:\ninputs:\npasses:\nchannels: {r: 1}", "128x128x128 r32f 1 0"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++)
        assert_volume(cases[i][0], NULL, cases[i][1]);
}

static void options_override_keys(void **state)
{
    (void)state;
    const char *flat = "{channels: {r: 1}, size: 8x4, format: r16, seed: 3, mips: true}";
    assert_volume(flat, &(vb_overrides){.size = {16}, .format = "RG8", .has_seed = true, .seed = 9},
                  "16x16x1 rg8 5 9");
    assert_volume(flat, &(vb_overrides){.size = {2, 2, 2}, .mips = VOLBAKE_OFF}, "2x2x2 r16 1 3");
    assert_volume("channels: {g: 1}", &(vb_overrides){.size = {4}, .mips = VOLBAKE_ON},
                  "4x4x4 rg32f 3 0");

    vb_recipe *recipe = load_recipe("{channels: {r: 1}, flip: x, axes: zyx}",
                                    &(vb_overrides){.flip = "ZY", .axes = "xzy"});
    assert_non_null(strstr(recipe->text, "axes: xzy\nflip: yz\n"));
    assert_true(recipe->orientation.axes[1] == 2 && !recipe->orientation.flip[0]);
    vb_recipe_destroy(recipe);
}

// Each list has one item, or none where the name is NULL.
typedef struct {
    volbake_named_text channel;
    volbake_named_number parameter;
    volbake_named_text input;
    const char *preset;
    const char *expected;
} override_case;

static vb_overrides overrides_of(const override_case *given)
{
    return (vb_overrides){.channels = &given->channel,
                          .channel_count = given->channel.name != NULL,
                          .parameters = &given->parameter,
                          .parameter_count = given->parameter.name != NULL,
                          .inputs = &given->input,
                          .input_count = given->input.name != NULL};
}

static const char tunable[] = "params: {cover: {value: 0.5, min: 0, max: 1}}\n"
                              "inputs: {photo: {file: a.png, digest: d615}}\n"
                              "channels: {rgb: curl() * cover, a: photo.r}\n";

static void lists_override_by_name(void **state)
{
    (void)state;
    static const override_case cases[] = {
        {.preset = tunable,
         .channel = {"G ", " 1"},
         .expected = "  r: (curl() * cover).x\n  g: 1\n  b: (curl() * cover).z\n"},
        {.preset = tunable, .channel = {"rgba", "0"}, .expected = "channels:\n  rgba: 0\n"},
        {.preset = "channels: {rg: p.x}", .channel = {"r", "1"}, .expected = "  r: 1\n  g: p.x\n"},
        {.preset = tunable,
         .parameter = {"cover", 0.1},
         .expected = "cover: {value: 0.1, min: 0, max: 1}"},
        {.preset = tunable,
         .input = {"photo", "/far/a=b.png"},
         .expected = "photo: {file: a=b.png, digest: d617}"},
        {.channel = {"r", "k * scan.r"},
         .parameter = {"k", 2},
         .input = {"scan", "s.png"},
         .expected = "params:\n  k: 2\ninputs:\n  scan: {file: s"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        vb_overrides overrides = overrides_of(&cases[i]);
        vb_recipe *recipe = load_recipe(cases[i].preset, &overrides);
        if (!strstr(recipe->text, cases[i].expected))
            fail_msg("%s\nlacks\n%s", recipe->text, cases[i].expected);
        vb_recipe_destroy(recipe);
    }
}

static void a_let_is_no_parameter(void **state)
{
    (void)state;
    vb_overrides overrides = {.parameters = &(volbake_named_number){"k", 3}, .parameter_count = 1};
    assert_refused("let: {k: 2}\nchannels: {r: k}", &overrides, "'k' is under let");
}

static void wrong_overrides_are_refused(void **state)
{
    (void)state;
    static const override_case cases[] = {
        {.channel = {"r=", "1"}, .expected = "cannot be a name"},
        {.channel = {"x", "1"}, .expected = "unknown key 'x' in channels"},
        {.channel = {"r", ""}, .expected = "expected a value"},
        {.channel = {"r", "1 + q"},
         .expected = "<command line>:1:10: error: unknown name 'q'\n-c r=1 + q\n         ^"},
        {.parameter = {"covr", 1}, .expected = "no parameter 'covr'; did you mean 'cover'?"},
        {.parameter = {"pi", 3}, .expected = "no parameter 'pi'; it has cover"},
        {.parameter = {"photo", 3}, .expected = "no parameter 'photo'"},
        {.parameter = {"cover", 2}, .expected = "cover is 2, above its max of 1"},
        {.parameter = {"cover", 1e39}, .expected = "does not fit a 32-bit float"},
        {.input = {"foto", "b.png"}, .expected = "no input 'foto'; did you mean 'photo'?"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        vb_overrides overrides = overrides_of(&cases[i]);
        assert_refused(tunable, &overrides, cases[i].expected);
    }
    assert_refused(tunable, &(vb_overrides){.format = "r8"}, "r8 has too few channels");
    assert_refused(tunable, &(vb_overrides){.size = {0, 4}}, "size must be from 1 to 16384");
    assert_refused(tunable, &(vb_overrides){.axes = "xx"}, "<command line>:1:8: error: ");
    assert_refused(NULL, NULL, "nothing to bake");
}

static void wrong_keys_and_values_are_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"sead: 1", "unknown key 'sead' in a preset; did you mean 'seed'?"},
        {"seed: 1\nSeed: 2", "the key 'seed' is repeated; see line 2"},
        {"g: 1", "a channel goes under 'channels:'"},
        {"version: 3\nfuture: 1", "needs a newer volbake"},
        {"version: 1.2", "version is that of the preset format"},
        {"size:", "size has no value"},
        {"size: 16385", "size must be from 1 to 16384"},
        {"size: 4x0", "out of range"},
        {"size: [1, 2, 3, 4]", "one, two or three numbers, not 4"},
        {"size: 2.5", "size must be a whole number"},
        {"size: size.x", "the size cannot depend on itself"},
        {"size: perlin()", "the size cannot depend on noise"},
        {"format: rgb8", "unknown format 'rgb8'"},
        {"mips: maybe", "mips must be true or false"},
        {"edge: mirror", "edge must be wrap or clamp"},
        {"seed: [1]", "seed must be a single value"},
        {"params: {a: high}", "a must be a number"},
        {"params: {a: .nan}", "a must be a number"},
        {"params: {a: 1e39}", "too large"},
        {"params: {a: {min: 0}}", "a lacks the key 'value'"},
        {"params: {a: {value: 1, min: 2, max: 0}}", "the min of a is above its max"},
        {"params: {a: {value: 1, min: 2}}", "below its min"},
        {"params: {my-name: 1}", "'my-name' cannot be a name"},
        {"params: {a: 1}\nlet: {a: 2}", "the name 'a' is repeated: it is already a parameter"},
        {"inputs: {a: {file: a, row_align: 4}}", "did you mean 'row-align'?"},
        {"inputs: {a: {size: 4}}", "the input a has no file"},
        {"inputs: {a: {file: a.png, digest: d000}}", "give --input a=FILE"},
        {"inputs: {a: a.png, b: {file: b, columns: b.r}}", "cannot depend on an input"},
        {"passes: {channels: {r: 1}}", "passes must be a list"},
        {"passes: [repeat: 2]", "this pass sets no channels"},
        {"passes: [{repeat: -1, channels: {r: 1}}]", "repeat must be from 0 to"},
        {"passes: [channels: {rg: 1, g: 1}]", "the channel g is repeated"},
        {"passes: [channels: {rb: 1}]", "unknown key 'rb'"},
        {"passes: [channels: {rgb: p.xy}]", "rgb takes a vec3, but this is a vec2"},
        {"passes: [channels: {rgb: [1, 0, 0]}]", "a vector is written vec3"},
        {"---\nchannels: {r: 2}", "a second YAML document"},
        {"<<: {seed: 1}", "no merge keys"},
        {"seed: *nowhere", "no anchor before it"},
        {"let: &loop {a: *loop}", "inside its own anchor"},
        {"description: \"a\\0b\"", "NUL"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        char *preset = vb_string_printf("channels: {r: 1}\n%s\n", cases[i][0]);
        assert_refused(preset, NULL, cases[i][1]);
        free(preset);
    }
    assert_refused("", NULL, "test.yaml:1:1: error: the preset sets no channels");
    assert_refused("- 1", NULL, "a preset must be lines of 'key: value', but this is a list");
}

static void an_input_that_does_not_open_is_a_file_failure(void **state)
{
    (void)state;
    const char *text = "channels: {r: 1}\ninputs: {a: missing.png}";
    vb_error error;
    assert_null(probe_load(text, strlen(text), NULL, &error));
    assert_int_equal(error.status, VB_FAILED);
    assert_non_null(strstr(error.message, "test.yaml:2:13: error: cannot open missing.png"));
}

static void the_summary_has_cell_counts(void **state)
{
    (void)state;
    vb_recipe *recipe = load_recipe(
        "size: 64x16x64\nparams: {n: 2}\nchannels: {g: 'worley(cells=5.4, output=gap, at=p.zyx)'}\n"
        "passes: [{repeat: n, edge: clamp, channels: {r: prev.g}}]",
        NULL);
    vb_text text = {0};
    vb_recipe_summarize(recipe, &text);
    assert_string_equal(text.data, "test: 64x16x64 rg32f, seed 0\n"
                                   "  param n = 2\n"
                                   "  channels: g, from 1 layer\n"
                                   "    worley    5x1x5 cells, output=gap, warped\n"
                                   "  pass 1: r, 2 times, edges clamped\n");
    vb_text_free(&text);
    vb_recipe_destroy(recipe);
}

static void every_built_in_preset_loads_and_is_listed(void **state)
{
    (void)state;
    vb_text list = {0};
    vb_error error = {0};
    assert_true(vb_builtins_list(&list, &error));
    for (size_t i = 0; i < vb_embedded_file_count; i++) {
        char name[64];
        if (sscanf(vb_embedded_files[i].path, "presets/%63[^.].yaml", name) != 1)
            continue;
        vb_recipe *recipe = load_recipe(vb_builtin_text(name), NULL);
        assert_true(strlen(recipe->description) > 0);
        assert_non_null(strstr(list.data, recipe->description));
        vb_recipe_destroy(recipe);
    }
    assert_null(vb_builtin_text("value-worly"));
    vb_builtin_hint("value-worly", &list);
    assert_non_null(strstr(list.data, "did you mean 'value-worley'?"));
    vb_text_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_give_size_format_levels_and_seed),
        cmocka_unit_test(options_override_keys),
        cmocka_unit_test(lists_override_by_name),
        cmocka_unit_test(a_let_is_no_parameter),
        cmocka_unit_test(wrong_overrides_are_refused),
        cmocka_unit_test(wrong_keys_and_values_are_refused),
        cmocka_unit_test(an_input_that_does_not_open_is_a_file_failure),
        cmocka_unit_test(the_summary_has_cell_counts),
        cmocka_unit_test(every_built_in_preset_loads_and_is_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
