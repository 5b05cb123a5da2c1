// One piece of slow work. While it runs on the worker, the main thread touches only its atomics.
#pragma once

#include "viewer/resolved_view.h"
#include "viewer/tweaks.h"

#include <stdatomic.h>

typedef enum {
    VB_TASK_NONE,
    VB_TASK_INSPECT, // loads the document, for its parameters alone
    VB_TASK_OPEN,    // loads the document and makes its first slice
    VB_TASK_SLICE,
    VB_TASK_WHOLE, // the whole level, and its histogram
    VB_TASK_FRAME, // the whole level of one more frame
    VB_TASK_MEDIUM,
    VB_TASK_BAKE_FILES,
} vb_task_kind;

typedef struct {
    vb_task_kind kind;
    vb_view_state state;
    vb_document *document;
    const vb_voxel_grid *whole; // of this document, level and frame, if it is complete
    char *path;                 // to open
    vb_tweaked_options options;
    volbake_layout layout;
    bool after_edit; // it opens files that have changed
    vb_fetch *fetch;
    vb_medium_settings settings;

    atomic_bool yield;  // stop after this piece
    atomic_bool cancel; // stop now
    atomic_int permille;
    double progress_base; // the share that was done before the current piece
    double progress_span;

    bool ok;
    vb_error error;
    vb_document *opened; // also if its slice failed
    vb_measured_grid slice;
    vb_measured_grid input;
    vb_value_histogram histogram; // of the fetch, once that is done
    vb_medium medium;
} vb_task;

// `max_memory` is the command line's, or 0.
void vb_task_run(vb_task *task, volbake_device *device, uint64_t max_memory);
// Frees the results that were not taken, and leaves an empty task.
void vb_task_clear(vb_task *task);
