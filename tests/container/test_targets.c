#include "base/memory.h"
#include "container/target.h"
#include "support/volume_files.h"

#include <stdlib.h>
#include <string.h>

static vb_output fitted(const char *engine, const char *path, vb_volume volume, vb_text *changes)
{
    vb_error error = {0};
    vb_output output = {.path = path, .volume = volume};
    const vb_target *target = vb_target_named(engine, &error);
    assert_ok(target && vb_target_fit(target, &output, changes, &error), &error);
    return output;
}

static void every_engine_takes_every_format_and_says_what_changed(void **state)
{
    (void)state;
    for (const vb_target *target = vb_targets; target < vb_targets + vb_target_count; target++)
        for (const vb_format *format = vb_formats; format < vb_formats + vb_format_count;
             format++) {
            char *path = vb_string_printf("fog.%s", target->extension);
            vb_text changes = {0};
            vb_text advice = {0};
            vb_text_printf(&changes, "%s", "");
            vb_output output =
                fitted(target->name, path, (vb_volume){{{8, 4, 6}}, format, .levels = 4}, &changes);
            assert_int_equal(output.volume.format->channels, format->channels);
            assert_int_equal(strstr(changes.data, "instead of") != NULL,
                             output.volume.format != format);
            assert_int_equal(strstr(changes.data, "no mips") != NULL, output.volume.levels == 1);
            vb_target_advise(&output, &advice);
            assert_contains(advice.data, path);
            assert_contains(advice.data, "epeat");
            vb_text_free(&advice);
            vb_text_free(&changes);
            free(path);
        }
}

static void each_engine_gets_a_format_that_it_keeps(void **state)
{
    (void)state;
    static const char *const cases[][4] = {
        {"Godot", "a.png", "rgba16", "rgba8"}, {"unity", "a.png", "rg32f", "rg16"},
        {"unreal", "a.png", "bc4", "r8"},      {"bevy", "a.dds", "rgba8", "rgba16f"},
        {"three", "a.ktx2", "r16", "r16f"},    {"three", "a.ktx2", "r8", "r8"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        vb_text changes = {0};
        vb_volume volume = {{{8, 8, 8}}, vb_format_named(cases[i][2]), .levels = 1};
        assert_string_equal(fitted(cases[i][0], cases[i][1], volume, &changes).volume.format->name,
                            cases[i][3]);
        vb_text_free(&changes);
    }
}

static void what_an_engine_cannot_load_is_refused(void **state)
{
    (void)state;
    static const struct {
        const char *engine, *path;
        vb_size size;
        const char *words;
    } cases[] = {
        {"source", "a.png", {{8, 8, 8}}, "unity, unreal"},
        {"godot", "a.ktx2", {{8, 8, 8}}, "needs a .png"},
        {"godot", "a.png", {{8, 8, 257}}, "256 tiles"},
        {"unity", "a.png", {{4096, 8, 2}}, "2048"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        vb_error error = {0};
        vb_output output = {.path = cases[i].path,
                            .volume = {cases[i].size, vb_format_named("r8"), 1}};
        const vb_target *target = vb_target_named(cases[i].engine, &error);
        assert_false(target && vb_target_fit(target, &output, &(vb_text){0}, &error));
        assert_contains(error.message, cases[i].words);
    }
}

static void godot_settings_give_the_grid_and_keep_the_uid(void **state)
{
    (void)state;
    static const char old[] = "[remap]\r\nuid=\"uid://b2x\"\r\n[params]\r\nslices/horizontal=8\r\n";
    write_bytes("fog.png.import", old, strlen(old));
    voxels *volume = voxels_random((vb_size){{8, 8, 6}}, "r8", false);
    vb_text changes = {0};
    save(volume, fitted("godot", "fog.png",
                        (vb_volume){{{8, 8, 6}}, vb_format_named("r8"), .levels = 4}, &changes));
    vb_text settings = contents_of("fog.png.import");
    assert_contains(settings.data, "importer=\"3d_texture\"\n");
    assert_contains(settings.data, "\nuid=\"uid://b2x\"\n");
    assert_contains(settings.data, "compress/mode=3\n");
    assert_contains(settings.data,
                    "mipmaps/generate=true\nslices/horizontal=3\nslices/vertical=2\n");
    run("pngcheck fog.png | grep -q 24x16");
    vb_text_free(&settings);
    vb_text_free(&changes);
    voxels_free(volume);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_engine_takes_every_format_and_says_what_changed),
        cmocka_unit_test(each_engine_gets_a_format_that_it_keeps),
        cmocka_unit_test(what_an_engine_cannot_load_is_refused),
        cmocka_unit_test(godot_settings_give_the_grid_and_keep_the_uid),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
