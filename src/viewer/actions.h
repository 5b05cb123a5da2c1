// What keys, buttons and sliders do.
#pragma once

#include "viewer/app.h"

// A key that types a character is that character. These are the others.
enum {
    VB_KEY_TAB = 1,
    VB_KEY_ESCAPE,
    VB_KEY_UP,
    VB_KEY_DOWN,
    VB_KEY_PAGE_UP,
    VB_KEY_PAGE_DOWN,
    VB_KEY_HOME,
    VB_KEY_END,
    VB_KEY_SLICE_MODE,
    VB_KEY_VOLUME_MODE
};

typedef struct {
    const char *shown_as; // NULL for a heading
    const char *meaning;
    const char *keys;                    // empty for the mouse
    void (*run)(vb_app *app, int which); // told the key's place in `keys`; NULL for a toggle
} vb_action;

extern const vb_action vb_actions[];
extern const size_t vb_action_count;

// False if the key does nothing.
bool vb_action_run(vb_app *app, int key);

void vb_action_slide(vb_app *app, size_t slider, double fraction, bool fine);
void vb_action_reset_slider(vb_app *app, size_t slider);
void vb_action_scrub(vb_app *app, int slices);
// Towards a point, or the middle for NULL.
void vb_action_zoom(vb_app *app, const float *point, float steps);
// Pans or orbits.
void vb_action_drag(vb_app *app, const float points[2]);

double vb_density_fraction(float density);
