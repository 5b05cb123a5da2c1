// The viewer without its window: what it knows, how it draws a frame, and what input does.
#pragma once

#include "viewer/scheduler.h"
#include "viewer/slice_view.h"
#include "viewer/volume_view.h"
#include "viewer/widgets.h"

typedef struct {
    vb_scheduler scheduler;
    vb_view_state state;
    const char *device;
    float cursor[2]; // in points; negative while it is outside
    bool quit;

    vb_canvas canvas;
    vb_slice_view slice_view;
    vb_volume_view volume_view;

    // Of the last frame:
    vb_rect scene;
    vb_rect panel;
    vb_hit_area *hits; // stb_ds array
    vb_text probe;
    float scroll;   // of the panel
    float overflow; // how far it can scroll
} vb_app;

// frame.c. These need the context that is drawn in.
bool vb_frame_prepare(vb_app *app, vb_error *error);
void vb_frame_release(vb_app *app);
// `complete` is for a frame that no other will follow.
void vb_frame_draw(vb_app *app, const vb_surface *surface, bool complete);
// What the worker has been doing for long enough to mention, or NULL.
const char *vb_frame_activity(const vb_app *app);

// panel.c
void vb_panel_draw(vb_app *app);

// histogram_chart.c: the histogram and the threshold.
void vb_histogram_chart_draw(vb_column *column, const vb_view_data *data,
                             const vb_view_state *state, const vb_resolved_view *resolved);
