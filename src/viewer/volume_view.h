// Volume mode: a ray march that is drawn coarsely at once, and refined in bands while nothing
// moves.
#pragma once

#include "viewer/canvas.h"
#include "viewer/offscreen.h"
#include "viewer/view_data.h"

// All that the picture depends on.
typedef struct {
    unsigned serial;
    float yaw;
    float pitch;
    float distance;
    int size[2];
} vb_march_inputs;

typedef struct {
    GLuint program;
    GLuint medium;
    vb_march_inputs shot;
    vb_offscreen draft;
    vb_offscreen fine;
    int rows_done;     // of the fine picture
    double pixel_cost; // in seconds, at full quality
} vb_volume_view;

bool vb_volume_view_create(vb_volume_view *view, vb_error *error);
void vb_volume_view_free(vb_volume_view *view);

// With `complete`, it refines the picture first, however long that takes.
void vb_volume_view_draw(vb_volume_view *view, vb_canvas *canvas, vb_rect area,
                         const vb_view_data *data, const vb_view_state *state, bool complete);
bool vb_volume_view_refined(const vb_volume_view *view);
// Draws one more band, off the screen. Only while it is not refined.
void vb_volume_view_refine(vb_volume_view *view);
