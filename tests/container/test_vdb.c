// OpenVDB's own library reads what we write.
#include "base/memory.h"
#include "support/volume_files.h"

#include <stdlib.h>
#include <string.h>

static void assert_library_finds(const voxels *volume, const char *expected)
{
    const uint32_t *size = volume->source.volume.size.axis;
    save(volume, (vb_output){.path = "a.vdb", .recipe = "channels: {r: 0}"});
    // Debian's own Python is the one that has its packages.
    run("/usr/bin/python3 \"$VOLBAKE_SOURCE/tests/container/read_vdb.py\" a.vdb %ux%ux%u >found",
        size[0], size[1], size[2]);
    vb_text found = contents_of("found");
    assert_string_equal(found.data, expected);
    vb_text_free(&found);
}

// The grid has `count` channels from `first` on, less `zero`. A vector of two has a z of 0.
static void assert_grid(const voxels *volume, const char *path, size_t first, size_t count,
                        float zero)
{
    const vb_volume *shape = &volume->source.volume;
    size_t floats = count > 1 ? 3 : 1;
    vb_text found = contents_of(path);
    assert_int_equal(found.length, vb_size_voxels(shape->size) * floats * sizeof(float));
    for (size_t i = 0; i < vb_size_voxels(shape->size); i++) {
        float expected[4], values[3];
        vb_format_decode(shape->format, volume->levels[0] + i * shape->format->bytes, 1, expected);
        memcpy(values, found.data + i * floats * sizeof(float), floats * sizeof(float));
        for (size_t c = 0; c < floats; c++)
            if (values[c] != (c < count ? expected[first + c] - zero : 0))
                fail_msg("voxel %zu of %s differs", i, path);
    }
    vb_text_free(&found);
}

static void vectors_and_a_lone_channel_get_their_usual_names(void **state)
{
    (void)state;
    voxels *volume = voxels_random((vb_size){{131, 9, 17}}, "rgba32f", false);
    volume->source.volume.vectors = (vb_vectors){0, 3, 0};
    assert_true(
        vb_volume_set_voxel_size(&volume->source.volume, (double[]){0.5, 2, 3}, &(vb_error){0}));
    assert_library_finds(
        volume,
        "recipe\ndensity float leaves=102 at 0.5 2 3\nvelocity vec3s leaves=102 at 0.5 2 3\n");
    assert_grid(volume, "velocity.raw", 0, 3, 0);
    assert_grid(volume, "density.raw", 3, 1, 0);
    for (size_t i = 0; i < vb_size_voxels(volume->source.volume.size); i++)
        memcpy(volume->levels[0] + 16 * i + 12, &(float){1}, sizeof(float));
    assert_library_finds(volume, "recipe\nvelocity vec3s leaves=102 at 0.5 2 3\n");
    voxels_free(volume);
}

static void named_grids_follow_a_swizzle_and_lose_their_bias(void **state)
{
    (void)state;
    vb_error error = {0};
    voxels *volume = voxels_random((vb_size){{5, 133, 130}}, "rgba8", false);
    vb_volume *shape = &volume->source.volume;
    shape->vectors = (vb_vectors){0, 2, 0.5F};
    assert_ok(vb_volume_name_grid(shape, "rg", "wind", &error) &&
                  vb_volume_name_grid(shape, "a", "heat", &error),
              &error);
    assert_false(vb_volume_name_grid(shape, "b", "heat", &(vb_error){0}));
    assert_false(vb_volume_name_grid(shape, "gb", "other", &(vb_error){0}));
    *shape = vb_swizzled_volume(shape, (vb_swizzle){4, {3, 0, 1, 2}});
    assert_library_finds(volume, "recipe\na float leaves=289 at 1 1 1\nheat float leaves=289 at 1 "
                                 "1 1\nwind vec3s leaves=289 at 1 1 1\n");
    assert_grid(volume, "heat.raw", 0, 1, 0);
    assert_grid(volume, "wind.raw", 1, 2, 0.5F);
    assert_grid(volume, "a.raw", 3, 1, 0);
    voxels_free(volume);
}

// Over 4,096 voxels take a second child of the root.
static void empty_leaves_are_left_out_and_a_scan_keeps_its_place(void **state)
{
    (void)state;
    voxels *volume = voxels_create((vb_size){{4200, 9, 10}}, "rg8", false);
    static const size_t voxels_set[] = {3, 4150, 4200 * 90 - 1};
    for (size_t i = 0; i < VB_COUNT(voxels_set); i++)
        volume->levels[0][2 * voxels_set[i]] = (uint8_t)(100 + i);
    volume->source.volume.space = (vb_space){
        3, {{0, 2, 0}, {-1, 0, 0}, {0, 0, 4}}, .has_origin = true, .origin = {10, 20, 30}};
    assert_library_finds(volume,
                         "recipe\ng float leaves=0 at 9 22 34\nr float leaves=3 at 9 22 34\n");
    assert_grid(volume, "r.raw", 0, 1, 0);
    assert_unreadable("a.vdb", NULL, "only writes them");
    voxels_free(volume);
}

static void the_uuid_follows_the_content(void **state)
{
    (void)state;
    voxels *volume = voxels_random((vb_size){{9, 9, 9}}, "r16f", false);
    save_cut(volume, (vb_output){.path = "a.vdb"}, 1);
    save_cut(volume, (vb_output){.path = "b.vdb"}, 100);
    assert_same_file("a.vdb", "b.vdb");
    volume->levels[0][100] ^= 1;
    save(volume, (vb_output){.path = "b.vdb"});
    run("! cmp -s -n 57 a.vdb b.vdb");
    voxels_free(volume);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vectors_and_a_lone_channel_get_their_usual_names),
        cmocka_unit_test(named_grids_follow_a_swizzle_and_lose_their_bias),
        cmocka_unit_test(empty_leaves_are_left_out_and_a_scan_keeps_its_place),
        cmocka_unit_test(the_uuid_follows_the_content),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
