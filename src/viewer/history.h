// Undo and redo, as a list of snapshots of all that the artist can set.
#pragma once

#include "viewer/tweaks.h"
#include "viewer/view_state.h"

typedef struct {
    char **names; // of the parameters, since an edit to the preset can move them; stb_ds array
    double *values;
    uint32_t seed;
    vb_appearance appearance;
} vb_snapshot;

// Start from {0}.
typedef struct {
    vb_snapshot *snapshots; // stb_ds array
    size_t current;
} vb_history;

// Adds a step if anything differs from the current one.
void vb_history_record(vb_history *history, const vb_tweaks *tweaks,
                       const vb_appearance *appearance);
// Goes back for -1, or forward for 1. False at either end.
bool vb_history_move(vb_history *history, int direction, vb_tweaks *tweaks,
                     vb_appearance *appearance);
void vb_history_free(vb_history *history);
