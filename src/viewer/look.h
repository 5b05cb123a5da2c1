// The ways in which volume mode can draw a volume.
#pragma once

typedef enum {
    VB_VIEW_LOOK_AUTOMATIC, // the preset's own, else a guess from the data
    VB_VIEW_LOOK_CLOUD,
    VB_VIEW_LOOK_SMOKE,
    VB_VIEW_LOOK_GLOW,
    VB_VIEW_LOOK_SOLID,
    VB_VIEW_LOOK_FLOW,
    VB_VIEW_LOOK_COUNT,
} vb_view_look;

// As in a preset's `look`. The first is "".
extern const char *const vb_view_look_names[VB_VIEW_LOOK_COUNT];

// In any letter case. Automatic for NULL or an unknown name.
vb_view_look vb_view_look_named(const char *name);
