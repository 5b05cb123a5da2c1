#include "viewer/app.h"

#include "base/thread.h"
#include "viewer/preset_save.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double FRAME_SECONDS = 1.0 / 24;

const vb_document *vb_app_document(const vb_app *app)
{
    return app->main.scheduler.data.document;
}

static bool compares(const vb_app *app)
{
    return app->compared.scheduler.data.document != NULL;
}

vb_view_state vb_app_compared_state(const vb_app *app)
{
    const vb_document *other = app->compared.scheduler.data.document;
    vb_view_state state = app->state;
    state.let[0] = 0;
    state.input = 0;
    if (!state.appearance.look && !other->look)
        state.appearance.look = vb_app_document(app)->look;
    vb_state_adapt(&state, other);
    return state;
}

const char *vb_app_problem(const vb_app *app)
{
    if (app->failure.status != VB_OK)
        return app->failure.message;
    const vb_scheduler *main = &app->main.scheduler;
    return (main->problem.status != VB_OK ? main : &app->compared.scheduler)->problem.message;
}

bool vb_app_unsaved(const vb_app *app)
{
    return vb_tweaks_changes_anything(&app->main.scheduler.tweaks);
}

void vb_app_record(vb_app *app)
{
    if (vb_app_document(app) && !app->state.draft)
        vb_history_record(&app->history, &app->main.scheduler.tweaks, &app->state.appearance);
}

bool vb_app_open(vb_app *app, const vb_view_request *request, vb_error *error)
{
    app->request = *request;
    app->widgets = (vb_widgets){.canvas = &app->canvas, .cursor = {-1, -1}};
    if (!request->subject.path && request->options.overrides.channel_count == 0)
        return (!request->screenshot && !request->compare) ||
               vb_fail(error, VB_BAD_INPUT, "%s needs a preset or a volume to show",
                       request->compare ? "--compare" : "--screenshot");
    if (!vb_scheduler_open(&app->main.scheduler, request, &app->state, error))
        return false;
    app->state.input = request->compare ? 0 : app->state.input;
    vb_app_record(app);
    vb_view_request other = {.subject.path = request->compare, .max_memory = request->max_memory};
    return !request->compare ||
           vb_scheduler_open(&app->compared.scheduler, &other, &(vb_view_state){0}, error);
}

bool vb_app_start(vb_app *app, volbake_device *device, void (*wake)(void), vb_error *error)
{
    app->device = device;
    app->wake = wake;
    return (!vb_app_document(app) ||
            vb_scheduler_start(&app->main.scheduler, device, wake, error)) &&
           (!compares(app) || vb_scheduler_start(&app->compared.scheduler, device, wake, error));
}

void vb_app_stop(vb_app *app)
{
    vb_scheduler_stop(&app->main.scheduler);
    vb_scheduler_stop(&app->compared.scheduler);
}

void vb_app_close(vb_app *app)
{
    vb_scheduler_close(&app->main.scheduler);
    vb_scheduler_close(&app->compared.scheduler);
    vb_history_free(&app->history);
    free(app->destination);
}

void vb_app_leave(vb_app *app, const char *destination)
{
    free(app->destination);
    app->destination = destination ? vb_string_printf("%s", destination) : NULL;
    app->departure = app->save_wanted      ? VB_LEAVING_IF_SAVED
                     : vb_app_unsaved(app) ? VB_ASKING
                                           : VB_LEAVING;
    app->widgets.typing.slider = 0;
    app->help = false;
    app->changed = true;
}

// Values that are left behind can still be baked from the terminal.
static void print_unsaved(const vb_app *app)
{
    if (!vb_app_unsaved(app))
        return;
    app->request.print("To bake the values that you tuned:");
    vb_scheduler_print_command(&app->main.scheduler, NULL);
}

// The command line's options are for the first document only. One that does not open leaves the old
// one as it is.
static void open_destination(vb_app *app)
{
    vb_view_request request = {.subject.path = app->destination,
                               .max_memory = app->request.max_memory,
                               .print = app->request.print};
    if (!vb_app_document(app))
        request.options = app->request.options;
    vb_scheduler opened = {0};
    vb_view_state state;
    if (!vb_scheduler_open(&opened, &request, &state, &app->failure)) {
        vb_scheduler_close(&opened);
        return;
    }
    bool picked = app->sheet.kind == VB_SHEET_PRESETS;
    state.volume_mode =
        picked ? vb_document_suits_volume_mode(opened.data.document) : app->state.volume_mode;
    print_unsaved(app);
    vb_sheet_close(&app->sheet);
    vb_scheduler_close(&app->main.scheduler);
    vb_viewport_free_pictures(&app->main);
    vb_history_free(&app->history);
    memcpy(&app->main.scheduler, &opened, sizeof opened);
    app->state = state;
    app->last_slider = 0;
    app->scroll = 0;
    if (!vb_scheduler_start(&app->main.scheduler, app->device, app->wake, &app->failure))
        app->departure = VB_QUIT;
}

static void save_and_leave(vb_app *app)
{
    vb_scheduler *scheduler = &app->main.scheduler;
    if (app->save_wanted)
        vb_scheduler_drop_failed_let(scheduler, &app->state);
    if (app->save_wanted && !vb_scheduler_loading(scheduler, &app->state)) {
        app->save_wanted = false;
        app->changed = true;
        bool saved = vb_preset_save(scheduler, &app->failure);
        if (app->departure == VB_LEAVING_IF_SAVED)
            app->departure = saved ? VB_LEAVING : VB_STAYING;
    }
    if (app->departure != VB_LEAVING || vb_scheduler_baking_files(scheduler))
        return;
    app->departure = app->destination ? VB_STAYING : VB_QUIT;
    app->changed = true;
    if (app->destination)
        open_destination(app);
    else
        print_unsaved(app);
}

// No frame is skipped: the first round goes at the pace of baking. A volume without frames plays
// its slices.
static void play(vb_app *app)
{
    vb_view_state *state = &app->state;
    const vb_document *document = vb_app_document(app);
    double now = vb_now();
    state->playing &= document->frame_count > 1 || !state->volume_mode;
    if (!state->playing || now < app->next_frame || app->main.scheduler.changed ||
        !vb_scheduler_has_picture(&app->main.scheduler, state))
        return;
    app->next_frame = fmax(app->next_frame, now - FRAME_SECONDS) + FRAME_SECONDS;
    if (document->frame_count > 1) {
        state->frame = (state->frame + 1) % document->frame_count;
        return;
    }
    uint32_t next = vb_state_slice(state, &document->volume) + 1;
    vb_state_set_slice(state, &document->volume,
                       next % vb_state_slice_count(state, &document->volume));
}

// The device keeps one job's passes at a time, so the main document goes first.
void vb_app_update(vb_app *app)
{
    vb_scheduler *main = &app->main.scheduler;
    save_and_leave(app);
    if (vb_app_document(app) && app->departure != VB_QUIT) {
        if (app->sheet.kind == VB_SHEET_CLOSED)
            play(app);
        vb_scheduler_update(main, &app->state);
        vb_app_record(app);
    } else if (app->sheet.kind == VB_SHEET_CLOSED && app->departure != VB_QUIT) {
        vb_sheet_open_presets(&app->sheet);
    }
    if (main->task.kind != VB_TASK_NONE)
        return;
    if (compares(app)) {
        vb_view_state state = vb_app_compared_state(app);
        vb_scheduler_update(&app->compared.scheduler, &state);
    }
    app->changed |= vb_sheet_update(&app->sheet, &app->canvas, app->device, app->wake);
}

bool vb_app_complete(vb_app *app, vb_error *error)
{
    if (!vb_scheduler_complete(&app->main.scheduler, &app->state, error))
        return false;
    if (!compares(app))
        return true;
    vb_view_state state = vb_app_compared_state(app);
    return vb_scheduler_complete(&app->compared.scheduler, &state, error);
}

bool vb_app_settled(const vb_app *app)
{
    if (app->save_wanted || app->departure == VB_LEAVING || app->state.playing)
        return false;
    if (vb_app_document(app) && !vb_scheduler_settled(&app->main.scheduler, &app->state))
        return false;
    if (!compares(app))
        return true;
    vb_view_state state = vb_app_compared_state(app);
    return vb_scheduler_settled(&app->compared.scheduler, &state);
}
