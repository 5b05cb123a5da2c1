// The viewer without its window, for what xdotool cannot do: drop a file, or change the screen.
#include "support/testing.h"

#include "base/memory.h"
#include "gpu/program.h"
#include "job/device.h"
#include "viewer/actions.h"
#include "viewer/device.h"

#include <stb_ds.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char printed[256];

static void print(const char *line)
{
    snprintf(printed, sizeof printed, "%s", line);
}

static void start(vb_app *app, volbake_device *device, vb_view_request request)
{
    write_text("ramp.yaml", "size: 8\nparams: {gain: 0.5, cells: 4}\nchannels: {r: p.x * gain}\n");
    *app = (vb_app){.device = "", .cursor = {-1, -1}};
    request.subject.path = "ramp.yaml";
    request.print = print;
    vb_error error = {0};
    assert_true(vb_scheduler_open(&app->scheduler, &request, &app->state, &error) &&
                vb_scheduler_start(&app->scheduler, device, NULL, &error) &&
                vb_scheduler_complete(&app->scheduler, &app->state, &error));
}

static bool complete(vb_app *app)
{
    return vb_scheduler_complete(&app->scheduler, &app->state, &(vb_error){0});
}

static void stop(vb_app *app)
{
    vb_scheduler_stop(&app->scheduler);
    vb_scheduler_close(&app->scheduler);
}

static float highest(const vb_app *app)
{
    return app->scheduler.data.whole.histogram.channel[0].max;
}

static void a_dropped_file_opens_without_the_old_options(void **state)
{
    vb_app app;
    start(&app, *state,
          (vb_view_request){
              .options = {{.size = {16}}, {(const char *[]){"a.raw"}, .path_count = 1}}});
    vb_action_slide(&app, VB_SLIDER_PARAMETER, 1, false);
    write_text("other.yaml", "size: 6x4\nchannels: {r: 0.25}\n");
    vb_scheduler_drop(&app.scheduler, "other.yaml");
    vb_action_run(&app, 's');
    assert_true(complete(&app));
    assert_true(vb_size_equal(app.scheduler.data.slice.grid.size, (vb_size){{6, 4, 1}}));
    assert_true(highest(&app) == 0.25F);
    assert_int_equal(arrlen(app.scheduler.tweaks.parameters), 0);
    assert_string_equal(printed, "volbake bake other.yaml -o other.ktx2");

    vb_scheduler_drop(&app.scheduler, "other.ktx2");
    assert_true(complete(&app));
    assert_false(app.scheduler.data.document->description->bakes_recipe);
    assert_true(highest(&app) == 0.25F);
    stop(&app);
}

static void a_bad_dropped_file_leaves_the_volume(void **state)
{
    vb_app app;
    start(&app, *state, (vb_view_request){0});
    write_text("broken.ktx2", "not a volume");
    vb_scheduler_drop(&app.scheduler, "broken.ktx2");
    assert_false(complete(&app));
    assert_non_null(strstr(app.scheduler.problem.message, "broken.ktx2"));
    assert_string_equal(vb_document_name(app.scheduler.data.document), "ramp");
    assert_true(highest(&app) == 0.5F * 7.5F / 8);
    stop(&app);
}

static void a_slider_replaces_the_command_lines_value(void **state)
{
    volbake_overrides overrides = {.parameters = &(volbake_named_number){"gain", 0.25},
                                   .parameter_count = 1};
    vb_app app;
    start(&app, *state, (vb_view_request){.options.overrides = overrides});
    vb_action_slide(&app, VB_SLIDER_PARAMETER, 0.7501, false);
    vb_action_slide(&app, VB_SLIDER_PARAMETER + 1, 0.5, false);
    vb_action_run(&app, 's');
    assert_true(complete(&app));
    assert_true(highest(&app) == 0.75F * 7.5F / 8);
    assert_string_equal(printed,
                        "volbake bake ramp.yaml --set gain=0.75 --set cells=6 -o ramp.ktx2");
    stop(&app);
}

typedef struct {
    volbake_device *device;
    ptrdiff_t count;
} program_count;

static bool count_programs(void *argument, vb_error *error)
{
    program_count *programs = argument;
    programs->count = arrlen(vb_gpu_programs(vb_device_gpu(programs->device, error))->entries);
    return true;
}

static ptrdiff_t programs_of(volbake_device *device)
{
    program_count programs = {device, 0};
    assert_true(vb_device_call(device, count_programs, &programs, &(vb_error){0}));
    return programs.count;
}

static void tuning_compiles_nothing(void **state)
{
    vb_app app;
    start(&app, *state, (vb_view_request){0});
    ptrdiff_t programs = programs_of(*state);
    vb_action_slide(&app, VB_SLIDER_PARAMETER, 1, false);
    vb_action_run(&app, 'n');
    assert_true(complete(&app));
    assert_true(highest(&app) == 7.5F / 8);
    assert_int_equal(app.scheduler.data.document->description->seed, 1);
    assert_int_equal(programs_of(*state), programs);
    stop(&app);
}

// The share of the frame that is text at full strength.
static double solid_ink(vb_app *app, int scale)
{
    vb_surface surface = {.size = {800 * scale, 600 * scale}, .scale = (float)scale};
    vb_offscreen picture = {0};
    vb_offscreen_resize(&picture, surface.size[0], surface.size[1]);
    surface.framebuffer = picture.framebuffer;
    vb_frame_draw(app, &surface, true);
    size_t count = (size_t)surface.size[0] * (size_t)surface.size[1];
    uint8_t *pixels = vb_allocate(count, 4, &(vb_error){0});
    glReadPixels(0, 0, surface.size[0], surface.size[1], GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    double solid = 0;
    for (size_t i = 0; i < count; i++)
        solid += pixels[4 * i] > 225;
    free(pixels);
    vb_offscreen_free(&picture);
    return solid / (double)count;
}

// Text that was merely enlarged would have the same share of blurred edges.
static void text_is_sharper_on_a_denser_screen(void **state)
{
    vb_app app;
    start(&app, *state, (vb_view_request){0});
    vb_error error = {0};
    vb_scheduler_stop(&app.scheduler);
    vb_gpu *screen = vb_gpu_open(NULL, &error);
    assert_true(screen && vb_frame_prepare(&app, &error));
    vb_action_run(&app, '?');
    double plain = solid_ink(&app, 1);
    vb_rect panel = app.panel;
    assert_true(plain > 0 && solid_ink(&app, 2) > 1.3 * plain);
    assert_true(app.panel.x == panel.x && app.panel.width == panel.width);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    vb_frame_release(&app);
    vb_gpu_close(screen);
    stop(&app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tuning_compiles_nothing),
        cmocka_unit_test(a_dropped_file_opens_without_the_old_options),
        cmocka_unit_test(a_bad_dropped_file_leaves_the_volume),
        cmocka_unit_test(a_slider_replaces_the_command_lines_value),
        cmocka_unit_test(text_is_sharper_on_a_denser_screen),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
