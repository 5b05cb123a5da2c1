#include "viewer/widgets.h"

#include "viewer/theme.h"

#include <math.h>
#include <stb_ds.h>

enum { ROW = 26, GAP = 6, RADIUS = 5, HANDLE = 12 };

void vb_column_heading(vb_column *column, const char *title, const char *aside)
{
    vb_rect_take_top(&column->rest, 8);
    vb_canvas_rect(column->canvas, vb_rect_take_top(&column->rest, 1), 0, VB_CONTROL);
    vb_rect row = vb_rect_take_top(&column->rest, 32);
    vb_canvas_text(column->canvas, row, (vb_style){VB_FACE_TEXT, VB_FAINT, VB_ALIGN_LEFT}, "%s",
                   title);
    vb_canvas_text(column->canvas, row, (vb_style){VB_FACE_TEXT, VB_FAINT, VB_ALIGN_RIGHT}, "%s",
                   aside);
}

void vb_column_button_at(vb_column *column, vb_rect rect, vb_button button)
{
    vb_canvas_rect(column->canvas, rect, RADIUS, button.on ? VB_ACCENT : VB_CONTROL);
    vb_canvas_text(column->canvas, rect, (vb_style){VB_FACE_TEXT, VB_TEXT, VB_ALIGN_CENTRE}, "%s",
                   button.label);
    arrput(column->hits, ((vb_hit_area){.rect = rect, .key = button.key}));
}

void vb_column_buttons(vb_column *column, const vb_button *buttons, size_t count)
{
    const float gap = 4;
    vb_rect row = vb_rect_take_top(&column->rest, ROW);
    vb_rect_take_top(&column->rest, GAP);
    float width = (row.width + gap) / (float)count - gap;
    for (size_t i = 0; i < count; i++) {
        vb_column_button_at(column, vb_rect_take_left(&row, width), buttons[i]);
        vb_rect_take_left(&row, gap);
    }
}

void vb_column_slider(vb_column *column, const vb_slider *slider)
{
    vb_canvas *canvas = column->canvas;
    vb_rect label = vb_rect_take_top(&column->rest, 18);
    vb_style number = {VB_FACE_CODE, slider->changed ? VB_AMBER : VB_TEXT, VB_ALIGN_RIGHT};
    float width = vb_canvas_measure(canvas, VB_FACE_CODE, slider->value) + 8;
    vb_canvas_text(canvas, vb_rect_take_right(&label, width), number, "%s", slider->value);
    vb_canvas_text(canvas, label, (vb_style){VB_FACE_TEXT, VB_TEXT, VB_ALIGN_LEFT}, "%s",
                   slider->label);

    vb_rect row = vb_rect_take_top(&column->rest, 18);
    vb_rect track = vb_rect_inset(row, 0, 7);
    vb_canvas_rect(canvas, track, 2, VB_CONTROL);
    track.width *= (float)fmin(fmax(slider->fraction, 0), 1);
    vb_canvas_rect(canvas, track, 2, slider->id == VB_SLIDER_THRESHOLD ? VB_AMBER : VB_ACCENT);
    vb_rect handle = {track.x + track.width - HANDLE / 2.0F, row.y + 3, HANDLE, HANDLE};
    vb_canvas_rect(canvas, handle, HANDLE, VB_TEXT);
    arrput(column->hits, ((vb_hit_area){.rect = row, .slider = slider->id}));
}
