#include "base/memory.h"
#include "support/voxels.h"
#include "volume/filter.h"

#include <stdlib.h>
#include <string.h>

static void assert_level_moved(const voxels *before, const voxels *after, unsigned level,
                               vb_orientation o)
{
    vb_size from = vb_level_size(before->source.volume.size, level);
    vb_size to = vb_level_size(after->source.volume.size, level);
    size_t bytes = before->source.volume.format->bytes;
    for (size_t i = 0, count = vb_size_voxels(to); i < count; i++) {
        size_t at[3] = {i % to.axis[0], i / to.axis[0] % to.axis[1], i / to.axis[0] / to.axis[1]};
        size_t was[3] = {0};
        for (unsigned a = 0; a < 3; a++)
            was[o.axes[a]] = o.flip[a] ? to.axis[a] - 1 - at[a] : at[a];
        size_t source = (was[2] * from.axis[1] + was[1]) * from.axis[0] + was[0];
        if (memcmp(after->levels[level] + i * bytes, before->levels[level] + source * bytes,
                   bytes) != 0)
            fail_msg("voxel %zu of level %u is wrong", i, level);
    }
}

static void check_orientation(const voxels *before, const char *axes, unsigned flips)
{
    vb_error error = {0};
    vb_orientation o = {.flip = {flips & 1, flips & 2, flips & 4}};
    assert_ok(vb_orientation_parse_axes(axes, &o, &error), &error);
    const vb_volume *volume = &before->source.volume;
    voxels *after = voxels_create(vb_oriented_size(volume->size, o), volume->format->name, true);
    voxels_send(before, vb_sink_orient(&after->sink, volume, o, &error), flips % 2 ? 9 : 4000);
    assert_true(after->finished);
    for (unsigned level = 0; level < volume->levels; level++)
        assert_level_moved(before, after, level, o);
    voxels_free(after);
}

static const char *const orders[] = {"xyz", "xzy", "yxz", "yzx", "zxy", "zyx"};

static void all_48_orientations_move_every_level(void **state)
{
    (void)state;
    static const char *const formats[] = {"r8", "rg8", "r32f", "rgba16", "rgba32f"};
    for (size_t f = 0; f < VB_COUNT(formats); f++) {
        voxels *before = voxels_random((vb_size){{33, 17, 5}}, formats[f], true);
        for (unsigned i = 0; i < 48; i++)
            check_orientation(before, orders[i / 8], i % 8);
        voxels_free(before);
    }
}

// The first has slices larger than a batch, and outgrows memory; the second has many to a batch.
static void large_volumes_are_oriented_in_pieces(void **state)
{
    (void)state;
    static const vb_size sizes[] = {{{901, 803, 3}}, {{101, 90, 131}}};
    static const unsigned cases[][2] = {{0, 1}, {0, 2}, {0, 4}, {1, 3},
                                        {2, 0}, {3, 6}, {4, 5}, {5, 7}};
    for (size_t s = 0; s < VB_COUNT(sizes); s++) {
        voxels *before = voxels_random(sizes[s], "rgba32f", true);
        for (size_t i = 0; i < VB_COUNT(cases); i++)
            check_orientation(before, orders[cases[i][0]], cases[i][1]);
        voxels_free(before);
    }
}

// No disk holds the 64 TiB that wait here.
static void too_little_scratch_space_shows_before_the_first_voxel(void **state)
{
    (void)state;
    vb_error error = {0};
    voxels *next = voxels_create((vb_size){{1, 1, 1}}, "r8", false);
    vb_volume huge = {
        {{VB_MAX_SIZE, VB_MAX_SIZE, VB_MAX_SIZE}}, vb_format_named("rgba32f"), .levels = 1};
    assert_null(vb_sink_orient(&next->sink, &huge,
                               (vb_orientation){{0, 1, 2}, {false, false, true}}, &error));
    assert_non_null(strstr(error.message, "TMPDIR"));
    voxels_free(next);
}

static voxels *compressed(const voxels *plain, uint64_t most_rows)
{
    vb_error error = {0};
    const vb_volume *volume = &plain->source.volume;
    voxels *blocks = voxels_create(volume->size, volume->format->channels == 1 ? "bc4" : "bc5",
                                   volume->levels > 1);
    voxels_send(plain, vb_sink_compress(&blocks->sink, &blocks->source.volume, &error), most_rows);
    return blocks;
}

static voxels *decompressed(voxels *blocks)
{
    return voxels_from(vb_source_decompress(&blocks->source, &(vb_error){0}));
}

static void flat_blocks_are_exact(void **state)
{
    (void)state;
    voxels *plain = voxels_create((vb_size){{5, 6, 256}}, "rg8", false);
    for (size_t i = 0; i < vb_level_bytes(&plain->source.volume, 0); i++)
        plain->levels[0][i] = (uint8_t)(i % 2 ? i / 60 : 255 - i / 60);
    voxels *blocks = compressed(plain, 5);
    voxels *back = decompressed(blocks);
    assert_same_voxels(back, plain);
    voxels_free(back);
    voxels_free(blocks);
    voxels_free(plain);
}

// Eight steps over a block's range leave at most a fourteenth of that range.
static void blocks_keep_their_values_within_half_a_step(void **state)
{
    (void)state;
    static const vb_size sizes[] = {{{1, 1, 1}}, {{33, 17, 5}}, {{2050, 1030, 2}}};
    for (size_t s = 0; s < 2 * VB_COUNT(sizes); s++) {
        voxels *plain = voxels_random(sizes[s / 2], s % 2 ? "rg8" : "r8", true);
        const vb_volume *volume = &plain->source.volume;
        for (unsigned level = 0; level < volume->levels; level++)
            for (size_t i = 0, count = vb_level_bytes(volume, level); i < count; i++)
                plain->levels[level][i] = (uint8_t)(100 + plain->levels[level][i] % 57);
        voxels *blocks = compressed(plain, 3);
        voxels *at_once = compressed(plain, UINT32_MAX);
        assert_same_voxels(blocks, at_once);
        voxels *back = decompressed(blocks);
        for (unsigned level = 0; level < volume->levels; level++)
            for (size_t i = 0, count = vb_level_bytes(volume, level); i < count; i++)
                if (abs(back->levels[level][i] - plain->levels[level][i]) > 56 / 14)
                    fail_msg("byte %zu of level %u is too far off", i, level);
        voxels_free(back);
        voxels_free(at_once);
        voxels_free(blocks);
        voxels_free(plain);
    }
}

static void blocks_decode_from_any_row(void **state)
{
    (void)state;
    vb_error error = {0};
    voxels *blocks = voxels_random((vb_size){{7, 6, 3}}, "bc4", false);
    voxels *whole = decompressed(blocks);
    vb_source *source = vb_source_decompress(&blocks->source, &error);
    uint8_t rows[7 * 18];
    for (size_t first = 0; first < 18; first++)
        for (size_t count = 1; first + count <= 18; count++) {
            assert_ok(source->read(source, 0, first, count, rows, &error), &error);
            assert_memory_equal(rows, whole->levels[0] + first * 7, count * 7);
        }
    vb_source_destroy(source);
    voxels_free(whole);
    voxels_free(blocks);
}

static void a_tee_feeds_every_sink(void **state)
{
    (void)state;
    vb_size size = {{5, 4, 3}};
    voxels *all[] = {voxels_random(size, "r16", true), voxels_create(size, "r16", true),
                     voxels_create(size, "r16", true)};
    voxels_send(all[0], vb_sink_tee((vb_sink *[]){&all[1]->sink, &all[2]->sink}, 2, &(vb_error){0}),
                3);
    for (size_t i = 1; i < VB_COUNT(all); i++) {
        assert_true(all[i]->finished);
        assert_same_voxels(all[i], all[0]);
        voxels_free(all[i]);
    }
    voxels_free(all[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_48_orientations_move_every_level),
        cmocka_unit_test(large_volumes_are_oriented_in_pieces),
        cmocka_unit_test(too_little_scratch_space_shows_before_the_first_voxel),
        cmocka_unit_test(flat_blocks_are_exact),
        cmocka_unit_test(blocks_keep_their_values_within_half_a_step),
        cmocka_unit_test(blocks_decode_from_any_row),
        cmocka_unit_test(a_tee_feeds_every_sink),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
