// However a volume is cut up, its bytes stay the same.
#include "gpu/extensions.h"
#include "support/baking.h"

#include <string.h>

static void assert_box_matches(const char *preset, bake_options options, const voxels *whole,
                               vb_box box)
{
    options.box = &box;
    voxels *part = must_bake(preset, options);
    const vb_volume *volume = &whole->source.volume;
    size_t bytes = volume->format->bytes;
    for (size_t i = 0; i < voxel_count(part); i++) {
        voxel_index voxel = index_at(box.size, i);
        for (unsigned axis = 0; axis < 3; axis++)
            voxel.axis[axis] += (int)box.origin[axis];
        if (memcmp(part->levels[0] + i * bytes,
                   whole->levels[0] + offset_of(volume->size, voxel) * bytes, bytes) != 0)
            fail_msg("(%d, %d, %d) differs in a box of %ux%ux%u:\n%s", voxel.axis[0], voxel.axis[1],
                     voxel.axis[2], box.size.axis[0], box.size.axis[1], box.size.axis[2], preset);
    }
    voxels_free(part);
}

static vb_box random_box(vb_size size, uint64_t *state)
{
    vb_box box;
    for (unsigned axis = 0; axis < 3; axis++) {
        box.origin[axis] = next_random(state) % size.axis[axis];
        box.size.axis[axis] = 1 + next_random(state) % (size.axis[axis] - box.origin[axis]);
    }
    return box;
}

static void check_cuts(const char *preset, bake_options options)
{
    options.tuning = large_volume_tuning();
    voxels *whole = must_bake(preset, options);
    vb_size size = whole->source.volume.size;
    uint64_t state = 1;
    for (unsigned axis = 0; axis < 3; axis++) {
        const uint32_t places[] = {0, size.axis[axis] / 3, size.axis[axis] - 1};
        for (size_t i = 0; i < VB_COUNT(places); i++) {
            vb_box slice = {.size = size};
            slice.origin[axis] = places[i];
            slice.size.axis[axis] = 1;
            assert_box_matches(preset, options, whole, slice);
        }
    }
    for (unsigned i = 0; i < 8; i++)
        assert_box_matches(preset, options, whole, random_box(size, &state));

    // From the least that is allowed, through bands of rows, to several slices.
    vb_bake_report report = {0};
    options.report = &report;
    uint64_t least = 10 * vb_row_bytes(&whole->source.volume, 0);
    for (uint64_t rows = 1; rows < 200; rows = 5 * rows + 2) {
        options.max_memory = least * rows;
        assert_bakes_to(preset, options, whole);
        assert_true(rows > 1 || report.slabs >= vb_row_count(&whole->source.volume, 0) / 2);
        assert_box_matches(preset, options, whole, random_box(size, &state));
    }
    voxels_free(whole);
}

static void noise_in_large_and_small_cells(void **state)
{
    (void)state;
    check_cuts("size: 71x61x47\nchannels:\n  r: worley(cells=3)\n  g: worley(cells=20, output=f2)\n"
               "  b: perlin(cells=5) + white()\n  a: value(at=p.zxy)\n",
               (bake_options){0});
}

static void one_byte_voxels_in_odd_rows(void **state)
{
    (void)state;
    check_cuts("size: 33x17x5\nformat: r8\nchannels: {r: simplex()}", (bake_options){0});
    check_cuts("size: 35x19x3\nformat: rg8\nchannels: {rg: p.xy * white()}", (bake_options){0});
}

static void rows_wider_than_a_texture(void **state)
{
    (void)state;
    check_cuts("size: 4099x67\nformat: r16\nchannels: {r: worley(cells=40)}", (bake_options){0});
}

static void streamed_inputs(void **state)
{
    (void)state;
    voxels *input = voxels_random((vb_size){{37, 41, 7}}, "rgba16", false);
    check_cuts("inputs: {scan: scan.nrrd}\nchannels: {rgba: scan.bgar * p.y}",
               (bake_options){.inputs = {input}});
    voxels_free(input);
}

static void levelling_sees_the_whole_volume(void **state)
{
    (void)state;
    check_cuts("size: 25x19x11\nchannels:\n  r: autolevel(perlin() + p.z)\n"
               "  g: equalize(autolevel(value()) * p.y)\n",
               (bake_options){0});
}

static void passes_see_the_whole_volume(void **state)
{
    (void)state;
    check_cuts("size: 21x19x9\nformat: rg16f\nchannels: {r: white()}\npasses:\n"
               "  - repeat: 2\n    channels:\n      r: blur(prev, sigma=1).r\n"
               "  - channels:\n      g: gradient(prev.r).z\n",
               (bake_options){0});
}

// A viewer asks one baker for one slice after another.
static void a_baker_streams_again(void **state)
{
    (void)state;
    const char *preset = "size: 64\nchannels: {r: autolevel(worley(cells=3))}";
    voxels *whole = must_bake(preset, (bake_options){0});
    vb_error error = {0};
    vb_recipe_request request = {.text = preset, .length = strlen(preset), .label = "slices"};
    vb_recipe *recipe = vb_recipe_load(&request, &error);
    assert_ok(recipe != NULL, &error);
    vb_baker *baker = vb_baker_create(
        test_device(), &(vb_bake_request){.recipe = recipe, .max_memory = VB_MIB}, &error);
    assert_ok(baker != NULL, &error);
    for (uint32_t i = 0; i < 64; i++) {
        vb_box box = {{0, 0, i * 27 % 64}, {{64, 64, 1}}};
        voxels *slice = voxels_create(box.size, "r32f", false);
        assert_ok(vb_baker_stream(baker, &box, &slice->sink, &error), &error);
        assert_memory_equal(floats_of(slice), floats_of(whole) + box.origin[2] * voxel_count(slice),
                            voxel_count(slice) * sizeof(float));
        voxels_free(slice);
    }
    vb_baker_destroy(baker);
    vb_recipe_destroy(recipe);
    voxels_free(whole);
}

// Mesa will not hide ARB_get_texture_sub_image, so the loader's own flags are cleared instead.
static void readback_needs_no_extension(void **state)
{
    (void)state;
    static const char *const formats[] = {"r8",   "rg8",   "rgba8",  "rgba16f",
                                          "r32f", "rg32f", "rgba32f"};
    const char *preset = "size: 2051x5x3\nchannels: {r: white()}";
    for (size_t i = 0; i < VB_COUNT(formats); i++) {
        bake_options options = {.format = formats[i]};
        voxels *usual = must_bake(preset, options);
        vb_extensions kept = *vb_current_extensions();
        *vb_current_extensions() = (vb_extensions){0};
        assert_bakes_to(preset, options, usual);
        options.max_memory = 20 * vb_row_bytes(&usual->source.volume, 0);
        assert_bakes_to(preset, options, usual);
        *vb_current_extensions() = kept;
        voxels_free(usual);
    }
}

static void too_little_memory_is_refused(void **state)
{
    (void)state;
    assert_bake_fails("size: 16384x4\nchannels: {rgba: 1}", (bake_options){.max_memory = 1024},
                      VB_BAD_INPUT, "--max-memory must be at least");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_in_large_and_small_cells),
        cmocka_unit_test(one_byte_voxels_in_odd_rows),
        cmocka_unit_test(rows_wider_than_a_texture),
        cmocka_unit_test(streamed_inputs),
        cmocka_unit_test(levelling_sees_the_whole_volume),
        cmocka_unit_test(passes_see_the_whole_volume),
        cmocka_unit_test(a_baker_streams_again),
        cmocka_unit_test(readback_needs_no_extension),
        cmocka_unit_test(too_little_memory_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, close_test_device);
}
