#include "viewer/frame.h"

#include "base/memory.h"
#include "viewer/actions.h"
#include "viewer/theme.h"

#include <math.h>
#include <stb_ds.h>
#include <string.h>

enum { PADDING = 14 };

static void draw_title(vb_column *column, const vb_app *app)
{
    const vb_document *document = vb_app_document(app);
    vb_canvas_text(column->widgets->canvas, vb_rect_take_top(&column->rest, 24),
                   (vb_style){VB_FACE_TITLE, VB_TEXT, VB_ALIGN_LEFT}, "%s",
                   vb_document_name(document));
    vb_size size = vb_level_size(document->volume.size, app->state.level);
    vb_text text = {0};
    vb_text_printf(&text, "%u × %u", size.axis[0], size.axis[1]);
    if (size.axis[2] > 1)
        vb_text_printf(&text, " × %u", size.axis[2]);
    vb_text_printf(&text, "  ·  %s", document->volume.format->name);
    if (app->state.level > 0)
        vb_text_printf(&text, "  ·  mip %u", app->state.level);
    vb_column_note(column, text.data, "");
    vb_rect_take_top(&column->rest, 6);
    vb_text_free(&text);
}

static void draw_seed(vb_column *column, const vb_app *app)
{
    vb_widgets *widgets = column->widgets;
    vb_slider seed = vb_slider_of(app, VB_SLIDER_SEED);
    vb_rect row = vb_column_row(column);
    vb_rect number = vb_rect_take_right(&row, VB_NUMBER_WIDTH + (seed.value < 1e8 ? 0.0F : 14.0F));
    const vb_button buttons[] = {
        {.label = "+", .key = 'n'}, {.label = "−", .key = 'p'}, {.label = "Pick…", .key = 'h'}};
    for (size_t i = 0; i < VB_COUNT(buttons); i++) {
        vb_rect_take_right(&row, 4);
        vb_button_draw(widgets, vb_rect_take_right(&row, i < 2 ? 28 : 56), buttons[i]);
    }
    vb_rect_take_left(&row, 8);
    vb_canvas_text(widgets->canvas, row, (vb_style){VB_FACE_TEXT, VB_TEXT, VB_ALIGN_LEFT}, "Seed");
    vb_slider_draw_number(widgets, number, &seed);
}

static void draw_preset(vb_column *column, const vb_app *app)
{
    bool unsaved = vb_app_unsaved(app);
    vb_column_heading(column, "PRESET", unsaved ? "not saved yet" : "changes the file", VB_AMBER);
    for (size_t i = 0; i < arrlenu(app->main.scheduler.tweaks.parameters); i++)
        vb_column_slider(column, vb_slider_of(app, VB_SLIDER_PARAMETER + i));
    draw_seed(column, app);
    const vb_button edits[] = {{.label = "Undo", .key = VB_PRESS_UNDO},
                               {.label = "Redo", .key = VB_PRESS_REDO},
                               {.label = "Reset", .key = '0'}};
    vb_column_buttons(column, edits, VB_COUNT(edits));
    const vb_button files[] = {{"Save preset", VB_PRESS_SAVE, unsaved, 0},
                               {"Bake file", 's', false, 0}};
    vb_column_buttons(column, files, VB_COUNT(files));
}

static void draw_channels(vb_column *column, const vb_app *app, const vb_resolved_view *resolved)
{
    static const char *const labels[] = {"R", "G", "B", "A", "RGB"};
    const vb_view_state *state = &app->state;
    const vb_format *format = vb_app_document(app)->volume.format;
    vb_view_look look = resolved->medium.look;
    bool offers_rgb =
        !state->volume_mode ||
        (format->channels == 4 && (look == VB_VIEW_LOOK_GLOW || look == VB_VIEW_LOOK_SOLID));
    vb_button buttons[VB_COUNT(labels)];
    size_t count = 0;
    for (unsigned c = 0; c < (offers_rgb ? VB_COUNT(labels) : VB_CHANNEL_RGB); c++) {
        if (vb_has_channel(format, c))
            buttons[count++] = (vb_button){
                labels[c], "rgbac"[c], c == (offers_rgb ? state->channel : resolved->channel), 0};
    }
    if (count > 1 && !(state->volume_mode && look == VB_VIEW_LOOK_FLOW))
        vb_column_buttons(column, buttons, count);
}

static void draw_counter(vb_column *column, const vb_app *app, size_t id)
{
    vb_slider slider = vb_slider_of(app, id);
    if (slider.high > 0)
        vb_column_slider(column, slider);
}

static void draw_slice_controls(vb_column *column, const vb_app *app,
                                const vb_resolved_view *resolved)
{
    const vb_view_state *state = &app->state;
    const vb_document *document = vb_app_document(app);
    draw_channels(column, app, resolved);
    const vb_button axes[] = {{"X", 'x', state->axis == 0, 0},
                              {"Y", 'y', state->axis == 1, 0},
                              {"Z", 'z', state->axis == 2, 0}};
    if (document->volume.size.axis[2] > 1 || state->axis != 2)
        vb_column_buttons(column, axes, VB_COUNT(axes));
    draw_counter(column, app, VB_SLIDER_SLICE);
    const vb_button toggles[] = {
        {"Tile", 't', state->tile, 0},
        {"Linear", 'l', state->linear, 0},
        {"Signed", 'm', resolved->diverging, 0},
        {"Input", 'i', state->input > 0, 0},
    };
    vb_column_buttons(column, toggles, vb_document_input_count(document) ? 4 : 3);
}

static void draw_volume_controls(vb_column *column, const vb_app *app,
                                 const vb_resolved_view *resolved)
{
    static const char *const labels[] = {"Cloud", "Smoke", "Glow", "Solid", "Flow"};
    vb_view_look look = resolved->medium.look;
    vb_button looks[VB_COUNT(labels)];
    for (size_t i = 0; i < VB_COUNT(labels); i++)
        looks[i] = (vb_button){labels[i], VB_PRESS_LOOK, look == i + 1, i + 1};
    bool has_vectors = vb_app_document(app)->volume.format->channels > 1;
    vb_column_buttons(column, looks, VB_COUNT(looks) - !has_vectors);
    draw_channels(column, app, resolved);
    if (look != VB_VIEW_LOOK_SOLID)
        vb_column_slider(column, vb_slider_of(app, VB_SLIDER_DENSITY));
    if (look != VB_VIEW_LOOK_GLOW && look != VB_VIEW_LOOK_FLOW) {
        vb_column_slider(column, vb_slider_of(app, VB_SLIDER_SUN_AZIMUTH));
        vb_column_slider(column, vb_slider_of(app, VB_SLIDER_SUN_ELEVATION));
    }
}

static void draw_threshold(vb_column *column, const vb_app *app, const vb_resolved_view *resolved)
{
    const vb_view_state *state = &app->state;
    vb_view_look look = resolved->medium.look;
    if (state->volume_mode && look == VB_VIEW_LOOK_FLOW)
        return;
    vb_column_slider(column, vb_slider_of(app, VB_SLIDER_THRESHOLD));
    vb_button buttons[] = {
        {"Invert", 'v', resolved->inverted, 0},
        {"Stretch", 'e', state->appearance.stretch, 0},
        {"Overlay", 'o', state->overlay, 0},
    };
    bool carves = look == VB_VIEW_LOOK_CLOUD || look == VB_VIEW_LOOK_SOLID;
    if (state->volume_mode)
        buttons[2] = (vb_button){look == VB_VIEW_LOOK_CLOUD ? "Outline" : "Cut", 'k',
                                 resolved->medium.carved, 0};
    vb_column_buttons(column, buttons, state->volume_mode && !carves ? 2 : 3);
}

static void draw_lets(vb_column *column, const vb_document *document)
{
    const volbake_description *description = document->description;
    if (description->let_count == 0)
        return;
    vb_button *buttons = NULL;
    arrput(buttons, ((vb_button){"Result", VB_PRESS_LET, !*document->let, 0}));
    for (size_t i = 0; i < description->let_count; i++) {
        const char *name = description->lets[i];
        arrput(buttons, ((vb_button){name, VB_PRESS_LET, strcmp(name, document->let) == 0, i + 1}));
    }
    vb_column_note(column, "Show a let by itself", "");
    vb_column_chips(column, buttons, arrlenu(buttons));
    arrfree(buttons);
}

static void draw_controls(vb_column *column, const vb_app *app)
{
    const vb_view_state *state = &app->state;
    vb_resolved_view resolved = vb_view_resolve(&app->main.scheduler.data, state);
    draw_title(column, app);
    const vb_button modes[] = {{"Slice", VB_PRESS_SLICE_MODE, !state->volume_mode, 0},
                               {"Volume", VB_PRESS_VOLUME_MODE, state->volume_mode, 0}};
    vb_column_buttons(column, modes, VB_COUNT(modes));
    if (vb_app_document(app)->description->bakes_recipe)
        draw_preset(column, app);

    vb_column_heading(column, "VIEW ONLY", "never in the file", VB_TEXT);
    if (state->volume_mode)
        draw_volume_controls(column, app, &resolved);
    else
        draw_slice_controls(column, app, &resolved);
    draw_counter(column, app, VB_SLIDER_LEVEL);
    draw_threshold(column, app, &resolved);
    vb_histogram_chart_draw(column, app, &resolved);
    draw_lets(column, vb_app_document(app));
}

void vb_panel_draw(vb_app *app)
{
    vb_rect panel = app->panel;
    vb_canvas_clear(&app->canvas, panel, VB_PANEL);
    app->scroll = fminf(fmaxf(app->scroll, 0), app->overflow);
    vb_column column = {&app->widgets, vb_rect_inset(panel, PADDING, 10)};
    column.rest.y -= app->scroll;
    draw_controls(&column, app);

    app->overflow = fmaxf(-column.rest.height, 0);
    if (app->overflow > 0) {
        float visible = panel.height / (panel.height + app->overflow);
        vb_rect thumb = {panel.x + panel.width - 9, panel.y + app->scroll * visible, 5,
                         panel.height * visible};
        vb_canvas_rect(&app->canvas, vb_rect_inset(thumb, 0, 3), 3, VB_FAINT & 0xFFFFFFA0);
    }
}
