#include "viewer/widgets.h"

#include "viewer/theme.h"

#include <math.h>
#include <stb_ds.h>
#include <stdio.h>

enum { ROW = 24, GAP = 4, RADIUS = 4, INSET = 8 };

bool vb_widgets_add(vb_widgets *widgets, vb_hit_area hit)
{
    arrput(widgets->hits, hit);
    return vb_rect_contains(hit.rect, widgets->cursor);
}

const vb_hit_area *vb_widgets_hovered(const vb_widgets *widgets)
{
    for (size_t i = 0; i < arrlenu(widgets->hits); i++) {
        if (vb_rect_contains(widgets->hits[i].rect, widgets->cursor))
            return &widgets->hits[i];
    }
    return NULL;
}

double vb_slider_fraction(const vb_slider *slider)
{
    double fraction = slider->logarithmic
                          ? log(slider->value / slider->low) / log(slider->high / slider->low)
                          : (slider->value - slider->low) / (slider->high - slider->low);
    return fmin(fmax(fraction, 0), 1);
}

double vb_slider_value_at(const vb_slider *slider, double fraction, bool fine)
{
    double span = slider->high - slider->low;
    if (span <= 0)
        return slider->low;
    double value = slider->logarithmic ? slider->low * pow(slider->high / slider->low, fraction)
                                       : slider->low + fraction * span;
    double digits = (fine ? 3 : 2) - floor(log10(slider->logarithmic ? 10 * value : span));
    double per_unit = slider->only_whole || (slider->whole && !fine) ? 1 : pow(10, digits);
    return fmin(fmax(round(value * per_unit) / per_unit, slider->low), slider->high) + 0.0; // no -0
}

void vb_button_draw(vb_widgets *widgets, vb_rect rect, vb_button button)
{
    bool hovered = vb_widgets_add(widgets, (vb_hit_area){rect, button.key, .index = button.index});
    vb_canvas_rect(widgets->canvas, rect, RADIUS,
                   button.on ? VB_ACCENT
                   : hovered ? VB_HOVERED
                             : VB_CONTROL);
    vb_canvas_text(widgets->canvas, rect, (vb_style){VB_FACE_TEXT, VB_TEXT, VB_ALIGN_CENTRE}, "%s",
                   button.label);
}

void vb_slider_draw_bar(vb_widgets *widgets, vb_rect rect, const vb_slider *slider)
{
    vb_canvas *canvas = widgets->canvas;
    bool hovered = vb_widgets_add(widgets, (vb_hit_area){rect, .slider = slider->id});
    vb_canvas_rect(canvas, rect, RADIUS, hovered ? VB_HOVERED : VB_CONTROL);
    vb_rect filled = rect;
    filled.width = fmaxf(rect.width * (float)vb_slider_fraction(slider), 3);
    vb_canvas_rect(canvas, filled, RADIUS, slider->changed ? VB_AMBER_FILL : VB_ACCENT_FILL);
    vb_rect inside = vb_rect_inset(rect, INSET, 0);
    vb_canvas_text(canvas, inside, (vb_style){VB_FACE_TEXT, VB_TEXT, VB_ALIGN_LEFT}, "%s",
                   slider->label);
    if (slider->automatic)
        vb_canvas_text(canvas, inside, (vb_style){VB_FACE_TEXT, VB_FAINT, VB_ALIGN_RIGHT}, "auto");
}

static void draw_typing(vb_canvas *canvas, vb_rect rect, const vb_typing *typing)
{
    // The box grows to the left as the text needs.
    float width = vb_canvas_measure(canvas, VB_FACE_CODE, typing->text);
    float more = fmaxf(width + 2 * INSET - rect.width, 0);
    rect = (vb_rect){rect.x - more, rect.y, rect.width + more, rect.height};
    vb_canvas_rect(canvas, rect, RADIUS, typing->refused ? VB_RED : VB_ACCENT);
    vb_canvas_rect(canvas, vb_rect_inset(rect, 1, 1), RADIUS - 1, VB_WELL);
    vb_rect inside = vb_rect_inset(rect, INSET, 4);
    vb_rect text = vb_rect_take_right(&inside, width);
    if (typing->selected)
        vb_canvas_rect(canvas, text, 0, VB_ACCENT);
    else
        vb_canvas_rect(canvas, (vb_rect){text.x + width + 1, text.y, 1, text.height}, 0, VB_TEXT);
    vb_canvas_text(canvas, text, (vb_style){VB_FACE_CODE, VB_TEXT, VB_ALIGN_RIGHT}, "%s",
                   typing->text);
}

void vb_slider_draw_number(vb_widgets *widgets, vb_rect rect, const vb_slider *slider)
{
    vb_canvas *canvas = widgets->canvas;
    bool hovered =
        vb_widgets_add(widgets, (vb_hit_area){rect, .slider = slider->id, .is_number = true});
    if (widgets->typing.slider == slider->id) {
        draw_typing(canvas, rect, &widgets->typing);
        return;
    }
    vb_canvas_rect(canvas, rect, RADIUS, hovered ? VB_CONTROL : VB_WELL);
    vb_style style = {VB_FACE_CODE, slider->changed ? VB_AMBER : VB_TEXT, VB_ALIGN_RIGHT};
    rect.width -= INSET;
    int digits = slider->only_whole ? 10 : slider->automatic ? 3 : 5;
    vb_canvas_text(canvas, rect, style, "%.*g", digits, slider->value);
}

vb_rect vb_column_row(vb_column *column)
{
    vb_rect row = vb_rect_take_top(&column->rest, ROW);
    vb_rect_take_top(&column->rest, GAP);
    return row;
}

void vb_column_heading(vb_column *column, const char *title, const char *aside, vb_colour colour)
{
    vb_canvas *canvas = column->widgets->canvas;
    vb_rect_take_top(&column->rest, 6);
    vb_canvas_rect(canvas, vb_rect_take_top(&column->rest, 1), 0, VB_CONTROL);
    vb_rect row = vb_rect_take_top(&column->rest, 28);
    vb_canvas_text(canvas, row, (vb_style){VB_FACE_TEXT, colour, VB_ALIGN_LEFT}, "%s", title);
    vb_canvas_text(canvas, row, (vb_style){VB_FACE_TEXT, VB_FAINT, VB_ALIGN_RIGHT}, "%s", aside);
}

void vb_column_note(vb_column *column, const char *left, const char *right)
{
    vb_canvas *canvas = column->widgets->canvas;
    vb_rect row = vb_rect_take_top(&column->rest, 20);
    vb_canvas_text(canvas, vb_rect_take_right(&row, vb_canvas_measure(canvas, VB_FACE_TEXT, right)),
                   (vb_style){VB_FACE_TEXT, VB_FAINT, VB_ALIGN_RIGHT}, "%s", right);
    vb_canvas_text(canvas, row, (vb_style){VB_FACE_TEXT, VB_FAINT, VB_ALIGN_LEFT}, "%s", left);
}

void vb_column_buttons(vb_column *column, const vb_button *buttons, size_t count)
{
    vb_rect row = vb_column_row(column);
    float width = (row.width + GAP) / (float)count - GAP;
    for (size_t i = 0; i < count; i++) {
        vb_button_draw(column->widgets, vb_rect_take_left(&row, width), buttons[i]);
        vb_rect_take_left(&row, GAP);
    }
}

void vb_column_chips(vb_column *column, const vb_button *buttons, size_t count)
{
    vb_rect row = {0};
    for (size_t i = 0; i < count; i++) {
        float width = vb_canvas_measure(column->widgets->canvas, VB_FACE_TEXT, buttons[i].label);
        width = fminf(width + 2 * INSET, column->rest.width);
        if (width > row.width)
            row = vb_column_row(column);
        vb_button_draw(column->widgets, vb_rect_take_left(&row, width), buttons[i]);
        vb_rect_take_left(&row, GAP);
    }
}

void vb_column_slider(vb_column *column, vb_slider slider)
{
    vb_rect row = vb_column_row(column);
    vb_rect number = vb_rect_take_right(&row, VB_NUMBER_WIDTH);
    vb_rect_take_right(&row, GAP);
    vb_slider_draw_bar(column->widgets, row, &slider);
    vb_slider_draw_number(column->widgets, number, &slider);
}
