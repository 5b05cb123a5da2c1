// Time, passes and levelling in a loop of frames, and `match`.
#include "support/baking.h"

#include <math.h>
#include <stdlib.h>

enum { FRAMES = 4, SIDE = 16 };

// A flat loop, and the volume whose slices are its frames: there `voxel.z / size.z` is the time.
// Levelling the volume is then levelling all the frames together.
static void check_against_volume(const char *stages)
{
    char *loop = vb_string_printf("let:\n  t: time\n%s", stages);
    char *stack = vb_string_printf("let:\n  t: voxel.z / size.z\n%s", stages);
    voxels *volume = must_bake(stack, (bake_options){.size = "16x16x4", .format = "rg32f"});
    bake_options options = {.size = "16x16", .format = "rg32f", .frames = FRAMES};
    voxels *frames[FRAMES];
    must_bake_loop(loop, options, frames);
    size_t floats = (size_t)2 * SIDE * SIDE;
    for (unsigned i = 0; i < FRAMES; i++)
        assert_memory_equal(floats_of(frames[i]), floats_of(volume) + i * floats,
                            floats * sizeof(float));
    options.frame = 2;
    assert_bakes_to(loop, options, frames[2]);
    for (unsigned i = 0; i < FRAMES; i++)
        voxels_free(frames[i]);
    voxels_free(volume);
    free(loop);
    free(stack);
}

#define FLAT "worley(cells=vec3(3, 3, 1), dims=2)"

static void levelling_measures_all_frames_together(void **state)
{
    (void)state;
    check_against_volume("channels:\n  r: autolevel(" FLAT " * (1 + t))\n"
                         "  g: equalize(max(autolevel(" FLAT " - t), 0.3))\n");
}

static const char *const passes =
    "channels:\n  r: autolevel(" FLAT ")\n  g: p.x\npasses:\n"
    "- channels:\n    r: prev.r + t * fetch(prev.g, 1, 0, 0)\n"
    "- repeat: 3\n  channels:\n    r: autolevel(prev.r * fetch(prev.r, 0, 1, 0) + t)\n"
    "- channels:\n    g: equalize(prev.r + prev.g)\n";

static void passes_run_within_each_frame(void **state)
{
    (void)state;
    check_against_volume(passes);
}

static double time_less_blurred_time(const void *context, voxel_index voxel, unsigned channel)
{
    (void)voxel;
    return channel ? 0 : *(const unsigned *)context / (double)FRAMES;
}

static void blurs_and_own_glsl_follow_the_time(void **state)
{
    (void)state;
    voxels *frames[FRAMES];
    must_bake_loop("glsl: 'float now() { return vb_time; }'\nchannels:\n  r: now()\n"
                   "passes:\n- channels:\n    g: time - blur(prev.r, sigma=1)",
                   (bake_options){.size = "8", .format = "rg32f", .frames = FRAMES}, frames);
    for (unsigned i = 0; i < FRAMES; i++) {
        assert_voxels_near(frames[i], time_less_blurred_time, &i, 1e-6, "time");
        voxels_free(frames[i]);
    }
}

typedef struct {
    double done;
    unsigned reports; // since the stream began
    unsigned streams;
    unsigned reports_in[FRAMES + 1];
} progress_log;

// Each sweep of so small a volume is one report, so they must come in equal steps up to 1.
static bool log_progress(void *context, double done)
{
    progress_log *log = context;
    log->reports++;
    if (log->reports > 1)
        assert_between(done / log->reports - log->done / (log->reports - 1), -1e-9, 1e-9);
    log->done = done;
    if (done >= 1) {
        assert_in_range(log->streams, 0, FRAMES);
        log->reports_in[log->streams++] = log->reports;
        log->reports = 0;
    }
    return true;
}

static void each_seed_is_measured_once_and_progress_is_even(void **state)
{
    (void)state;
    progress_log log = {0};
    voxels *frames[FRAMES];
    must_bake_loop(
        "channels:\n  r: perlin()\npasses:\n- repeat: 2\n  channels:\n    r: autolevel(prev.r + "
        "time)\n- channels:\n    r: autolevel(prev.r)",
        (bake_options){.size = "8", .frames = FRAMES, .progress = {log_progress, &log}}, frames);
    assert_int_equal(log.streams, FRAMES + 1);
    assert_int_equal(log.reports_in[1], 1 + FRAMES * (1 + 2 + 3) + 3);
    for (unsigned i = 0; i < FRAMES; i++) {
        assert_true(i == 0 || log.reports_in[i + 1] == 3);
        voxels_free(frames[i]);
    }
}

static double share_below(const voxels *volume, unsigned channel, double threshold)
{
    size_t below = 0;
    for (size_t i = 0; i < voxel_count(volume); i++)
        below += value_in_level(volume, 0, i, channel) <= threshold;
    return (double)below / (double)voxel_count(volume);
}

static void check_match(double offset, double scale)
{
    // A third of the model is empty, as in a cloud's density.
    voxels *model = voxels_uniform((vb_size){{50, 40, 9}}, "rg32f");
    for (size_t i = 1; i < 2 * voxel_count(model); i += 2)
        floats_of(model)[i] =
            (float)(offset + scale * pow(fmax(1.5 * (double)floats_of(model)[i] - 0.5, 0), 3));
    voxels *frames[2];
    must_bake_loop("inputs:\n  model: model.ktx2\nlet:\n  x: perlin(cells=5) + 0.2 * time\n"
                   "channels:\n  r: match(x, model.g)\n  g: x",
                   (bake_options){.size = "24", .format = "rg32f", .frames = 2, .inputs = {model}},
                   frames);
    for (unsigned i = 0; i <= 10; i++) {
        double threshold = offset + scale * pow(i / 10.0, 3);
        double share =
            (share_below(frames[0], 0, threshold) + share_below(frames[1], 0, threshold)) / 2;
        assert_between(share - share_below(model, 1, threshold), -0.002, 0.002);
    }
    const float *first = floats_of(frames[0]);
    const float *second = floats_of(frames[1]);
    for (size_t i = 2; i < 2 * voxel_count(frames[0]); i += 2)
        assert_true((first[i] - second[i - 2]) * (first[i + 1] - second[i - 1]) >= 0);
    voxels_free(frames[0]);
    voxels_free(frames[1]);
    voxels_free(model);
}

static void match_keeps_the_order_and_takes_the_histogram(void **state)
{
    (void)state;
    check_match(0, 1);
    check_match(-1000, 0.25);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levelling_measures_all_frames_together),
        cmocka_unit_test(passes_run_within_each_frame),
        cmocka_unit_test(blurs_and_own_glsl_follow_the_time),
        cmocka_unit_test(each_seed_is_measured_once_and_progress_is_even),
        cmocka_unit_test(match_keeps_the_order_and_takes_the_histogram),
    };
    return cmocka_run_group_tests(tests, NULL, close_test_device);
}
