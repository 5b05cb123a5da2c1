// A whole level, prepared for one look of volume mode. Thresholds and shadows are worked out here,
// once, so that each step of a ray march is a single texture read.
#pragma once

#include "viewer/look.h"
#include "viewer/voxel_grid.h"

enum { VB_DRAFT_TEXELS = 100 * 100 * 100 };

typedef enum {
    VB_COLOUR_NONE,       // one channel decides everything
    VB_COLOUR_WITH_ALPHA, // r, g and b are colour, and alpha is the amount
    VB_COLOUR_ALONE,      // alpha is of no use: a glow goes by brightness, and a solid is a block
} vb_colour_use;

typedef struct {
    vb_view_look look;
    uint32_t frame;
    unsigned channel;
    float threshold; // the value at which the matter starts
    float full;      // and at which it is densest; below the threshold when inverted
    float density;   // optical depth across the longest axis where it is densest; for a flow, a
                     // factor on the number of lines
    vb_colour_use colour;
    float white; // the value of the brightest colour
    bool srgb;
    vb_vectors vectors; // of a flow
    float sun[3];       // towards it; only for looks whose shadows are stored
    float framing;      // how far towards the corners of the box the camera must see
    bool carved;        // wears a cloud away towards the faces, or scoops out a solid's corner
    bool y_down;
    bool draft; // has at most VB_DRAFT_TEXELS
} vb_medium_settings;

bool vb_medium_settings_equal(const vb_medium_settings *a, const vb_medium_settings *b);

// A piece of a streamline.
typedef struct {
    float ends[2][3]; // in 0..1 across the volume
    float speed;      // 1 is among the fastest
    float along;      // 0 at the line's tail and 1 at its head
} vb_flow_segment;

typedef struct {
    vb_medium_settings settings;
    vb_size size;  // zeros while there is none
    uint32_t step; // voxels of the level for each texel, along an axis
    // RGBA, as the look's shader describes it: 16 bits for a solid, else 8. NULL for a flow.
    void *texels;
    vb_flow_segment *segments; // stb_ds array
} vb_medium;

bool vb_medium_create(vb_medium *medium, const vb_voxel_grid *grid,
                      const vb_medium_settings *settings, vb_error *error);
void vb_medium_free(vb_medium *medium);

// lighting.c: adds the sun's and the sky's light to the texels of a cloud or of smoke.
bool vb_medium_light(const vb_medium *medium, vb_error *error);
// streamlines.c
void vb_medium_trace_flow(vb_medium *medium, const vb_voxel_grid *grid);
