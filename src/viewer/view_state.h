// How the artist wants to see the volume. None of it changes a file, and it outlives each reload.
#pragma once

#include "viewer/document.h"
#include "viewer/viewer.h"

enum { VB_CHANNEL_RGB = 4, VB_LET_NAME_BYTES = 256 };

// A setting that follows the data until the artist chooses.
typedef enum { VB_AUTOMATIC, VB_CHOSEN_ON, VB_CHOSEN_OFF } vb_choice;

// How values become a picture. Undo covers these settings, but not moving about.
typedef struct {
    vb_view_look look;
    bool has_threshold;
    float threshold;
    float density;
    float sun_azimuth; // in degrees from z towards x
    float sun_elevation;
    bool stretch;
    vb_choice inverted;
    vb_choice carved; // the cloud's outline, or the solid's scooped corner
} vb_appearance;

extern const vb_appearance vb_default_appearance;
bool vb_appearance_equal(const vb_appearance *a, const vb_appearance *b);

typedef struct {
    float yaw; // in radians
    float pitch;
    float distance; // 1 fits the volume
} vb_orbit;

extern const vb_orbit vb_default_orbit;

typedef struct {
    bool volume_mode;
    char let[VB_LET_NAME_BYTES]; // shown in place of the channels; empty for none
    unsigned channel;
    unsigned level;
    uint32_t frame;
    bool playing;
    bool draft; // a slider or the sun is being dragged, so speed matters more than detail
    vb_appearance appearance;
    vb_orbit orbit;

    unsigned axis;
    double position[3]; // of the slices, in 0..1, so that it survives a new size or level
    unsigned input;     // the one shown beside the result, counted from 1; 0 for none
    float zoom;
    float pan[2]; // in widths and heights of the slice
    bool tile;
    bool linear;
    bool overlay;
    vb_choice diverging;
    vb_choice y_up;
} vb_view_state;

// The first view of a document.
vb_view_state vb_state_initial(const vb_document *document);
// Applies the command line's options, and refuses those that the document cannot satisfy.
bool vb_state_configure(vb_view_state *state, const vb_view_request *request,
                        const vb_document *document, vb_error *error);
// The let that the command line asks to show, or "".
const char *vb_requested_let(const vb_view_request *request);
// Keeps the view, as far as the document has its channel, level and frame.
void vb_state_adapt(vb_view_state *state, const vb_document *document);
// Shows the colour channels if the look draws on them, and else keeps to a single channel.
void vb_state_choose_look(vb_view_state *state, const vb_document *document, vb_view_look look);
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
