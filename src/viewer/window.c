#include "viewer/window.h"

#include "base/thread.h"
#include "viewer/events.h"
#include "viewer/frame.h"
#include "viewer/trace.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// In seconds.
static const double IDLE_WAIT = 0.05;         // between looks at the watched files
static const double SLICE_WAIT = 0.035;       // for a slice that is on its way, to save a frame
static const double MEDIUM_WAIT = 0.1;        // likewise for a new version in volume mode
static const double REFINE_DELAY = 0.1;       // after input, since more tends to follow
static const double PROGRESS_INTERVAL = 0.25; // between frames that only move the progress bar

typedef struct {
    GLFWwindow *handle;
    vb_events events;
    double drawn_at;
    double stale_since; // when the picture first fell behind, or 0
    bool shows_activity;
    bool shows_settled;
    char *title;
} window;

static const char *last_failure(void)
{
    const char *description = NULL;
    glfwGetError(&description);
    return description ? description : "no reason given";
}

bool vb_display_open(vb_error *error)
{
    return glfwInit() || vb_fail(error, VB_NO_DEVICE,
                                 "there is no display for a window (%s); --screenshot FILE.png "
                                 "draws a frame without one",
                                 last_failure());
}

void vb_display_close(void)
{
    glfwTerminate();
}

void vb_display_wake(void)
{
    glfwPostEmptyEvent();
}

// At a laptop's 150%, the default size would put the status bar below the screen.
static void maximise_if_too_large(GLFWwindow *handle)
{
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    if (!monitor)
        return;
    int room[2];
    int size[2];
    int title_bar = 0;
    glfwGetMonitorWorkarea(monitor, NULL, NULL, &room[0], &room[1]);
    glfwGetWindowSize(handle, &size[0], &size[1]);
    glfwGetWindowFrameSize(handle, NULL, &title_bar, NULL, NULL);
    if (size[0] > room[0] || size[1] + title_bar > room[1])
        glfwMaximizeWindow(handle);
}

// glad's pointers, which the baking context loaded, serve for this context too.
static GLFWwindow *create(const int size[2], vb_error *error)
{
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "volbake");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "volbake");
    GLFWwindow *handle = glfwCreateWindow(size[0], size[1], "volbake", NULL, NULL);
    if (!handle) {
        vb_fail(error, VB_NO_DEVICE,
                "the display gives no OpenGL 4.3 window (%s); --screenshot FILE.png draws a frame "
                "without one",
                last_failure());
        return NULL;
    }
    maximise_if_too_large(handle);
    glfwMakeContextCurrent(handle);
    glfwSwapInterval(1);
    return handle;
}

static void set_title(window *self)
{
    const vb_app *app = self->events.app;
    const vb_document *document = vb_app_document(app);
    char *title = vb_string_printf("%s%s - volbake", vb_app_unsaved(app) ? "*" : "",
                                   document ? vb_document_name(document) : "Presets");
    if (!self->title || strcmp(title, self->title) != 0)
        glfwSetWindowTitle(self->handle, title);
    free(self->title);
    self->title = title;
}

// The one whose picture can be sharpened next, or NULL.
static vb_viewport *unrefined_viewport(vb_app *app)
{
    if (app->sheet.kind != VB_SHEET_CLOSED)
        return NULL;
    if (vb_viewport_refining(&app->main, &app->state))
        return &app->main;
    return vb_viewport_refining(&app->compared, &app->state) ? &app->compared : NULL;
}

static bool is_settled(vb_app *app)
{
    return vb_app_settled(app) && !unrefined_viewport(app);
}

static void draw(window *self)
{
    vb_app *app = self->events.app;
    vb_surface surface = {0};
    glfwGetFramebufferSize(self->handle, &surface.size[0], &surface.size[1]);
    glfwGetWindowContentScale(self->handle, &surface.scale, NULL);
    surface.scale = fminf(fmaxf(surface.scale, 1), 8);
    set_title(self);
    self->shows_activity = vb_frame_activity(app) != NULL;
    if (surface.size[0] > 0 && surface.size[1] > 0) {
        vb_frame_draw(app, &surface, false);
        glfwSwapBuffers(self->handle);
    }
    app->changed = app->main.scheduler.changed = app->compared.scheduler.changed = false;
    self->shows_settled = is_settled(app);
    self->stale_since = 0;
    self->drawn_at = vb_now();
    vb_trace_frame(app, self->shows_settled);
}

// How long the next frame can wait: 0 if it is due, INFINITY if none is needed.
static double time_to_frame(window *self)
{
    vb_app *app = self->events.app;
    const vb_task *task = &app->main.scheduler.task;
    double now = vb_now();
    if (app->main.scheduler.changed || app->compared.scheduler.changed ||
        (!self->shows_settled && is_settled(app)))
        return 0;
    if (app->changed) {
        if (self->stale_since == 0)
            self->stale_since = now;
        bool slice_coming =
            task->kind == VB_TASK_OPEN || task->kind == VB_TASK_SLICE || task->yield;
        bool medium_coming = app->state.volume_mode && !app->state.draft &&
                             app->main.scheduler.medium_state == VB_PART_MISSING;
        double medium_wait = app->main.scheduler.opened_at + MEDIUM_WAIT - now;
        if (medium_coming && medium_wait > 0)
            return medium_wait;
        return slice_coming ? fmax(self->stale_since + SLICE_WAIT - now, 0) : 0;
    }
    if (self->shows_activity || vb_frame_activity(app))
        return fmax(self->drawn_at + PROGRESS_INTERVAL - now, 0);
    return INFINITY;
}

static void turn(window *self)
{
    vb_app *app = self->events.app;
    vb_app_update(app);
    double wait = time_to_frame(self);
    vb_viewport *unrefined = unrefined_viewport(app);
    if (wait == 0) {
        draw(self);
    } else if (unrefined && !app->changed && vb_app_settled(app) &&
               vb_now() - self->events.last_input > REFINE_DELAY) {
        vb_volume_view_refine(&unrefined->volume_view, &app->canvas,
                              &unrefined->scheduler.data.medium);
    } else {
        double until_next = app->next_frame - vb_now();
        wait = app->state.playing && until_next > 0 ? fmin(wait, until_next) : wait;
        glfwWaitEventsTimeout(fmin(wait, IDLE_WAIT));
        return;
    }
    glfwPollEvents();
}

bool vb_window_run(vb_app *app, const int size[2], vb_error *error)
{
    if (vb_app_document(app))
        vb_app_update(app); // the first slice bakes while the window opens
    window self = {.handle = create(size, error), .events = {.app = app}};
    if (!self.handle)
        return false;
    set_title(&self);
    if (vb_frame_prepare(app, &app->canvas.failure)) {
        vb_app_update(app);
        draw(&self);
        vb_events_listen(&self.events, self.handle);
    }
    while (app->canvas.failure.status == VB_OK && app->departure != VB_QUIT)
        turn(&self);
    const vb_scheduler *scheduler = &app->main.scheduler;
    *error = scheduler->files_state == VB_FILES_FAILED ? scheduler->problem : app->canvas.failure;
    vb_frame_release(app);
    glfwMakeContextCurrent(NULL);
    glfwDestroyWindow(self.handle);
    free(self.title);
    return error->status == VB_OK;
}
