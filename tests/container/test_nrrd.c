// NRRD's channels, vectors and place in the world, against Teem.
#include "base/memory.h"
#include "support/volume_files.h"
#include "volume/filter.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

static void write_nrrd(const char *fields, const char *numbers)
{
    char *text = vb_string_printf("NRRD0004\nencoding: ascii\n%s\n\n%s\n", fields, numbers);
    write_bytes("a.nrrd", text, strlen(text));
    free(text);
}

static void channels_may_lie_on_any_axis(void **state)
{
    (void)state;
    static const char *const orders[] = {"1 0 2 3", "1 2 0 3", "1 2 3 0"};
    static const char *const encodings[] = {"raw -en big", "gzip", "ascii"};
    // Small enough for every axis to pass for channels, and too large to be read in one piece.
    static const vb_size sizes[] = {{{4, 2, 3}}, {{300, 250, 2}}};
    for (size_t s = 0; s < VB_COUNT(sizes); s++) {
        voxels *volume = voxels_random(sizes[s], "rgba16", false);
        save(volume, (vb_output){.path = "a.nrrd"});
        for (size_t i = 0; i < (s ? 6 : 9); i++) {
            run("teem-unu permute -p %s -i a.nrrd | teem-unu save -f nrrd -e %s -o b.nrrd",
                orders[i % 3], encodings[i / 3]);
            assert_file_holds("b.nrrd", NULL, volume);
        }
        voxels_free(volume);
    }
    write_nrrd("type: uchar\ndimension: 4\nsizes: 2 1 1 3\nkinds: domain domain domain vector",
               "1 2 3 4 5 6");
    voxels *found = voxels_from(open_source("a.nrrd", NULL));
    assert_true(vb_size_equal(found->source.volume.size, (vb_size){{2, 1, 1}}));
    assert_memory_equal(found->levels[0], ((uint8_t[]){1, 3, 5, 255, 2, 4, 6, 255}), 8);
    voxels_free(found);
    write_nrrd("type: uchar\ndimension: 4\nsizes: 1 1 1 5\nkinds: domain domain domain time",
               "1 2 3 4 5");
    assert_unreadable("a.nrrd", NULL, "1 to 4 channels");
}

static void text_must_fit_its_type(void **state)
{
    (void)state;
    static const char *const cases[][3] = {{"uchar", "255.0", "3.7"},  {"uchar", "0", "-1"},
                                           {"ushort", "6e4", "65536"}, {"int8", "-128", "128"},
                                           {"short", "-3", "-3.5"},    {"uint", "4294967295", "-1"},
                                           {"int64", "1e18", "nan"},   {"double", "3.7", "3,7x"}};
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        char *fields = vb_string_printf("type: %s\ndimension: 1\nsizes: 2", cases[i][0]);
        char *good = vb_string_printf("%s 1", cases[i][1]);
        char *bad = vb_string_printf("%s 1", cases[i][2]);
        vb_error error = {0};
        write_nrrd(fields, good);
        assert_ok(is_readable("a.nrrd", NULL, &error), &error);
        write_nrrd(fields, bad);
        assert_unreadable("a.nrrd", NULL, "not a number of its type");
        free(bad);
        free(good);
        free(fields);
    }
}

static void kinds_tell_vectors_from_other_channels(void **state)
{
    (void)state;
    static const struct {
        const char *type, *kind;
        unsigned channels, count;
    } cases[] = {{"float", "3-vector", 3, 3}, {"short", "covariant-vector", 3, 3},
                 {"float", "2-vector", 2, 2}, {"float", "vector", 3, 3},
                 {"float", "vector", 2, 0},   {"uchar", "vector", 3, 0},
                 {"float", "RGB-color", 3, 0}};
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        char *fields = vb_string_printf("type: %s\ndimension: 2\nsizes: %u 1\nkinds: %s domain",
                                        cases[i].type, cases[i].channels, cases[i].kind);
        write_nrrd(fields, "1 2 3");
        vb_source *source = open_source("a.nrrd", NULL);
        assert_int_equal(source->volume.vectors.count, cases[i].count);
        vb_source_destroy(source);
        free(fields);
    }
}

// Writes a.nrrd as b.nrrd, and gives the header that Teem makes of that.
static vb_text converted(vb_orientation orientation)
{
    vb_error error = {0};
    voxels *before = voxels_from(open_source("a.nrrd", NULL));
    vb_volume volume = vb_oriented_volume(&before->source.volume, orientation);
    voxels *after = voxels_create(volume.size, volume.format->name, false);
    after->source.volume = volume;
    voxels_send(before, vb_sink_orient(&after->sink, &before->source.volume, orientation, &error),
                3);
    save(after, (vb_output){.path = "b.nrrd"});
    assert_file_holds("b.nrrd", NULL, after);
    voxels_free(after);
    voxels_free(before);
    run("teem-unu save -f nrrd -i b.nrrd | teem-unu head - >header");
    return contents_of("header");
}

#define SCAN "type: uchar\ndimension: 3\nsizes: 3 2 2\n"
#define VOXELS "1 2 3 4 5 6 7 8 9 10 11 12"

static void spacing_and_origin_are_kept(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {SCAN "space: LPS\nspace directions: (0.5,0,0) ( 0, 0.5, 0 ) (0,0,3)\nspace origin: "
              "(10,20,30)\nspace units: \"mm\" \"mm\" \"mm\"",
         "left-posterior-superior\nsizes: 3 2 2\nspace directions: (0.5,0,0) (0,0.5,0) (0,0,3)\n",
         "space units: \"mm\" \"mm\" \"mm\"\nspace origin: (10,20,30)"},
        {SCAN "spacings: 2 nan 4\naxis mins: 10 20 30\ncenters: cell node node",
         "(2,0,0) (0,1,0) (0,0,4)", "space origin: (11,20,30)"},
        {SCAN "axis mins: 0 0 0\naxis maxs: 6 1 1\nunits: \"m\" \"m\" \"km\"",
         "(2,0,0) (0,0.5,0) (0,0,0.5)", "\"m\" \"m\" \"km\""},
        {"type: uchar\ndimension: 3\nsizes: 6 2 1\nspacings: 1 1 7", "sizes: 6 2 1\n", "(0,0,7)"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        write_nrrd(cases[i][0], VOXELS);
        vb_text header = converted(VB_UPRIGHT);
        assert_contains(header.data, cases[i][1]);
        assert_contains(header.data, cases[i][2]);
        vb_text_free(&header);
    }
    write_nrrd(SCAN "space: LPS\nspace origin: (10,20,x)", VOXELS);
    assert_unreadable("a.nrrd", NULL, "'space origin'");
}

static void a_turned_scan_stays_in_place_as_teem_keeps_it(void **state)
{
    (void)state;
    write_nrrd(
        SCAN "space: RAS\nspace directions: (0.5,0.25,1) (2,4,1) (1,1,3)\nspace origin: (10,20,30)",
        VOXELS);
    vb_text header = converted((vb_orientation){{2, 0, 1}, {false, true, true}});
    run("teem-unu permute -p 2 0 1 -i a.nrrd | teem-unu flip -a 1 | teem-unu flip -a 2 | "
        "teem-unu head - | grep '^space' >expected && grep '^space' header | cmp - expected");
    assert_contains(header.data, "space origin: (13,24.5,33)");
    vb_text_free(&header);
}

// The vector (1, 2, 3) becomes (2, -1, 3), and the frame turns it back.
static void turned_vectors_keep_their_meaning_in_the_world(void **state)
{
    (void)state;
    write_nrrd("type: float\ndimension: 4\nsizes: 3 1 1 1\nkinds: 3-vector domain domain domain\n"
               "space: RAS\nspace directions: none (1,0,0) (0,1,0) (0,0,1)",
               "1 2 3");
    vb_text header = converted((vb_orientation){{1, 0, 2}, {false, true, false}});
    assert_contains(header.data, "measurement frame: (0,1,0) (-1,0,0) (0,0,1)");
    run("teem-unu save -f nrrd -e ascii -i b.nrrd | tail -1 | grep -qx '2 -1 3 1'");
    vb_text_free(&header);
}

static void only_a_real_place_is_noted_as_lost(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {SCAN "spacings: 1 1 3", "a.ktx2", "spacing and origin"},
        {SCAN "spacings: 1 1 3", "a.nhdr", NULL},
        {SCAN "spacings: 1 1 1", "a.ktx2", NULL},
        {SCAN "space dimension: 3\nspace directions: (1,0,0) (0,1,0) (0,0,1)", "-", NULL}};
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        write_nrrd(cases[i][0], VOXELS);
        vb_source *source = open_source("a.nrrd", NULL);
        vb_text notes = {0};
        vb_output_note_losses(&(vb_output){.path = cases[i][1], .volume = source->volume}, &notes);
        if (cases[i][2])
            assert_contains(notes.data, cases[i][2]);
        else
            assert_int_equal(notes.length, 0);
        vb_text_free(&notes);
        vb_source_destroy(source);
    }
}

static void a_detached_header_names_its_data_file(void **state)
{
    (void)state;
    voxels *volume = voxels_random((vb_size){{2, 2, 2}}, "rg8", false);
    char **paths = NULL;
    char **headers = NULL;
    vb_output_files(&(vb_output){.path = "d.nhdr", .volume = volume->source.volume}, &headers,
                    &paths);
    vb_strings_free(headers);
    assert_int_equal(arrlen(paths), 1);
    assert_false(vb_path_exists(paths[0]));
    save(volume, (vb_output){.path = "d.nhdr"});
    vb_source *source =
        vb_source_swizzle(open_source("d.nhdr", NULL), (vb_swizzle){1, {1}}, &(vb_error){0});
    assert_int_equal(arrlen(source->data_files), 1);
    assert_true(vb_path_is_file(paths[0]) && vb_path_same(source->data_files[0], paths[0]));
    vb_source_destroy(source);
    vb_strings_free(paths);
    voxels_free(volume);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(channels_may_lie_on_any_axis),
        cmocka_unit_test(text_must_fit_its_type),
        cmocka_unit_test(kinds_tell_vectors_from_other_channels),
        cmocka_unit_test(spacing_and_origin_are_kept),
        cmocka_unit_test(a_turned_scan_stays_in_place_as_teem_keeps_it),
        cmocka_unit_test(turned_vectors_keep_their_meaning_in_the_world),
        cmocka_unit_test(only_a_real_place_is_noted_as_lost),
        cmocka_unit_test(a_detached_header_names_its_data_file),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
