// The viewer without its window, for what xdotool cannot do: drop a file, or change the screen.
#include "viewer/driving.h"

#include "base/memory.h"
#include "gpu/program.h"
#include "job/device.h"
#include "viewer/frame.h"

#include <stb_ds.h>
#include <stdlib.h>

static void start_ramp(vb_app *app, volbake_device *device, vb_view_request request)
{
    write_text("ramp.yaml", "size: 8\nparams: {gain: 0.5, cells: 4}\nchannels: {r: p.x * gain}\n");
    request.subject.path = "ramp.yaml";
    assert_true(start(app, device, request));
}

static float highest(const vb_app *app)
{
    return app->main.scheduler.data.whole.histogram.channel[0].max;
}

static void a_dropped_file_opens_without_the_old_options(void **state)
{
    vb_app app;
    start_ramp(&app, *state,
               (vb_view_request){
                   .options = {{.size = {16}}, {(const char *[]){"a.raw"}, .path_count = 1}}});
    vb_slider_drag(&app, VB_SLIDER_PARAMETER, 1, false);
    write_text("other.yaml", "size: 6x4\nchannels: {r: 0.25}\n");
    vb_app_leave(&app, "other.yaml");
    assert_true(settle(&app));
    assert_int_equal(app.departure, VB_ASKING);
    press(&app, "d");
    assert_true(settle(&app));
    assert_string_equal(printed, "volbake bake ramp.yaml --size 16 --set gain=1 -o a.raw");
    press(&app, "s");
    assert_true(settle(&app));
    assert_true(vb_size_equal(app.main.scheduler.data.slice.grid.size, (vb_size){{6, 4, 1}}));
    assert_true(highest(&app) == 0.25F);
    assert_int_equal(arrlen(app.main.scheduler.tweaks.parameters), 0);
    assert_string_equal(printed, "volbake bake other.yaml -o other.ktx2");

    // A volume is known by its content.
    assert_int_equal(rename("other.ktx2", "plain"), 0);
    vb_app_leave(&app, "plain");
    assert_true(settle(&app));
    assert_false(vb_app_document(&app)->description->bakes_recipe);
    assert_true(highest(&app) == 0.25F);
    vb_app_close(&app);
}

static void a_bad_dropped_file_leaves_the_volume(void **state)
{
    vb_app app;
    start_ramp(&app, *state, (vb_view_request){0});
    write_text("broken.ktx2", "not a volume");
    vb_app_leave(&app, "broken.ktx2");
    assert_false(settle(&app));
    assert_non_null(strstr(vb_app_problem(&app), "broken.ktx2"));
    assert_string_equal(vb_document_name(vb_app_document(&app)), "ramp");
    assert_true(highest(&app) == 0.5F * 7.5F / 8);
    vb_app_close(&app);
}

static void a_slider_replaces_the_command_lines_value(void **state)
{
    volbake_overrides overrides = {.parameters = &(volbake_named_number){"gain", 0.25},
                                   .parameter_count = 1};
    vb_app app;
    start_ramp(&app, *state, (vb_view_request){.options.overrides = overrides});
    vb_slider_drag(&app, VB_SLIDER_PARAMETER, 0.7501, false);
    vb_slider_drag(&app, VB_SLIDER_PARAMETER + 1, 0.5, false);
    press(&app, "s");
    assert_true(settle(&app));
    assert_true(highest(&app) == 0.75F * 7.5F / 8);
    assert_string_equal(printed,
                        "volbake bake ramp.yaml --set gain=0.75 --set cells=6 -o ramp.ktx2");
    vb_app_close(&app);
}

static double value(const vb_app *app, size_t slider)
{
    return vb_slider_of(app, slider).value;
}

static void typed_numbers_are_taken_or_refused(void **state)
{
    vb_app app;
    start_ramp(&app, *state, (vb_view_request){0});
    type_into(&app, VB_SLIDER_PARAMETER + 1, "7");
    type_into(&app, VB_SLIDER_PARAMETER, "0,25");
    press(&app, "2.0"); // with no box open, and beyond the slider's end
    vb_press_key(&app, VB_PRESS_ENTER);
    assert_true(settle(&app));
    assert_true(highest(&app) == 2 * 7.5F / 8 && value(&app, VB_SLIDER_PARAMETER + 1) == 7);
    static const char *const wrong[] = {"-1", "1.5", "x", "nan", "1e10", "3 4"};
    for (size_t i = 0; i < VB_COUNT(wrong); i++) {
        type_into(&app, VB_SLIDER_SEED, wrong[i]);
        assert_true(app.widgets.typing.refused && value(&app, VB_SLIDER_SEED) == 0);
        assert_non_null(strstr(app.main.scheduler.notice, "whole number from 0 up to 4294967295"));
    }
    vb_app_close(&app);
}

static void undo_and_redo_retrace_every_change(void **state)
{
    vb_app app;
    start_ramp(&app, *state, (vb_view_request){0});
    type_into(&app, VB_SLIDER_PARAMETER, "0.75");
    press(&app, "n");
    type_into(&app, VB_SLIDER_DENSITY, "3");
    press(&app, "0");
    static const double steps[][3] = {
        {0.5, 0, 1}, {0.75, 0, 1}, {0.75, 1, 1}, {0.75, 1, 3}, {0.5, 0, 3}};
    static const size_t visits[] = {3, 2, 1, 0, 0, 1, 2, 3, 4, 4};
    for (size_t i = 0; i < VB_COUNT(visits); i++) {
        vb_press_key(&app, i < 5 ? VB_PRESS_UNDO : VB_PRESS_REDO);
        assert_true(settle(&app));
        const double *step = steps[visits[i]];
        assert_true(highest(&app) == step[0] * 7.5 / 8);
        assert_true(value(&app, VB_SLIDER_SEED) == step[1] &&
                    value(&app, VB_SLIDER_DENSITY) == step[2]);
    }
    vb_press_key(&app, VB_PRESS_UNDO);
    press(&app, "n");
    vb_press_key(&app, VB_PRESS_REDO); // a new change ends what could be redone
    assert_true(value(&app, VB_SLIDER_SEED) == 2);
    vb_app_close(&app);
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
    start_ramp(&app, *state, (vb_view_request){0});
    ptrdiff_t programs = programs_of(*state);
    vb_slider_drag(&app, VB_SLIDER_PARAMETER, 1, false);
    vb_action_run(&app, 'n');
    assert_true(settle(&app));
    assert_true(highest(&app) == 7.5F / 8);
    assert_int_equal(app.main.scheduler.data.document->description->seed, 1);
    assert_int_equal(programs_of(*state), programs);
    vb_app_close(&app);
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
    start_ramp(&app, *state, (vb_view_request){0});
    vb_error error = {0};
    vb_app_stop(&app);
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
    vb_app_close(&app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tuning_compiles_nothing),
        cmocka_unit_test(a_dropped_file_opens_without_the_old_options),
        cmocka_unit_test(a_bad_dropped_file_leaves_the_volume),
        cmocka_unit_test(a_slider_replaces_the_command_lines_value),
        cmocka_unit_test(typed_numbers_are_taken_or_refused),
        cmocka_unit_test(undo_and_redo_retrace_every_change),
        cmocka_unit_test(text_is_sharper_on_a_denser_screen),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
