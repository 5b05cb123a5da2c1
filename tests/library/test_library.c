// volbake.h's contract.
#include "support/testing.h"

#include "base/memory.h"
#include "base/thread.h"
#include "gpu/context.h"
#include "support/volume_files.h"

#include <fenv.h>
#include <glad/gl.h>
#include <stdlib.h>
#include <string.h>
#include <volbake.h>

static volbake_device *device;
static volbake_error error;

static const char ramp[] =
    "{size: 8x4x2, params: {gain: {value: 1, max: 4}}, channels: {r: 'gain * "
    "(voxel.x + 8 * voxel.y + 32 * voxel.z)'}}";
static const char levelled[] = "{size: 12x9x6, channels: {r: 'equalize(perlin(cells=2))'}, "
                               "passes: [channels: {g: 'blur(prev.r, sigma=1)'}]}";

static volbake_job *open_text(const char *preset, const volbake_options *options)
{
    volbake_subject subject = {.path = "test.yaml", .data = preset, .size = strlen(preset)};
    volbake_job *job = volbake_open(&subject, options, &error);
    if (!job)
        fail_msg("%s", error.message);
    return job;
}

static bool copy_rows(void *buffer, const volbake_rows *rows)
{
    memcpy((char *)buffer + rows->offset, rows->data, rows->count * rows->row_bytes);
    return true;
}

// NULL if the bake fails.
static void *try_bake(volbake_device *on, volbake_job *job, const volbake_box *box)
{
    void *buffer = calloc(1, volbake_describe(job)->shape.bytes);
    volbake_bake_params params = {.box = box, .receive = copy_rows, .context = buffer};
    if (volbake_bake(on, job, &params, NULL))
        return buffer;
    free(buffer);
    return NULL;
}

static void *bake_all(volbake_device *on, volbake_job *job, const volbake_box *box)
{
    void *buffer = try_bake(on, job, box);
    assert_non_null(buffer);
    return buffer;
}

static void assert_failed(bool ok, volbake_status status, const char *words)
{
    assert_false(ok);
    assert_int_equal(error.status, status);
    if (!strstr(error.message, words))
        fail_msg("no '%s' in: %s", words, error.message);
}

static void a_box_follows_new_options(void **state)
{
    (void)state;
    volbake_job *job = open_text(ramp, NULL);
    const volbake_box box = {.origin = {3, 1, 1}, .size = {2, 2, 1}};
    float *values = bake_all(device, job, &box);
    assert_memory_equal(values, ((float[]){43, 44, 51, 52}), 4 * sizeof(float));
    free(values);

    volbake_named_number gain = {"gain", 2};
    volbake_options options = {
        .overrides = {.flip = "x", .parameters = &gain, .parameter_count = 1}};
    assert_true(volbake_set_options(job, &options, &error));
    gain.value = 5;
    assert_failed(volbake_set_options(job, &options, &error), VOLBAKE_BAD_INPUT, "above its max");
    assert_true(volbake_describe(job)->parameters[0].value == 2);
    values = bake_all(device, job, &box);
    assert_memory_equal(values, ((float[]){88, 86, 104, 102}), 4 * sizeof(float));
    free(values);
    volbake_close(job);
}

static void memory_gets_what_the_file_holds(void **state)
{
    (void)state;
    const char *paths[] = {"a.raw", "a.ktx2"};
    volbake_options options = {.overrides = {.format = "bc5", .mips = VOLBAKE_ON, .axes = "zxy"},
                               .outputs = {.paths = paths, .path_count = 2}};
    volbake_job *job = open_text(levelled, &options);
    assert_true(volbake_write(device, &job, 1, NULL, &error));
    const volbake_description *about = volbake_describe(job);
    assert_int_equal(about->files[0].bytes, about->shape.bytes);
    vb_text raw = {0};
    vb_text ktx2 = {0};
    assert_true(vb_file_read_all("a.raw", VB_MIB, &raw, &(vb_error){0}) &&
                vb_file_read_all("a.ktx2", VB_MIB, &ktx2, &(vb_error){0}));
    void *baked = bake_all(device, job, NULL);
    assert_memory_equal(baked, raw.data, about->shape.bytes);

    volbake_job *volume =
        volbake_open(&(volbake_subject){.data = ktx2.data, .size = ktx2.length}, NULL, &error);
    assert_false(volbake_describe(volume)->bakes_recipe);
    assert_string_equal(volbake_describe(volume)->recipe, about->recipe);
    void *read = bake_all(NULL, volume, NULL);
    assert_memory_equal(read, raw.data, raw.length);
    volbake_close(volume);
    volbake_close(job);
    free(baked);
    free(read);
    vb_text_free(&raw);
    vb_text_free(&ktx2);
}

static bool give_up(void *context, const volbake_job *job, double done)
{
    (void)context, (void)job, (void)done;
    return false;
}

static bool bake_from_callback(void *job, const volbake_rows *rows)
{
    (void)rows;
    return volbake_write(device, (volbake_job *[]){job}, 1, NULL, &error);
}

static void a_callback_can_cancel_but_not_bake(void **state)
{
    (void)state;
    write_bytes("test.ktx2", "old", 3);
    volbake_job *job = open_text(levelled, NULL);
    assert_failed(
        volbake_write(device, &job, 1, &(volbake_write_params){.progress = give_up}, &error),
        VOLBAKE_CANCELLED, "cancelled");
    vb_text old = {0};
    assert_true(vb_file_read_all("test.ktx2", VB_MIB, &old, &(vb_error){0}));
    assert_string_equal(old.data, "old");
    vb_text_free(&old);

    volbake_error outer;
    volbake_bake_params params = {.receive = bake_from_callback, .context = job};
    assert_failed(volbake_bake(device, job, &params, &outer), VOLBAKE_BAD_INPUT, "callback");
    assert_int_equal(outer.status, VOLBAKE_CANCELLED);
    free(bake_all(device, job, NULL));
    volbake_close(job);
}

static void bad_arguments_are_errors(void **state)
{
    (void)state;
    const volbake_status bad = VOLBAKE_BAD_INPUT;
    assert_failed(volbake_open(NULL, NULL, &error), bad, "nothing to bake");
    assert_failed(volbake_open(&(volbake_subject){.size = 4}, NULL, &error), bad, "no data");
    assert_failed(volbake_device_open(&(volbake_device_params){.choice = "any"}, &error), bad,
                  "auto");
    assert_failed(volbake_device_check(NULL, &error), bad, "NULL");
    assert_failed(volbake_write(device, NULL, 1, NULL, &error), bad, "no jobs");
    assert_failed(volbake_write(device, (volbake_job *[]){NULL}, 1, NULL, &error), bad, "NULL");
    assert_null(volbake_describe(NULL));

    volbake_job *job = open_text(ramp, NULL);
    const volbake_options wrong[] = {
        {.overrides.parameter_count = 1},
        {.overrides.channel_count = 1},
        {.overrides.input_count = 1},
        {.overrides.size = {0, 0, 3}},
        {.overrides.size = {1 << 20}},
        {.overrides.format = ""},
        {.overrides.mips = (volbake_switch)7},
        {.outputs.path_count = 1},
        {.outputs.zstd_level = 23},
        {.outputs.target = "none"},
        {.outputs = {.some_slices = true, .first_slice = 2}},
    };
    for (size_t i = 0; i < VB_COUNT(wrong); i++)
        assert_failed(volbake_set_options(job, &wrong[i], &error), bad, "");
    assert_failed(volbake_bake(device, job, NULL, &error), bad, "callback");
    volbake_bake_params params = {.receive = copy_rows};
    assert_failed(volbake_bake(NULL, job, &params, &error), bad, "needs a device");
    const volbake_box boxes[] = {{.level = 1, .size = {1, 1, 1}},
                                 {.size = {1, 0, 1}},
                                 {.origin = {UINT32_MAX}, .size = {2, 1, 1}}};
    for (size_t i = 0; i < VB_COUNT(boxes); i++) {
        params.box = &boxes[i];
        assert_failed(volbake_bake(device, job, &params, &error), bad, "box");
    }
    volbake_close(job);
}

typedef struct {
    volbake_job *job;
    void *expected;
    unsigned mismatches;
} baker_thread;

static void bake_repeatedly(void *argument)
{
    baker_thread *self = argument;
    for (unsigned i = 0; i < 5; i++) {
        void *baked = try_bake(device, self->job, NULL);
        self->mismatches +=
            !baked || memcmp(baked, self->expected, volbake_describe(self->job)->shape.bytes) != 0;
        free(baked);
    }
}

static void two_threads_share_a_device(void **state)
{
    (void)state;
    baker_thread bakers[2] = {
        {.job = open_text(levelled, NULL)},
        {.job =
             open_text(levelled, &(volbake_options){.overrides = {.has_seed = true, .seed = 1}})}};
    volbake_device *other = volbake_device_open(NULL, &error);
    vb_thread *threads[2];
    for (size_t i = 0; i < 2; i++)
        bakers[i].expected = bake_all(other, bakers[i].job, NULL);
    volbake_device_close(other); // before the job that it baked last
    assert_memory_not_equal(bakers[0].expected, bakers[1].expected, 64);
    for (size_t i = 0; i < 2; i++)
        threads[i] = vb_thread_start(bake_repeatedly, &bakers[i], &(vb_error){0});
    for (size_t i = 0; i < 2; i++) {
        vb_thread_join(threads[i]);
        assert_int_equal(bakers[i].mismatches, 0);
        volbake_close(bakers[i].job);
        free(bakers[i].expected);
    }
}

static void the_callers_context_and_rounding_stay(void **state)
{
    (void)state;
    const char *preset = "{size: 2, channels: {r: 0.1 + 0.7 / 3}}";
    volbake_job *job = open_text(preset, NULL);
    float *expected = bake_all(device, job, NULL);
    volbake_close(job);

    vb_gpu *own = vb_gpu_open(NULL, &(vb_error){0});
    glLineWidth(0.5F);
    fesetround(FE_DOWNWARD);
    volbake_device *other = volbake_device_open(NULL, &error);
    job = open_text(preset, NULL);
    float *baked = bake_all(other, job, NULL);
    volbake_close(job);
    volbake_device_close(other);
    assert_int_equal(fegetround(), FE_DOWNWARD);
    fesetround(FE_TONEAREST);
    GLfloat width = 0;
    glGetFloatv(GL_LINE_WIDTH, &width);
    assert_true(width == 0.5F);
    assert_memory_equal(baked, expected, sizeof *baked);
    vb_gpu_close(own);
    free(expected);
    free(baked);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_follows_new_options),
        cmocka_unit_test(memory_gets_what_the_file_holds),
        cmocka_unit_test(a_callback_can_cancel_but_not_bake),
        cmocka_unit_test(bad_arguments_are_errors),
        cmocka_unit_test(two_threads_share_a_device),
        cmocka_unit_test(the_callers_context_and_rounding_stay),
    };
    device = volbake_device_open(NULL, &error);
    assert_non_null(device);
    int failures = cmocka_run_group_tests(tests, enter_folder, leave_folder);
    volbake_device_close(device);
    return failures;
}
