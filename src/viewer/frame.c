#include "viewer/frame.h"

#include "base/thread.h"
#include "viewer/actions.h"
#include "viewer/theme.h"

#include <stb_ds.h>

enum { PANEL_WIDTH = 288, STATUS_HEIGHT = 28, TIMELINE_HEIGHT = 36, CAPTION_HEIGHT = 26 };

bool vb_frame_prepare(vb_app *app, vb_error *error)
{
    return vb_canvas_create(&app->canvas, error);
}

void vb_frame_release(vb_app *app)
{
    vb_sheet_close(&app->sheet);
    vb_viewport_free_pictures(&app->main);
    vb_viewport_free_pictures(&app->compared);
    vb_canvas_free(&app->canvas);
    arrfree(app->widgets.hits);
    vb_text_free(&app->probe);
}

const char *vb_frame_activity(const vb_app *app)
{
    const vb_scheduler *scheduler = &app->main.scheduler;
    if (scheduler->task.kind == VB_TASK_NONE || vb_now() - scheduler->task_started < 0.25)
        return NULL;
    if (scheduler->task.kind == VB_TASK_BAKE_FILES)
        return "Writing";
    if (scheduler->task.kind == VB_TASK_MEDIUM)
        return "Lighting";
    return scheduler->data.document->description->bakes_recipe ? "Baking" : "Reading";
}

// What the cursor is on, or else what the picture adds to the file or leaves out of it.
static void describe(const vb_app *app, const vb_thumbnail *thumbnail, vb_text *text)
{
    const vb_hit_area *hovered = vb_widgets_hovered(&app->widgets);
    const vb_action *action = hovered ? vb_action_for(hovered->key) : NULL;
    const vb_medium *medium = &app->main.scheduler.data.medium;
    bool marches = app->state.volume_mode && app->sheet.kind == VB_SHEET_CLOSED;
    if (thumbnail)
        vb_text_printf(text, "%s: %s", thumbnail->label, thumbnail->description);
    else if (app->widgets.typing.slider)
        vb_text_printf(text, "Enter sets it, Tab goes on, Esc leaves it");
    else if (action)
        vb_text_printf(text, "%s  (%s)", action->meaning, action->shown_as);
    else if (hovered && hovered->slider)
        vb_text_printf(text, "Drag, or type a number. A right click resets it.");
    else if (marches && medium->step > 1 && !medium->settings.draft)
        vb_text_printf(text, "A reduced copy: 1 voxel in %u along each axis", medium->step);
    else if (marches && medium->settings.carved)
        vb_text_printf(text, "The %s is the viewer's. K shows the whole box.",
                       medium->settings.look == VB_VIEW_LOOK_CLOUD ? "outline" : "cut");
    else
        vb_text_printf(text, "%s", volbake_device_describe(app->device)->renderer);
}

static void draw_status(vb_app *app, vb_rect bar, const vb_thumbnail *thumbnail)
{
    vb_canvas *canvas = &app->canvas;
    const vb_scheduler *scheduler = &app->main.scheduler;
    vb_canvas_clear(canvas, bar, VB_WELL);
    vb_rect row = vb_rect_inset(bar, 12, 0);
    vb_style right = {VB_FACE_TEXT, VB_FAINT, VB_ALIGN_RIGHT};
    const char *activity = vb_frame_activity(app);
    if (activity) {
        int permille = scheduler->task.permille;
        vb_canvas_rect(canvas, (vb_rect){bar.x, bar.y, bar.width * (float)permille / 1000, 2}, 0,
                       VB_ACCENT);
        vb_canvas_text(canvas, vb_rect_take_right(&row, 100), right, "%s %d%%", activity,
                       permille / 10);
    } else if (app->probe.length == 0 && !scheduler->notice) {
        vb_canvas_text(canvas, vb_rect_take_right(&row, 56), right, "?  Keys");
    }

    vb_text text = {0};
    describe(app, thumbnail, &text);
    if (scheduler->notice)
        vb_canvas_text(canvas, row, (vb_style){VB_FACE_TEXT, VB_AMBER, VB_ALIGN_LEFT}, "%s",
                       scheduler->notice);
    else if (app->probe.length > 0)
        vb_canvas_text(canvas, row, (vb_style){VB_FACE_CODE, VB_TEXT, VB_ALIGN_LEFT}, "%s",
                       app->probe.data);
    else
        vb_canvas_text(canvas, row, (vb_style){VB_FACE_TEXT, VB_FAINT, VB_ALIGN_LEFT}, "%s",
                       text.data);
    vb_text_free(&text);
}

// A line under the bar marks the frames that are in memory.
static void draw_timeline(vb_app *app, vb_rect strip)
{
    vb_widgets *widgets = &app->widgets;
    const vb_view_data *data = &app->main.scheduler.data;
    vb_slider slider = vb_slider_of(app, VB_SLIDER_FRAME);
    vb_canvas_clear(&app->canvas, strip, VB_PANEL);
    vb_rect bar = vb_rect_inset(strip, 12, 6);
    vb_button_draw(widgets, vb_rect_take_left(&bar, 56),
                   (vb_button){app->state.playing ? "Pause" : "Play", ' ', app->state.playing, 0});
    vb_rect number = vb_rect_take_right(&bar, 52);
    bar = vb_rect_inset(bar, 6, 0);
    vb_slider_draw_bar(widgets, bar, &slider);
    vb_canvas_text(&app->canvas, vb_rect_inset(bar, 8, 0),
                   (vb_style){VB_FACE_TEXT, VB_FAINT, VB_ALIGN_RIGHT}, "%.0f frames",
                   slider.max + 1);
    vb_slider_draw_number(widgets, number, &slider);
    float width = bar.width / (float)data->document->frame_count;
    for (uint32_t frame = 0; frame < data->document->frame_count; frame++) {
        vb_rect mark = {bar.x + (float)frame * width, bar.y + bar.height + 1, width, 2};
        if (vb_view_data_frame(data, frame))
            vb_canvas_rect(&app->canvas, mark, 0, VB_ACCENT);
    }
}

static void draw_viewport(vb_app *app, vb_viewport *viewport, vb_rect area,
                          const vb_view_state *state, bool complete)
{
    const vb_view_data *data = &viewport->scheduler.data;
    const char *let = data->document->let;
    if (app->compared.scheduler.data.document || *let) {
        vb_rect caption = vb_rect_take_top(&area, CAPTION_HEIGHT);
        vb_canvas_clear(&app->canvas, caption, VB_WELL);
        vb_canvas_text(&app->canvas, caption,
                       (vb_style){VB_FACE_TEXT, *let ? VB_AMBER : VB_TEXT, VB_ALIGN_CENTRE}, "%s%s",
                       *let ? "let " : "", *let ? let : vb_document_name(data->document));
    }
    vb_viewport_draw(viewport, &app->canvas, area, state, complete);
    if (!state->volume_mode)
        vb_slice_view_probe(&viewport->slice_view, data, state, app->widgets.cursor, &app->probe);
}

static void draw_document(vb_app *app, bool complete)
{
    const vb_document *document = vb_app_document(app);
    vb_rect area = app->scene;
    if (app->panel.width > 0 && (document->frame_count > 1 || document->is_flipbook))
        draw_timeline(app, vb_rect_take_bottom(&area, TIMELINE_HEIGHT));
    if (app->compared.scheduler.data.document) {
        vb_view_state state = vb_app_compared_state(app);
        draw_viewport(app, &app->compared, vb_rect_take_right(&area, area.width / 2), &state,
                      complete);
    }
    draw_viewport(app, &app->main, area, &app->state, complete);
    if (app->panel.width > 0)
        vb_panel_draw(app);
}

void vb_frame_draw(vb_app *app, const vb_surface *surface, bool complete)
{
    vb_canvas *canvas = &app->canvas;
    vb_canvas_begin(canvas, surface);
    vb_rect frame = vb_canvas_bounds(canvas);
    app->scene = frame;
    // A narrow window has no panel, and a narrow screenshot is all picture.
    bool has_panel = frame.width >= 2 * PANEL_WIDTH && app->sheet.kind == VB_SHEET_CLOSED;
    app->panel = vb_rect_take_right(&app->scene, has_panel ? PANEL_WIDTH : 0);
    bool has_status = has_panel || !complete;
    vb_rect status = vb_rect_take_bottom(&app->scene, has_status ? STATUS_HEIGHT : 0);

    vb_text_free(&app->probe);
    arrfree(app->widgets.hits);
    const vb_thumbnail *hovered = NULL;
    if (app->sheet.kind != VB_SHEET_CLOSED)
        hovered = vb_sheet_draw(&app->sheet, &app->widgets, app->scene, VB_PRESS_THUMBNAIL);
    else
        draw_document(app, complete);
    draw_status(app, status, hovered);
    vb_canvas_clip(canvas, frame);
    if (*vb_app_problem(app))
        vb_overlay_problem(canvas, app->scene, vb_app_problem(app));
    if (app->help)
        vb_overlay_help(app);
    if (app->departure == VB_ASKING)
        vb_overlay_question(app);
    vb_canvas_flush(canvas);
}
