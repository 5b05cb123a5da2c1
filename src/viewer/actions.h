// What keys, buttons and drags do.
#pragma once

#include "viewer/sliders.h"

// A key that types a character is that character. These are the others, and buttons with no key.
enum {
    VB_PRESS_ENTER = 1,
    VB_PRESS_TAB,
    VB_PRESS_ESCAPE,
    VB_PRESS_UP,
    VB_PRESS_DOWN,
    VB_PRESS_PAGE_UP,
    VB_PRESS_PAGE_DOWN,
    VB_PRESS_BACKSPACE = '\b',
    VB_PRESS_HOME,
    VB_PRESS_END,
    VB_PRESS_LEFT,
    VB_PRESS_RIGHT,
    VB_PRESS_SAVE,
    VB_PRESS_UNDO,
    VB_PRESS_REDO,
    VB_PRESS_OPEN,
    VB_PRESS_SLICE_MODE,
    VB_PRESS_VOLUME_MODE,
    // These three come with an index.
    VB_PRESS_LOOK,
    VB_PRESS_LET, // counted from 1; 0 is the channels
    VB_PRESS_THUMBNAIL,
};

typedef struct {
    const char *shown_as; // NULL for a heading
    const char *meaning;
    const char *keys;                    // empty for the mouse
    void (*run)(vb_app *app, int which); // told the key's place in `keys`; NULL for a toggle
} vb_action;

extern const vb_action vb_actions[];
extern const size_t vb_action_count;

// NULL if the key has no row.
const vb_action *vb_action_for(int key);

// key_routing.c: gives a key to the question, the number being typed, the help or the sheet, if one
// is up, and otherwise to its action.
void vb_press_key(vb_app *app, int key);
void vb_press_button(vb_app *app, vb_hit_area button);

void vb_action_run(vb_app *app, int key);
void vb_action_show_let(vb_app *app, size_t index);
void vb_action_scrub(vb_app *app, int slices);
// Towards a point, or the middle for NULL.
void vb_action_zoom(vb_app *app, const float *point, float steps);
// Pans or orbits.
void vb_action_drag(vb_app *app, const float points[2]);
void vb_action_move_sun(vb_app *app, const float points[2]);
