// Damaged files, and outputs that cannot be written, get a message that names the cause.
#include "base/memory.h"
#include "support/volume_files.h"

#include <stb_ds.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

static vb_text saved(const char *path)
{
    voxels *volume =
        voxels_random((vb_size){{9, 5, 4}}, "rgba8", strstr(path, "ktx") || strstr(path, "dds"));
    save(volume, (vb_output){.path = path, .recipe = "seed: 1\n", .zstd_level = path[0] == 'z'});
    voxels_free(volume);
    return contents_of(path);
}

static void a_file_cut_anywhere_is_refused(void **state)
{
    (void)state;
    static const char *const paths[] = {"v.ktx", "v.ktx2",  "z.ktx2", "v.dds", "v.nrrd",
                                        "v.png", "gz.nrrd", "v.jpg",  "p.jpg"};
    for (size_t i = 0; i < VB_COUNT(paths); i++) {
        if (strcmp(paths[i], "gz.nrrd") == 0)
            run("teem-unu save -f nrrd -e gzip -i whole.v.nrrd -o gz.nrrd");
        else if (strstr(paths[i], ".jpg"))
            run("convert whole.v.png -interlace %s %s", paths[i][0] == 'p' ? "JPEG" : "none",
                paths[i]);
        vb_text bytes = vb_path_exists(paths[i]) ? contents_of(paths[i]) : saved(paths[i]);
        run("cp %s whole.%s", paths[i], paths[i]);
        for (size_t size = 0; size < bytes.length; size++) {
            write_bytes(paths[i], bytes.data, size);
            assert_unreadable(paths[i], NULL, paths[i]);
            remove(paths[i]);
        }
        vb_text_free(&bytes);
    }
}

static void lying_headers_are_refused(void **state)
{
    (void)state;
    static const struct {
        const char *path;
        size_t offset;
        uint32_t word;
        const char *words;
    } lies[] = {
        {"v.ktx2", 0, 0, "no KTX 2 file"},
        {"v.ktx2", 12, 145, "in BC7"},
        {"v.ktx2", 12, 0, "Basis"},
        {"v.ktx2", 20, 0, "1 to 16384"},
        {"v.ktx2", 28, UINT32_MAX, "9x5x4294967295"},
        {"v.ktx2", 28, 16384, "bytes that its size needs"},
        {"v.ktx2", 32, 2, "array"},
        {"v.ktx2", 36, 6, "cube map"},
        {"v.ktx2", 40, 99, "99 levels"},
        {"v.ktx2", 44, 2, "damaged"},
        {"v.ktx2", 44, 9, "scheme 9"},
        {"v.ktx2", 60, UINT32_MAX, "key-value"},
        {"v.ktx2", 80, 0, "inside its header"},
        {"v.ktx2", 84, UINT32_MAX, "beyond"},
        {"z.ktx2", 96, 1, "bytes that its size needs"},
        {"z.ktx2", 88, 30, "cut short"},
        {"z.ktx2", 900, 0, "damaged"},
        {"v.ktx", 12, 5, "byte order"},
        {"v.ktx", 16, 0x8363, "type 0x8363"},
        {"v.ktx", 44, 16384, "claims 720 bytes"},
        {"v.ktx", 60, UINT32_MAX, "key-value"},
        {"v.ktx", 64, UINT32_MAX, "key-value"},
        {"v.dds", 4, 0, "not 124"},
        {"v.dds", 12, 16384, "cut short"},
        {"v.dds", 24, 0, "9x5x0"},
        {"v.dds", 28, 32, "32 levels"},
        {"v.dds", 84, 7, "Direct3D 9 format 7"},
        {"v.dds", 128, 45, "DXGI format 45"},
        {"v.dds", 140, 6, "array"},
        {"v.png", 33, 0x7F, "inside a chunk"},
        {"v.png", 400, 0, "damaged"},
    };
    for (size_t i = 0; i < VB_COUNT(lies); i++) {
        vb_text bytes = saved(lies[i].path);
        memcpy(bytes.data + lies[i].offset, &lies[i].word, sizeof lies[i].word);
        write_bytes(lies[i].path, bytes.data, bytes.length);
        assert_unreadable(lies[i].path, NULL, lies[i].words);
        vb_text_free(&bytes);
    }
}

static void small_images_cannot_claim_to_be_huge(void **state)
{
    (void)state;
    vb_text bytes = saved("v.png");
    memcpy(bytes.data + 16, (uint32_t[]){__builtin_bswap32(16384), __builtin_bswap32(16384)}, 8);
    uint32_t checksum = __builtin_bswap32((uint32_t)crc32(0, (uint8_t *)bytes.data + 12, 17));
    memcpy(bytes.data + 29, &checksum, sizeof checksum);
    write_bytes("huge.png", bytes.data, bytes.length);
    assert_unreadable("huge.png", NULL, "too small for 16384x16384");
    vb_text_free(&bytes);

    run("convert v.png -strip huge.jpg");
    bytes = contents_of("huge.jpg");
    char *frame = memmem(bytes.data, bytes.length, "\xFF\xC0", 2);
    assert_non_null(frame);
    memcpy(frame + 5, (char[]){0x40, 0, 0x40, 0}, 4);
    write_bytes("huge.jpg", bytes.data, bytes.length);
    assert_unreadable("huge.jpg", NULL, "too small for 16384x16384");
    vb_text_free(&bytes);
}

// Most of a small JPEG is tables, and a decoder that trusts them crashes.
static void a_jpeg_with_any_byte_changed_is_read_or_refused(void **state)
{
    (void)state;
    run("convert -size 24x16 -seed 1 plasma: -colorspace gray whole.jpg");
    vb_text bytes = contents_of("whole.jpg");
    size_t refused = 0;
    for (size_t i = 0; i < 8 * bytes.length; i++) {
        uint8_t *byte = (uint8_t *)bytes.data + i / 8;
        *byte ^= (uint8_t)(1 << i % 8);
        remove("changed.jpg");
        write_bytes("changed.jpg", bytes.data, bytes.length);
        *byte ^= (uint8_t)(1 << i % 8);
        vb_error error = {0};
        if (is_readable("changed.jpg", NULL, &error))
            continue;
        assert_contains(error.message, "changed.jpg");
        refused++;
    }
    assert_true(refused > 0);
    vb_text_free(&bytes);
}

static void wrong_nrrd_fields_are_named(void **state)
{
    (void)state;
    // The first of a repeated field counts, so these override the rest.
    static const char *const cases[][2] = {
        {"type: block", "'type'"},
        {"type: short", "'endian'"},
        {"dimension: 9", "'dimension'"},
        {"dimension: 4\nsizes: 9 1 1 1", "1 to 4 channels"},
        {"sizes: 2 2", "'sizes'"},
        {"sizes: 2 2 -2", "'sizes'"},
        {"sizes: 2 2 2 2", "'sizes'"},
        {"sizes: 99999999999999999999 1 1", "'sizes'"},
        {"sizes: 4294967298 2 2", "1 to 16384"},
        {"sizes: 16384 16384 16384", "cut short"},
        {"sizes: 16384 16384 16384\nencoding: gzip", "cut short"},
        {"sizes: 16384 16384 16384\nencoding: ascii", "cut short"},
        {"encoding: gzip", "damaged"},
        {"encoding: ascii", "not a number"},
        {"encoding: bzip2", "'encoding'"},
        {"byte skip: 9223372036854775806", "cut short"},
        {"line skip: 9223372036854775806", "cut short"},
        {"data file: gone.raw", "gone.raw"},
        {"data file: LIST", "several files"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "NRRD0004\n%s\ntype: uint8\ndimension: 3\nsizes: 2 2 2\nencoding: raw\n\nabcdefgh",
                 cases[i][0]);
        write_bytes("a.nrrd", text, strlen(text));
        assert_unreadable("a.nrrd", NULL, cases[i][1]);
    }
}

static void descriptions_must_fit_the_file(void **state)
{
    (void)state;
    const vb_format *r8 = vb_format_named("r8");
    write_bytes("a.raw", "0123456789", 10);
    assert_unreadable("a.raw", NULL, "--input-size");
    assert_unreadable("a.raw", &(vb_layout){{{4, 3, 1}}, .format = r8},
                      "has 10 bytes, but 4x3x1 r8 takes 12");
    assert_unreadable("a.raw", &(vb_layout){{{1, 1, 1}}, .format = r8}, "takes 1;");
    vb_source_destroy(open_source("a.raw", &(vb_layout){{{2, 3, 1}}, r8, .row_align = 4}));
    vb_text bytes = saved("v.dds");
    vb_text_free(&bytes);
    assert_unreadable("v.dds", &(vb_layout){.size = {{9, 5, 5}}}, "DDS file of 9x5x4 rgba8");
    assert_unreadable("v.dds", &(vb_layout){.row_align = 4}, "alignment");
}

static void files_that_we_do_not_read_are_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"tiff", "TIFF"}, {"tiff64", "BigTIFF"},
                                           {"webp", "WebP"}, {"psd", "PSD"},
                                           {"gif", "GIF"},   {"hdr", "Radiance"}};
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        run("convert -size 4x4 gradient:red-blue %s:image && cp image image.png", cases[i][0]);
        assert_unreadable("image", NULL, cases[i][1]);
        assert_unreadable("image.png", NULL, "save it as ");
        vb_text bytes = contents_of("image");
        assert_true(vb_looks_like_volume(bytes.data, bytes.length));
        assert_false(vb_looks_like_volume(bytes.data, 2));
        vb_text_free(&bytes);
    }
    run("echo 'version https://git-lfs.github.com/spec/v1' >pointer.ktx2");
    assert_unreadable("pointer.ktx2", NULL, "git lfs pull");
    static const char preset[] = "version: 2\nchannels: {r: value()}\n";
    assert_false(vb_looks_like_volume(preset, strlen(preset)));

    uint32_t dds[41] = {0x20534444, 124,        0x1007,    4, 4, [19] = 32,
                        4,          0x30315844, [32] = 98, 3, 0, 1};
    write_bytes("bc7.dds", dds, sizeof dds);
    assert_unreadable("bc7.dds", NULL, "in BC7");
    assert_unreadable("bc7.dds", NULL, "texconv");
    memcpy(&dds[21], "BC5S", 4);
    write_bytes("signed.dds", dds, sizeof dds);
    assert_unreadable("signed.dds", NULL, "'BC5S'");
}

static void outputs_are_refused_with_what_to_use_instead(void **state)
{
    (void)state;
    static const struct {
        vb_output output;
        const char *format, *words;
    } cases[] = {
        {{.path = "a.tiff", .volume = {{{4, 4, 4}}, NULL, .levels = 1}}, "r8", ".ktx2, .ktx, .dds"},
        {{.path = "a.jpg", .volume = {{{4, 4, 4}}, NULL, .levels = 1}}, "r8", ".png"},
        {{.path = "a.png", .volume = {{{4, 4, 4}}, NULL, .levels = 1}}, "rg32f", "--format rg16,"},
        {{.path = "a.png", .volume = {{{4, 4, 4}}, NULL, .levels = 3}}, "r8", "--no-mips"},
        {{.path = "a.png", .volume = {{{4, 4, 6}}, NULL, .levels = 1}, .columns = 7},
         "r8",
         "use --columns 3"},
        {{.path = "a.png", .volume = {{{4096, 4096, 17}}, NULL, .levels = 1}},
         "r8",
         "16384 pixels"},
        {{.path = "a.tga", .volume = {{{4, 4, 4}}, NULL, .levels = 1}}, "r16", "--format r8"},
        {{.path = "a.exr", .volume = {{{4, 4, 4}}, NULL, .levels = 1}}, "rg8", "--format rg32f"},
        {{.path = "a.ctex", .volume = {{{4, 4, 4}}, NULL, .levels = 1}}, "r8", "use .ctex3d"},
        {{.path = "a.ctex3d", .volume = {{{2, 2, 4}}, NULL, .levels = 3}}, "r8", "a depth of 3"},
        {{.path = "a.asset", .volume = {{{1024, 1024, 512}}, NULL, .levels = 1}}, "r32f", "2 GiB"},
        {{.path = "a.fga", .volume = {{{4, 4, 4}}, NULL, .levels = 1}}, "r32f", "holds vectors"},
        {{.path = "a.vdb", .volume = {{{4, 4, 4}}, NULL, .levels = 1, .flipbook = true}},
         "r8",
         "{frame}"},
        {{.path = "{slice}/a.png", .volume = {{{4, 4, 4}}, NULL, .levels = 1}},
         "r8",
         "file's name"},
        {{.path = "{slice}.dds", .volume = {{{4, 4, 4}}, NULL, .levels = 3}}, "r8", "--no-mips"},
        {{.path = "a.nrrd", .volume = {{{4, 4, 4}}, NULL, .levels = 1}}, "r16f", "--format r32f"},
        {{.path = "a\n.nhdr", .volume = {{{4, 4, 4}}, NULL, .levels = 1}}, "r8", "line break"},
        {{.path = "a.ktx", .volume = {{{813, 813, 813}}, NULL, .levels = 1}}, "rg32f", "4 GiB"},
        {{.path = "a.dds", .volume = {{{4, 4, 4}}, NULL, .levels = 1}, .zstd_level = 3},
         "r8",
         "only for .ktx2"},
        {{.path = "a.ktx2", .volume = {{{4, 4, 4}}, NULL, .levels = 1}, .zstd_level = 23},
         "r8",
         "1 to 22"},
        {{.path = "a.ktx2", .volume = {{{4, 4, 4}}, NULL, .levels = 1}, .columns = 2},
         "r8",
         "only for one of .png"},
        {{.path = "a.ktx2", .volume = {{{4, 4, 4}}, NULL, .levels = 1}, .row_align = 4},
         "r8",
         "only for .raw"},
    };
    for (size_t i = 0; i < VB_COUNT(cases); i++) {
        vb_error error = {0};
        vb_output output = cases[i].output;
        output.volume.format = vb_format_named(cases[i].format);
        assert_false(vb_outputs_check(&output, 1, &error));
        assert_contains(error.message, cases[i].words);
        assert_int_equal(error.status, VB_BAD_INPUT);
    }
}

static void a_volume_with_rows_missing_is_not_finished(void **state)
{
    (void)state;
    vb_error error = {0};
    vb_file **files = NULL;
    vb_output output = {.path = "short.ktx2",
                        .volume = {{{1, 2, 1}}, vb_format_named("r8"), .levels = 1}};
    vb_sink *sink = vb_output_open(&output, &files, &error);
    assert_ok(sink && sink->write(sink, 0, "a", 1, &error), &error);
    assert_false(sink->write(sink, 0, "bc", 2, &(vb_error){0}));
    assert_false(sink->finish(sink, &error));
    assert_contains(error.message, "lacks 1 rows");
    vb_sink_destroy(sink);
    vb_file_close(files[0]);
    arrfree(files);
    assert_false(vb_path_exists("short.ktx2"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(lying_headers_are_refused),
        cmocka_unit_test(small_images_cannot_claim_to_be_huge),
        cmocka_unit_test(a_jpeg_with_any_byte_changed_is_read_or_refused),
        cmocka_unit_test(wrong_nrrd_fields_are_named),
        cmocka_unit_test(descriptions_must_fit_the_file),
        cmocka_unit_test(files_that_we_do_not_read_are_named),
        cmocka_unit_test(outputs_are_refused_with_what_to_use_instead),
        cmocka_unit_test(a_volume_with_rows_missing_is_not_finished),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
