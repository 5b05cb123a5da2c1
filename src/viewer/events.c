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
    events->app->changed = true;
    events->last_input = vb_now();
    vb_scheduler_set_notice(&events->app->main.scheduler, NULL);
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
    vb_press_key(events->app, key);
}

// Letters come as characters, so that they follow the keyboard's layout.
static void on_character(GLFWwindow *window, unsigned code)
{
    if (code >= ' ' && code < 127)
        press(events_of(window), tolower((int)code));
}

// The letter is the layout's where that is Latin, and else the one on a US keyboard.
static int shortcut(int key, int scancode, bool shift)
{
    const char *name = glfwGetKeyName(key, scancode);
    switch (name && name[0] >= 'a' && name[0] <= 'z' ? toupper(name[0]) : key) {
    case 'S':
        return VB_PRESS_SAVE;
    case 'Z':
        return shift ? VB_PRESS_REDO : VB_PRESS_UNDO;
    case 'Y':
        return VB_PRESS_REDO;
    case 'O':
        return VB_PRESS_OPEN;
    default:
        return 0;
    }
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    static const int keys[][2] = {
        {GLFW_KEY_TAB, VB_PRESS_TAB},
        {GLFW_KEY_ESCAPE, VB_PRESS_ESCAPE},
        {GLFW_KEY_UP, VB_PRESS_UP},
        {GLFW_KEY_DOWN, VB_PRESS_DOWN},
        {GLFW_KEY_RIGHT, VB_PRESS_RIGHT},
        {GLFW_KEY_LEFT, VB_PRESS_LEFT},
        {GLFW_KEY_ENTER, VB_PRESS_ENTER},
        {GLFW_KEY_KP_ENTER, VB_PRESS_ENTER},
        {GLFW_KEY_BACKSPACE, VB_PRESS_BACKSPACE},
        {GLFW_KEY_HOME, VB_PRESS_HOME},
        {GLFW_KEY_END, VB_PRESS_END},
        {GLFW_KEY_PAGE_UP, VB_PRESS_PAGE_UP},
        {GLFW_KEY_PAGE_DOWN, VB_PRESS_PAGE_DOWN},
        {GLFW_KEY_F1, '?'},
    };

    if (action == GLFW_RELEASE || modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER))
        return;
    int with_control =
        modifiers & GLFW_MOD_CONTROL ? shortcut(key, scancode, modifiers & GLFW_MOD_SHIFT) : 0;
    if (with_control)
        press(events_of(window), with_control);
    for (size_t i = 0; i < VB_COUNT(keys); i++) {
        if (keys[i][0] == key)
            press(events_of(window), keys[i][1]);
    }
}

static void drag(vb_events *events, GLFWwindow *window, const float moved[2])
{
    vb_app *app = events->app;
    vb_rect bar = events->held.rect;
    if (events->drag == VB_DRAG_SLIDER)
        vb_slider_drag(app, events->held.slider, (app->widgets.cursor[0] - bar.x) / bar.width,
                       is_down(window, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT));
    else if (events->drag == VB_DRAG_SUN)
        vb_action_move_sun(app, moved);
    else if (events->drag == VB_DRAG_SCROLL_BAR)
        app->scroll += moved[1] * (1 + app->overflow / app->panel.height);
    else
        vb_action_drag(app, moved);
}

// Only a change in what the cursor is on needs a new frame.
static void move_cursor(vb_app *app, float x, float y)
{
    const vb_hit_area *hovered = vb_widgets_hovered(&app->widgets);
    app->widgets.cursor[0] = x;
    app->widgets.cursor[1] = y;
    app->changed |= hovered != vb_widgets_hovered(&app->widgets) || app->probe.length > 0;
    if (!app->state.volume_mode && app->sheet.kind == VB_SHEET_CLOSED &&
        vb_rect_contains(app->scene, app->widgets.cursor)) {
        vb_scheduler_set_notice(&app->main.scheduler, NULL); // the probe takes its place
        app->changed = true;
    }
}

static void on_cursor(GLFWwindow *window, double x, double y)
{
    vb_events *events = events_of(window);
    vb_app *app = events->app;
    int width = 0;
    glfwGetWindowSize(window, &width, NULL);
    float points = vb_canvas_bounds(&app->canvas).width / (float)VB_MAX(width, 1);
    float cursor[2] = {((float)x + 0.5F) * points, ((float)y + 0.5F) * points};
    float moved[2] = {cursor[0] - app->widgets.cursor[0], cursor[1] - app->widgets.cursor[1]};
    move_cursor(app, cursor[0], cursor[1]);
    if (events->drag != VB_DRAG_NONE) {
        note_input(events);
        drag(events, window, moved);
    }
}

static void on_enter(GLFWwindow *window, int entered)
{
    vb_events *events = events_of(window);
    if (!entered && events->drag == VB_DRAG_NONE)
        move_cursor(events->app, -1, -1);
}

static void click_widget(vb_events *events, GLFWwindow *window, vb_hit_area hit, int button)
{
    vb_app *app = events->app;
    if (hit.slider && button == GLFW_MOUSE_BUTTON_RIGHT) {
        vb_slider_reset(app, hit.slider);
    } else if (hit.is_number) {
        vb_typing_begin(app, hit.slider);
    } else if (hit.slider) {
        events->held = hit;
        events->drag = VB_DRAG_SLIDER;
        app->last_slider = hit.slider;
        drag(events, window, (float[2]){0});
    } else if (button == GLFW_MOUSE_BUTTON_LEFT) {
        vb_press_button(app, hit);
    }
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    vb_events *events = events_of(window);
    vb_app *app = events->app;
    events->drag = VB_DRAG_NONE;
    app->state.draft = false;
    vb_app_record(app);
    if (action == GLFW_RELEASE)
        return;
    note_input(events);
    app->failure = (vb_error){0};
    if (app->widgets.typing.slider && !vb_typing_finish(app))
        app->widgets.typing.slider = 0;
    vb_app_record(app);
    const vb_hit_area *hit = vb_widgets_hovered(&app->widgets);
    if (app->help)
        app->help = false;
    else if (hit)
        click_widget(events, window, *hit, button);
    else if (app->departure == VB_ASKING || app->sheet.kind != VB_SHEET_CLOSED)
        return;
    else if (vb_rect_contains(app->panel, app->widgets.cursor))
        events->drag = VB_DRAG_SCROLL_BAR;
    else if (button == GLFW_MOUSE_BUTTON_RIGHT && app->state.volume_mode)
        events->drag = VB_DRAG_SUN;
    else
        events->drag = VB_DRAG_PICTURE;
    app->state.draft = events->drag == VB_DRAG_SLIDER || events->drag == VB_DRAG_SUN;
}

static void on_wheel(GLFWwindow *window, double sideways, double notches)
{
    (void)sideways;
    vb_events *events = events_of(window);
    vb_app *app = events->app;
    const float *cursor = app->widgets.cursor;
    note_input(events);
    if (app->help) {
        app->help_scroll -= 40 * (float)notches;
    } else if (app->sheet.kind != VB_SHEET_CLOSED) {
        return;
    } else if (vb_rect_contains(app->panel, cursor) && app->overflow > 0) {
        app->scroll -= 40 * (float)notches;
    } else if (app->state.volume_mode || vb_slider_of(app, VB_SLIDER_SLICE).max == 0 ||
               is_down(window, GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL)) {
        vb_action_zoom(app, vb_rect_contains(app->scene, cursor) ? cursor : NULL, (float)notches);
    } else {
        double whole = 0;
        events->wheel = modf(events->wheel + notches, &whole);
        vb_action_scrub(app, (int)whole);
    }
}

static void on_drop(GLFWwindow *window, int count, const char **paths)
{
    vb_events *events = events_of(window);
    note_input(events);
    events->app->failure = (vb_error){0};
    if (count > 0)
        vb_app_leave(events->app, paths[0]);
}

// The app decides, since it may have to ask first.
static void on_close(GLFWwindow *window)
{
    glfwSetWindowShouldClose(window, GLFW_FALSE);
    vb_app_leave(events_of(window)->app, NULL);
}

static void on_refresh(GLFWwindow *window)
{
    events_of(window)->app->changed = true;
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
    glfwSetWindowCloseCallback(window, on_close);
    glfwSetWindowRefreshCallback(window, on_refresh);
    glfwSetFramebufferSizeCallback(window, on_resize);
    glfwSetWindowContentScaleCallback(window, on_rescale);
}
