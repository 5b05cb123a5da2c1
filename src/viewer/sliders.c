#include "viewer/sliders.h"

#include <float.h>
#include <math.h>
#include <stb_ds.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static vb_slider between(const char *label, double value, double low, double high)
{
    return (vb_slider){
        .label = label, .value = value, .low = low, .high = high, .min = low, .max = high};
}

static vb_slider counter(const char *label, uint32_t index, double count)
{
    vb_slider slider = between(label, index, 0, count - 1);
    slider.only_whole = true;
    return slider;
}

static vb_slider threshold_slider(const vb_app *app)
{
    vb_resolved_view resolved = vb_view_resolve(&app->main.scheduler.data, &app->state);
    vb_slider slider =
        between("Threshold", resolved.medium.threshold, resolved.range.low, resolved.range.high);
    slider.min = -FLT_MAX;
    slider.max = FLT_MAX;
    slider.automatic = !app->state.appearance.has_threshold;
    return slider;
}

static vb_slider parameter_slider(const vb_tweak *tweak)
{
    vb_slider slider = between(tweak->name, tweak->value, tweak->low, tweak->high);
    slider.min = fmax(tweak->min, -FLT_MAX);
    slider.max = fmin(tweak->max, FLT_MAX);
    slider.whole = tweak->whole;
    slider.changed = tweak->value != tweak->base;
    return slider;
}

vb_slider vb_slider_of(const vb_app *app, size_t id)
{
    const vb_view_state *state = &app->state;
    const vb_document *document = vb_app_document(app);
    const vb_volume *volume = &document->volume;
    const vb_tweaks *tweaks = &app->main.scheduler.tweaks;
    uint32_t depth = vb_level_size(volume->size, state->level).axis[2];
    vb_slider slider = {.label = ""};
    switch (id) {
    case VB_SLIDER_SLICE:
        slider =
            counter("Slice", vb_state_slice(state, volume), vb_state_slice_count(state, volume));
        break;
    case VB_SLIDER_LEVEL:
        slider = counter("Mip level", state->level, volume->levels);
        break;
    case VB_SLIDER_THRESHOLD:
        slider = threshold_slider(app);
        break;
    case VB_SLIDER_DENSITY:
        slider = between("Density", state->appearance.density, 0.05, 20);
        slider.logarithmic = true;
        break;
    case VB_SLIDER_SUN_AZIMUTH:
        slider = between("Sun direction", state->appearance.sun_azimuth, -180, 180);
        break;
    case VB_SLIDER_SUN_ELEVATION:
        slider = between("Sun height", state->appearance.sun_elevation, 0, 90);
        slider.whole = true;
        break;
    case VB_SLIDER_FRAME:
        slider = document->is_flipbook
                     ? counter("Frame", (uint32_t)(state->position[2] * depth), depth)
                     : counter("Frame", state->frame, document->frame_count);
        break;
    case VB_SLIDER_SEED:
        slider = counter("Seed", tweaks->seed, UINT32_MAX + 1.0);
        slider.changed = tweaks->seed != tweaks->base_seed;
        break;
    default:
        if (id - VB_SLIDER_PARAMETER >= arrlenu(tweaks->parameters))
            return slider;
        slider = parameter_slider(&tweaks->parameters[id - VB_SLIDER_PARAMETER]);
    }
    slider.id = id;
    return slider;
}

void vb_slider_set(vb_app *app, size_t id, double value)
{
    vb_view_state *state = &app->state;
    vb_tweaks *tweaks = &app->main.scheduler.tweaks;
    vb_slider slider = vb_slider_of(app, id);
    value = fmin(fmax(value, slider.min), slider.max);
    switch (slider.id) {
    case 0:
        break;
    case VB_SLIDER_SLICE:
        vb_state_set_slice(state, &vb_app_document(app)->volume, (int64_t)value);
        break;
    case VB_SLIDER_LEVEL:
        state->level = (unsigned)value;
        break;
    case VB_SLIDER_THRESHOLD:
        state->appearance.threshold = (float)value;
        state->appearance.has_threshold = true;
        state->overlay |= !state->volume_mode;
        break;
    case VB_SLIDER_DENSITY:
        state->appearance.density = (float)value;
        break;
    case VB_SLIDER_SUN_AZIMUTH:
        state->appearance.sun_azimuth = (float)value;
        break;
    case VB_SLIDER_SUN_ELEVATION:
        state->appearance.sun_elevation = (float)value;
        break;
    case VB_SLIDER_FRAME:
        state->playing = false;
        if (vb_app_document(app)->is_flipbook)
            state->position[2] = (value + 0.5) / (slider.max + 1);
        else
            state->frame = (uint32_t)value;
        break;
    case VB_SLIDER_SEED:
        vb_tweaks_set_seed(tweaks, (uint32_t)value);
        break;
    default:
        vb_tweaks_set(tweaks, id - VB_SLIDER_PARAMETER, value);
    }
}

void vb_slider_drag(vb_app *app, size_t id, double fraction, bool fine)
{
    vb_slider slider = vb_slider_of(app, id);
    vb_slider_set(app, id, vb_slider_value_at(&slider, fraction, fine));
}

void vb_slider_reset(vb_app *app, size_t id)
{
    const vb_tweaks *tweaks = &app->main.scheduler.tweaks;
    vb_slider slider = vb_slider_of(app, id);
    const double defaults[VB_SLIDER_PARAMETER] = {
        [VB_SLIDER_SLICE] = floor((slider.max + 1) / 2),
        [VB_SLIDER_DENSITY] = vb_default_appearance.density,
        [VB_SLIDER_SUN_AZIMUTH] = vb_default_appearance.sun_azimuth,
        [VB_SLIDER_SUN_ELEVATION] = vb_default_appearance.sun_elevation,
        [VB_SLIDER_SEED] = tweaks->base_seed,
    };
    if (id == VB_SLIDER_THRESHOLD)
        app->state.appearance.has_threshold = false;
    else if (id < VB_SLIDER_PARAMETER)
        vb_slider_set(app, id, defaults[id]);
    else if (slider.id)
        vb_slider_set(app, id, tweaks->parameters[id - VB_SLIDER_PARAMETER].base);
}

void vb_typing_begin(vb_app *app, size_t id)
{
    vb_slider slider = vb_slider_of(app, id);
    vb_typing *typing = &app->widgets.typing;
    *typing = (vb_typing){.slider = slider.id, .selected = true};
    snprintf(typing->text, sizeof typing->text, "%.*g", id >= VB_SLIDER_FRAME ? 15 : 6,
             slider.value);
    app->last_slider = slider.id;
}

void vb_typing_add(vb_typing *typing, char character)
{
    size_t length = typing->selected ? 0 : strlen(typing->text);
    if (character == '\b')
        length -= length > 0;
    else if (length + 1 < sizeof typing->text)
        typing->text[length++] = character;
    typing->text[length] = 0;
    typing->selected = typing->refused = false;
}

// A decimal comma serves as a point, since many keypads type one. NaN if it is no number.
static double typed_number(vb_typing typing)
{
    char *comma = strchr(typing.text, ',');
    if (comma)
        *comma = '.';
    char *end = NULL;
    double value = strtod(typing.text, &end);
    return end == typing.text || end[strspn(end, " ")] ? NAN : value + 0.0; // no -0
}

bool vb_typing_finish(vb_app *app)
{
    vb_typing *typing = &app->widgets.typing;
    vb_slider slider = vb_slider_of(app, typing->slider);
    double value = typed_number(*typing);
    bool untouched = typing->selected || !typing->text[0] || !slider.id;
    typing->refused = !untouched && !(value >= slider.min && value <= slider.max &&
                                      (!slider.only_whole || value == floor(value)));
    if (typing->refused) {
        vb_text notice = {0};
        vb_text_printf(&notice, "%s takes a%s number", slider.label,
                       slider.only_whole ? " whole" : "");
        if (slider.min > -FLT_MAX)
            vb_text_printf(&notice, " from %.10g", slider.min);
        if (slider.max < FLT_MAX)
            vb_text_printf(&notice, " up to %.10g", slider.max);
        vb_scheduler_set_notice(&app->main.scheduler, notice.data);
        return false;
    }
    if (!untouched)
        vb_slider_set(app, slider.id, value);
    typing->slider = 0;
    return true;
}
