#include "viewer/actions.h"

#include "base/memory.h"
#include "viewer/theme.h"

#include <math.h>
#include <stb_ds.h>
#include <stdio.h>

enum { PADDING = 16 };

static void describe_size(vb_text *text, vb_size size)
{
    vb_text_printf(text, "%u × %u", size.axis[0], size.axis[1]);
    if (size.axis[2] > 1)
        vb_text_printf(text, " × %u", size.axis[2]);
}

static void draw_title(vb_column *column, const vb_document *document, unsigned level)
{
    vb_canvas_text(column->canvas, vb_rect_take_top(&column->rest, 24),
                   (vb_style){VB_FACE_TITLE, VB_TEXT, VB_ALIGN_LEFT}, "%s",
                   vb_document_name(document));
    vb_text text = {0};
    describe_size(&text, vb_level_size(document->volume.size, level));
    vb_text_printf(&text, "  ·  %s", document->volume.format->name);
    if (level > 0)
        vb_text_printf(&text, "  ·  mip %u", level);
    vb_canvas_text(column->canvas, vb_rect_take_top(&column->rest, 20),
                   (vb_style){VB_FACE_TEXT, VB_FAINT, VB_ALIGN_LEFT}, "%s", text.data);
    vb_rect_take_top(&column->rest, 10);
    vb_text_free(&text);
}

static void draw_channels(vb_column *column, const vb_app *app, const vb_resolved_view *resolved)
{
    static const vb_button all[] = {{"R", 'r', false},
                                    {"G", 'g', false},
                                    {"B", 'b', false},
                                    {"A", 'a', false},
                                    {"RGB", 'c', false}};
    const vb_view_state *state = &app->state;
    vb_button buttons[VB_COUNT(all)];
    size_t count = 0;
    for (unsigned c = 0; c < (state->volume_mode ? VB_CHANNEL_RGB : VB_COUNT(all)); c++) {
        if (!vb_has_channel(app->scheduler.data.document->volume.format, c))
            continue;
        buttons[count] = all[c];
        buttons[count++].on = c == (state->volume_mode ? resolved->channel : state->channel);
    }
    if (count > 1)
        vb_column_buttons(column, buttons, count);
}

static void draw_index_slider(vb_column *column, size_t id, const char *label, uint32_t index,
                              uint32_t count)
{
    if (count < 2)
        return;
    vb_slider slider = {.id = id, .label = label, .fraction = index / (count - 1.0)};
    snprintf(slider.value, sizeof slider.value, "%u / %u", index, count - 1);
    vb_column_slider(column, &slider);
}

static void draw_slice_controls(vb_column *column, const vb_app *app,
                                const vb_resolved_view *resolved)
{
    const vb_view_state *state = &app->state;
    const vb_volume *volume = &app->scheduler.data.document->volume;
    const vb_button axes[] = {
        {"X", 'x', state->axis == 0}, {"Y", 'y', state->axis == 1}, {"Z", 'z', state->axis == 2}};
    if (volume->size.axis[2] > 1 || state->axis != 2)
        vb_column_buttons(column, axes, VB_COUNT(axes));
    const vb_button toggles[] = {
        {"Tile", 't', state->tile},
        {"Linear", 'l', state->linear},
        {"Signed", 'm', resolved->diverging},
        {"Input", 'i', state->input > 0},
    };
    vb_column_buttons(column, toggles,
                      vb_document_input_count(app->scheduler.data.document) ? 4 : 3);
    draw_index_slider(column, VB_SLIDER_SLICE, "Slice", vb_state_slice(state, volume),
                      vb_state_slice_count(state, volume));
}

static void draw_volume_controls(vb_column *column, const vb_app *app,
                                 const vb_resolved_view *resolved)
{
    vb_column_buttons(column, &(vb_button){"Cloud outline", 'k', resolved->medium.rounded}, 1);
    float density = app->state.density;
    vb_slider slider = {
        .id = VB_SLIDER_DENSITY, .label = "Density", .fraction = vb_density_fraction(density)};
    snprintf(slider.value, sizeof slider.value, "%.2f", density);
    vb_column_slider(column, &slider);
}

static void draw_seed(vb_column *column, const vb_tweaks *tweaks)
{
    vb_rect_take_top(&column->rest, 6);
    vb_rect row = vb_rect_take_top(&column->rest, 26);
    vb_rect_take_top(&column->rest, 12);
    vb_column_button_at(column, vb_rect_take_right(&row, 30), (vb_button){"+", 'n', false});
    vb_style style = {VB_FACE_CODE, tweaks->seed == tweaks->base_seed ? VB_TEXT : VB_AMBER,
                      VB_ALIGN_CENTRE};
    vb_canvas_text(column->canvas, vb_rect_take_right(&row, 84), style, "%u", tweaks->seed);
    vb_column_button_at(column, vb_rect_take_right(&row, 30), (vb_button){"−", 'p', false});
    vb_canvas_text(column->canvas, row, (vb_style){VB_FACE_TEXT, VB_TEXT, VB_ALIGN_LEFT}, "Seed");
}

static void draw_tweaks(vb_column *column, const vb_tweaks *tweaks)
{
    vb_column_heading(column, "PRESET", "");
    for (size_t i = 0; i < arrlenu(tweaks->parameters); i++) {
        const vb_tweak *tweak = &tweaks->parameters[i];
        vb_slider slider = {
            .id = VB_SLIDER_PARAMETER + i,
            .label = tweak->name,
            .fraction = (tweak->value - tweak->low) / (tweak->high - tweak->low),
            .changed = tweak->value != tweak->base,
        };
        snprintf(slider.value, sizeof slider.value, "%.6g", tweak->value);
        vb_column_slider(column, &slider);
    }
    draw_seed(column, tweaks);
    const vb_button buttons[] = {{"Reset", '0', false}, {"Bake file", 's', true}};
    vb_column_buttons(column, buttons, VB_COUNT(buttons));
}

static void draw_controls(vb_column *column, const vb_app *app)
{
    const vb_view_state *state = &app->state;
    const vb_view_data *data = &app->scheduler.data;
    vb_resolved_view resolved = vb_view_resolve(data, state);
    draw_title(column, data->document, state->level);
    const vb_button modes[] = {{"Slice", VB_KEY_SLICE_MODE, !state->volume_mode},
                               {"Volume", VB_KEY_VOLUME_MODE, state->volume_mode}};
    vb_column_buttons(column, modes, VB_COUNT(modes));
    draw_channels(column, app, &resolved);
    if (state->volume_mode)
        draw_volume_controls(column, app, &resolved);
    else
        draw_slice_controls(column, app, &resolved);
    draw_index_slider(column, VB_SLIDER_LEVEL, "Mip level", state->level,
                      data->document->volume.levels);
    vb_histogram_chart_draw(column, data, state, &resolved);
    if (data->document->description->bakes_recipe)
        draw_tweaks(column, &app->scheduler.tweaks);
}

void vb_panel_draw(vb_app *app)
{
    vb_rect panel = app->panel;
    vb_canvas_clear(&app->canvas, panel, VB_PANEL);
    app->scroll = fminf(fmaxf(app->scroll, 0), app->overflow);
    vb_column column = {.canvas = &app->canvas, .rest = vb_rect_inset(panel, PADDING, 12)};
    column.rest.y -= app->scroll;
    draw_controls(&column, app);
    arrfree(app->hits);
    app->hits = column.hits;

    app->overflow = fmaxf(-column.rest.height, 0);
    if (app->overflow > 0) {
        float visible = panel.height / (panel.height + app->overflow);
        vb_rect thumb = {panel.x + panel.width - 6, panel.y + app->scroll * visible, 3,
                         panel.height * visible};
        vb_canvas_rect(&app->canvas, thumb, 2, VB_FAINT & 0xFFFFFF80);
    }
}
