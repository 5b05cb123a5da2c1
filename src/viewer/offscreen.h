// A picture off the screen.
#pragma once

#include "viewer/canvas.h"

typedef struct {
    GLuint framebuffer;
    GLuint storage;
    int size[2];
} vb_offscreen;

// Start from {0}. Leaves its framebuffer bound.
void vb_offscreen_resize(vb_offscreen *target, int width, int height);
// Stretches it over a rectangle of the canvas, within the canvas's clip.
void vb_offscreen_show(const vb_offscreen *picture, vb_canvas *canvas, vb_rect rect);
void vb_offscreen_free(vb_offscreen *target);
