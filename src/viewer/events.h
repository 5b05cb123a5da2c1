// Turns a window's events into commands.
#pragma once

#include "viewer/app.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef struct {
    vb_app *app;
    bool dirty;        // something happened that the last frame does not show
    double last_input; // when
    vb_hit_area held;  // the slider that is being dragged
    bool dragging;     // the picture
    double wheel;      // the part of a notch that is left over
} vb_events;

// `events` must outlive the window.
void vb_events_listen(vb_events *events, GLFWwindow *window);
