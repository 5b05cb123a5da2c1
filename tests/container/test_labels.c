// What files say about their channels: grey, sRGB and vectors.
#include "base/memory.h"
#include "support/volume_files.h"

#include <string.h>

static vb_volume volume_in(const char *path, const vb_layout *layout)
{
    vb_source *source = open_source(path, layout);
    vb_volume volume = source->volume;
    vb_source_destroy(source);
    return volume;
}

static uint32_t word_in(const char *path, size_t offset)
{
    vb_text bytes = contents_of(path);
    uint32_t word;
    assert_true(offset + sizeof word <= bytes.length);
    memcpy(&word, bytes.data + offset, sizeof word);
    vb_text_free(&bytes);
    return word;
}

static void other_tools_grey_is_grey_and_our_red_is_not(void **state)
{
    (void)state;
    run("convert -size 8x8 gradient: -depth 8 grey.png && convert grey.png grey.jpg && "
        "convert grey.png -alpha set -channel a -evaluate set 50%% -define png:color-type=4 "
        "alpha.png && "
        "convert grey.png PNG24:rgb.png");
    vb_layout red = {.format = vb_format_named("r8")};
    assert_true(volume_in("grey.png", NULL).grey);
    assert_true(volume_in("grey.jpg", NULL).grey);
    assert_true(volume_in("alpha.png", &red).grey);
    assert_false(volume_in("alpha.png", NULL).grey); // it has four channels
    assert_false(volume_in("rgb.png", &red).grey);

    uint32_t luminance[33] = {0x20534444, 124, 0x1007, 1, 1, [19] = 32, 0x20000, 0, 8, 0xFF};
    write_bytes("grey.dds", luminance, sizeof luminance);
    assert_true(volume_in("grey.dds", NULL).grey);

    voxels *ours = voxels_random((vb_size){{4, 4, 1}}, "r8", false);
    static const char *const paths[] = {"a.png", "a.dds", "a.ktx", "a.ktx2"};
    for (size_t i = 0; i < VB_COUNT(paths); i++) {
        save(ours, (vb_output){.path = paths[i]});
        assert_false(volume_in(paths[i], NULL).grey);
    }
    // Both pairs have 18 bytes.
    run("LC_ALL=C sed -i 's/KTXwriter\\x00volbake/KTXswizzle\\x00rrr1\\x00\\x00/' a.ktx2");
    assert_true(volume_in("a.ktx2", NULL).grey);
    assert_file_holds("a.ktx2", NULL, ours);
    voxels_free(ours);
}

static void srgb_is_kept_or_its_loss_is_noted(void **state)
{
    (void)state;
    static const struct {
        const char *path, *format;
        bool kept;
        uint32_t offset, code; // of the format, from each specification
    } cases[] = {
        {"a.ktx2", "rgba8", true, 12, 43},         {"a.ktx2", "r8", true, 12, 15},
        {"a.ktx2", "rgba16", true, 12, 91},        {"a.ktx", "rgba8", true, 28, 0x8C43},
        {"a.ktx", "r8", false, 28, 0x8229},        {"a.dds", "rgba8", true, 128, 29},
        {"a.dds", "rgba16f", false, 128, 10},      {"a.png", "rgba16", true, 37, 0x42475273},
        {"a.nrrd", "rgba8", false, 0, 0x4452524E},
    };
    for (size_t i = 0; i < 2 * VB_COUNT(cases); i++) {
        bool srgb = i % 2;
        const char *path = cases[i / 2].path;
        voxels *volume = voxels_random((vb_size){{4, 4, 2}}, cases[i / 2].format, false);
        volume->source.volume.srgb = srgb;
        vb_output output = {.path = path, .volume = volume->source.volume};
        save(volume, output);
        assert_file_holds(path, NULL, volume);
        assert_int_equal(volume_in(path, NULL).srgb, srgb && cases[i / 2].kept);
        if (srgb)
            assert_int_equal(word_in(path, cases[i / 2].offset), cases[i / 2].code);
        vb_text notes = {0};
        vb_output_note_losses(&output, &notes);
        assert_int_equal(notes.data && strstr(notes.data, "sRGB"), srgb && !cases[i / 2].kept);
        vb_text_free(&notes);
        voxels_free(volume);
    }
    run("pngcheck -q a.png");
}

static void the_ktx2_descriptor_has_srgb_colour_and_linear_alpha(void **state)
{
    (void)state;
    voxels *volume = voxels_random((vb_size){{4, 4, 2}}, "rgba8", false);
    volume->source.volume.srgb = true;
    save(volume, (vb_output){.path = "a.ktx2"});
    uint32_t descriptor = word_in("a.ktx2", 48);
    assert_int_equal(word_in("a.ktx2", descriptor + 12), 0x020101);
    assert_int_equal(word_in("a.ktx2", descriptor + 28 + 3 * 16) >> 24, 0x1F);
    voxels_free(volume);
}

static void vectors_are_kept_without_a_recipe(void **state)
{
    (void)state;
    static const char *const paths[] = {"a.ktx2", "a.ktx", "a.nrrd", "a.nhdr", "a.png"};
    voxels *volume = voxels_random((vb_size){{4, 4, 2}}, "rgba8", false);
    volume->source.volume.vectors = (vb_vectors){1, 3, 128.0F / 255};
    for (size_t i = 0; i < VB_COUNT(paths); i++) {
        save(volume, (vb_output){.path = paths[i]});
        vb_vectors found = volume_in(paths[i], NULL).vectors;
        assert_true(found.first == 1 && found.count == 3 && found.zero == 128.0F / 255);
    }
    assert_int_equal(
        volume_in("a.png", &(vb_layout){.format = vb_format_named("rg8")}).vectors.count, 0);
    voxels_free(volume);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_tools_grey_is_grey_and_our_red_is_not),
        cmocka_unit_test(srgb_is_kept_or_its_loss_is_noted),
        cmocka_unit_test(the_ktx2_descriptor_has_srgb_colour_and_linear_alpha),
        cmocka_unit_test(vectors_are_kept_without_a_recipe),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
