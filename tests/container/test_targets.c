#include "base/memory.h"
#include "container/target.h"
#include "support/volume_files.h"

#include <stb_ds.h>
#include <stdio.h>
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
        {"godot", "a.png", {{8192, 2, 2}}, "2048"},
        {"godot", "a.png", {{16, 16, 32}}, "a depth of 31"},
        {"unity", "a.png", {{4096, 8, 2}}, "2048"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        vb_error error = {0};
        vb_output output = {.path = cases[i].path,
                            .volume = {cases[i].size, vb_format_named("r8"), .levels = 2}};
        const vb_target *target = vb_target_named(cases[i].engine, &error);
        assert_false(target && vb_target_fit(target, &output, &(vb_text){0}, &error));
        assert_contains(error.message, cases[i].words);
    }
}

static void godot_takes_what_its_rules_allow(void **state)
{
    (void)state;
    static const vb_size sizes[] = {
        {{8, 8, 257}}, {{16, 16, 32}}, {{8192, 2, 1}}, {{16, 16, 31}}, {{2, 16, 16}}};
    for (unsigned i = 0; i < VB_COUNT(sizes); i++) {
        vb_text changes = {0};
        vb_volume volume = {sizes[i], vb_format_named("r8"), .levels = i < 2 ? 1 : 2};
        assert_int_equal(fitted("godot", "a.png", volume, &changes).engine_makes_mips, i >= 2);
        vb_text_free(&changes);
    }
}

static void colour_is_rgba8_with_srgb_on(void **state)
{
    (void)state;
    static const char *const cases[][3] = {{"unity", "a.png", "(Color Texture): on"},
                                           {"unreal", "a.png", "sRGB: on"},
                                           {"godot", "a.png", ": source_color,"},
                                           {"bevy", "a.ktx2", "is_srgb = true"},
                                           {"three", "a.ktx2", "it is sRGB"}};
    static const char *const formats[] = {"rgba8", "rgba16f", "r8"};
    for (size_t i = 0; i < 3 * VB_COUNT(cases); i++) {
        vb_text changes = {0};
        vb_text advice = {0};
        vb_volume volume = {
            {{8, 8, 8}}, vb_format_named(formats[i % 3]), .levels = 1, .srgb = true};
        vb_output output = fitted(cases[i / 3][0], cases[i / 3][1], volume, &changes);
        vb_target_advise(&output, &advice);
        bool is_colour = volume.format->channels == 4;
        assert_int_equal(output.volume.srgb, is_colour);
        assert_int_equal(strstr(advice.data, cases[i / 3][2]) != NULL, is_colour);
        if (is_colour)
            assert_string_equal(output.volume.format->name, "rgba8");
        else
            assert_contains(changes.data, "no sRGB label");
        vb_text_free(&advice);
        vb_text_free(&changes);
    }
}

// Writes 8x8 slices to fog.png over the settings `old`, which may be NULL, like `engine`.
static void assert_import_becomes(const char *old, const char *engine, uint32_t depth, bool mips,
                                  const char *expected)
{
    remove("fog.png.import");
    if (old)
        write_bytes("fog.png.import", old, strlen(old));
    voxels *volume = voxels_random((vb_size){{8, 8, depth}}, "r8", false);
    vb_output output = {.path = "fog.png", .volume = volume->source.volume};
    output.volume.levels += mips;
    vb_text changes = {0};
    if (engine)
        output = fitted(engine, output.path, output.volume, &changes);
    char **paths = NULL;
    vb_output_side_files(&output, &paths);
    assert_int_equal(arrlen(paths), !old || strcmp(old, expected) != 0);
    save(volume, output);
    vb_text settings = contents_of("fog.png.import");
    assert_string_equal(settings.data, expected);
    vb_text_free(&settings);
    vb_strings_free(paths);
    vb_text_free(&changes);
    voxels_free(volume);
}

#define IMPORT(importer, type, mode, mips, columns, rows)                                         \
    "[remap]\n\nimporter=\"" importer "\"\ntype=\"" type "\"\nuid=\"uid://b2x\"\n"                \
    "path=\"res://.godot/imported/fog.png-1.ctex3d\"\nmetadata={\n\"vram_texture\": false\n}\n\n" \
    "[deps]\n\nsource_file=\"res://fog.png\"\n\n"                                                 \
    "[params]\n\ncompress/mode=" #mode "\ncompress/channel_pack=1\nmipmaps/generate=" mips        \
    "\nmipmaps/limit=2\n"                                                                         \
    "slices/horizontal=" #columns "\nslices/vertical=" #rows "\n"
#define VOLUME(...) IMPORT("3d_texture", "CompressedTexture3D", __VA_ARGS__)
#define IMAGE(...) IMPORT("texture", "CompressedTexture2D", __VA_ARGS__)

static void godot_settings_change_only_where_they_must(void **state)
{
    (void)state;
    assert_import_becomes(
        NULL, "godot", 6, true,
        "[remap]\n\nimporter=\"3d_texture\"\ntype=\"CompressedTexture3D\"\n\n[params]\n\ncompress/"
        "mode=3\n"
        "compress/channel_pack=1\nmipmaps/generate=true\nslices/horizontal=3\nslices/vertical=2\n");
    run("pngcheck fog.png | grep -q 24x16");
    assert_import_becomes(VOLUME(2, "true", 8, 8), "godot", 6, false, VOLUME(2, "true", 3, 2));
    assert_import_becomes(VOLUME(1, "false", 8, 8), "godot", 6, true, VOLUME(3, "true", 3, 2));
    assert_import_becomes(VOLUME(3, "true", 8, 8), "godot", 16, false, VOLUME(3, "false", 4, 4));
    assert_import_becomes(IMAGE(0, "true", 8, 8), "godot", 6, false, VOLUME(3, "false", 3, 2));
}

static void the_grid_follows_without_the_target(void **state)
{
    (void)state;
    assert_import_becomes(VOLUME(1, "true", 8, 8), NULL, 6, false, VOLUME(1, "true", 3, 2));
    assert_import_becomes(VOLUME(1, "true", 8, 8), "unity", 1, false, VOLUME(1, "true", 1, 1));
    assert_import_becomes(VOLUME(3, "true", 3, 2), NULL, 6, false, VOLUME(3, "true", 3, 2));
    assert_import_becomes(IMAGE(0, "true", 8, 8), NULL, 6, false, IMAGE(0, "true", 8, 8));
#define BY_HAND                                              \
    "\xEF\xBB\xBF[remap]\r\n importer = \"3d_texture\" ; a " \
    "volume\r\n[params]\r\nslices/horizontal = "
    assert_import_becomes(BY_HAND "30", NULL, 6, false, BY_HAND "3\r\nslices/vertical=2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_engine_takes_every_format_and_says_what_changed),
        cmocka_unit_test(each_engine_gets_a_format_that_it_keeps),
        cmocka_unit_test(what_an_engine_cannot_load_is_refused),
        cmocka_unit_test(godot_takes_what_its_rules_allow),
        cmocka_unit_test(colour_is_rgba8_with_srgb_on),
        cmocka_unit_test(godot_settings_change_only_where_they_must),
        cmocka_unit_test(the_grid_follows_without_the_target),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
