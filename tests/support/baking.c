#include "support/baking.h"

#include "bake/tiers.h"
#include "base/startup.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static vb_gpu *device;

vb_gpu *test_device(void)
{
    vb_error error = {0};
    if (!device) {
        vb_startup_widen_llvmpipe();
        device = vb_gpu_open(getenv("VOLBAKE_TEST_DEVICE"), &error);
    }
    assert_ok(device != NULL, &error);
    return device;
}

int close_test_device(void **state)
{
    (void)state;
    vb_gpu_close(device);
    device = NULL;
    return 0;
}

const vb_tuning *large_volume_tuning(void)
{
    static vb_tuning tuning;
    tuning = vb_tier_tuning(vb_gpu_device(test_device()), VB_TIER_FASTEST);
    return &tuning;
}

typedef struct {
    const bake_options *options;
    vb_source *sources[4];
    unsigned count;
} stand_ins;

static bool open_stand_in(void *context, vb_input *input, vb_error *error)
{
    stand_ins *inputs = context;
    if (inputs->count == VB_COUNT(inputs->sources) || !inputs->options->inputs[inputs->count])
        return vb_fail(error, VB_FAILED, "the test has no volume for %s", input->name);
    vb_source *source = &inputs->options->inputs[inputs->count]->source;
    inputs->sources[inputs->count++] = source;
    input->volume = source->volume;
    return true;
}

static vb_recipe *load(const char *preset, stand_ins *inputs)
{
    const bake_options *options = inputs->options;
    vb_error error = {0};
    vb_overrides overrides = {.format = options->format,
                              .has_seed = options->seed != 0,
                              .seed = options->seed,
                              .frames = options->frames,
                              .mips = options->mips ? VOLBAKE_ON : VOLBAKE_UNCHANGED};
    if (options->size)
        assert_ok(vb_size_parse_override(options->size, overrides.size, &error), &error);
    vb_recipe_request request = {.text = preset,
                                 .length = strlen(preset),
                                 .label = "test.yaml",
                                 .path = options->path,
                                 .overrides = &overrides,
                                 .opener = {open_stand_in, inputs}};
    vb_recipe *recipe = vb_recipe_load(&request, &error);
    assert_ok(recipe != NULL, &error);
    if (!recipe)
        abort(); // not reached, but cmocka does not say that a failure never returns
    recipe->volume.srgb |= options->srgb;
    return recipe;
}

static vb_baker *create_baker(const vb_recipe *recipe, stand_ins *inputs, vb_error *error)
{
    vb_bake_request request = {.recipe = recipe,
                               .inputs = inputs->sources,
                               .max_memory = inputs->options->max_memory,
                               .progress = inputs->options->progress,
                               .tuning = inputs->options->tuning};
    return vb_baker_create(test_device(), &request, error);
}

static voxels *stream(vb_baker *baker, const vb_volume *volume, const vb_box *box, vb_error *error)
{
    voxels *baked = voxels_create(box ? box->size : volume->size, volume->format->name,
                                  !box && volume->levels > 1);
    if (vb_baker_stream(baker, box, &baked->sink, error) && baked->sink.finish(&baked->sink, error))
        return baked;
    voxels_free(baked);
    return NULL;
}

voxels *try_bake(const char *preset, bake_options options, vb_error *error)
{
    stand_ins inputs = {.options = &options};
    vb_recipe *recipe = load(preset, &inputs);
    vb_baker *baker = create_baker(recipe, &inputs, error);
    voxels *baked = NULL;
    if (baker) {
        vb_baker_select(baker, recipe->seed, options.frame);
        baked = stream(baker, &recipe->volume, options.box, error);
        if (options.report)
            *options.report = *vb_baker_report(baker);
    }
    vb_baker_destroy(baker);
    vb_recipe_destroy(recipe);
    return baked;
}

void must_bake_loop(const char *preset, bake_options options, voxels **frames)
{
    stand_ins inputs = {.options = &options};
    vb_recipe *recipe = load(preset, &inputs);
    vb_error error = {0};
    vb_baker *baker = create_baker(recipe, &inputs, &error);
    assert_ok(baker != NULL, &error);
    for (uint32_t i = 0; i <= options.frames; i++) {
        uint32_t frame = i ? i - 1 : 0;
        vb_baker_select(baker, recipe->seed + (i == 0), frame);
        frames[frame] = stream(baker, &recipe->volume, options.box, &error);
        assert_ok(frames[frame] != NULL, &error);
        if (i == 0)
            voxels_free(frames[frame]);
    }
    vb_baker_destroy(baker);
    vb_recipe_destroy(recipe);
}

voxels *must_bake(const char *preset, bake_options options)
{
    vb_error error = {0};
    voxels *baked = try_bake(preset, options, &error);
    if (!baked)
        print_error("%.2000s\n", preset);
    assert_ok(baked != NULL, &error);
    return baked;
}

void assert_bake_fails(const char *preset, bake_options options, vb_status status,
                       const char *words)
{
    vb_error error = {0};
    voxels *baked = try_bake(preset, options, &error);
    if (baked)
        voxels_free(baked);
    if (baked || error.status != status || !strstr(error.message, words))
        fail_msg("%.2000s\nexpected status %d and: %s\ngot status %d and: %s", preset, status,
                 words, error.status, error.message);
}

void assert_bakes_to(const char *preset, bake_options options, const voxels *expected)
{
    voxels *baked = must_bake(preset, options);
    assert_same_voxels(baked, expected);
    voxels_free(baked);
}

size_t voxel_count(const voxels *volume)
{
    return vb_size_voxels(volume->source.volume.size);
}

voxel_index index_at(vb_size size, size_t offset)
{
    size_t row = offset / size.axis[0];
    return (voxel_index){
        {(int)(offset % size.axis[0]), (int)(row % size.axis[1]), (int)(row / size.axis[1])}};
}

size_t offset_of(vb_size size, voxel_index voxel)
{
    return ((size_t)voxel.axis[2] * size.axis[1] + (size_t)voxel.axis[1]) * size.axis[0] +
           (size_t)voxel.axis[0];
}

voxel_index index_moved(vb_size size, voxel_index voxel, unsigned axis, int steps)
{
    int length = (int)size.axis[axis];
    voxel.axis[axis] = ((voxel.axis[axis] + steps) % length + length) % length;
    return voxel;
}

double value_in_level(const voxels *volume, unsigned level, size_t offset, unsigned channel)
{
    const vb_format *format = volume->source.volume.format;
    float values[4] = {0, 0, 0, 1};
    vb_format_decode(format, volume->levels[level] + offset * format->bytes, 1, values);
    return values[channel];
}

double value_at(const voxels *volume, voxel_index voxel, unsigned channel)
{
    return value_in_level(volume, 0, offset_of(volume->source.volume.size, voxel), channel);
}

float *floats_of(const voxels *volume)
{
    return (void *)volume->levels[0];
}

double random_share(uint64_t *state)
{
    return next_random(state) / 0x1p32;
}

voxels *voxels_uniform(vb_size size, const char *format)
{
    voxels *volume = voxels_create(size, format, false);
    uint64_t state = voxel_count(volume);
    for (size_t i = 0; i < voxel_count(volume) * volume->source.volume.format->channels; i++)
        floats_of(volume)[i] = (float)random_share(&state);
    return volume;
}

double overlap(int from, uint32_t longer, int to, uint32_t shorter)
{
    double scale = (double)shorter / longer;
    return fmax(fmin((from + 1) * scale, to + 1) - fmax(from * scale, to), 0);
}

void assert_voxels_near(const voxels *volume, expectation *expected, const void *context,
                        double tolerance, const char *what)
{
    const vb_volume *shape = &volume->source.volume;
    size_t checked = 0;
    size_t wrong = 0;
    for (unsigned channel = 0; channel < shape->format->channels; channel++)
        for (size_t i = 0; i < voxel_count(volume); i++) {
            voxel_index voxel = index_at(shape->size, i);
            double wanted = expected(context, voxel, channel);
            double got = value_in_level(volume, 0, i, channel);
            checked += isnan(wanted) ? 0U : 1U;
            if (!isnan(wanted) && !(fabs(got - wanted) <= tolerance) && wrong++ < 4)
                print_error("%c at (%d, %d, %d) is %.9g, not %.9g\n", "rgba"[channel],
                            voxel.axis[0], voxel.axis[1], voxel.axis[2], got, wanted);
        }
    if (wrong || checked < voxel_count(volume) * shape->format->channels / 2)
        fail_msg("%zu of %zu values are wrong in %ux%ux%u %s:\n%.1000s", wrong, checked,
                 shape->size.axis[0], shape->size.axis[1], shape->size.axis[2], shape->format->name,
                 what);
}

void check_between(double value, double low, double high, const char *what, const char *file,
                   int line)
{
    if (value >= low && value <= high)
        return;
    print_error("%s is %.9g, outside %.9g .. %.9g\n", what, value, low, high);
    _fail(file, line);
}
