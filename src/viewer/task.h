// One piece of slow work. While it runs on the worker, the main thread touches only its atomics.
#pragma once

#include "viewer/shown.h"
#include "viewer/tweaks.h"

#include <stdatomic.h>

typedef enum {
    VB_TASK_NONE,
    VB_TASK_INSPECT, // loads the subject, for its parameters alone
    VB_TASK_OPEN,    // loads the subject and makes its first slice
    VB_TASK_SLICE,
    VB_TASK_BODY,
    VB_TASK_MEDIUM,
    VB_TASK_SAVE,
} vb_task_kind;

typedef struct {
    vb_task_kind kind;
    vb_view_state state;
    vb_subject *subject;
    const vb_grid *body; // of this subject and level, if it is complete
    char *path;          // to open
    vb_tuned tuned;
    volbake_layout layout;
    bool new_subject; // a dropped file, which starts from its own first view
    bool files_changed;
    vb_reading *reading;
    vb_medium_settings settings;

    atomic_bool yield;  // stop after this piece
    atomic_bool cancel; // stop now
    atomic_int permille;
    double progress_base; // the share that was done before the current piece
    double progress_span;

    bool ok;
    vb_error error;
    vb_subject *opened; // also if its slice failed
    vb_part slice;
    vb_part input;
    vb_histogram histogram; // of the reading, once that is done
    vb_medium medium;
} vb_task;

// `max_memory` is the command line's, or 0.
void vb_task_run(vb_task *task, volbake_device *device, uint64_t max_memory);
// Frees the results that were not taken, and leaves an empty task.
void vb_task_clear(vb_task *task);
