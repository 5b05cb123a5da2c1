#include "viewer/actions.h"

#include "base/memory.h"

#include <math.h>
#include <stb_ds.h>
#include <string.h>

// The density slider reaches from 1 / DENSITY_REACH to DENSITY_REACH.
static const double DENSITY_REACH = 20;

static const vb_volume *volume_of(const vb_app *app)
{
    return &app->scheduler.data.document->volume;
}

static vb_resolved_view resolved_view(const vb_app *app)
{
    return vb_view_resolve(&app->scheduler.data, &app->state);
}

static float clamp(float value, float low, float high)
{
    return fminf(fmaxf(value, low), high);
}

void vb_action_scrub(vb_app *app, int slices)
{
    int64_t index = vb_state_slice(&app->state, volume_of(app));
    vb_state_set_slice(&app->state, volume_of(app), index + slices);
}

void vb_action_zoom(vb_app *app, const float *point, float steps)
{
    vb_view_state *state = &app->state;
    if (state->volume_mode)
        state->distance = clamp(state->distance * powf(0.9F, steps), 0.1F, 4);
    else
        vb_slice_view_zoom(&app->slice_view, state, point, exp2f(steps / 2));
}

void vb_action_drag(vb_app *app, const float points[2])
{
    vb_view_state *state = &app->state;
    if (!state->volume_mode) {
        vb_slice_view_pan(&app->slice_view, state, points);
        return;
    }
    state->yaw -= points[0] / 160;
    state->pitch = clamp(state->pitch + points[1] / 160, -1.5F, 1.5F);
}

static void set_threshold(vb_app *app, double fraction, bool fine)
{
    vb_range range = resolved_view(app).range;
    vb_tweak tweak = {.low = range.low, .high = range.high};
    app->state.threshold = (float)vb_tweak_at(&tweak, fraction, fine);
    app->state.has_threshold = true;
    app->state.overlay |= !app->state.volume_mode;
}

double vb_density_fraction(float density)
{
    return 0.5 + 0.5 * log((double)density) / log(DENSITY_REACH);
}

void vb_action_slide(vb_app *app, size_t slider, double fraction, bool fine)
{
    vb_view_state *state = &app->state;
    const vb_volume *volume = volume_of(app);
    vb_tweaks *tweaks = &app->scheduler.tweaks;
    size_t tweak = slider - VB_SLIDER_PARAMETER;
    fraction = fmin(fmax(fraction, 0), 1);
    if (slider == VB_SLIDER_SLICE)
        vb_state_set_slice(state, volume,
                           lround(fraction * (vb_state_slice_count(state, volume) - 1)));
    else if (slider == VB_SLIDER_LEVEL)
        state->level = (unsigned)lround(fraction * (volume->levels - 1));
    else if (slider == VB_SLIDER_THRESHOLD)
        set_threshold(app, fraction, fine);
    else if (slider == VB_SLIDER_DENSITY)
        state->density = (float)pow(DENSITY_REACH, 2 * fraction - 1);
    else if (tweak < arrlenu(tweaks->parameters))
        vb_tweaks_set(tweaks, tweak, vb_tweak_at(&tweaks->parameters[tweak], fraction, fine));
}

void vb_action_reset_slider(vb_app *app, size_t slider)
{
    vb_tweaks *tweaks = &app->scheduler.tweaks;
    size_t tweak = slider - VB_SLIDER_PARAMETER;
    if (slider == VB_SLIDER_THRESHOLD)
        app->state.has_threshold = false;
    else if (slider < VB_SLIDER_PARAMETER)
        vb_action_slide(app, slider, slider == VB_SLIDER_LEVEL ? 0 : 0.5, false);
    else if (tweak < arrlenu(tweaks->parameters))
        vb_tweaks_set(tweaks, tweak, tweaks->parameters[tweak].base);
}

static void choose_mode(vb_app *app, int which)
{
    app->state.volume_mode = which == 0 ? !app->state.volume_mode : which == 2;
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
    unsigned level = which ? app->state.level + 1 : VB_MAX(app->state.level, 1) - 1;
    app->state.level = VB_MIN(level, volume_of(app)->levels - 1);
}

static void step_threshold(vb_app *app, int which)
{
    vb_resolved_view resolved = resolved_view(app);
    double fraction = (resolved.medium.threshold - resolved.range.low) /
                      (resolved.range.high - resolved.range.low);
    set_threshold(app, fraction + (which ? 0.01 : -0.01), false);
}

static void step_slice(vb_app *app, int which)
{
    static const int steps[] = {1, -1, 10, -10, -VB_MAX_SIZE, VB_MAX_SIZE};
    vb_action_scrub(app, steps[which]);
}

static void step_seed(vb_app *app, int which)
{
    uint32_t seed = app->scheduler.tweaks.seed;
    if (app->scheduler.data.document->description->bakes_recipe)
        vb_tweaks_set_seed(&app->scheduler.tweaks, which ? VB_MAX(seed, 1) - 1 : seed + 1);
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
    unsigned count = vb_document_input_count(app->scheduler.data.document);
    if (count > 0)
        app->state.input = app->state.input >= count ? 0 : app->state.input + 1;
}

static void reset_tweaks(vb_app *app, int which)
{
    (void)which;
    vb_tweaks_reset(&app->scheduler.tweaks);
}

static void save(vb_app *app, int which)
{
    (void)which;
    vb_scheduler_save(&app->scheduler);
}

static void leave(vb_app *app, int which)
{
    app->quit = which == 0 || !app->state.help;
    app->state.help = false;
}

static vb_choice opposite(bool on)
{
    return on ? VB_CHOSEN_OFF : VB_CHOSEN_ON;
}

static void toggle(vb_app *app, int key)
{
    vb_view_state *state = &app->state;
    vb_resolved_view resolved = resolved_view(app);
    state->tile ^= key == 't';
    state->linear ^= key == 'l';
    state->stretch ^= key == 'e';
    state->overlay ^= key == 'o';
    state->help ^= key == '?';
    if (key == 'm')
        state->diverging = opposite(resolved.diverging);
    if (key == 'u')
        state->y_up = opposite(resolved.y_up);
    if (key == 'v')
        state->inverted = opposite(resolved.inverted);
    if (key == 'k')
        state->rounded = opposite(resolved.medium.rounded);
}

const vb_action vb_actions[] = {
    {NULL, "Both modes", "", NULL},
    {"Tab", "Slice or volume", (const char[]){VB_KEY_TAB, VB_KEY_SLICE_MODE, VB_KEY_VOLUME_MODE, 0},
     choose_mode},
    {"R G B A C", "One channel, or RGB", "rgbac", choose_channel},
    {"[ ]", "Mip level", "[]", step_level},
    {", .", "Threshold", ",.", step_threshold},
    {"V", "Invert the threshold", "v", NULL},
    {"E", "Stretch the range", "e", NULL},
    {"+ - F", "Zoom, and fit", "+=-f", step_zoom},
    {"N P", "Next or previous seed", "np", step_seed},
    {"0", "Reset parameters and seed", "0", reset_tweaks},
    {"S", "Bake the file as seen", "s", save},
    {"Right click", "Reset a slider", "", NULL},
    {"Shift + drag", "Finer slider values", "", NULL},
    {"?", "These keys", "?", NULL},
    {"Q Esc", "Quit", (const char[]){'q', VB_KEY_ESCAPE, 0}, leave},
    {NULL, "Slice mode", "", NULL},
    {"X Y Z", "Axis", "xyz", choose_axis},
    {"Wheel ↑ ↓", "Scrub (also Page, Home, End)",
     (const char[]){VB_KEY_UP, VB_KEY_DOWN, VB_KEY_PAGE_UP, VB_KEY_PAGE_DOWN, VB_KEY_HOME,
                    VB_KEY_END, 0},
     step_slice},
    {"Ctrl + wheel", "Zoom", "", NULL},
    {"Drag", "Pan", "", NULL},
    {"T", "Tile 3 × 3", "t", NULL},
    {"L", "Linear or nearest", "l", NULL},
    {"M", "Colour map for signed data", "m", NULL},
    {"O", "Threshold overlay", "o", NULL},
    {"U", "Turn y up or down", "u", NULL},
    {"I", "Next input, or none", "i", next_input},
    {NULL, "Volume mode", "", NULL},
    {"Drag, wheel", "Orbit, and move closer", "", NULL},
    {"K", "Cloud outline or whole box", "k", NULL},
};
const size_t vb_action_count = VB_COUNT(vb_actions);

bool vb_action_run(vb_app *app, int key)
{
    for (size_t i = 0; i < vb_action_count; i++) {
        const vb_action *action = &vb_actions[i];
        const char *found = strchr(action->keys, key);
        if (!found)
            continue;
        if (action->run)
            action->run(app, (int)(found - action->keys));
        else
            toggle(app, key);
        return true;
    }
    return false;
}
