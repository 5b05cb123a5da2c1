#include "viewer/view_state.h"

#include "base/memory.h"
#include "preset/keys.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const vb_channel_names[] = {"r", "g", "b", "a", "rgb"};

bool vb_has_channel(const vb_format *format, unsigned channel)
{
    return channel == VB_CHANNEL_RGB ? format->channels > 1 : channel < format->channels;
}

void vb_state_reset_camera(vb_view_state *state)
{
    state->zoom = 1;
    state->pan[0] = state->pan[1] = 0;
    state->yaw = -0.95F;
    state->pitch = 0.2F;
    state->distance = 1;
}

vb_view_state vb_state_initial(const vb_volume *volume)
{
    bool picture = volume->size.axis[2] == 1 && volume->format->channels == 4;
    vb_view_state state = {
        .channel = picture ? VB_CHANNEL_RGB : 0,
        .axis = 2,
        .position = {0.5, 0.5, 0.5},
        .input = 1,
        .density = 1,
    };
    vb_state_reset_camera(&state);
    return state;
}

void vb_state_adapt(vb_view_state *state, const vb_volume *volume)
{
    state->level = VB_MIN(state->level, volume->levels - 1);
    if (!vb_has_channel(volume->format, state->channel))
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
    state->threshold = strtof(text, &end);
    state->has_threshold = state->overlay = true;
    return (end != text && !*end && isfinite(state->threshold)) ||
           vb_fail(error, VB_BAD_INPUT, "--threshold takes a number such as 0.5, not '%s'", text);
}

bool vb_state_configure(vb_view_state *state, const vb_view_request *request,
                        const vb_volume *volume, vb_error *error)
{
    static const char *const modes[] = {"slice", "volume"};
    static const char *const axes[] = {"x", "y", "z"};
    unsigned mode = 0;
    if (!parse_word("--mode", request->mode, modes, 2, "slice or volume", &mode, error) ||
        !parse_word("--axis", request->axis, axes, 3, "x, y or z", &state->axis, error) ||
        !parse_word("--show", request->channel, vb_channel_names, VB_CHANNEL_RGB + 1,
                    "r, g, b, a or rgb", &state->channel, error) ||
        !parse_index("--level", request->level, volume->levels, &state->level, error) ||
        !parse_threshold(state, request->threshold, error))
        return false;
    if (!vb_has_channel(volume->format, state->channel))
        return vb_fail(error, VB_BAD_INPUT, "cannot show %s: the volume's format is %s",
                       request->channel, volume->format->name);
    state->volume_mode = mode == 1;
    state->tile = request->tile;

    unsigned slice = 0;
    if (!parse_index("--slice", request->slice, vb_state_slice_count(state, volume), &slice, error))
        return false;
    if (request->slice)
        vb_state_set_slice(state, volume, slice);
    return true;
}
