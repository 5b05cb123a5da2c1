// The viewer without its window: what is open, and what is waiting to be done.
#pragma once

#include "viewer/history.h"
#include "viewer/sheet.h"

// The way from a wish to quit, or to open another file, to its end.
typedef enum {
    VB_STAYING,
    VB_ASKING,           // whether to save the tuned values
    VB_LEAVING_IF_SAVED, // once the preset is written
    VB_LEAVING,          // once any files that were asked for are baked
    VB_QUIT,
} vb_departure;

typedef struct {
    vb_viewport main;     // it has no document on the start screen
    vb_viewport compared; // it has none without --compare
    vb_view_state state;
    vb_history history;
    vb_sheet sheet;
    vb_view_request request;
    volbake_device *device;
    void (*wake)(void);

    bool save_wanted; // of the preset
    vb_departure departure;
    char *destination;  // the file to open then; NULL to quit
    vb_error failure;   // to save the preset or open a file; the next key or click dismisses it
    double next_frame;  // when playing goes on
    size_t last_slider; // a typed digit goes to it, unless the cursor is on another
    bool help;
    bool changed; // since the last frame

    // Of the last frame:
    vb_canvas canvas;
    vb_widgets widgets;
    vb_rect scene;
    vb_rect panel;
    vb_text probe;
    float scroll;   // of the panel
    float overflow; // how far it can scroll
    float help_scroll;
} vb_app;

// Loads what the request names, which needs no device. Start from {0}, and close the app even after
// a failure.
bool vb_app_open(vb_app *app, const vb_view_request *request, vb_error *error);
// As vb_scheduler_start and vb_scheduler_stop.
bool vb_app_start(vb_app *app, volbake_device *device, void (*wake)(void), vb_error *error);
void vb_app_stop(vb_app *app);
void vb_app_close(vb_app *app);

// Goes on with baking, playing, saving and leaving. Never waits.
void vb_app_update(vb_app *app);
// Bakes all that the view needs, and waits for it.
bool vb_app_complete(vb_app *app, vb_error *error);
// Whether nothing is baking or waiting.
bool vb_app_settled(const vb_app *app);

// Opens another file, or quits for NULL. With unsaved values it asks first.
void vb_app_leave(vb_app *app, const char *destination);
bool vb_app_unsaved(const vb_app *app);
// Makes the settings a step to undo, if they have changed.
void vb_app_record(vb_app *app);

// NULL on the start screen.
const vb_document *vb_app_document(const vb_app *app);
// The view, as far as the compared document can follow it.
vb_view_state vb_app_compared_state(const vb_app *app);
// What the window should say has gone wrong, or "".
const char *vb_app_problem(const vb_app *app);
