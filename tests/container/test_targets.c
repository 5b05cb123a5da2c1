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

// Whether every value of one component is also one of the other.
static bool holds(vb_component wide, vb_component narrow)
{
    return wide == narrow || wide == VB_FLOAT;
}

static void fit_by_itself(const vb_target *target, vb_volume volume)
{
    char *path = vb_string_printf("fog.%s", vb_target_extension(target, &volume));
    vb_text changes = {0};
    vb_text advice = {0};
    vb_text_printf(&changes, "%s", "");
    vb_output output = fitted(target->name, path, volume, &changes);
    const vb_format *format = output.volume.format;
    assert_int_equal(format->channels, volume.format->channels);
    if (!holds(format->component, volume.format->component))
        fail_msg("%s turns %s into %s", target->name, volume.format->name, format->name);
    assert_int_equal(strstr(changes.data, "instead of") != NULL, format != volume.format);
    assert_int_equal(strstr(changes.data, "no mips") != NULL,
                     output.volume.levels != volume.levels);
    vb_target_advise(&output, &advice);
    assert_contains(advice.data, path);
    vb_text_free(&advice);
    vb_text_free(&changes);
    free(path);
}

static void a_target_by_itself_loses_no_value_and_says_what_changed(void **state)
{
    (void)state;
    for (size_t t = 0; t < vb_target_count; t++)
        for (size_t f = 0; f < vb_format_count; f++)
            for (unsigned i = 0; i < 6; i++)
                fit_by_itself(vb_targets[t], (vb_volume){{{8, 4, i % 3 ? 6 : 1}},
                                                         &vb_formats[f],
                                                         .levels = i < 3 ? 1 : 4,
                                                         .flipbook = i % 3 == 2});
}

static void the_format_and_shape_pick_the_file(void **state)
{
    (void)state;
    static const struct {
        const char *engine, *format;
        vb_size size;
        bool mips;
        const char *extension;
    } cases[] = {
        {"godot", "rgba8", {{8, 8, 8}}, false, "png"},
        {"godot", "rgba8", {{8, 8, 8}}, true, "ctex3d"},
        {"godot", "rg32f", {{8, 8, 8}}, false, "ctex3d"},
        {"godot", "r16", {{8, 8, 1}}, false, "ctex"},
        {"godot", "r8", {{256, 256, 67}}, false, "ctex3d"},
        {"unity", "r16", {{8, 8, 8}}, true, "png"},
        {"unity", "rgba16f", {{8, 8, 8}}, false, "asset"},
        {"unreal", "r8", {{8, 8, 8}}, false, "png"},
        {"unreal", "r32f", {{8, 8, 8}}, true, "exr"},
        {"blender", "r8", {{8, 8, 8}}, false, "vdb"},
        {"blender", "r32f", {{8, 8, 1}}, false, "exr"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        vb_volume volume = {cases[i].size, vb_format_named(cases[i].format),
                            .levels = cases[i].mips ? 4 : 1};
        assert_string_equal(
            vb_target_extension(vb_target_named(cases[i].engine, &(vb_error){0}), &volume),
            cases[i].extension);
    }
}

static void a_file_that_is_named_gets_the_nearest_format(void **state)
{
    (void)state;
    static const char *const cases[][4] = {
        {"Godot", "a.png", "rgba16", "rgba8"}, {"unity", "a.png", "rg32f", "rg16"},
        {"unreal", "a.png", "bc4", "r8"},      {"bevy", "a.dds", "rgba8", "rgba8"},
        {"three", "a.ktx2", "r16", "r32f"},    {"unreal", "a.exr", "r8", "r32f"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        vb_text changes = {0};
        vb_volume volume = {{{8, 8, 8}}, vb_format_named(cases[i][2]), .levels = 1};
        assert_string_equal(fitted(cases[i][0], cases[i][1], volume, &changes).volume.format->name,
                            cases[i][3]);
        vb_text_free(&changes);
    }
}

static void unreal_says_what_lies_on_its_side_and_what_gets_no_mips(void **state)
{
    (void)state;
    for (unsigned i = 0; i < 2; i++) {
        vb_text changes = {0};
        vb_text advice = {0};
        vb_volume volume = {{{8, 8, i ? 8 : 6}}, vb_format_named("r16f"), .levels = 4};
        vb_output output = fitted("unreal", "a.exr", volume, &changes);
        output.turned = i;
        vb_target_advise(&output, &advice);
        assert_int_equal(strstr(advice.data, "on its side") == NULL, i);
        assert_int_equal(strstr(advice.data, "8x6 no mips") == NULL, i);
        vb_text_free(&advice);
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
        {"godot", "a.ktx2", {{8, 8, 8}}, "one of .png, .ctex3d, .dds"},
        {"godot", "a.dds", {{8, 8, 8}}, "use .ctex3d"},
        {"godot", "a.ctex3d", {{8, 8, 8}}, "all mips or none"},
        {"unity", "{slice}.png", {{8, 8, 8}}, "a single file"},
        {"unity", "a.png", {{256, 256, 67}}, "empty tiles"},
        {"godot", "a.png", {{8192, 2, 2}}, "2048"},
        {"godot", "a.png", {{16, 16, 32}}, "a depth of 31"},
        {"unity", "a.png", {{4096, 8, 2}}, "2048"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        vb_error error = {0};
        vb_output output = {.path = cases[i].path,
                            .volume = {cases[i].size, vb_format_named("r8"), .levels = 2}};
        const vb_target *target = vb_target_named(cases[i].engine, &error);
        vb_text changes = {0};
        assert_false(target && vb_target_fit(target, &output, &changes, &error));
        assert_contains(error.message, cases[i].words);
        vb_text_free(&changes);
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
    static const char *const cases[][3] = {{"unity", "a.png", "sRGB colour"},
                                           {"unreal", "a.png", "sRGB: on"},
                                           {"godot", "a.png", ": source_color,"},
                                           {"bevy", "a.ktx2", "sRGB colour"},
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
    char **images = NULL;
    vb_output_files(&output, &images, &paths);
    assert_int_equal(arrlen(paths), engine || strcmp(old, expected) != 0);
    vb_strings_free(images);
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
    assert_import_becomes(VOLUME(1, "true", 8, 8), NULL, 1, false, VOLUME(1, "true", 1, 1));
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
        cmocka_unit_test(a_target_by_itself_loses_no_value_and_says_what_changed),
        cmocka_unit_test(the_format_and_shape_pick_the_file),
        cmocka_unit_test(a_file_that_is_named_gets_the_nearest_format),
        cmocka_unit_test(unreal_says_what_lies_on_its_side_and_what_gets_no_mips),
        cmocka_unit_test(what_an_engine_cannot_load_is_refused),
        cmocka_unit_test(godot_takes_what_its_rules_allow),
        cmocka_unit_test(colour_is_rgba8_with_srgb_on),
        cmocka_unit_test(godot_settings_change_only_where_they_must),
        cmocka_unit_test(the_grid_follows_without_the_target),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
