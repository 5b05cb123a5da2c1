#include "viewer/actions.h"

#include <stb_ds.h>
#include <string.h>

static void answer(vb_app *app, int key)
{
    if (key == VB_PRESS_ENTER || key == VB_PRESS_SAVE || key == 's') {
        app->save_wanted = true;
        app->departure = VB_LEAVING_IF_SAVED;
    } else if (key == 'd') {
        app->departure = VB_LEAVING;
    } else if (key == VB_PRESS_ESCAPE) {
        app->departure = VB_STAYING;
    }
}

static void type_into_next(vb_app *app, size_t slider)
{
    size_t count = arrlenu(app->widgets.hits);
    size_t own = 0;
    while (own < count &&
           !(app->widgets.hits[own].is_number && app->widgets.hits[own].slider == slider))
        own++;
    for (size_t i = 1; i <= count; i++) {
        const vb_hit_area *hit = &app->widgets.hits[(own + i) % count];
        if (hit->is_number) {
            vb_typing_begin(app, hit->slider);
            return;
        }
    }
}

static void type(vb_app *app, int key)
{
    vb_typing *typing = &app->widgets.typing;
    size_t slider = typing->slider;
    if (key == VB_PRESS_ESCAPE || key == VB_PRESS_UNDO) {
        typing->slider = 0;
    } else if (key >= ' ' || key == VB_PRESS_BACKSPACE) {
        vb_typing_add(typing, (char)key);
    } else if (key == VB_PRESS_ENTER || key == VB_PRESS_TAB || key == VB_PRESS_SAVE) {
        bool finished = vb_typing_finish(app);
        if (finished && key == VB_PRESS_TAB)
            type_into_next(app, slider);
        if (finished && key == VB_PRESS_SAVE)
            vb_action_run(app, key);
    }
}

// On a slider, all that a number can start with begins to type one. Elsewhere 0 . , and - have
// actions, but 1 to 9 begin to type too, so that the rest of "2.0" never runs those.
static bool begin_typing(vb_app *app, int key)
{
    const vb_hit_area *hovered = vb_widgets_hovered(&app->widgets);
    size_t slider = hovered ? hovered->slider : 0;
    if (!strchr(slider ? "0123456789.,-" : "123456789", key))
        return false;
    bool has_parameters = arrlenu(app->main.scheduler.tweaks.parameters) > 0;
    size_t first = has_parameters ? VB_SLIDER_PARAMETER : VB_SLIDER_THRESHOLD;
    vb_typing_begin(app, slider ? slider : app->last_slider ? app->last_slider : first);
    vb_typing_add(&app->widgets.typing, (char)key);
    return true;
}

static void press_on_sheet(vb_app *app, int key)
{
    vb_sheet *sheet = &app->sheet;
    bool next = key == 'n' || key == VB_PRESS_PAGE_DOWN || key == VB_PRESS_RIGHT;
    bool previous = key == 'p' || key == VB_PRESS_PAGE_UP || key == VB_PRESS_LEFT;
    if (key == 'q' || (key == VB_PRESS_ESCAPE && !vb_app_document(app))) {
        vb_app_leave(app, NULL);
    } else if ((key == VB_PRESS_ESCAPE || key == 'h') && vb_app_document(app)) {
        vb_sheet_close(sheet);
    } else if (sheet->kind == VB_SHEET_SEEDS &&
               (next || (previous && sheet->thumbnails->seed > 0))) {
        uint32_t first = sheet->thumbnails->seed;
        vb_sheet_open_seeds(sheet, &app->main.scheduler, &app->state,
                            next ? first + VB_SHEET_SEED_COUNT : first - 1);
    } else if (key == '?') {
        app->help = true;
    }
}

void vb_press_key(vb_app *app, int key)
{
    bool dismissed = app->failure.status != VB_OK && key == VB_PRESS_ESCAPE;
    bool help = app->help;
    app->failure = (vb_error){0};
    app->help = false;
    if (dismissed || (help && (key == '?' || key == VB_PRESS_ESCAPE)))
        return;
    if (app->departure == VB_ASKING)
        answer(app, key);
    else if (app->sheet.kind != VB_SHEET_CLOSED)
        press_on_sheet(app, key);
    else if (app->widgets.typing.slider)
        type(app, key);
    else if (!begin_typing(app, key))
        vb_action_run(app, key);
    vb_app_record(app);
}

static void pick(vb_app *app, size_t index)
{
    vb_sheet *sheet = &app->sheet;
    if (index >= arrlenu(sheet->thumbnails))
        return;
    if (sheet->kind == VB_SHEET_PRESETS) {
        vb_app_leave(app, sheet->thumbnails[index].label);
        return;
    }
    vb_tweaks_set_seed(&app->main.scheduler.tweaks, sheet->thumbnails[index].seed);
    vb_sheet_close(sheet);
}

void vb_press_button(vb_app *app, vb_hit_area button)
{
    if (app->departure == VB_ASKING)
        answer(app, button.key);
    else if (button.key == VB_PRESS_THUMBNAIL)
        pick(app, button.index);
    else if (!vb_app_document(app))
        return;
    else if (button.key == VB_PRESS_LOOK)
        vb_state_choose_look(&app->state, vb_app_document(app), (vb_view_look)button.index);
    else if (button.key == VB_PRESS_LET)
        vb_action_show_let(app, button.index);
    else
        vb_action_run(app, button.key);
    vb_app_record(app);
}
