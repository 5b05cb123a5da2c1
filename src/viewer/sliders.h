// The numbers that can be dragged or typed, and what each of them sets.
#pragma once

#include "viewer/app.h"

// A parameter's slider is VB_SLIDER_PARAMETER plus its number.
enum {
    VB_SLIDER_SLICE = 1,
    VB_SLIDER_LEVEL,
    VB_SLIDER_THRESHOLD,
    VB_SLIDER_DENSITY,
    VB_SLIDER_SUN_AZIMUTH,
    VB_SLIDER_SUN_ELEVATION,
    VB_SLIDER_FRAME, // of a sequence or a flipbook
    VB_SLIDER_SEED,
    VB_SLIDER_PARAMETER
};

// Its id is 0 if an edit has taken the parameter away.
vb_slider vb_slider_of(const vb_app *app, size_t id);
// Stops at the limits.
void vb_slider_set(vb_app *app, size_t id, double value);
void vb_slider_drag(vb_app *app, size_t id, double fraction, bool fine);
void vb_slider_reset(vb_app *app, size_t id);

// Starts with the slider's value, selected.
void vb_typing_begin(vb_app *app, size_t id);
// '\b' takes a character away.
void vb_typing_add(vb_typing *typing, char character);
// Sets the slider and ends the typing, or says why not and returns false.
bool vb_typing_finish(vb_app *app);
