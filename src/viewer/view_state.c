#include "viewer/view_state.h"

#include "base/memory.h"
#include "preset/keys.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

const char *const vb_channel_names[] = {"r", "g", "b", "a", "rgb"};

bool vb_has_channel(const vb_format *format, unsigned channel)
{
    return channel == VB_CHANNEL_RGB ? format->channels > 1 : channel < format->channels;
}

const vb_appearance vb_default_appearance = {.density = 1, .sun_azimuth = 35, .sun_elevation = 38};
const vb_orbit vb_default_orbit = {.yaw = -0.95F, .pitch = 0.3F, .distance = 1};

bool vb_appearance_equal(const vb_appearance *a, const vb_appearance *b)
{
    return a->look == b->look && a->has_threshold == b->has_threshold &&
           a->threshold == b->threshold && a->density == b->density &&
           a->sun_azimuth == b->sun_azimuth && a->sun_elevation == b->sun_elevation &&
           a->stretch == b->stretch && a->inverted == b->inverted && a->carved == b->carved;
}

void vb_state_reset_camera(vb_view_state *state)
{
    state->zoom = 1;
    state->pan[0] = state->pan[1] = 0;
    state->orbit = vb_default_orbit;
}

static bool draws_colour(const vb_volume *volume, vb_view_look look)
{
    return volume->format->channels == 4 &&
           (look == VB_VIEW_LOOK_GLOW || (look == VB_VIEW_LOOK_SOLID && volume->srgb));
}

void vb_state_choose_look(vb_view_state *state, const vb_document *document, vb_view_look look)
{
    state->appearance.look = look;
    if (draws_colour(&document->volume, look))
        state->channel = VB_CHANNEL_RGB;
}

vb_view_state vb_state_initial(const vb_document *document)
{
    const vb_volume *volume = &document->volume;
    bool is_image = volume->size.axis[2] == 1 || document->is_flipbook;
    bool colour = draws_colour(volume, document->look) ||
                  (volume->format->channels == 4 && (is_image || volume->srgb));
    vb_view_state state = {
        .channel = colour ? VB_CHANNEL_RGB : 0,
        .appearance = vb_default_appearance,
        .axis = 2,
        .position = {0.5, 0.5, document->is_flipbook ? 0 : 0.5},
        .input = 1,
    };
    snprintf(state.let, sizeof state.let, "%s", document->let);
    vb_state_reset_camera(&state);
    return state;
}

void vb_state_adapt(vb_view_state *state, const vb_document *document)
{
    state->level = VB_MIN(state->level, document->volume.levels - 1);
    state->frame %= document->frame_count;
    if (!vb_has_channel(document->volume.format, state->channel))
        state->channel = 0;
}

uint32_t vb_state_slice_count(const vb_view_state *state, const vb_volume *volume)
{
    return vb_level_size(volume->size, state->level).axis[state->axis];
}

uint32_t vb_state_slice(const vb_view_state *state, const vb_volume *volume)
{
    return (uint32_t)(state->position[state->axis] * vb_state_slice_count(state, volume));
}

void vb_state_set_slice(vb_view_state *state, const vb_volume *volume, int64_t index)
{
    int64_t count = vb_state_slice_count(state, volume);
    state->position[state->axis] =
        ((double)VB_MAX(0, VB_MIN(index, count - 1)) + 0.5) / (double)count;
}

// Each parser leaves its result alone when the option is not given.
static bool parse_word(const char *option, const char *text, const char *const *words,
                       unsigned count, const char *expected, unsigned *index, vb_error *error)
{
    for (unsigned i = 0; text && i < count; i++) {
        if (vb_equals_in_any_case(text, words[i])) {
            *index = i;
            return true;
        }
    }
    return !text || vb_fail(error, VB_BAD_INPUT, "%s takes %s, not '%s'", option, expected, text);
}

static bool parse_index(const char *option, const char *text, uint32_t count, unsigned *index,
                        vb_error *error)
{
    if (!text)
        return true;
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    if (end == text || *end || value < 0 || value >= count)
        return vb_fail(error, VB_BAD_INPUT, "%s takes 0 to %u for this volume, not '%s'", option,
                       (unsigned)count - 1, text);
    *index = (unsigned)value;
    return true;
}

static bool parse_threshold(vb_view_state *state, const char *text, vb_error *error)
{
    if (!text)
        return true;
    char *end = NULL;
    float threshold = state->appearance.threshold = strtof(text, &end);
    state->appearance.has_threshold = state->overlay = true;
    return (end != text && !*end && isfinite(threshold)) ||
           vb_fail(error, VB_BAD_INPUT, "--threshold takes a number such as 0.5, not '%s'", text);
}

static bool parse_look(vb_view_state *state, const char *text, const vb_document *document,
                       vb_error *error)
{
    if (!text)
        return true;
    vb_view_look look = vb_view_look_named(text);
    if (look == VB_VIEW_LOOK_AUTOMATIC)
        return vb_fail(error, VB_BAD_INPUT,
                       "--look takes cloud, smoke, glow, solid or flow, not '%s'", text);
    if (look == VB_VIEW_LOOK_FLOW && document->volume.format->channels < 2)
        return vb_fail(error, VB_BAD_INPUT,
                       "--look flow needs vectors of two or three channels, and the format is %s",
                       document->volume.format->name);
    vb_state_choose_look(state, document, look);
    return true;
}

// False if the text names no channel.
static bool find_channel(const char *text, unsigned *channel)
{
    return parse_word("", text, vb_channel_names, VB_CHANNEL_RGB + 1, "", channel, &(vb_error){0});
}

const char *vb_requested_let(const vb_view_request *request)
{
    return find_channel(request->show, &(unsigned){0}) ? "" : request->show;
}

bool vb_state_configure(vb_view_state *state, const vb_view_request *request,
                        const vb_document *document, vb_error *error)
{
    static const char *const modes[] = {"slice", "volume"};
    static const char *const axes[] = {"x", "y", "z"};
    const vb_volume *volume = &document->volume;
    unsigned mode = request->look != NULL;
    if (!parse_word("--mode", request->mode, modes, 2, "slice or volume", &mode, error) ||
        !parse_word("--axis", request->axis, axes, 3, "x, y or z", &state->axis, error) ||
        !parse_index("--level", request->level, volume->levels, &state->level, error) ||
        !parse_look(state, request->look, document, error) ||
        !parse_threshold(state, request->threshold, error))
        return false;
    find_channel(request->show, &state->channel);
    if (!vb_has_channel(volume->format, state->channel))
        return vb_fail(error, VB_BAD_INPUT, "cannot show %s: the volume's format is %s",
                       request->show, volume->format->name);
    state->volume_mode = mode == 1;
    state->tile = request->tile;

    // A flipbook's frames are its slices.
    unsigned frame = 0;
    uint32_t frames = document->is_flipbook ? volume->size.axis[2] : document->frame_count;
    if (!parse_index("--frame", request->frame, frames, &frame, error))
        return false;
    if (document->is_flipbook)
        state->position[2] = (frame + 0.5) / frames;
    else
        state->frame = frame;

    unsigned slice = 0;
    if (!parse_index("--slice", request->slice, vb_state_slice_count(state, volume), &slice, error))
        return false;
    if (request->slice)
        vb_state_set_slice(state, volume, slice);
    return true;
}
