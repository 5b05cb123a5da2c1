// Whatever part of a document the viewer reads holds the same bytes as the baked file.
#include "support/testing.h"

#include "base/memory.h"
#include "viewer/device.h"
#include "viewer/document.h"
#include "volume/filter.h"

static bool carry_on(void *context, double done)
{
    (void)context, (void)done;
    return true;
}

static void check_box(vb_document *document, volbake_device *device, unsigned level, vb_box box,
                      uint64_t budget, const uint8_t *expected)
{
    vb_error error = {0};
    vb_fetch fetch = {.level = level};
    assert_true(vb_fetch_start(&fetch, document, box, budget, &error));
    while (!vb_fetch_done(&fetch)) {
        if (!vb_fetch_advance(&fetch, document, &(vb_bake_environment){device, 0, {carry_on, NULL}},
                              &error))
            fail_msg("%s", error.message);
    }
    const vb_voxel_grid *grid = &fetch.grid;
    const uint32_t *held = grid->size.axis;
    size_t bytes = grid->format->bytes;
    vb_size size = vb_level_size(document->volume.size, level);
    assert_true(vb_size_voxels(grid->size) * bytes <= budget);
    for (uint32_t i = 0; i < vb_size_voxels(grid->size); i++) {
        uint32_t at[3] = {i % held[0], i / held[0] % held[1], i / held[0] / held[1]};
        size_t index = 0;
        for (size_t axis = 3; axis-- > 0;)
            index = index * size.axis[axis] + box.origin[axis] + at[axis] * grid->step;
        assert_memory_equal(vb_voxel_grid_voxel(grid, at), expected + index * bytes, bytes);
    }
    vb_voxel_grid_free(&fetch.grid);
}

static void check_document(vb_document *document, volbake_device *device)
{
    voxels *baked =
        voxels_from(vb_source_decompress(open_source("baked.ktx2", NULL), &(vb_error){0}));
    for (unsigned level = 0; level < VB_MIN(document->volume.levels, 3); level++) {
        const uint8_t *expected = baked->levels[level];
        vb_box whole = {.size = vb_level_size(document->volume.size, level)};
        check_box(document, device, level, whole, 64 * VB_MIB, expected);
        check_box(document, device, level, whole, 700, expected);
        for (unsigned i = 0; i < 9; i++) {
            vb_box slice = whole;
            slice.origin[i / 3] = (whole.size.axis[i / 3] - 1) * (i % 3) / 2;
            slice.size.axis[i / 3] = 1;
            check_box(document, device, level, slice, i % 3 == 1 ? 100 : 64 * VB_MIB, expected);
        }
    }
    voxels_free(baked);
    vb_document_destroy(document);
}

static void check(void **state, volbake_overrides overrides)
{
    write_text("fog.yaml", "channels:\n  r: autolevel(value(cells=5))\n  g: p.x * p.y + p.z / 3\n");
    vb_error error = {0};
    const char *path = "baked.ktx2";
    volbake_options options = {overrides, {&path, .path_count = 1}};
    vb_document *preset =
        vb_document_open(&(volbake_subject){.path = "fog.yaml"}, &options, "", &error);
    if (!preset || !vb_document_bake_files(
                       preset, &(vb_bake_environment){*state, 0, {carry_on, NULL}}, &error)) {
        fail_msg("%s", error.message);
        return;
    }
    check_document(preset, *state);
    vb_document *file = vb_document_open(&(volbake_subject){.path = path}, NULL, "", &error);
    assert_false(file->description->bakes_recipe);
    check_document(file, *state);
}

static void rounding_and_mips_are_the_files(void **state)
{
    check(state, (volbake_overrides){.size = {33, 17, 5}, .format = "rg16f", .mips = VOLBAKE_ON});
}

static void moved_voxels_are_the_files(void **state)
{
    check(state, (volbake_overrides){.size = {19, 12, 7},
                                     .format = "rg16",
                                     .axes = "zxy",
                                     .flip = "xz",
                                     .mips = VOLBAKE_ON});
}

static void block_compression_is_the_files(void **state)
{
    check(
        state,
        (volbake_overrides){
            .size = {22, 6, 13}, .format = "bc5", .axes = "xzy", .flip = "y", .mips = VOLBAKE_ON});
}

static void a_volume_of_several_pieces_is_the_files(void **state)
{
    check(state, (volbake_overrides){.size = {150, 130, 31}, .format = "rg8"});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounding_and_mips_are_the_files),
        cmocka_unit_test(moved_voxels_are_the_files),
        cmocka_unit_test(block_compression_is_the_files),
        cmocka_unit_test(a_volume_of_several_pieces_is_the_files),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
