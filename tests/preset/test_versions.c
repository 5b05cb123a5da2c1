// Version 1 is migrated by writing out its defaults.
#include "base/memory.h"
#include "support/recipes.h"

static void assert_stored(const char *preset, const vb_overrides *overrides, const char *part)
{
    vb_recipe *recipe = load_recipe(preset, overrides);
    if (!strstr(recipe->text, part))
        fail_msg("%s\nlacks\n%s", recipe->text, part);
    vb_recipe_destroy(recipe);
}

static void old_arguments_are_written_out(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"value()", "value(shift=0)"},
        {"value ( )", "value (shift=0 )"},
        {"worley(cells=3,)", "worley(cells=3, dims=3)"},
        {"alligator(cells=[2, (3)])", "alligator(cells=[2, (3)], dims=3)"},
        {"worley(dims=2) + value(shift = 0.5)", "worley(dims=2) + value(shift = 0.5)"},
        {"worley(at=p + worley(dims=2) * value())",
         "worley(at=p + worley(dims=2) * value(shift=0), dims=3)"},
        {"perlin() + white()", "perlin() + white()"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        char *old = vb_string_printf("version: 1\nsize: 8x8\nchannels:\n  r: %s", cases[i][0]);
        char *new = vb_string_printf("size: 8x8\nchannels:\n  r: %s", cases[i][1]);
        char *line = vb_string_printf("  r: %s\n", cases[i][1]);
        assert_same_recipe(old, new);
        assert_stored(old, NULL, line);
        assert_stored(old, NULL, "version: 2\n");
        free(old);
        free(new);
        free(line);
    }
}

static void lets_passes_and_overrides_are_migrated(void **state)
{
    (void)state;
    const char *preset = "version: 1\nedge: clamp\nlet:\n  n: |\n    value() # value()\n"
                         "channels: {rgb: curl()}\npasses:\n- &p {channels: {r: worley()}}\n- *p\n"
                         "- {edge: clamp, channels: {r: n}}";
    assert_stored(preset, NULL, "  n: value(shift=0)\n");
    assert_stored(preset, NULL, "vectors: none\n");
    assert_stored(preset, NULL,
                  "passes:\n- edge: wrap\n  channels:\n    r: worley(dims=3)\n- edge: wrap\n"
                  "  channels:\n    r: worley(dims=3)\n- edge: clamp\n");
    vb_overrides overrides = {.channels = &(volbake_named_text){"a", "value()"},
                              .channel_count = 1};
    assert_stored(preset, &overrides, "  a: value(shift=0)\n");
}

static void own_names_are_left_alone(void **state)
{
    (void)state;
    assert_stored("version: 1\nglsl: 'float value(float x) { return x; }'\nparams: {worley: 1}\n"
                  "channels: {r: value(worley)}",
                  NULL, "  r: value(worley)\n");
}

static void errors_point_at_the_text_as_typed(void **state)
{
    (void)state;
    assert_refused("version: 1\nchannels:\n  r: value() + worley() + q", NULL,
                   ":3:27: error: unknown name 'q'\n  r: value() + worley() + q\n");
    assert_refused("version: 1\nchannels:\n  r: value() + worley(at=p + value(), seed=-1)", NULL,
                   ":3:45: error: seed");
    assert_refused("version: 1\nchannels: {r: 1}\npasses:\n- {}", NULL,
                   ":4:3: error: this pass sets no channels");
}

static void a_pass_follows_the_top_level_edge(void **state)
{
    (void)state;
    const char *preset = "edge: clamp\nchannels: {r: 1}\n"
                         "passes: [{channels: {r: 2}}, {edge: wrap, channels: {r: 3}}, "
                         "{edge: clamp, channels: {r: 4}}]";
    for (unsigned overridden = 0; overridden < 2; overridden++) {
        vb_recipe *recipe =
            load_recipe(preset, &(vb_overrides){.edge = overridden ? "Wrap" : NULL});
        assert_int_equal(recipe->stages[0].edge, overridden ? VB_EDGE_WRAP : VB_EDGE_CLAMP);
        assert_int_equal(recipe->stages[1].edge, recipe->stages[0].edge);
        assert_int_equal(recipe->stages[2].edge, VB_EDGE_WRAP);
        assert_int_equal(recipe->stages[3].edge, VB_EDGE_CLAMP);
        vb_recipe_destroy(recipe);
    }
    assert_refused(preset, &(vb_overrides){.edge = "mirror"}, "edge must be wrap or clamp");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(old_arguments_are_written_out),
        cmocka_unit_test(lets_passes_and_overrides_are_migrated),
        cmocka_unit_test(own_names_are_left_alone),
        cmocka_unit_test(errors_point_at_the_text_as_typed),
        cmocka_unit_test(a_pass_follows_the_top_level_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
