// Volume mode: a ray march that is drawn coarsely at once, and refined in bands while nothing
// moves.
#pragma once

#include "viewer/camera.h"
#include "viewer/offscreen.h"
#include "viewer/resolved_view.h"

// All that the picture depends on.
typedef struct {
    unsigned serial;
    vb_orbit orbit;
    float sun[3];
    int size[2];
} vb_march_inputs;

// Start from {0}.
typedef struct {
    GLuint texture;
    vb_march_inputs inputs;
    vb_offscreen draft;
    vb_offscreen fine;
    int rows_done;     // of the fine picture
    double pixel_cost; // in seconds, at full quality
} vb_volume_view;

void vb_volume_view_free(vb_volume_view *view);

// With `complete`, it refines the picture first, however long that takes.
void vb_volume_view_draw(vb_volume_view *view, vb_canvas *canvas, vb_rect area,
                         const vb_view_data *data, const vb_view_state *state, bool complete);
bool vb_volume_view_refined(const vb_volume_view *view);
// Draws one more band of the medium that was last drawn, off the screen. Only while it is not
// refined.
void vb_volume_view_refine(vb_volume_view *view, vb_canvas *canvas, const vb_medium *medium);
