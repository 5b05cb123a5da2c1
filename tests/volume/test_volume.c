#include "base/memory.h"
#include "support/voxels.h"

#include <math.h>

static void sizes_are_parsed_as_people_type_them(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        bool flat;
        vb_size size;
    } cases[] = {
        {"64", false, {{64, 64, 64}}},
        {"64", true, {{64, 64, 1}}},
        {"3x5", false, {{3, 5, 1}}},
        {" 64 x 32 X 16 ", true, {{64, 32, 16}}},
        {"16384x1x010", false, {{16384, 1, 10}}},
        {"8\xC3\x97 4", false, {{8, 4, 1}}},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        vb_error error = {0};
        vb_size size;
        assert_ok(vb_size_parse(cases[i].text, cases[i].flat, &size, &error), &error);
        assert_true(vb_size_equal(size, cases[i].size));
    }
}

static void zero_huge_and_malformed_sizes_are_refused(void **state)
{
    (void)state;
    static const char *const cases[] = {
        "",   "0",  "16385", "4x0x4",   "-4",  "4294967297", "18446744073709551617",
        "4x", "x4", "4 4",   "4x4x4x4", "4.5", "1e2",        "4xx4"};
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        vb_error error = {0};
        assert_false(vb_size_parse(cases[i], false, &(vb_size){0}, &error));
        assert_int_equal(error.status, VB_BAD_INPUT);
    }
}

static void levels_halve_every_axis(void **state)
{
    (void)state;
    vb_volume volume = {{{33, 17, 5}}, vb_format_named("BC5"), .levels = 6};
    assert_int_equal(vb_full_level_count(volume.size), 6);
    assert_int_equal(vb_full_level_count((vb_size){{1, 1, VB_MAX_SIZE}}), VB_MAX_LEVELS);
    assert_true(vb_size_equal(vb_level_size(volume.size, 1), (vb_size){{16, 8, 2}}));
    assert_true(vb_size_equal(vb_level_size(volume.size, 4), (vb_size){{2, 1, 1}}));
    assert_int_equal(vb_level_bytes(&volume, 0), 9 * 5 * 5 * 16);
    assert_int_equal(vb_level_bytes(&volume, 5), 16);
}

static void axes_name_each_letter_once(void **state)
{
    (void)state;
    vb_error error = {0};
    vb_orientation o = VB_UPRIGHT;
    assert_true(vb_orientation_parse_axes("zXy", &o, &error) &&
                vb_orientation_parse_flip("z,x", &o, &error));
    assert_true(vb_size_equal(vb_oriented_size((vb_size){{1, 2, 3}}, o), (vb_size){{3, 1, 2}}));
    assert_true(o.flip[0] && !o.flip[1] && o.flip[2]);
    assert_false(vb_orientation_parse_axes("xy", &o, &error));
    assert_false(vb_orientation_parse_axes("xyy", &o, &error));
    assert_false(vb_orientation_parse_flip("xx", &o, &error));
    assert_false(vb_orientation_parse_flip("w", &o, &error));
}

static void every_half_decodes_to_its_value(void **state)
{
    (void)state;
    for (int code = 0; code < 0x10000; code++) {
        int exponent = code >> 10 & 31;
        int fraction = code & 1023;
        double expected = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
        float value;
        vb_format_decode(vb_format_named("r16f"), &(uint16_t){(uint16_t)code}, 1, &value);
        if (exponent == 31)
            assert_true(fraction ? isnan(value) : isinf(value));
        else
            assert_true(value == (code >> 15 ? -expected : expected));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_are_parsed_as_people_type_them),
        cmocka_unit_test(zero_huge_and_malformed_sizes_are_refused),
        cmocka_unit_test(levels_halve_every_axis),
        cmocka_unit_test(axes_name_each_letter_once),
        cmocka_unit_test(every_half_decodes_to_its_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
