// Buttons and sliders. Drawing one records where it is, and clicks are matched to the last frame.
#pragma once

#include "viewer/canvas.h"

// A parameter's slider is VB_SLIDER_PARAMETER plus its number.
enum {
    VB_SLIDER_SLICE = 1,
    VB_SLIDER_LEVEL,
    VB_SLIDER_THRESHOLD,
    VB_SLIDER_DENSITY,
    VB_SLIDER_PARAMETER
};

typedef struct {
    vb_rect rect;
    int key;       // a button does what this key does
    size_t slider; // 0 for a button
} vb_hit_area;

typedef struct {
    vb_canvas *canvas;
    vb_rect rest;      // each widget takes its row from the top
    vb_hit_area *hits; // stb_ds array
} vb_column;

typedef struct {
    const char *label;
    int key;
    bool on;
} vb_button;

typedef struct {
    size_t id;
    const char *label;
    char value[32];
    double fraction;
    bool changed; // from what the preset says
} vb_slider;

void vb_column_heading(vb_column *column, const char *title, const char *aside);
void vb_column_buttons(vb_column *column, const vb_button *buttons, size_t count);
void vb_column_slider(vb_column *column, const vb_slider *slider);
void vb_column_button_at(vb_column *column, vb_rect rect, vb_button button);
