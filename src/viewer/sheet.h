// A sheet of thumbnails to pick from: the built-in presets, or seeds of the open preset. They are
// baked and drawn one after another.
#pragma once

#include "viewer/viewport.h"
#include "viewer/widgets.h"

enum { VB_SHEET_SEED_COUNT = 12 };

typedef enum { VB_SHEET_CLOSED, VB_SHEET_PRESETS, VB_SHEET_SEEDS } vb_sheet_kind;

typedef struct {
    char *label;
    char *description;
    uint32_t seed;
    bool is_current;
    vb_offscreen picture; // empty until it is drawn, or if its bake failed
} vb_thumbnail;

// Start from {0}. All of these need the context that is drawn in.
typedef struct {
    vb_sheet_kind kind;
    vb_thumbnail *thumbnails; // stb_ds array
    size_t done;
    float edge; // of a thumbnail in the last frame, in points

    // Of the thumbnail that is being made:
    vb_view_request request;
    char *path; // for seeds; the request points to these two
    vb_tweaked_options options;
    vb_view_state state;
    vb_viewport viewport;
} vb_sheet;

void vb_sheet_open_presets(vb_sheet *sheet);
// Shows the page of seeds that holds `seed`, each as `state` shows the scheduler's document.
void vb_sheet_open_seeds(vb_sheet *sheet, const vb_scheduler *scheduler, const vb_view_state *state,
                         uint32_t seed);
void vb_sheet_close(vb_sheet *sheet);

// Goes on with the next thumbnail. True if one was finished.
bool vb_sheet_update(vb_sheet *sheet, vb_canvas *canvas, volbake_device *device,
                     void (*wake)(void));
// Each thumbnail is a button with its number as the index. Returns the one under the cursor, or
// NULL.
const vb_thumbnail *vb_sheet_draw(vb_sheet *sheet, vb_widgets *widgets, vb_rect area, int key);
