// What is written comes back, in every container and format, however it is written or read.
#include "base/memory.h"
#include "support/volume_files.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RECIPE "# n\xC3\xBC\x61ge \\n \"a\":=b\r\n\nchannels:\n  r: worley(cells=4)\n"

typedef struct {
    vb_output output;
    const char *formats; // that it must hold
    bool mips;
} kind;

#define UNORM " r8 rg8 rgba8 r16 rg16 rgba16 "
#define FLOATS "r32f rg32f rgba32f "
#define HALVES "r16f rg16f rgba16f "
#define ALL UNORM FLOATS HALVES "bc4 bc5 "

static const kind kinds[] = {
    {{.path = "v.raw"}, ALL, true},
    {{.path = "v.bin", .row_align = 48, .slice_align = 1000}, ALL, true},
    {{.path = "v.ktx"}, UNORM FLOATS HALVES, true},
    {{.path = "v.ktx2"}, ALL, true},
    {{.path = "z.KTX2", .zstd_level = 3}, ALL, true},
    {{.path = "v.dds"}, ALL, true},
    {{.path = "v.nrrd"}, UNORM FLOATS, false},
    {{.path = "d.nhdr"}, UNORM FLOATS, false},
    {{.path = "v.png"}, UNORM, false},
    {{.path = "v.tga"}, " r8 rg8 rgba8 ", false},
    {{.path = "v.exr"}, " " FLOATS HALVES, false},
    {{.path = "v.asset"}, ALL, true},
};

static bool is_raw(const vb_output *output)
{
    return strcmp(vb_container_name(output->path), "raw") == 0;
}

static vb_source *reopen(const vb_output *output, const vb_volume *volume)
{
    vb_layout layout = {volume->size, volume->format, .row_align = output->row_align,
                        .slice_align = output->slice_align};
    return open_source(output->path, is_raw(output) ? &layout : NULL);
}

static void assert_any_rows_match(vb_source *source, const voxels *expected, int reads)
{
    const vb_volume *volume = &source->volume;
    vb_error error = {0};
    uint64_t state = 1;
    uint8_t *rows = malloc(vb_level_bytes(volume, 0));
    for (int i = 0; i < reads; i++) {
        unsigned level = next_random(&state) % volume->levels;
        uint64_t first = next_random(&state) % vb_row_count(volume, level);
        uint64_t count = 1 + next_random(&state) % (vb_row_count(volume, level) - first);
        uint64_t row_bytes = vb_row_bytes(volume, level);
        assert_ok(source->read(source, level, first, count, rows, &error), &error);
        assert_int_equal(
            memcmp(rows, expected->levels[level] + first * row_bytes, count * row_bytes), 0);
    }
    assert_false(source->read(source, 0, vb_row_count(volume, 0), 1, rows, &error));
    free(rows);
}

static void round_trip(const kind *k, vb_size size, const char *format, bool mips)
{
    voxels *volume = voxels_random(size, format, mips);
    vb_output output = k->output;
    output.recipe = RECIPE;
    output.volume = volume->source.volume;
    char word[16];
    snprintf(word, sizeof word, " %s ", format);
    bool fits = strstr(k->formats, word) && (k->mips || output.volume.levels == 1);
    vb_error error = {0};
    assert_int_equal(vb_output_check(&output, &error), fits);
    if (fits) {
        save(volume, output);
        vb_source *source = reopen(&output, &output.volume);
        if (!is_raw(&output) && !strstr(".dds .tga .asset", strchr(output.path, '.')))
            assert_string_equal(source->recipe, RECIPE);
        assert_any_rows_match(source, volume, 12);
        voxels *found = voxels_from(source);
        assert_same_voxels(found, volume);
        voxels_free(found);
    } else {
        assert_int_equal(error.status, VB_BAD_INPUT);
        assert_contains(error.message, ".ktx2");
    }
    voxels_free(volume);
}

static void every_container_holds_its_formats_and_refuses_the_rest(void **state)
{
    (void)state;
    static const vb_size sizes[] = {
        {{1, 1, 1}}, {{33, 17, 5}}, {{19, 7, 1}}, {{2, 3, 12}}, {{1, 9, 2}}};
    for (size_t k = 0; k < VB_COUNT(kinds); k++)
        for (size_t f = 0; f < vb_format_count; f++)
            for (size_t s = 0; s < 2 * VB_COUNT(sizes); s++)
                round_trip(&kinds[k], sizes[s / 2], vb_formats[f].name, s % 2);
}

static void a_pipe_gets_the_same_bytes_as_a_file(void **state)
{
    (void)state;
    for (size_t k = 0; k < 2 * VB_COUNT(kinds); k++) {
        vb_output output = kinds[k / 2].output;
        const char *format = strstr(kinds[k / 2].formats, "rg8") ? "rg8" : "rg16f";
        voxels *volume = voxels_random((vb_size){{33, 17, 6}}, format, kinds[k / 2].mips && k % 2);
        remove(output.path); // an .asset would keep its settings
        save(volume, output);
        run("mv %s expected && mkfifo %s", output.path, output.path);
        char command[64];
        snprintf(command, sizeof command, "cmp %s expected", output.path);
        FILE *reader = popen(command, "r"); // NOLINT(cert-env33-c): the test's own command
        save(volume, output);
        assert_int_equal(pclose(reader), 0);
        run("rm %s", output.path);
        voxels_free(volume);
    }
}

// Several jobs of zstd and two batches of the PNG encoder, in data that compresses.
static void compressed_bytes_depend_on_neither_cores_nor_writes(void **state)
{
    (void)state;
    static const vb_output outputs[] = {{.path = "z.ktx2", .zstd_level = 1}, {.path = "z.png"}};
    cpu_set_t all, one;
    sched_getaffinity(0, sizeof all, &all);
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    for (size_t i = 0; i < VB_COUNT(outputs); i++) {
        voxels *volume = voxels_random((vb_size){{256, 256, 72}}, "rgba8", i == 0);
        for (uint64_t at = 0; at < vb_level_bytes(&volume->source.volume, 0); at++)
            volume->levels[0][at] &= at % 4096 < 512 ? 3 : 0;
        save_cut(volume, outputs[i], UINT32_MAX);
        run("mv %s expected", outputs[i].path);
        sched_setaffinity(0, sizeof one, &one);
        save_cut(volume, outputs[i], 7);
        sched_setaffinity(0, sizeof all, &all);
        assert_same_file(outputs[i].path, "expected");
        assert_file_holds(outputs[i].path, NULL, volume);
        voxels_free(volume);
    }
}

static void what_outgrows_memory_waits_in_scratch_files(void **state)
{
    (void)state;
    static const vb_output outputs[] = {{.path = "big.ktx2", .zstd_level = 1},
                                        {.path = "big.png", .columns = 3}};
    for (size_t i = 0; i < VB_COUNT(outputs); i++) {
        voxels *volume = voxels_create((vb_size){{1500, 1000, 3}}, "rgba16", i == 0);
        for (uint64_t at = 0; at < vb_level_bytes(&volume->source.volume, 0); at += 997)
            volume->levels[0][at] = (uint8_t)(at / 997);
        save(volume, outputs[i]);
        vb_source *source = open_source(outputs[i].path, NULL);
        assert_any_rows_match(source, volume, i == 0 ? 60 : 4);
        voxels *found = voxels_from(source);
        assert_same_voxels(found, volume);
        voxels_free(found);
        voxels_free(volume);
    }
}

static void raw_rows_and_slices_are_padded_with_zeros(void **state)
{
    (void)state;
    voxels *volume = voxels_create((vb_size){{3, 2, 2}}, "r8", true);
    memcpy(volume->levels[0], "abcdefghijkl", 12);
    volume->levels[1][0] = 'm';
    save(volume, (vb_output){.path = "p.raw", .row_align = 4, .slice_align = 5});
    static const char expected[] = "abc\0def\0\0\0ghi\0jkl\0\0\0m\0\0\0";
    write_bytes("expected", expected, sizeof expected);
    assert_same_file("p.raw", "expected");
    voxels_free(volume);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_container_holds_its_formats_and_refuses_the_rest),
        cmocka_unit_test(a_pipe_gets_the_same_bytes_as_a_file),
        cmocka_unit_test(compressed_bytes_depend_on_neither_cores_nor_writes),
        cmocka_unit_test(what_outgrows_memory_waits_in_scratch_files),
        cmocka_unit_test(raw_rows_and_slices_are_padded_with_zeros),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
