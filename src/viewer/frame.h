// Draws one frame of the app. All of these need the context that is drawn in.
#pragma once

#include "viewer/app.h"

bool vb_frame_prepare(vb_app *app, vb_error *error);
void vb_frame_release(vb_app *app);
// `complete` is for a frame that no other will follow.
void vb_frame_draw(vb_app *app, const vb_surface *surface, bool complete);
// What the worker has been doing for long enough to mention, or NULL.
const char *vb_frame_activity(const vb_app *app);

// panel.c
void vb_panel_draw(vb_app *app);

// histogram_chart.c: the histogram, and the compared document's below it.
void vb_histogram_chart_draw(vb_column *column, const vb_app *app,
                             const vb_resolved_view *resolved);

// overlays.c: cards that lie over the rest.
void vb_overlay_problem(vb_canvas *canvas, vb_rect scene, const char *message);
void vb_overlay_help(vb_app *app);
void vb_overlay_question(vb_app *app);
