// Turns a window's events into actions.
#pragma once

#include "viewer/app.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef enum {
    VB_DRAG_NONE,
    VB_DRAG_SLIDER,
    VB_DRAG_PICTURE,
    VB_DRAG_SUN,
    VB_DRAG_SCROLL_BAR,
} vb_drag;

typedef struct {
    vb_app *app;
    double last_input; // when
    vb_drag drag;
    vb_hit_area held; // the slider
    double wheel;     // the part of a notch that is left over
} vb_events;

// `events` must outlive the window.
void vb_events_listen(vb_events *events, GLFWwindow *window);
