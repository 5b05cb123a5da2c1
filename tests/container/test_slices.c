// Volumes that come as numbered files, as arrays, or behind a header.
#include "base/memory.h"
#include "support/volume_files.h"

#include <stb_ds.h>
#include <string.h>

static void slices_come_back_from_a_folder_or_a_pattern(void **state)
{
    (void)state;
    voxels *volume = voxels_random((vb_size){{7, 5, 12}}, "rg8", false);
    vb_output output = {
        .path = "new/deep/{slice}.png", .volume = volume->source.volume, .recipe = "size: 7"};
    char **paths = NULL, **others = NULL;
    vb_output_files(&output, &paths, &others);
    assert_int_equal(arrlen(paths), 12);
    assert_string_equal(paths[11], "new/deep/0011.png");
    assert_null(others);
    save(volume, output);
    run("cd new/deep && touch 0003.png.meta Thumbs.db ._0001.png README");
    assert_file_holds(output.path, NULL, volume);
    assert_file_holds("new/deep", NULL, volume);
    vb_source *source = open_source("new/deep/", NULL);
    assert_string_equal(source->recipe, "size: 7");
    assert_string_equal(source->data_files[11], paths[11]);
    vb_source_destroy(source);

    save(volume, (vb_output){.path = "{slice}.raw"});
    save(volume, (vb_output){.path = "whole.raw"});
    run("cat 00*.raw | cmp - whole.raw");
    assert_file_holds("{slice}.raw",
                      &(vb_layout){{{7, 5, 1}}, .format = volume->source.volume.format}, volume);
    vb_strings_free(paths);
    voxels_free(volume);
}

static void unpadded_numbers_sort_as_numbers_and_may_start_at_1(void **state)
{
    (void)state;
    voxels *volume = voxels_random((vb_size){{3, 2, 11}}, "rgba8", false);
    save(volume, (vb_output){.path = "{slice}.png"});
    run("mkdir u && for i in $(seq 0 10); do convert $(printf %%04d $i).png -orient TopLeft "
        "\"u/noise3d($((i + 1)))_64.tga\"; done");
    assert_file_holds("u", NULL, volume);
    run("cp 0000.png u/preview.png");
    assert_unreadable("u", NULL, "preview.png");
    assert_file_holds("u/noise3d({slice})_64.tga", NULL, volume);
    run("rm u/preview.png && cd u && cp 'noise3d(2)_64.tga' 'noise3d(02)_64.tga'");
    assert_unreadable("u", NULL, "the same number");
    run("cd u && mv 'noise3d(02)_64.tga' .kept && convert -size 3x3 xc:red 'noise3d(9)_64.tga'");
    assert_unreadable("u", NULL, "noise3d(9)_64.tga: it is 3x3");
    run("cd u && truncate -s 30 'noise3d(7)_64.tga'");
    assert_unreadable("u", NULL, "noise3d(7)_64.tga: it is cut short");
    run("cd u && rm 'noise3d(10)_64.tga'");
    assert_unreadable("u", NULL, "noise3d(10)_64.tga is missing");
    run("cd u && rm 'noise3d(1)_64.tga'");
    assert_unreadable("u", NULL, "before noise3d(2)_64.tga are missing");
    assert_unreadable("u/{slice}.png", NULL, "no file");
    voxels_free(volume);
}

static void our_own_slices_know_how_many_they_are(void **state)
{
    (void)state;
    voxels *deep = voxels_random((vb_size){{2, 2, 5}}, "r8", false);
    voxels *volume = voxels_random((vb_size){{2, 2, 3}}, "r8", false);
    vb_output output = {.path = "own/{slice}.tga", .volume = volume->source.volume};
    save(deep, output);
    vb_text notes = {0};
    vb_output_note_losses(&output, &notes);
    assert_contains(notes.data, "own/0003.tga");
    save(volume, output);
    assert_unreadable("own", NULL, "from own/0003.tga on are of another");
    assert_file_holds("own", &(vb_layout){.size = {{2, 2, 3}}}, volume);
    run("rm own/000[234].tga");
    assert_unreadable("own", NULL, "slices are missing");
    vb_text_free(&notes);
    voxels_free(volume);
    voxels_free(deep);
}

static void no_slice_appears_before_the_commit(void **state)
{
    (void)state;
    voxels *volume = voxels_random((vb_size){{2, 2, 5}}, "r8", false);
    vb_error error = {0};
    vb_file **files = NULL;
    vb_sink *sink = vb_output_open(
        &(vb_output){.path = "none/{slice}.png", .volume = volume->source.volume}, &files, &error);
    assert_ok(sink != NULL, &error);
    voxels_send(volume, sink, 3);
    assert_int_equal(arrlen(files), 5);
    for (size_t i = 0; i < arrlenu(files); i++)
        vb_file_close(files[i]);
    run("rmdir none");
    arrfree(files);
    voxels_free(volume);
}

static void the_layers_of_an_array_are_slices(void **state)
{
    (void)state;
    voxels *volume = voxels_create((vb_size){{2, 2, 2}}, "r8", false);
    memcpy(volume->levels[0], "abcdefgh", 8);
    // Each layer of this DDS is followed by its mip.
    uint32_t dds[40] = {0x20534444, 124,        0x21007,   2, 2, [7] = 2, [19] = 32,
                        4,          0x30315844, [32] = 61, 3, 0, 2};
    memcpy(&dds[37], "abcd-efgh-", 10);
    write_bytes("array.dds", dds, 158);
    assert_file_holds("array.dds", NULL, volume);
    write_bytes("array.dds", dds, 155);
    assert_unreadable("array.dds", NULL, "cut short");

    save(volume, (vb_output){.path = "array.ktx2"});
    vb_text ktx = contents_of("array.ktx2");
    memcpy(ktx.data + 28, (uint32_t[]){0, 2}, 8); // the depth and the layers
    write_bytes("array.ktx2", ktx.data, ktx.length);
    assert_file_holds("array.ktx2", NULL, volume);
    vb_text_free(&ktx);
    voxels_free(volume);
}

static void raw_voxels_may_follow_a_header_and_have_three_channels(void **state)
{
    (void)state;
    voxels *volume = voxels_create((vb_size){{2, 1, 1}}, "rgba8", false);
    memcpy(volume->levels[0], "rgb\xFFRGB\xFF", 8);
    write_bytes("a.dat", "head:rgbRGB", 11);
    vb_layout layout = {{{2, 1, 1}}, .format = vb_layout_format_named("RGB8")};
    assert_unreadable("a.dat", &layout, "--input-offset 5");
    layout.offset = 5;
    assert_file_holds("a.dat", &layout, volume);
    layout.offset = UINT64_MAX;
    assert_unreadable("a.dat", &layout, "the offset of");
    assert_null(vb_format_named("rgb8"));
    voxels_free(volume);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slices_come_back_from_a_folder_or_a_pattern),
        cmocka_unit_test(unpadded_numbers_sort_as_numbers_and_may_start_at_1),
        cmocka_unit_test(our_own_slices_know_how_many_they_are),
        cmocka_unit_test(no_slice_appears_before_the_commit),
        cmocka_unit_test(the_layers_of_an_array_are_slices),
        cmocka_unit_test(raw_voxels_may_follow_a_header_and_have_three_channels),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
