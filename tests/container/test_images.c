// TGA, BMP and EXR against ImageMagick and OpenImageIO, and the two ways to decode a PNG.
#include "base/memory.h"
#include "container/png_strips.h"
#include "support/volume_files.h"

#include <stdlib.h>
#include <string.h>

static void assert_reads_as(const char *path, const char *raw)
{
    voxels *found = voxels_from(open_source(path, NULL));
    vb_text expected = contents_of(raw);
    if (expected.length != vb_level_bytes(&found->source.volume, 0) ||
        memcmp(found->levels[0], expected.data, expected.length) != 0)
        fail_msg("%s is not read as %s", path, raw);
    vb_text_free(&expected);
    voxels_free(found);
}

static void assert_cut_short_fails(const char *path)
{
    vb_text bytes = contents_of(path);
    for (size_t quarters = 1; quarters < 4; quarters++) {
        write_bytes("short.bytes", bytes.data, bytes.length * quarters / 4);
        assert_unreadable("short.bytes", NULL, "short.bytes");
    }
    vb_text_free(&bytes);
}

static void imagemagicks_bitmaps_are_read_as_it_shows_them(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"tga:", "-alpha off"},
        {"tga:", ""},
        {"tga:", "-compress RLE"},
        {"tga:", "-alpha off -colors 9 -type Palette"},
        {"tga:", "-alpha off -orient TopLeft"},
        {"bmp3:", "-alpha off"},
        {"bmp:", "-alpha off"},
        {"bmp:", ""},
        {"bmp3:", "-alpha off -colors 9 -type Palette -compress None"},
    };
    voxels *volume = voxels_random((vb_size){{37, 21, 1}}, "rgba8", false);
    save(volume, (vb_output){.path = "in.png"});
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        run("convert in.png %s %sa.bytes && convert %.3s:a.bytes -auto-orient -depth 8 rgba:a.raw",
            cases[i][1], cases[i][0], cases[i][0]);
        assert_reads_as("a.bytes", "a.raw");
        assert_cut_short_fails("a.bytes");
    }
    run("convert in.png -colors 9 -alpha off -type Palette -compress RLE bmp3:rle.bmp");
    assert_unreadable("rle.bmp", NULL, "24 bits");
    voxels_free(volume);
}

static void a_strip_stored_bottom_up_has_its_first_slice_on_top(void **state)
{
    (void)state;
    static const uint8_t tga[] = {0, 0,  3, [12] = 2, 0, 6, 0, 8, 0, 11, 12,
                                  9, 10, 7, 8,        5, 6, 3, 4, 1, 2};
    write_bytes("strip.tga", tga, sizeof tga);
    voxels *expected = voxels_create((vb_size){{2, 2, 3}}, "r8", false);
    for (uint8_t i = 0; i < 12; i++)
        expected->levels[0][i] = (uint8_t)(i + 1);
    assert_file_holds("strip.tga", &(vb_layout){.columns = 1}, expected);
    vb_source *source = open_source("strip.tga", NULL);
    vb_text advice = {0};
    vb_source_advice(source, &advice);
    assert_contains(advice.data, "--input-size 2x2x3 or --input-columns 1");
    vb_source_destroy(source);
    vb_text_free(&advice);
    voxels_free(expected);
}

static void the_last_row_of_an_atlas_may_be_partly_empty(void **state)
{
    (void)state;
    static const char *const paths[] = {"a.png", "a.tga"};
    voxels *volume = voxels_create((vb_size){{1, 2, 5}}, "rg8", false);
    memcpy(volume->levels[0], "AaBbCcDdEeFfGgHhIiJj", 20);
    static const char image[] = "Aa\0Cc\0Ee\0Bb\0Dd\0Ff\0Gg\0Ii\0\0\0\0Hh\0Jj\0\0\0";
    write_bytes("expected", image, sizeof image);
    for (size_t i = 0; i < VB_COUNT(paths); i++) {
        save(volume, (vb_output){.path = paths[i], .columns = 3});
        run("convert %s -auto-orient -depth 8 rgb:found", paths[i]);
        assert_same_file("found", "expected");
        assert_file_holds(paths[i], NULL, volume);
    }
    voxels_free(volume);
}

static void our_pngs_are_decoded_in_strips_or_else_by_libpng(void **state)
{
    (void)state;
    static const char *const formats[] = {"r8", "rg8", "rgba8", "r16", "rg16", "rgba16"};
    for (size_t f = 0; f < VB_COUNT(formats); f++) {
        // The last takes more than two batches.
        voxels *volume = voxels_random((vb_size){{601, f < 5 ? 500 : 3700, 1}}, formats[f], false);
        save(volume, (vb_output){.path = "a.png"});
        assert_file_holds("a.png", NULL, volume);
        vb_text png = contents_of("a.png");
        const char *first = memmem(png.data, png.length, "IDAT", 4);
        size_t pixel_bytes = volume->source.volume.format->bytes * (f % 3 == 1 ? 3 : 2) / 2;
        vb_file *file = vb_file_from_memory("a.png", png.data, png.length, &(vb_error){0});
        vb_png_strips *strips =
            vb_png_strips_create(file, (uint64_t)(first - 4 - png.data), 601 * pixel_bytes,
                                 pixel_bytes, volume->source.volume.size.axis[1]);
        assert_true(strips && vb_png_strips_row(strips));
        vb_png_strips_destroy(strips);
        vb_file_close(file);

        // An empty chunk before the end is valid, but not what the strips expect.
        static const char tail[] = "\0\0\0\0IDAT\x35\xAF\x06\x1E\0\0\0\0IEND\xAE\x42\x60\x82";
        png.length -= 12;
        vb_text_append(&png, tail, sizeof tail - 1);
        write_bytes("a.png", png.data, png.length);
        assert_file_holds("a.png", NULL, volume);
        png.data[png.length / 2] ^= 1;
        write_bytes("a.png", png.data, png.length);
        assert_unreadable("a.png", NULL, "damaged");
        vb_text_free(&png);
        voxels_free(volume);
    }
}

// Few enough different values that every method compresses them.
static voxels *smooth_floats(const char *format)
{
    voxels *volume = voxels_create((vb_size){{75, 70, 1}}, format, false);
    const vb_volume *shape = &volume->source.volume;
    size_t channels = shape->format->channels;
    for (size_t i = 0; i < vb_size_voxels(shape->size) * channels; i++) {
        size_t steps = i / channels % 97 + 20 * (i % channels);
        float value = (float)steps / 8 - 3;
        uint16_t half = vb_float_to_half(value);
        if (shape->format->component == VB_HALF)
            memcpy(volume->levels[0] + i * sizeof half, &half, sizeof half);
        else
            memcpy(volume->levels[0] + i * sizeof value, &value, sizeof value);
    }
    return volume;
}

// OpenImageIO reads ours, and writes it again in each way.
static void exr_agrees_with_openimageio(void **state)
{
    (void)state;
    static const char *const formats[] = {"r16f", "rg16f", "rgba16f", "r32f", "rg32f", "rgba32f"};
    static const char *const paths[] = {"none.exr", "rle.exr", "zips.exr", "piz.exr", "tiled.exr"};
    for (size_t f = 0; f < VB_COUNT(formats); f++) {
        voxels *volume = smooth_floats(formats[f]);
        save(volume, (vb_output){.path = "ours.exr"});
        run("oiiotool ours.exr --compression none -o none.exr --compression rle -o rle.exr "
            "--compression zips -o zips.exr "
            "--compression piz -o piz.exr --origin -5+7 --tile 32 16 -o tiled.exr");
        for (size_t i = 0; i < VB_COUNT(paths); i++) {
            assert_file_holds(paths[i], NULL, volume);
            assert_cut_short_fails(paths[i]);
        }
        voxels_free(volume);
    }
}

static void an_exr_gives_its_colour_and_no_other_layer(void **state)
{
    (void)state;
    run("oiiotool --pattern constant:color=-1,2,0.1,9 2x1 4 --chnames R,G,B,Z -d half -d B=float "
        "-o mixed.exr "
        "--chnames a.R,a.G,a.B,Z -o layers.exr");
    write_bytes("expected", (float[]){-1, 2, 0.1F, 1, -1, 2, 0.1F, 1}, 8 * sizeof(float));
    assert_reads_as("mixed.exr", "expected");
    run("oiiotool mixed.exr --compression b44 -o b44.exr");
    assert_unreadable("b44.exr", NULL, "ZIP or PIZ");
    assert_unreadable("layers.exr", NULL, "no channel called R");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(imagemagicks_bitmaps_are_read_as_it_shows_them),
        cmocka_unit_test(a_strip_stored_bottom_up_has_its_first_slice_on_top),
        cmocka_unit_test(the_last_row_of_an_atlas_may_be_partly_empty),
        cmocka_unit_test(our_pngs_are_decoded_in_strips_or_else_by_libpng),
        cmocka_unit_test(exr_agrees_with_openimageio),
        cmocka_unit_test(an_exr_gives_its_colour_and_no_other_layer),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
