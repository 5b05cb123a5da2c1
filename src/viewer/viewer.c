#include "viewer/viewer.h"

#include "base/memory.h"
#include "container/container.h"
#include "job/device.h"
#include "viewer/frame.h"
#include "viewer/trace.h"
#include "viewer/window.h"

#include <stdlib.h>
#include <string.h>

enum { MIN_EDGE = 128, MAX_EDGE = 8192 };

void vb_view_print_lines(const vb_view_request *request, const char *lines)
{
    if (!*lines)
        return;
    char *without_last_break = vb_string_printf("%.*s", (int)strlen(lines) - 1, lines);
    request->print(without_last_break);
    free(without_last_break);
}

static bool parse_window_size(const char *text, int size[2], vb_error *error)
{
    vb_size parsed = {{1200, 800, 1}};
    vb_error ignored = {0};
    bool ok = !text || (vb_size_parse(text, true, &parsed, &ignored) && parsed.axis[2] == 1);
    for (size_t i = 0; i < 2; i++) {
        ok &= parsed.axis[i] >= MIN_EDGE && parsed.axis[i] <= MAX_EDGE;
        size[i] = (int)parsed.axis[i];
    }
    return ok ||
           vb_fail(error, VB_BAD_INPUT, "the window's size is WxH, each from %d to %d, not '%s'",
                   MIN_EDGE, MAX_EDGE, text);
}

static bool check_request(const vb_app *app, const vb_view_request *request, vb_error *error)
{
    const char *screenshot = request->screenshot;
    if (!screenshot)
        return true;
    const char *container = vb_container_name(screenshot);
    if (!container || strcmp(container, "png") != 0)
        return vb_fail(error, VB_BAD_INPUT, "--screenshot writes a .png file, not '%s'",
                       screenshot);
    if (vb_file_watch_includes(&app->main.scheduler.watch, screenshot) ||
        vb_file_watch_includes(&app->compared.scheduler.watch, screenshot))
        return vb_fail(error, VB_BAD_INPUT, "the screenshot would overwrite %s, which it shows",
                       screenshot);
    return true;
}

typedef struct {
    vb_app *app;
    volbake_device *device;
    const int *size;
    uint8_t *pixels;
} screenshot;

// Runs on the device's thread, whose context needs no display.
static bool draw_screenshot(void *argument, vb_error *error)
{
    const screenshot *shot = argument;
    const int *size = shot->size;
    bool ok = vb_frame_prepare(shot->app, error);
    vb_offscreen target = {0};
    if (ok) {
        vb_offscreen_resize(&target, size[0], size[1]);
        vb_frame_draw(shot->app, &(vb_surface){target.framebuffer, {size[0], size[1]}, 1}, true);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, target.framebuffer);
        glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
        glReadPixels(0, 0, size[0], size[1], GL_RGBA, GL_UNSIGNED_BYTE, shot->pixels);
        vb_trace_frame(shot->app, true);
        *error = shot->app->canvas.failure;
        ok = error->status == VB_OK;
    }
    vb_offscreen_free(&target);
    vb_frame_release(shot->app);
    return ok && vb_gpu_check(vb_device_gpu(shot->device, error), error);
}

static bool write_screenshot(const screenshot *shot, const char *path, vb_error *error)
{
    uint32_t width = (uint32_t)shot->size[0];
    uint32_t height = (uint32_t)shot->size[1];
    volbake_subject pixels = {.data = shot->pixels,
                              .size = (size_t)width * height * 4,
                              .layout = {.size = {width, height}, .format = "rgba8"}};
    // OpenGL's rows start at the bottom.
    volbake_options options = {.overrides.flip = "y", .outputs = {&path, .path_count = 1}};
    volbake_error failure;
    volbake_job *job = volbake_open(&pixels, &options, &failure);
    bool ok = job && volbake_write(NULL, &job, 1, NULL, &failure);
    volbake_close(job);
    return ok || vb_fail_as(error, &failure);
}

static bool take_screenshot(screenshot shot, const char *path, vb_error *error)
{
    shot.pixels = vb_allocate((uint64_t)shot.size[0] * (uint64_t)shot.size[1], 4, error);
    bool ok = shot.pixels && vb_device_call(shot.device, draw_screenshot, &shot, error) &&
              write_screenshot(&shot, path, error);
    free(shot.pixels);
    return ok;
}

static bool show(vb_app *app, const vb_view_request *request, const int size[2], vb_error *error)
{
    volbake_error failure;
    volbake_device *device =
        volbake_device_open(&(volbake_device_params){.choice = request->device}, &failure);
    if (!device)
        return vb_fail_as(error, &failure);
    vb_view_print_lines(request, volbake_device_describe(device)->notes);
    bool ok = vb_app_start(app, device, request->screenshot ? NULL : vb_display_wake, error) &&
              (request->screenshot ? vb_app_complete(app, error) : vb_window_run(app, size, error));
    vb_app_stop(app);
    if (ok && request->screenshot)
        ok = take_screenshot((screenshot){app, device, size, NULL}, request->screenshot, error);
    volbake_device_close(device);
    return ok;
}

bool vb_view(const vb_view_request *request, vb_error *error)
{
    if (!request->screenshot && request->subject.path && strcmp(request->subject.path, "-") == 0)
        return vb_fail(error, VB_BAD_INPUT,
                       "a window reads its preset again on each change, so it needs a file, not "
                       "standard input");
    int size[2];
    vb_app app = {0};
    bool ok = parse_window_size(request->window_size, size, error) &&
              vb_app_open(&app, request, error) && check_request(&app, request, error) &&
              (request->screenshot || vb_display_open(error)) && show(&app, request, size, error);
    vb_app_close(&app);
    if (!request->screenshot)
        vb_display_close();
    return ok;
}
