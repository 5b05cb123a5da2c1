// Ctrl+S changes the tuned numbers in a preset, and no other byte.
#include "viewer/driving.h"

#include "base/file.h"
#include "base/memory.h"
#include "preset/builtin.h"
#include "viewer/preset_save.h"

#include <stdlib.h>
#include <uchar.h>

static void assert_bytes(const char *path, const char *bytes, size_t length)
{
    vb_text contents = {0};
    assert_true(vb_file_read_all(path, VB_MIB, &contents, &(vb_error){0}));
    if (contents.length != length || memcmp(contents.data, bytes, length) != 0)
        fail_msg("%s holds:\n%s\nand not:\n%s", path, contents.data, bytes);
    vb_text_free(&contents);
}

static void assert_file_says(const char *path, const char *text)
{
    assert_bytes(path, text, strlen(text));
}

static bool press_save(vb_app *app)
{
    vb_press_key(app, VB_PRESS_SAVE);
    return settle(app);
}

// Sets the first parameter to 0.125 and the seed to 12.
static void start_tuned(vb_app *app, volbake_device *device, const char *path)
{
    assert_true(start(app, device, (vb_view_request){.subject.path = path}));
    type_into(app, VB_SLIDER_PARAMETER, "0.125");
    type_into(app, VB_SLIDER_SEED, "12");
    assert_true(settle(app) && vb_app_unsaved(app));
}

static void check(volbake_device *device, const vb_text *before, const vb_text *after)
{
    write_bytes("a.yaml", before->data, before->length);
    vb_app app;
    start_tuned(&app, device, "a.yaml");
    if (!press_save(&app))
        fail_msg("%s", vb_app_problem(&app));
    assert_false(vb_app_unsaved(&app));
    assert_bytes("a.yaml", after->data, after->length);
    vb_app_close(&app);
}

#define REST "channels: {r: p.x * k}\n"

static void only_the_numbers_change_in_any_layout(void **state)
{
    static char *const cases[][2] = {
        {"size: 4\nseed:   3 # k: 0.5\nparams:\n  k:  0.50  # kept\n  j: 1.0e0\n" REST,
         "size: 4\nseed:   12 # k: 0.5\nparams:\n  k:  0.125  # kept\n  j: 1.0e0\n" REST},
        {"# top\nsize: [4, 4] # small\n\n# knobs\nparams: {k: {min: 0, value: '.5'}}\n" REST,
         "# top\nsize: [4, 4] # small\nseed: 12\n\n# knobs\nparams: {k: {min: 0, value: "
         "'0.125'}}\n" REST},
        {"---\n  params:\n    k:\n      value: &unused 1\n  size: 4\n  " REST,
         "---\n  seed: 12\n  params:\n    k:\n      value: &unused 0.125\n  size: 4\n  " REST},
        {"{\"size\": 4, \"params\": {\"k\": 1}, \"channels\": {\"r\": \"p.x * k\"}}",
         "{\"seed\": 12, \"size\": 4, \"params\": {\"k\": 0.125}, \"channels\": {\"r\": \"p.x * "
         "k\"}}"},
        {"size: &n 4\n" REST "params: {k: *n}", "size: &n 4\nseed: 12\n" REST "params: {k: 0.125}"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++)
        check(*state, &(vb_text){cases[i][0], .length = strlen(cases[i][0])},
              &(vb_text){cases[i][1], .length = strlen(cases[i][1])});
}

#define BEFORE \
    "\uFEFF# é \U0001F525\r\nsize: 4 # ☁\r\nparams:\r\n  k: 0.5 # ü\r\nchannels: {r: p.x * k}\r\n"
#define AFTER                                                                                        \
    "\uFEFF# é \U0001F525\r\nsize: 4 # ☁\r\nseed: 12\r\nparams:\r\n  k: 0.125 # ü\r\nchannels: " \
    "{r: p.x * k}\r\n"

static vb_text utf16(const char16_t *units, bool big_endian)
{
    vb_text text = {0};
    for (; *units; units++) {
        unsigned char bytes[2];
        bytes[big_endian] = (unsigned char)*units;
        bytes[!big_endian] = (unsigned char)(*units >> 8);
        vb_text_append(&text, (const char *)bytes, 2);
    }
    return text;
}

static void the_encoding_and_line_ends_stay(void **state)
{
    check(*state, &(vb_text){BEFORE, .length = strlen(BEFORE)},
          &(vb_text){AFTER, .length = strlen(AFTER)});
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        vb_text before = utf16(u"" BEFORE, big_endian);
        vb_text after = utf16(u"" AFTER, big_endian);
        check(*state, &before, &after);
        vb_text_free(&before);
        vb_text_free(&after);
    }
}

static void an_edit_made_meanwhile_is_never_lost(void **state)
{
    write_text("a.yaml", "size: 4\nseed: 1\nparams: {k: 1}\n" REST);
    vb_app app;
    start_tuned(&app, *state, "a.yaml");
    static const char edited[] = "size: 4 # mine\nseed: 1\nparams: {k: 1}\n" REST;
    write_text("a.yaml", edited);
    // Before the viewer has noticed the edit, it refuses.
    assert_false(vb_preset_save(&app.main.scheduler, &(vb_error){0}));
    assert_file_says("a.yaml", edited);
    assert_true(press_save(&app));
    assert_file_says("a.yaml", "size: 4 # mine\nseed: 12\nparams: {k: 0.125}\n" REST);

    // Nor does it replace a half-typed one, or quit with its values unsaved.
    press(&app, "n");
    write_text("a.yaml", "size: [4\n");
    press(&app, "q");
    assert_false(press_save(&app));
    assert_true(app.departure == VB_STAYING && vb_app_unsaved(&app));
    assert_file_says("a.yaml", "size: [4\n");
    vb_app_close(&app);
}

static void a_shared_number_is_left_alone(void **state)
{
    static const char shared[] =
        "size: 4\nparams: {k: &half 0.5}\nchannels: {r: p.x * k, g: *half}\n";
    write_text("a.yaml", shared);
    vb_app app;
    start_tuned(&app, *state, "a.yaml");
    assert_false(press_save(&app));
    assert_non_null(strstr(vb_app_problem(&app), "anchor"));
    assert_file_says("a.yaml", shared);
    vb_app_close(&app);
}

static void the_command_lines_values_are_saved_and_then_let_go(void **state)
{
    write_text("a.yaml", "size: 4\nseed: 1\nparams: {k: 1}\n" REST);
    volbake_overrides overrides = {.size = {6},
                                   .has_seed = true,
                                   .seed = 5,
                                   .parameters = &(volbake_named_number){"k", 0.25},
                                   .parameter_count = 1};
    vb_app app;
    assert_true(start(&app, *state,
                      (vb_view_request){.subject.path = "a.yaml", .options.overrides = overrides}));
    press(&app, "n");
    assert_true(press_save(&app));
    assert_file_says("a.yaml", "size: 4\nseed: 6\nparams: {k: 0.25}\n" REST);
    assert_int_equal(vb_app_document(&app)->description->seed, 6);
    assert_int_equal(vb_app_document(&app)->volume.size.axis[0], 6);
    vb_press_key(&app, VB_PRESS_UNDO);
    assert_true(vb_app_unsaved(&app) && app.main.scheduler.tweaks.seed == 5);
    vb_app_close(&app);
}

static void a_built_in_or_a_bare_expression_becomes_a_new_file(void **state)
{
    write_text("smoke.yaml", "mine");
    vb_app app;
    assert_true(start(&app, *state,
                      (vb_view_request){.subject.path = "smoke", .options.overrides.size = {4}}));
    assert_true(press_save(&app));
    assert_file_says("smoke.yaml", "mine");
    assert_file_says("smoke-2.yaml", vb_builtin_text("smoke"));
    press(&app, "n");
    assert_true(press_save(&app) && !vb_path_exists("smoke-3.yaml"));
    assert_string_equal(printed, "Saved smoke-2.yaml");
    vb_app_close(&app);

    volbake_overrides bare = {
        .size = {4}, .channels = &(volbake_named_text){"r", "white()"}, .channel_count = 1};
    assert_true(start(&app, *state, (vb_view_request){.options.overrides = bare}));
    press(&app, "nn");
    assert_true(press_save(&app) && vb_path_is_file(app.main.scheduler.path));
    assert_int_equal(vb_app_document(&app)->description->seed, 2);
    vb_app_close(&app);
}

// W passes over the list, and stops at a let that is NaN in half of the volume.
static void start_at_a_failed_let(vb_app *app, volbake_device *device)
{
    write_text("a.yaml", "size: 4\nparams: {k: 1}\nlet: {counts: [2, 4], half: log(p.x - 0.5)}\n"
                         "channels: {r: k}\n");
    assert_true(start(app, device, (vb_view_request){.subject.path = "a.yaml"}));
    press(app, "w");
    assert_false(settle(app));
    assert_string_equal(app->state.let, "half");
    type_into(app, VB_SLIDER_PARAMETER, "0.125");
}

static void a_let_that_cannot_be_shown_holds_up_no_file(void **state)
{
    vb_app app;
    start_at_a_failed_let(&app, *state);
    assert_true(press_save(&app));
    assert_false(vb_app_unsaved(&app));
    assert_string_equal(printed, "Saved a.yaml");
    vb_app_close(&app);

    start_at_a_failed_let(&app, *state);
    press(&app, "s");
    assert_true(settle(&app));
    assert_string_equal(printed, "volbake bake a.yaml --set k=0.125 -o a.ktx2");
    vb_app_close(&app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_numbers_change_in_any_layout),
        cmocka_unit_test(the_encoding_and_line_ends_stay),
        cmocka_unit_test(an_edit_made_meanwhile_is_never_lost),
        cmocka_unit_test(a_shared_number_is_left_alone),
        cmocka_unit_test(a_let_that_cannot_be_shown_holds_up_no_file),
        cmocka_unit_test(the_command_lines_values_are_saved_and_then_let_go),
        cmocka_unit_test(a_built_in_or_a_bare_expression_becomes_a_new_file),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
