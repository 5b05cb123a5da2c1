// One document and the picture of it: the main one, the one it is compared with, or a thumbnail.
#pragma once

#include "viewer/scheduler.h"
#include "viewer/slice_view.h"
#include "viewer/volume_view.h"

// Start from {0}. Once it has drawn, all of these need the context that it drew in.
typedef struct {
    vb_scheduler scheduler;
    vb_slice_view slice_view;
    vb_volume_view volume_view;
} vb_viewport;

// `complete` is for a frame that no other will follow.
void vb_viewport_draw(vb_viewport *viewport, vb_canvas *canvas, vb_rect area,
                      const vb_view_state *state, bool complete);
// Whether the picture that was last drawn can still be sharpened.
bool vb_viewport_refining(const vb_viewport *viewport, const vb_view_state *state);
// Call it before the scheduler goes on to another document.
void vb_viewport_free_pictures(vb_viewport *viewport);
