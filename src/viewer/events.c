#include "viewer/events.h"

#include "base/memory.h"
#include "base/thread.h"
#include "viewer/actions.h"
#include "viewer/trace.h"

#include <ctype.h>
#include <math.h>
#include <stb_ds.h>

static vb_events *events_of(GLFWwindow *window)
{
    return glfwGetWindowUserPointer(window);
}

static void note_input(vb_events *events)
{
    events->dirty = true;
    events->last_input = vb_now();
    vb_scheduler_dismiss_notice(&events->app->scheduler);
    vb_trace_input(events->app);
}

static bool is_down(GLFWwindow *window, int left_key, int right_key)
{
    return glfwGetKey(window, left_key) == GLFW_PRESS ||
           glfwGetKey(window, right_key) == GLFW_PRESS;
}

static void press(vb_events *events, int key)
{
    note_input(events);
    vb_action_run(events->app, key);
}

// Letters come as characters, so that they follow the keyboard's layout.
static void on_character(GLFWwindow *window, unsigned code)
{
    if (code > ' ' && code < 127)
        press(events_of(window), tolower((int)code));
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    static const int keys[][2] = {
        {GLFW_KEY_TAB, VB_KEY_TAB},
        {GLFW_KEY_ESCAPE, VB_KEY_ESCAPE},
        {GLFW_KEY_UP, VB_KEY_UP},
        {GLFW_KEY_DOWN, VB_KEY_DOWN},
        {GLFW_KEY_RIGHT, VB_KEY_UP},
        {GLFW_KEY_LEFT, VB_KEY_DOWN},
        {GLFW_KEY_HOME, VB_KEY_HOME},
        {GLFW_KEY_END, VB_KEY_END},
        {GLFW_KEY_PAGE_UP, VB_KEY_PAGE_UP},
        {GLFW_KEY_PAGE_DOWN, VB_KEY_PAGE_DOWN},
        {GLFW_KEY_F1, '?'},
    };
    (void)scancode;
    if (action == GLFW_RELEASE || modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER))
        return;
    if (key == GLFW_KEY_S && modifiers & GLFW_MOD_CONTROL)
        press(events_of(window), 's');
    for (size_t i = 0; i < VB_COUNT(keys); i++) {
        if (keys[i][0] == key)
            press(events_of(window), keys[i][1]);
    }
}

static void slide(vb_events *events, GLFWwindow *window)
{
    vb_rect track = events->held.rect;
    vb_action_slide(events->app, events->held.slider,
                    (events->app->cursor[0] - track.x) / track.width,
                    is_down(window, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT));
}

static void on_cursor(GLFWwindow *window, double x, double y)
{
    vb_events *events = events_of(window);
    vb_app *app = events->app;
    int width = 0;
    glfwGetWindowSize(window, &width, NULL);
    float points = vb_canvas_bounds(&app->canvas).width / (float)VB_MAX(width, 1);
    float cursor[2] = {((float)x + 0.5F) * points, ((float)y + 0.5F) * points};
    float moved[2] = {cursor[0] - app->cursor[0], cursor[1] - app->cursor[1]};
    app->cursor[0] = cursor[0];
    app->cursor[1] = cursor[1];

    if (events->held.slider || events->dragging)
        note_input(events);
    if (events->held.slider) {
        slide(events, window);
    } else if (events->dragging) {
        vb_action_drag(app, moved);
    } else if (!app->state.volume_mode && vb_rect_contains(app->scene, cursor)) {
        vb_scheduler_dismiss_notice(&app->scheduler); // the probe takes its place
        events->dirty = true;
    }
    events->dirty |= app->probe.length > 0;
}

static void on_enter(GLFWwindow *window, int entered)
{
    vb_events *events = events_of(window);
    if (entered || events->held.slider || events->dragging)
        return;
    events->app->cursor[0] = events->app->cursor[1] = -1;
    events->dirty |= events->app->probe.length > 0;
}

static void click_panel(vb_events *events, GLFWwindow *window, int button)
{
    vb_app *app = events->app;
    for (size_t i = 0; i < arrlenu(app->hits); i++) {
        vb_hit_area hit = app->hits[i];
        // A slider's handle sticks out past its ends.
        if (!vb_rect_contains(vb_rect_inset(hit.rect, hit.slider ? -8 : 0, 0), app->cursor))
            continue;
        if (hit.slider && button == GLFW_MOUSE_BUTTON_RIGHT) {
            vb_action_reset_slider(app, hit.slider);
        } else if (hit.slider) {
            events->held = hit;
            slide(events, window);
        } else if (button == GLFW_MOUSE_BUTTON_LEFT) {
            vb_action_run(app, hit.key);
        }
    }
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    vb_events *events = events_of(window);
    vb_app *app = events->app;
    events->held = (vb_hit_area){0};
    events->dragging = app->state.sliding = false;
    if (action == GLFW_RELEASE)
        return;
    note_input(events);
    if (app->state.help)
        app->state.help = false;
    else if (vb_rect_contains(app->panel, app->cursor))
        click_panel(events, window, button);
    else
        events->dragging = true;
    app->state.sliding = events->held.slider != 0;
}

static void on_wheel(GLFWwindow *window, double sideways, double notches)
{
    (void)sideways;
    vb_events *events = events_of(window);
    vb_app *app = events->app;
    note_input(events);
    if (vb_rect_contains(app->panel, app->cursor) && app->overflow > 0) {
        app->scroll -= 40 * (float)notches;
    } else if (app->state.volume_mode ||
               vb_state_slice_count(&app->state, &app->scheduler.data.document->volume) == 1 ||
               is_down(window, GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL)) {
        vb_action_zoom(app, vb_rect_contains(app->scene, app->cursor) ? app->cursor : NULL,
                       (float)notches);
    } else {
        double whole = 0;
        events->wheel = modf(events->wheel + notches, &whole);
        vb_action_scrub(app, (int)whole);
    }
}

static void on_drop(GLFWwindow *window, int count, const char **paths)
{
    note_input(events_of(window));
    if (count > 0)
        vb_scheduler_drop(&events_of(window)->app->scheduler, paths[0]);
}

static void on_refresh(GLFWwindow *window)
{
    events_of(window)->dirty = true;
}

static void on_resize(GLFWwindow *window, int width, int height)
{
    (void)width, (void)height;
    on_refresh(window);
}

static void on_rescale(GLFWwindow *window, float x, float y)
{
    (void)x, (void)y;
    on_refresh(window);
}

void vb_events_listen(vb_events *events, GLFWwindow *window)
{
    glfwSetWindowUserPointer(window, events);
    glfwSetCharCallback(window, on_character);
    glfwSetKeyCallback(window, on_key);
    glfwSetCursorPosCallback(window, on_cursor);
    glfwSetCursorEnterCallback(window, on_enter);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetScrollCallback(window, on_wheel);
    glfwSetDropCallback(window, on_drop);
    glfwSetWindowRefreshCallback(window, on_refresh);
    glfwSetFramebufferSizeCallback(window, on_resize);
    glfwSetWindowContentScaleCallback(window, on_rescale);
}
