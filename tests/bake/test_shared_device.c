// Bakers that take turns on one device give the bytes that each gives alone.
#include "gpu/program.h"
#include "support/baking.h"
#include "support/recipes.h"

#include <stdlib.h>

typedef struct {
    voxels *alone;
    vb_recipe *recipe;
    vb_baker *baker;
} job;

static job start_job(const char *preset)
{
    job self = {.recipe = load_recipe(preset, NULL)};
    vb_error error = {0};
    self.baker = vb_baker_create(test_device(), &(vb_bake_request){.recipe = self.recipe}, &error);
    assert_ok(self.baker != NULL, &error);
    return self;
}

static void end_job(const job *self)
{
    vb_baker_destroy(self->baker);
    vb_recipe_destroy(self->recipe);
    if (self->alone)
        voxels_free(self->alone);
}

static bool bake_slice(const job *self, uint32_t z, vb_error *error)
{
    const vb_volume *volume = &self->recipe->volume;
    vb_box box = {{0, 0, z}, {{volume->size.axis[0], volume->size.axis[1], 1}}};
    voxels *slice = voxels_create(box.size, volume->format->name, false);
    bool ok = vb_baker_stream(self->baker, &box, &slice->sink, error);
    size_t bytes = vb_level_bytes(&slice->source.volume, 0);
    if (ok && self->alone)
        assert_memory_equal(slice->levels[0], self->alone->levels[0] + z * bytes, bytes);
    voxels_free(slice);
    return ok;
}

static void evict_all_programs(void)
{
    for (int i = 0; i < 200; i++) {
        vb_error error = {0};
        char *text = vb_string_printf(
            "#version 430 core\nlayout(local_size_x = %d) in;\nvoid main() {}\n", i + 1);
        assert_ok(vb_program_cache_get(vb_gpu_programs(test_device()), text, &error), &error);
        free(text);
    }
    vb_program_cache_trim(vb_gpu_programs(test_device()));
}

static void boxes_of_two_bakers_interleave(void **state)
{
    (void)state;
    static const char *const presets[] = {
        "size: 21x14x6\nformat: rg32f\nchannels: {r: equalize(white()), g: p.z}\npasses:\n"
        "- {repeat: 2, edge: clamp, channels: {g: 'prev.g + blur(prev.r, sigma=1)'}}\n"
        "- channels: {r: 'equalize(prev.r + fetch(prev.g, 0, 1, 1))', g: autolevel(prev.g)}",
        "size: 128x128x64\nformat: r8\nchannels: {r: 4 * equalize(worley(cells=2)) - 1}",
    };
    job jobs[VB_COUNT(presets)];
    for (size_t i = 0; i < VB_COUNT(jobs); i++) {
        jobs[i] = start_job(presets[i]);
        jobs[i].alone = must_bake(presets[i], (bake_options){0});
    }
    job failing = start_job("size: 4\nchannels: {r: log(p.x - 2)}");
    for (uint32_t z = 0; z < 6; z++) {
        if (z == 3)
            evict_all_programs();
        for (size_t i = 0; i < VB_COUNT(jobs); i++) {
            vb_error error = {0};
            assert_ok(bake_slice(&jobs[i], z, &error), &error);
            assert_false(bake_slice(&failing, 0, &error));
        }
    }
    assert_int_equal(vb_baker_report(jobs[0].baker)->clipped[0], 0);
    assert_true(vb_baker_report(jobs[1].baker)->clipped[0] > 0);
    assert_between(vb_baker_report(jobs[1].baker)->pass_seconds, 0, 0);
    end_job(&failing);
    for (size_t i = 0; i < VB_COUNT(jobs); i++)
        end_job(&jobs[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(boxes_of_two_bakers_interleave)};
    return cmocka_run_group_tests(tests, NULL, close_test_device);
}
