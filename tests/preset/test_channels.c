// What the channels mean, and which of them are kept: srgb, vectors and --channels.
#include "base/memory.h"
#include "support/recipes.h"

#define PASS(channels) "channels: {r: perlin()}\npasses:\n- channels:\n    " channels

// `expected` is as in "rgba8 srgb rgb". The stored text must say the same without being loaded.
static void assert_labels(const char *preset, const vb_overrides *overrides, const char *expected)
{
    vb_recipe *recipe = load_recipe(preset, overrides);
    vb_volume read = {.format = recipe->volume.format};
    bool known[] = {!recipe->vectors_unknown,
                    vb_recipe_read_labels(recipe->text, &read, &(const char *){NULL})};
    for (unsigned i = 0; i < 2; i++) {
        const vb_volume *volume = i ? &read : &recipe->volume;
        char *vectors = vb_vectors_text(volume->vectors);
        char *labels =
            vb_string_printf("%s %s%s", volume->format->name, volume->srgb ? "srgb " : "",
                             known[i] ? vectors : "unknown");
        if (strcmp(labels, expected) != 0)
            fail_msg("%s\ngives %s and not %s", preset, labels, expected);
        free(labels);
        free(vectors);
    }
    vb_recipe_destroy(recipe);
}

static void vectors_are_inferred(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"channels:\n  rgb: curl()", "rgba32f rgb"},
        {"channels:\n  rgb: -2 * curl(octaves=3) / 3 + curl(seed=1) * p.y\n  a: perlin()",
         "rgba32f rgb"},
        {"channels:\n  rgb: mix(curl(), curl(seed=1), perlin())", "rgba32f rgb"},
        {"channels:\n  r: 1\n  gb: curl2(at=p + curl())", "rgba32f gb"},
        {"channels:\n  rgb: vec3(curl2(), 0) * 2", "rgba32f rg"},
        {PASS("gba: gradient(prev.r) * size"), "rgba32f gba"},
        {PASS("rgb: -gradient(blur(prev.r, sigma=1))"), "rgba32f rgb"},
        {"size: 5\ninputs: {i: i.png}\nchannels:\n  rgb: gradient(i.r)", "rgba32f rgb"},
        {"size: 12\ninputs: {i: i.png}\nchannels:\n  rgb: gradient(i.r)", "rgba32f rgb"},
        {"channels: {rgb: curl()}\npasses:\n- repeat: 1000000\n  channels:\n"
         "    rgb: blur(prev.rgb, sigma=1)",
         "rgba32f rgb"},
        {"channels:\n  r: perlin(at=p + curl())", "r32f none"},
        {"format: r8\n" PASS("gba: gradient(prev.r)"), "r8 none"},
        {"channels:\n  rgb: 0.5 + curl()", "rgba32f unknown"},
        {"channels:\n  rgb: curl().zyx", "rgba32f unknown"},
        {"channels:\n  rgb: curl(fractal=billow)", "rgba32f unknown"},
        {"channels:\n  rgb: normalize(curl())", "rgba32f unknown"},
        {"channels:\n  rgb: curl()\n  a: length(curl())", "rgba32f unknown"},
        {"channels:\n  rg: curl2()\n  ba: curl2(seed=1)", "rgba32f unknown"},
        {"channels:\n  r: curl().x", "r32f unknown"},
        {"channels: {rgb: curl()}\npasses:\n- repeat: 1000000\n  channels: {rgb: prev.gbr}",
         "rgba32f unknown"},
        {"version: 1\nchannels:\n  rgb: curl()", "rgba32f none"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++)
        assert_labels(cases[i][0], NULL, cases[i][1]);
}

static void vectors_can_be_declared(void **state)
{
    (void)state;
    const char *biased = "Vectors: {Zero: '0.5', channels: RG}\nchannels: {rg: 0.5 + curl2()}";
    assert_labels(biased, NULL, "rg32f {channels: rg, zero: 0.5}");
    assert_labels(biased, &(vb_overrides){.vectors = "none"}, "rg32f none");
    assert_labels("channels: {gba: p}", &(vb_overrides){.vectors = "{channels: gb, zero: 0.25}"},
                  "rgba32f {channels: gb, zero: 0.25}");

    vb_overrides replaced = {.channels = &(volbake_named_text){"rg", "p.xy"}, .channel_count = 1};
    assert_labels(biased, &replaced, "rg32f none");
    assert_labels("vectors: rgb\nchannels: {rgb: curl()}", &replaced, "rgba32f rgb");

    assert_refused("vectors: rgba\nchannels: {r: 1}", NULL, ":1:10: error: 'rgba' does not name");
    assert_refused("vectors: rgb\nchannels: {r: 1}", NULL, "r32f lacks some of these channels");
    assert_refused("vectors: {zero: 1}\nchannels: {r: 1}", NULL, "lacks the key 'channels'");
    assert_refused("vectors: {channels: rg, zero: x}\nchannels: {rg: 1}", NULL, "must be a number");
    assert_refused("vectors: [r, g]\nchannels: {rg: 1}", NULL, "must be a single value");
    assert_refused("srgb: maybe\nchannels: {r: 1}", NULL, "srgb must be true or false");
}

static void unknown_vectors_cannot_turn(void **state)
{
    (void)state;
    const char *preset = "channels: {rgb: 0.5 + curl()}";
    assert_refused(preset, &(vb_overrides){.flip = "y"}, "{channels: rgb, zero: 0.5}");
    assert_refused(preset, &(vb_overrides){.axes = "xzy"}, "cannot tell how to turn");
    assert_labels(preset, &(vb_overrides){.axes = "xyz"}, "rgba32f unknown");
    assert_labels(preset, &(vb_overrides){.flip = "y", .vectors = "none"}, "rgba32f none");
    assert_refused("axes: xzy\nchannels: {rg: curl2()}", NULL,
                   ":1:7: error: cannot turn the vectors");
}

static void format_and_labels_follow_the_order(void **state)
{
    (void)state;
    static const char colour[] = "format: rgba8\nsrgb: true\nchannels: {rgb: p, a: perlin()}";
    static const char slope[] = "format: rgba16f\nvectors: gba\n" PASS("gba: gradient(prev.r)");
    static const char *const cases[][3] = {
        {colour, "bgra", "rgba8 srgb none"},
        {colour, "G", "r8 srgb none"},
        {colour, "a", "r8 none"},
        {slope, "r", "r16f none"},
        {slope, "gbar", "rgba16f rgb"},
        {slope, "gb", "rg16f rg"},
        {"vectors: rgb\nchannels: {rgb: p}", "bgr", "rgba32f unknown"},
        {"vectors: unknown\nchannels: {rgb: curl(), a: curl().x}", "rgb", "rgba32f rgb"},
        {slope, "abg", "rgba16f unknown"},
        {"channels: {rgb: curl(), a: length(curl())}", "rgb", "rgba32f rgb"},
        {"format: bc5\nchannels: {rg: p.xy}", "g", "bc4 none"},
        {"format: bc4\nchannels: {r: p.x}", "rrr", "rgba8 none"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++)
        assert_labels(cases[i][0], &(vb_overrides){.channel_order = cases[i][1]}, cases[i][2]);
    assert_labels(colour, &(vb_overrides){.channel_order = "a", .format = "rg16"}, "rg16 none");
    assert_refused(colour, &(vb_overrides){.channel_order = "ab", .format = "r8"}, "too few");
    assert_refused(colour, &(vb_overrides){.channel_order = "xy"}, "not an order of channels");
    assert_refused("channels: {rg: 1}", &(vb_overrides){.channel_order = "b"}, "has only rg");
}

static void assert_reordered(const char *preset, const char *order, const char *expected)
{
    vb_recipe *recipe = load_recipe(preset, &(vb_overrides){.channel_order = order});
    assert_same_recipe(recipe->text, expected);
    vb_recipe_destroy(recipe);
}

static void the_order_rewrites_the_last_stage(void **state)
{
    (void)state;
    const char *three = "channels: {r: worley(), gb: p.xy}";
    assert_reordered(three, "b", "channels: {r: p.y}");
    assert_reordered(three, "arb", "channels: {r: 1, g: worley(), b: p.y}");
    assert_reordered(PASS("gba: gradient(prev.r)"), "r",
                     "format: r32f\n" PASS("{r: prev.r, g: 0, b: 0, a: 1}"));
    assert_reordered("channels: {rg: p.xy}\npasses: [{repeat: 2, channels: {r: prev.g}}]", "gr",
                     "channels: {rg: p.xy}\npasses: [{repeat: 2, channels: {r: prev.g}}, "
                     "{channels: {r: prev.g, g: prev.r}}]");

    vb_recipe *once = load_recipe(three, &(vb_overrides){.channel_order = "br"});
    assert_reordered(once->text, "g", "channels: {r: worley()}");
    assert_refused(once->text, &(vb_overrides){.channel_order = "b"}, "has only rg");
    vb_recipe_destroy(once);
    assert_refused("channels: {r: 1, g: q}", &(vb_overrides){.channel_order = "r"}, "unknown name");
}

static void only_the_presets_own_format_hides_working_state(void **state)
{
    (void)state;
    const vb_overrides r8 = {.format = "r8"};
    assert_refused("format: rgba16f\n" PASS("gba: gradient(prev.r)"), &r8, "--channels r\n");
    assert_refused(PASS("g: 1"), &r8, "--channels r\n");
    assert_refused("channels: {rg: 1}", &r8, "--channels r\n");
    assert_labels("format: r16\n" PASS("g: 1"), &r8, "r8 none");
    assert_refused("format: r16\n" PASS("g: 1"), &(vb_overrides){.channel_order = "g"}, "only r");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vectors_are_inferred),
        cmocka_unit_test(vectors_can_be_declared),
        cmocka_unit_test(unknown_vectors_cannot_turn),
        cmocka_unit_test(format_and_labels_follow_the_order),
        cmocka_unit_test(the_order_rewrites_the_last_stage),
        cmocka_unit_test(only_the_presets_own_format_hides_working_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
