// Slice mode: one slice, with an input's beside it.
#pragma once

#include "base/text.h"
#include "viewer/canvas.h"
#include "viewer/resolved_view.h"

// Where a slice is on the screen.
typedef struct {
    vb_rect area;
    vb_rect image;    // the middle one, when it is tiled
    unsigned axes[2]; // that run across and along the screen's height
    bool y_up;
    float zoom;
} vb_pane;

// Start from {0}.
typedef struct {
    bool is_thumbnail;  // no margin, labels or input
    GLuint textures[2]; // the result and the input
    unsigned serial;    // of what they hold
    vb_pane panes[2];
    unsigned pane_count;
} vb_slice_view;

void vb_slice_view_free(vb_slice_view *view);

void vb_slice_view_draw(vb_slice_view *view, vb_canvas *canvas, vb_rect area,
                        const vb_view_data *data, const vb_view_state *state);

// Appends the index and values of the voxel at a point of the last frame, if there is one.
void vb_slice_view_probe(const vb_slice_view *view, const vb_view_data *data,
                         const vb_view_state *state, const float point[2], vb_text *text);

// Zooms so that what is at the point stays there. NULL is the middle.
void vb_slice_view_zoom(const vb_slice_view *view, vb_view_state *state, const float *point,
                        float factor);
void vb_slice_view_pan(const vb_slice_view *view, vb_view_state *state, const float points[2]);
