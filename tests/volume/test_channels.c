// Vectors that turn with the voxels, swizzles, and views of one level.
#include "base/memory.h"
#include "support/voxels.h"
#include "volume/filter.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static vb_orientation orientation_of(const char *axes, unsigned flips)
{
    vb_error error = {0};
    vb_orientation o = {.flip = {flips & 1, flips & 2, flips & 4}};
    assert_ok(vb_orientation_parse_axes(axes, &o, &error), &error);
    return o;
}

static voxels *oriented(const voxels *before, vb_orientation o)
{
    vb_error error = {0};
    const vb_volume *volume = &before->source.volume;
    voxels *after =
        voxels_create(vb_oriented_volume(volume, o).size, volume->format->name, volume->levels > 1);
    vb_sink *sink = vb_sink_orient(&after->sink, volume, o, &error);
    assert_ok(sink != NULL, &error);
    voxels_send(before, sink, 5);
    return after;
}

// r is a ramp, and gba its gradient: that must stay so, whichever way the volume is turned.
static void a_gradient_stays_the_gradient_in_all_48_orientations(void **state)
{
    (void)state;
    static const char *const orders[] = {"xyz", "xzy", "yxz", "yzx", "zxy", "zyx"};
    voxels *before = voxels_create((vb_size){{5, 4, 3}}, "rgba32f", false);
    before->source.volume.vectors = (vb_vectors){1, 3, 0};
    for (size_t i = 0; i < 60; i++) {
        size_t ramp = i % 5 + 10 * (i / 5 % 4) + 100 * (i / 20);
        memcpy(before->levels[0] + 16 * i, (float[]){(float)ramp, 1, 10, 100}, 16);
    }
    for (unsigned turn = 0; turn < 48; turn++) {
        voxels *after = oriented(before, orientation_of(orders[turn / 8], turn % 8));
        float values[60][4];
        memcpy(values, after->levels[0], sizeof values);
        const uint32_t *size = after->source.volume.size.axis;
        size_t neighbours[3] = {1, size[0], (size_t)size[0] * size[1]};
        for (size_t i = 0; i < 60; i++)
            for (size_t axis = 0; axis < 3; axis++)
                assert_true(values[i][1 + axis] == values[neighbours[axis]][0] - values[0][0]);
        voxels_free(after);
    }
    voxels_free(before);
}

static void components_are_mirrored_about_their_zero_at_every_level(void **state)
{
    (void)state;
    const struct {
        const char *format;
        float zero;
        const void *before, *after; // x and y change places, and the new y is mirrored
    } cases[] = {
        {"rg8", 0.5F, (uint8_t[]){10, 200}, (uint8_t[]){200, 245}},
        {"rg8", 128.0F / 255, (uint8_t[]){128, 7}, (uint8_t[]){7, 128}},
        {"rg8", 128.0F / 255, (uint8_t[]){0, 7}, (uint8_t[]){7, 255}},
        {"rgba8", 0.5F, (uint8_t[]){0, 1, 2, 3}, (uint8_t[]){1, 255, 2, 3}},
        {"rg16", 0.5F, (uint16_t[]){1, 2}, (uint16_t[]){2, 65534}},
        {"rg16f", 0, (uint16_t[]){0x0001, 0x3C00}, (uint16_t[]){0x3C00, 0x8001}},
        {"rg16f", 0.5F, (uint16_t[]){0x3400, 0x4000}, (uint16_t[]){0x4000, 0x3A00}},
        {"rg32f", 0.5F, (float[]){3, 4}, (float[]){4, -2}},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        voxels *before = voxels_create((vb_size){{1, 1, 2}}, cases[i].format, true);
        before->source.volume.vectors = (vb_vectors){0, 2, cases[i].zero};
        size_t bytes = before->source.volume.format->bytes;
        for (unsigned level = 0; level < 2; level++)
            memcpy(before->levels[level], cases[i].before, bytes);
        voxels *after = oriented(before, orientation_of("yxz", 2));
        for (unsigned level = 0; level < 2; level++)
            assert_memory_equal(after->levels[level], cases[i].after, bytes);
        voxels_free(after);
        voxels_free(before);
    }
}

static void halves_round_to_the_nearest_even(void **state)
{
    (void)state;
    for (uint16_t half = 0; half < 0x7BFF; half++) {
        float value = vb_half_to_float(half);
        float middle = (value + vb_half_to_float(half + 1)) / 2;
        assert_int_equal(vb_float_to_half(-value), half | 0x8000);
        assert_int_equal(vb_float_to_half(nextafterf(middle, 0)), half);
        assert_int_equal(vb_float_to_half(middle), half + half % 2);
    }
    assert_int_equal(vb_float_to_half(65519), 0x7BFF);
    assert_int_equal(vb_float_to_half(65520), 0x7C00);
    assert_true(isnan(vb_half_to_float(vb_float_to_half(NAN))));
}

static void turns_that_vectors_cannot_follow_are_refused(void **state)
{
    (void)state;
    static const struct {
        const char *format, *vectors, *axes;
        unsigned flips;
        const char *words; // NULL where it is allowed
    } cases[] = {
        {"rg16f", "rg", "xzy", 0, "only x and y"},
        {"rgba8", "rgb", "xyz", 4, "zero: 0.5"},
        {"bc5", "{channels: rg, zero: 0.25}", "xyz", 1, "holds only 0..1"},
        {"rg16f", "rgb", "yxz", 0, "lacks"},
        {"rgba8", "rgb", "zxy", 0, NULL},
        {"rg8", "rg", "yxz", 4, NULL},
        {"r8", "rgb", "xyz", 0, NULL},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        vb_error error = {0};
        vb_volume volume = {{{2, 2, 2}}, vb_format_named(cases[i].format), .levels = 1};
        assert_ok(vb_vectors_parse(cases[i].vectors, &volume.vectors, &error), &error);
        assert_int_equal(
            vb_vectors_check_turn(&volume, orientation_of(cases[i].axes, cases[i].flips), &error),
            !cases[i].words);
        assert_true(!cases[i].words || strstr(error.message, cases[i].words));
    }
}

static void vectors_are_read_as_people_type_them(void **state)
{
    (void)state;
    static const char *const good[][2] = {
        {"rgb", "rgb"},
        {" GBA\r\n", "gba"},
        {"ba", "ba"},
        {"None", "none"},
        {"{channels: rg}", "rg"},
        {"{zero:.5,channels:gb,}", "{channels: gb, zero: 0.5}"},
        {"{ \"channels\": \"rg\", \"zero\": 0.5 }", "{channels: rg, zero: 0.5}"},
    };
    static const char *const bad[] = {"",
                                      "r",
                                      "rb",
                                      "rgba",
                                      "bgr",
                                      "{}",
                                      "{zero: 1}",
                                      "{channels: rg",
                                      "{channels: rg, zero: nan}",
                                      "{channels: rg, zero: }",
                                      "{channels: rg, one: 1}",
                                      "rg b"};
    vb_vectors vectors;
    for (size_t i = 0; i < VB_COUNT(good); i++) {
        vb_error error = {0};
        assert_ok(vb_vectors_parse(good[i][0], &vectors, &error), &error);
        char *text = vb_vectors_text(vectors);
        assert_string_equal(text, good[i][1]);
        free(text);
    }
    for (size_t i = 0; i < VB_COUNT(bad); i++)
        assert_false(vb_vectors_parse(bad[i], &vectors, &(vb_error){0}));
}

static vb_swizzle swizzle_of(const char *text)
{
    vb_error error = {0};
    vb_swizzle swizzle;
    assert_ok(vb_swizzle_parse(text, &swizzle, &error), &error);
    return swizzle;
}

static void a_swizzle_copies_bits_at_every_level(void **state)
{
    (void)state;
    static const char *const formats[][2] = {
        {"rgba8", "rg8"}, {"rgba16f", "rg16f"}, {"rgba32f", "rg32f"}};
    for (size_t f = 0; f < VB_COUNT(formats); f++) {
        voxels *before = voxels_random((vb_size){{65, 33, 9}}, formats[f][0], true);
        voxels *after =
            voxels_from(vb_source_swizzle(&before->source, swizzle_of("A, g"), &(vb_error){0}));
        const vb_volume *volume = &after->source.volume;
        assert_string_equal(volume->format->name, formats[f][1]);
        size_t bytes = vb_component_bytes(volume->format->component);
        for (unsigned level = 0; level < 7; level++)
            for (size_t i = 0; i < vb_level_bytes(volume, level) / bytes; i++)
                assert_memory_equal(after->levels[level] + i * bytes,
                                    before->levels[level] + (i / 2 * 4 + (i % 2 ? 1 : 3)) * bytes,
                                    bytes);
        voxels_free(after);
        voxels_free(before);
    }
}

static void only_grey_has_channels_that_it_does_not_store(void **state)
{
    (void)state;
    voxels *before = voxels_create((vb_size){{1, 1, 1}}, "r16", false);
    before->levels[0][0] = 77;
    vb_error error = {0};
    assert_null(vb_source_swizzle(&before->source, swizzle_of("rg"), &error));
    assert_non_null(strstr(error.message, "has only r"));
    before->source.volume.grey = true;
    static const char *const orders[] = {"rgb", "bgra"};
    for (size_t i = 0; i < VB_COUNT(orders); i++) {
        voxels *after =
            voxels_from(vb_source_swizzle(&before->source, swizzle_of(orders[i]), &error));
        assert_memory_equal(after->levels[0], ((uint16_t[]){77, 77, 77, 65535}), 8);
        assert_false(after->source.volume.grey);
        voxels_free(after);
    }
    voxels_free(before);
    static const char *const bad[] = {"", "x", "rgbar"};
    for (size_t i = 0; i < VB_COUNT(bad); i++)
        assert_false(vb_swizzle_parse(bad[i], &(vb_swizzle){0}, &(vb_error){0}));
}

static void a_swizzle_keeps_what_remains_true(void **state)
{
    (void)state;
    static const struct {
        const char *order;
        bool srgb;
        unsigned first, count;
    } cases[] = {{"rgba", true, 0, 3},
                 {"rg", true, 0, 2},
                 {"bgra", true, 0, 0},
                 {"argb", false, 1, 3},
                 {"a", false, 0, 0}};
    vb_volume volume = {.format = vb_format_named("rgba8"), .srgb = true, .vectors = {0, 3, 0.5F}};
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        vb_volume after = vb_swizzled_volume(&volume, swizzle_of(cases[i].order));
        assert_int_equal(after.srgb, cases[i].srgb);
        assert_int_equal(after.vectors.first, cases[i].first);
        assert_int_equal(after.vectors.count, cases[i].count);
    }
}

static void a_level_is_a_volume_of_its_own(void **state)
{
    (void)state;
    voxels *whole = voxels_random((vb_size){{9, 4, 2}}, "rg8", true);
    voxels *level = voxels_from(vb_source_level(&whole->source, 1, &(vb_error){0}));
    assert_true(vb_size_equal(level->source.volume.size, (vb_size){{4, 2, 1}}));
    assert_int_equal(level->source.volume.levels, 1);
    assert_memory_equal(level->levels[0], whole->levels[1], 16);
    assert_null(vb_source_level(&whole->source, 4, &(vb_error){0}));
    voxels_free(level);
    voxels_free(whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gradient_stays_the_gradient_in_all_48_orientations),
        cmocka_unit_test(components_are_mirrored_about_their_zero_at_every_level),
        cmocka_unit_test(halves_round_to_the_nearest_even),
        cmocka_unit_test(turns_that_vectors_cannot_follow_are_refused),
        cmocka_unit_test(vectors_are_read_as_people_type_them),
        cmocka_unit_test(a_swizzle_copies_bits_at_every_level),
        cmocka_unit_test(only_grey_has_channels_that_it_does_not_store),
        cmocka_unit_test(a_swizzle_keeps_what_remains_true),
        cmocka_unit_test(a_level_is_a_volume_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
