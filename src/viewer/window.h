// The window and its loop.
#pragma once

#include "viewer/app.h"

// Fails with VB_NO_DEVICE where there is no display.
bool vb_display_open(vb_error *error);
void vb_display_close(void);
// Ends the loop's wait, from any thread.
void vb_display_wake(void);

// Returns when the window is closed. The app must be started. `size` is in points.
bool vb_window_run(vb_app *app, const int size[2], vb_error *error);
