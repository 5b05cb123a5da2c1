// How the artist wants to see the volume. It outlives any one version of the document.
#pragma once

#include "viewer/viewer.h"
#include "volume/volume.h"

enum { VB_CHANNEL_RGB = 4 };

// A setting that follows the data until the artist chooses.
typedef enum { VB_AUTOMATIC, VB_CHOSEN_ON, VB_CHOSEN_OFF } vb_choice;

typedef struct {
    bool volume_mode;
    unsigned channel;
    unsigned level;
    bool has_threshold;
    float threshold;
    bool help;
    bool sliding; // a slider is held

    unsigned axis;
    double position[3]; // of the slices, in 0..1, so that it survives a new size or level
    unsigned input;     // the one shown beside the result, counted from 1; 0 for none
    float zoom;
    float pan[2]; // in widths and heights of the slice
    bool tile;
    bool linear;
    bool stretch;
    bool overlay;
    vb_choice diverging;
    vb_choice y_up;

    float density;
    vb_choice rounded;
    vb_choice inverted;
    float yaw;
    float pitch;
    float distance;
} vb_view_state;

// The first view of a volume.
vb_view_state vb_state_initial(const vb_volume *volume);
// Applies the command line's options, and refuses those that the volume cannot satisfy.
bool vb_state_configure(vb_view_state *state, const vb_view_request *request,
                        const vb_volume *volume, vb_error *error);
// Keeps the view, as far as a changed volume has its channel, level and axis.
void vb_state_adapt(vb_view_state *state, const vb_volume *volume);
void vb_state_reset_camera(vb_view_state *state);

uint32_t vb_state_slice_count(const vb_view_state *state, const vb_volume *volume);
uint32_t vb_state_slice(const vb_view_state *state, const vb_volume *volume);
// Stops at the first and the last.
void vb_state_set_slice(vb_view_state *state, const vb_volume *volume, int64_t index);

// "r", "g", "b", "a" and "rgb".
extern const char *const vb_channel_names[VB_CHANNEL_RGB + 1];
bool vb_has_channel(const vb_format *format, unsigned channel);

static inline bool vb_choice_or(vb_choice choice, bool automatic)
{
    return choice == VB_AUTOMATIC ? automatic : choice == VB_CHOSEN_ON;
}
