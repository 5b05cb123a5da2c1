#include "viewer/window.h"

#include "base/thread.h"
#include "viewer/events.h"
#include "viewer/trace.h"

#include <math.h>
#include <stdlib.h>

// In seconds.
static const double IDLE_WAIT = 0.05;         // between looks at the watched files
static const double SLICE_WAIT = 0.035;       // for a slice that is on its way, to save a frame
static const double REFINE_DELAY = 0.1;       // after input, since more tends to follow
static const double PROGRESS_INTERVAL = 0.25; // between frames that only move the progress bar

typedef struct {
    GLFWwindow *handle;
    vb_events events;
    double drawn_at;
    double stale_since; // when the picture first fell behind, or 0
    bool shows_activity;
    unsigned titled_version;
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
    glfwMakeContextCurrent(handle);
    glfwSwapInterval(1);
    return handle;
}

static void set_title(window *self)
{
    const vb_scheduler *scheduler = &self->events.app->scheduler;
    char *title = vb_string_printf("%s - volbake", vb_document_name(scheduler->data.document));
    glfwSetWindowTitle(self->handle, title);
    free(title);
    self->titled_version = scheduler->version;
}

static bool is_refining(const vb_app *app)
{
    return app->state.volume_mode && !vb_volume_view_refined(&app->volume_view);
}

static bool is_settled(const vb_app *app)
{
    return vb_scheduler_settled(&app->scheduler, &app->state) && !is_refining(app);
}

static void draw(window *self)
{
    vb_app *app = self->events.app;
    vb_surface surface = {0};
    glfwGetFramebufferSize(self->handle, &surface.size[0], &surface.size[1]);
    glfwGetWindowContentScale(self->handle, &surface.scale, NULL);
    surface.scale = fminf(fmaxf(surface.scale, 1), 8);
    if (self->titled_version != app->scheduler.version)
        set_title(self);
    self->shows_activity = vb_frame_activity(app) != NULL;
    if (surface.size[0] > 0 && surface.size[1] > 0) {
        vb_frame_draw(app, &surface, false);
        glfwSwapBuffers(self->handle);
    }
    self->events.dirty = app->scheduler.changed = false;
    self->stale_since = 0;
    self->drawn_at = vb_now();
    vb_trace_frame(app, is_settled(app));
}

// How long the next frame can wait: 0 if it is due, INFINITY if none is needed.
static double time_to_frame(window *self)
{
    const vb_app *app = self->events.app;
    double now = vb_now();
    if (self->events.dirty || app->scheduler.changed) {
        if (self->stale_since == 0)
            self->stale_since = now;
        bool slice_coming = !app->scheduler.changed && (app->scheduler.task.kind == VB_TASK_OPEN ||
                                                        app->scheduler.task.kind == VB_TASK_SLICE ||
                                                        app->scheduler.task.yield);
        return slice_coming ? fmax(self->stale_since + SLICE_WAIT - now, 0) : 0;
    }
    if (self->shows_activity || vb_frame_activity(app))
        return fmax(self->drawn_at + PROGRESS_INTERVAL - now, 0);
    return INFINITY;
}

static void turn(window *self)
{
    vb_app *app = self->events.app;
    vb_scheduler_update(&app->scheduler, &app->state);
    double wait = time_to_frame(self);
    if (wait == 0) {
        draw(self);
    } else if (is_refining(app) && app->scheduler.task.kind == VB_TASK_NONE &&
               vb_now() - self->events.last_input > REFINE_DELAY) {
        vb_volume_view_refine(&app->volume_view);
        self->events.dirty |= !is_refining(app);
    } else {
        glfwWaitEventsTimeout(fmin(wait, IDLE_WAIT));
        return;
    }
    glfwPollEvents();
}

bool vb_window_run(vb_app *app, const int size[2], vb_error *error)
{
    vb_scheduler_update(&app->scheduler,
                        &app->state); // the first slice bakes while the window opens
    window self = {.handle = create(size, error), .events = {.app = app}};
    if (!self.handle)
        return false;
    set_title(&self);
    bool ok = vb_frame_prepare(app, error);
    if (ok) {
        vb_scheduler_update(&app->scheduler, &app->state);
        draw(&self);
        vb_events_listen(&self.events, self.handle);
    }
    // A file that was asked for is finished first.
    while (ok && (!(app->quit || glfwWindowShouldClose(self.handle)) ||
                  vb_scheduler_saving(&app->scheduler)))
        turn(&self);
    vb_scheduler_print_unsaved(&app->scheduler);
    if (ok && app->scheduler.save_failed) {
        *error = app->scheduler.problem;
        ok = false;
    }
    vb_frame_release(app);
    glfwMakeContextCurrent(NULL);
    glfwDestroyWindow(self.handle);
    return ok;
}
