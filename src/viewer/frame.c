#include "viewer/actions.h"

#include "base/memory.h"
#include "base/thread.h"
#include "viewer/theme.h"

#include <math.h>
#include <stb_ds.h>
#include <string.h>

enum { PANEL_WIDTH = 288, STATUS_HEIGHT = 28, HELP_WIDTH = 720, LINE = 18, MAX_PROBLEM_LINES = 12 };

bool vb_frame_prepare(vb_app *app, vb_error *error)
{
    return vb_canvas_create(&app->canvas, error) && vb_slice_view_create(&app->slice_view, error) &&
           vb_volume_view_create(&app->volume_view, error);
}

void vb_frame_release(vb_app *app)
{
    vb_volume_view_free(&app->volume_view);
    vb_slice_view_free(&app->slice_view);
    vb_canvas_free(&app->canvas);
    arrfree(app->hits);
    vb_text_free(&app->probe);
}

const char *vb_frame_activity(const vb_app *app)
{
    const vb_scheduler *scheduler = &app->scheduler;
    if (scheduler->task.kind == VB_TASK_NONE || vb_now() - scheduler->task_started < 0.25)
        return NULL;
    if (scheduler->task.kind == VB_TASK_SAVE)
        return "Writing";
    if (scheduler->task.kind == VB_TASK_MEDIUM)
        return "Lighting";
    return scheduler->data.document->description->bakes_recipe ? "Baking" : "Reading";
}

static void draw_status(vb_app *app, vb_rect bar)
{
    vb_canvas *canvas = &app->canvas;
    vb_canvas_clear(canvas, bar, VB_WELL);
    vb_rect row = vb_rect_inset(bar, 12, 0);
    vb_style left = {VB_FACE_TEXT, VB_FAINT, VB_ALIGN_LEFT};
    vb_style right = {VB_FACE_TEXT, VB_FAINT, VB_ALIGN_RIGHT};
    const char *activity = vb_frame_activity(app);
    bool has_corner = activity || app->probe.length == 0;
    vb_rect corner = vb_rect_take_right(&row, has_corner ? 120 : 0);
    if (activity) {
        int permille = app->scheduler.task.permille;
        vb_canvas_rect(canvas, (vb_rect){bar.x, bar.y, bar.width * (float)permille / 1000, 2}, 0,
                       VB_ACCENT);
        vb_canvas_text(canvas, corner, right, "%s %d%%", activity, permille / 10);
    } else if (has_corner) {
        vb_canvas_text(canvas, corner, right, "?  shows the keys");
    }

    const vb_medium *medium = &app->scheduler.data.medium;
    if (app->scheduler.notice)
        vb_canvas_text(canvas, row, (vb_style){VB_FACE_TEXT, VB_AMBER, VB_ALIGN_LEFT}, "%s",
                       app->scheduler.notice);
    else if (app->probe.length > 0)
        vb_canvas_text(canvas, row, (vb_style){VB_FACE_CODE, VB_TEXT, VB_ALIGN_LEFT}, "%s",
                       app->probe.data);
    else if (app->state.volume_mode && medium->step > 1 && !medium->settings.draft)
        vb_canvas_text(canvas, row, left, "A reduced copy: 1 voxel in %u along each axis",
                       medium->step);
    else
        vb_canvas_text(canvas, row, left, "%s", app->device);
}

// The bytes of the next line of at most `columns` characters, broken at a space if there is one.
static size_t line_length(const char *text, size_t columns)
{
    size_t end = strcspn(text, "\n");
    size_t length = 0;
    size_t last_space = 0;
    for (size_t seen = 0; length < end; length++) {
        seen += (text[length] & 0xC0) != 0x80;
        if (seen > columns)
            return last_space > length / 2 ? last_space + 1 : length;
        if (text[length] == ' ')
            last_space = length;
    }
    return end;
}

static void draw_problem(vb_canvas *canvas, vb_rect scene, const char *message)
{
    vb_rect card = vb_rect_inset(scene, 16, 16);
    float columns = (card.width - 32) / vb_canvas_measure(canvas, VB_FACE_CODE, "m");
    const char *starts[MAX_PROBLEM_LINES];
    size_t lengths[MAX_PROBLEM_LINES];
    size_t count = 0;
    for (; *message && count < MAX_PROBLEM_LINES; count++) {
        starts[count] = message;
        lengths[count] = line_length(message, (size_t)fmaxf(columns, 1));
        message += lengths[count] + (message[lengths[count]] == '\n');
    }
    card = vb_rect_take_bottom(&card, (float)count * LINE + 24);
    vb_canvas_rect(canvas, card, 7, VB_RED);
    vb_canvas_rect(canvas, vb_rect_inset(card, 1, 1), 6, 0x2A1718FF);
    card = vb_rect_inset(card, 16, 12);
    for (size_t i = 0; i < count; i++)
        vb_canvas_text(canvas, vb_rect_take_top(&card, LINE),
                       (vb_style){VB_FACE_CODE, VB_TEXT, VB_ALIGN_LEFT}, "%.*s", (int)lengths[i],
                       starts[i]);
}

static void draw_help(vb_canvas *canvas, vb_rect frame)
{
    const float row_height = 22;
    size_t rows = (vb_action_count + 1) / 2;
    while (vb_actions[rows].shown_as)
        rows++;
    vb_rect card = vb_rect_inset(frame, fmaxf(frame.width - HELP_WIDTH, 0) / 2,
                                 (frame.height - (float)rows * row_height - 40) / 2);
    vb_canvas_rect(canvas, card, 10, 0x4A4E58FF);
    vb_canvas_rect(canvas, vb_rect_inset(card, 1, 1), 9, VB_PANEL);
    vb_rect columns[2] = {[1] = vb_rect_inset(card, 28, 20)};
    columns[0] = vb_rect_take_left(&columns[1], columns[1].width / 2);
    for (size_t i = 0; i < vb_action_count; i++) {
        const vb_action *action = &vb_actions[i];
        if (!action->shown_as && i != 0 && i != rows)
            vb_rect_take_top(&columns[i >= rows], row_height);
        vb_rect row = vb_rect_take_top(&columns[i >= rows], row_height);
        if (action->shown_as)
            vb_canvas_text(canvas, vb_rect_take_left(&row, 112),
                           (vb_style){VB_FACE_CODE, VB_AMBER, VB_ALIGN_LEFT}, "%s",
                           action->shown_as);
        vb_style style = {VB_FACE_TEXT, action->shown_as ? VB_TEXT : VB_FAINT, VB_ALIGN_LEFT};
        vb_canvas_text(canvas, row, style, "%s", action->meaning);
    }
}

void vb_frame_draw(vb_app *app, const vb_surface *surface, bool complete)
{
    vb_canvas *canvas = &app->canvas;
    const vb_view_data *data = &app->scheduler.data;
    vb_canvas_begin(canvas, surface);
    vb_rect frame = vb_canvas_bounds(canvas);
    app->scene = frame;
    // A small frame is all picture.
    bool has_panel = frame.width >= 2 * PANEL_WIDTH;
    app->panel = vb_rect_take_right(&app->scene, has_panel ? PANEL_WIDTH : 0);
    vb_rect status = vb_rect_take_bottom(&app->scene, STATUS_HEIGHT);

    vb_text_free(&app->probe);
    if (app->state.volume_mode) {
        vb_volume_view_draw(&app->volume_view, canvas, app->scene, data, &app->state, complete);
    } else {
        vb_slice_view_draw(&app->slice_view, canvas, app->scene, data, &app->state);
        vb_slice_view_probe(&app->slice_view, data, &app->state, app->cursor, &app->probe);
    }
    vb_panel_draw(app);
    draw_status(app, status);
    vb_canvas_clip(canvas, frame);
    if (app->scheduler.problem.status != VB_OK)
        draw_problem(canvas, app->scene, app->scheduler.problem.message);
    if (app->state.help)
        draw_help(canvas, app->scene.width >= HELP_WIDTH ? app->scene : frame);
    vb_canvas_flush(canvas);
}
