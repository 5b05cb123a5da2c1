// Drives the viewer without its window.
#pragma once

#include "support/testing.h"

#include "viewer/actions.h"
#include "viewer/device.h"

#include <stdio.h>

static char printed[512]; // the last line

static inline void print(const char *line)
{
    snprintf(printed, sizeof printed, "%s", line);
}

// Does all that is waiting. False if the window would show a problem.
static inline bool settle(vb_app *app)
{
    do {
        vb_app_complete(app, &(vb_error){0});
        vb_app_update(app);
    } while (!vb_app_settled(app));
    return !*vb_app_problem(app);
}

static inline bool start(vb_app *app, volbake_device *device, vb_view_request request)
{
    memset(app, 0, sizeof *app);
    request.print = print;
    vb_error error = {0};
    return vb_app_open(app, &request, &error) && vb_app_start(app, device, NULL, &error) &&
           settle(app);
}

static inline void press(vb_app *app, const char *keys)
{
    while (*keys)
        vb_press_key(app, *keys++);
}

static inline void type_into(vb_app *app, size_t slider, const char *text)
{
    vb_typing_begin(app, slider);
    press(app, text);
    vb_press_key(app, VB_PRESS_ENTER);
}
