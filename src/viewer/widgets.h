// Buttons and sliders. Drawing one records where it is, and clicks are matched to the last frame.
#pragma once

#include "viewer/canvas.h"

typedef struct {
    vb_rect rect;
    int key;        // a button does what this key does
    size_t index;   // which of several, such as the looks
    size_t slider;  // 0 for a button
    bool is_number; // the slider's box, which takes typing
} vb_hit_area;

// A number that is being typed into a slider's box.
typedef struct {
    size_t slider; // 0 while there is none
    char text[32];
    bool selected; // the next character replaces the text
    bool refused;
} vb_typing;

typedef struct {
    vb_canvas *canvas;
    float cursor[2]; // in points; negative while it is outside
    vb_typing typing;
    vb_hit_area *hits; // stb_ds array
} vb_widgets;

// Records the area, and tells whether the cursor is in it.
bool vb_widgets_add(vb_widgets *widgets, vb_hit_area hit);
// The area under the cursor, or NULL.
const vb_hit_area *vb_widgets_hovered(const vb_widgets *widgets);

typedef struct {
    const char *label;
    int key;
    bool on;
    size_t index;
} vb_button;

typedef struct {
    size_t id;
    const char *label;
    double value;
    double low; // its ends
    double high;
    double min; // what may be typed
    double max;
    bool whole;      // it moves in whole numbers
    bool only_whole; // and takes no others when they are typed
    bool logarithmic;
    bool changed;   // from what the preset says
    bool automatic; // it follows the data until it is set
} vb_slider;

// Where the value lies between the ends, in 0..1.
double vb_slider_fraction(const vb_slider *slider);
// The value at such a fraction, rounded to a number that one would type.
double vb_slider_value_at(const vb_slider *slider, double fraction, bool fine);

void vb_button_draw(vb_widgets *widgets, vb_rect rect, vb_button button);
// These two are the parts of a slider.
void vb_slider_draw_bar(vb_widgets *widgets, vb_rect rect, const vb_slider *slider);
void vb_slider_draw_number(vb_widgets *widgets, vb_rect rect, const vb_slider *slider);

enum { VB_NUMBER_WIDTH = 72 };

typedef struct {
    vb_widgets *widgets;
    vb_rect rest; // each widget takes its row from the top
} vb_column;

vb_rect vb_column_row(vb_column *column);
void vb_column_heading(vb_column *column, const char *title, const char *aside, vb_colour colour);
void vb_column_note(vb_column *column, const char *left, const char *right);
// In one row, all equally wide.
void vb_column_buttons(vb_column *column, const vb_button *buttons, size_t count);
// Each as wide as its label, in as many rows as that takes.
void vb_column_chips(vb_column *column, const vb_button *buttons, size_t count);
void vb_column_slider(vb_column *column, vb_slider slider);
