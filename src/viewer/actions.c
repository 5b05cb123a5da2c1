#include "viewer/actions.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const vb_volume *volume_of(const vb_app *app)
{
    return &vb_app_document(app)->volume;
}

static vb_resolved_view resolve(const vb_app *app)
{
    return vb_view_resolve(&app->main.scheduler.data, &app->state);
}

static float clamp(float value, float low, float high)
{
    return fminf(fmaxf(value, low), high);
}

static void step_slider(vb_app *app, size_t id, double by)
{
    vb_slider_set(app, id, vb_slider_of(app, id).value + by);
}

void vb_action_scrub(vb_app *app, int slices)
{
    step_slider(app, VB_SLIDER_SLICE, slices);
}

void vb_action_zoom(vb_app *app, const float *point, float steps)
{
    vb_view_state *state = &app->state;
    const vb_slice_view *other = &app->compared.slice_view;
    bool on_other = point && other->pane_count > 0 && vb_rect_contains(other->panes[0].area, point);
    if (state->volume_mode)
        state->orbit.distance = clamp(state->orbit.distance * powf(0.9F, steps), 0.1F, 4);
    else
        vb_slice_view_zoom(on_other ? other : &app->main.slice_view, state, point,
                           exp2f(steps / 2));
}

void vb_action_drag(vb_app *app, const float points[2])
{
    vb_view_state *state = &app->state;
    if (!state->volume_mode) {
        vb_slice_view_pan(&app->main.slice_view, state, points);
        return;
    }
    state->orbit.yaw -= points[0] / 160;
    state->orbit.pitch = clamp(state->orbit.pitch + points[1] / 160, -1.5F, 1.5F);
}

void vb_action_move_sun(vb_app *app, const float points[2])
{
    vb_appearance *appearance = &app->state.appearance;
    appearance->sun_azimuth = remainderf(appearance->sun_azimuth + points[0] / 2, 360);
    step_slider(app, VB_SLIDER_SUN_ELEVATION, -points[1] / 4);
}

void vb_action_show_let(vb_app *app, size_t index)
{
    const volbake_description *description = vb_app_document(app)->description;
    bool is_let = index > 0 && index <= description->let_count;
    snprintf(app->state.let, sizeof app->state.let, "%s",
             is_let ? description->lets[index - 1] : "");
    app->state.appearance.has_threshold = false; // it was for other values
}

static void next_let(vb_app *app, int which)
{
    (void)which;
    const volbake_description *description = vb_app_document(app)->description;
    size_t current = 0;
    for (size_t i = 0; i < description->let_count; i++)
        current = strcmp(description->lets[i], app->state.let) == 0 ? i + 1 : current;
    if (description->let_count > 0)
        vb_action_show_let(app, current + 1);
}

static void choose_mode(vb_app *app, int which)
{
    app->state.volume_mode = which == 0 ? !app->state.volume_mode : which == 2;
}

static void next_look(vb_app *app, int which)
{
    (void)which;
    vb_view_look last =
        volume_of(app)->format->channels > 1 ? VB_VIEW_LOOK_FLOW : VB_VIEW_LOOK_SOLID;
    vb_view_look look = resolve(app).medium.look;
    if (app->state.volume_mode)
        vb_state_choose_look(&app->state, vb_app_document(app),
                             look >= last ? VB_VIEW_LOOK_CLOUD : look + 1);
    app->state.volume_mode = true;
}

static void choose_channel(vb_app *app, int which)
{
    if (vb_has_channel(volume_of(app)->format, (unsigned)which))
        app->state.channel = (unsigned)which;
}

static void choose_axis(vb_app *app, int which)
{
    app->state.axis = (unsigned)which;
}

static void step_level(vb_app *app, int which)
{
    step_slider(app, VB_SLIDER_LEVEL, which ? 1 : -1);
}

static void step_threshold(vb_app *app, int which)
{
    vb_slider slider = vb_slider_of(app, VB_SLIDER_THRESHOLD);
    vb_slider_drag(app, slider.id, vb_slider_fraction(&slider) + (which ? 0.01 : -0.01), false);
}

static void step_slice(vb_app *app, int which)
{
    static const int steps[] = {1, -1, 10, -10, -VB_MAX_SIZE, VB_MAX_SIZE};
    vb_action_scrub(app, steps[which]);
}

// A volume without frames steps through its slices.
static void step_frame(vb_app *app, int which)
{
    uint32_t count = vb_app_document(app)->frame_count;
    if (count > 1)
        vb_slider_set(app, VB_SLIDER_FRAME, (app->state.frame + (which ? 1 : count - 1)) % count);
    else
        vb_action_scrub(app, which ? 1 : -1);
}

static void play(vb_app *app, int which)
{
    (void)which;
    app->state.playing ^= true;
    if (vb_app_document(app)->is_flipbook) {
        app->state.volume_mode = false;
        app->state.axis = 2;
    }
}

static void choose_seed(vb_app *app, int which)
{
    const vb_scheduler *scheduler = &app->main.scheduler;
    if (!vb_app_document(app)->description->bakes_recipe)
        return;
    if (which == 2)
        vb_sheet_open_seeds(&app->sheet, scheduler, &app->state, scheduler->tweaks.seed);
    else
        step_slider(app, VB_SLIDER_SEED, which ? -1 : 1);
}

static void step_zoom(vb_app *app, int which)
{
    if (which == 3)
        vb_state_reset_camera(&app->state);
    else
        vb_action_zoom(app, NULL, which == 2 ? -1.0F : 1.0F);
}

static void next_input(vb_app *app, int which)
{
    (void)which;
    unsigned count = vb_document_input_count(vb_app_document(app));
    if (count > 0)
        app->state.input = app->state.input >= count ? 0 : app->state.input + 1;
}

static void reset_tweaks(vb_app *app, int which)
{
    (void)which;
    if (vb_app_unsaved(app))
        vb_scheduler_set_notice(
            &app->main.scheduler,
            vb_string_printf("Back to the preset's values. Ctrl+Z undoes that."));
    vb_tweaks_reset(&app->main.scheduler.tweaks);
}

static void undo(vb_app *app, int which)
{
    vb_scheduler *scheduler = &app->main.scheduler;
    if (!vb_history_move(&app->history, which ? 1 : -1, &scheduler->tweaks, &app->state.appearance))
        vb_scheduler_set_notice(scheduler,
                                vb_string_printf("Nothing to %s.", which ? "redo" : "undo"));
}

static void bake_files(vb_app *app, int which)
{
    (void)which;
    vb_scheduler_bake_files(&app->main.scheduler);
}

static void save_preset(vb_app *app, int which)
{
    (void)which;
    app->save_wanted = true;
}

static void open_presets(vb_app *app, int which)
{
    (void)which;
    vb_sheet_open_presets(&app->sheet);
}

static void quit(vb_app *app, int which)
{
    (void)which;
    vb_app_leave(app, NULL);
}

static vb_choice opposite(bool on)
{
    return on ? VB_CHOSEN_OFF : VB_CHOSEN_ON;
}

static void toggle(vb_app *app, int key)
{
    vb_view_state *state = &app->state;
    vb_resolved_view resolved = resolve(app);
    state->tile ^= key == 't';
    state->linear ^= key == 'l';
    state->appearance.stretch ^= key == 'e';
    state->overlay ^= key == 'o';
    app->help ^= key == '?';
    if (key == 'm')
        state->diverging = opposite(resolved.diverging);
    if (key == 'u')
        state->y_up = opposite(resolved.y_up);
    if (key == 'v')
        state->appearance.inverted = opposite(resolved.inverted);
    if (key == 'k')
        state->appearance.carved = opposite(resolved.medium.carved);
}

#define KEYS(...) ((const char[]){__VA_ARGS__, 0})

const vb_action vb_actions[] = {
    {NULL, "The preset", "", NULL},
    {"Ctrl+S", "Save the values in the preset", KEYS(VB_PRESS_SAVE), save_preset},
    {"S", "Bake the file", "s", bake_files},
    {"Ctrl+Z, Ctrl+Y", "Undo, redo", KEYS(VB_PRESS_UNDO, VB_PRESS_REDO), undo},
    {"Digits", "Type into a slider", "", NULL},
    {"Shift + drag", "Finer slider values", "", NULL},
    {"Right click", "Reset a slider", "", NULL},
    {"0", "Reset parameters and seed", "0", reset_tweaks},
    {"N P H", "Next, previous or pick a seed", "nph", choose_seed},
    {"Ctrl+O", "Open a built-in preset", KEYS(VB_PRESS_OPEN), open_presets},
    {"Q Esc", "Quit", KEYS('q', VB_PRESS_ESCAPE), quit},
    {NULL, "View: volume mode", "", NULL},
    {"D", "Next look", "d", next_look},
    {"Drag, wheel", "Orbit, and move closer", "", NULL},
    {"Right drag", "Move the sun", "", NULL},
    {"K", "Cloud outline, or cut a solid", "k", NULL},
    {NULL, "View: sequences", "", NULL},
    {"Space", "Play frames, or slices", " ", play},
    {"← →", "Step through them", KEYS(VB_PRESS_LEFT, VB_PRESS_RIGHT), step_frame},
    {NULL, "View: both modes", "", NULL},
    {"Tab", "Slice or volume", KEYS(VB_PRESS_TAB, VB_PRESS_SLICE_MODE, VB_PRESS_VOLUME_MODE),
     choose_mode},
    {"R G B A C", "One channel, or RGB", "rgbac", choose_channel},
    {"W", "Show the next let by itself", "w", next_let},
    {"[ ]", "Mip level", "[]", step_level},
    {", .", "Threshold", ",.", step_threshold},
    {"V", "Invert the threshold", "v", NULL},
    {"E", "Stretch the range", "e", NULL},
    {"U", "Turn y up or down", "u", NULL},
    {"+ - F", "Zoom, and fit", "+=-f", step_zoom},
    {"?", "These keys", "?", NULL},
    {NULL, "View: slice mode", "", NULL},
    {"X Y Z", "Axis", "xyz", choose_axis},
    {"Wheel ↑ ↓", "Scrub (also Page, Home, End)",
     KEYS(VB_PRESS_UP, VB_PRESS_DOWN, VB_PRESS_PAGE_UP, VB_PRESS_PAGE_DOWN, VB_PRESS_HOME,
          VB_PRESS_END),
     step_slice},
    {"Ctrl + wheel", "Zoom; drag to pan", "", NULL},
    {"T", "Tile 3 × 3", "t", NULL},
    {"L", "Linear or nearest", "l", NULL},
    {"M", "Colour map for signed data", "m", NULL},
    {"O", "Threshold overlay", "o", NULL},
    {"I", "Next input, or none", "i", next_input},
};
const size_t vb_action_count = VB_COUNT(vb_actions);

const vb_action *vb_action_for(int key)
{
    for (size_t i = 0; key && i < vb_action_count; i++) {
        if (strchr(vb_actions[i].keys, key))
            return &vb_actions[i];
    }
    return NULL;
}

void vb_action_run(vb_app *app, int key)
{
    const vb_action *action = vb_action_for(key);
    if (action && action->run)
        action->run(app, (int)(strchr(action->keys, key) - action->keys));
    else if (action)
        toggle(app, key);
}
