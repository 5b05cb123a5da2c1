// Keeps what is shown in step with the view, the tweaks and the files: it compares what it has
// with what is wanted, and gives the worker the most urgent thing that is missing.
#pragma once

#include "viewer/file_watch.h"
#include "viewer/worker.h"

// Which slice was asked for.
typedef struct {
    unsigned level;
    unsigned axis;
    uint32_t index;
    unsigned input;
} vb_slice_key;

typedef struct {
    vb_view_data data;
    vb_tweaks tweaks;
    vb_error problem; // why the newest version is not the one shown
    char *notice;     // the last thing done, or NULL
    unsigned version; // how many times the document was loaded again
    bool changed;     // any of the above did; the caller clears it

    vb_view_request request;  // without its options, once a file was dropped
    vb_tweaked_options tuned; // what the shown document was loaded with
    vb_file_watch watch;
    char *dropped; // waits to be opened
    bool save_wanted;
    bool save_failed; // which is what the problem is about
    unsigned saved_version;
    bool files_changed;
    bool load_failed;
    unsigned tweaks_revision; // of the last load
    double opened_at;
    double watched_at;

    // A part counts as tried once it is made or has failed, so that no failure is repeated.
    bool slice_tried;
    vb_slice_key slice_key;
    bool whole_tried;
    unsigned whole_level;
    vb_fetch fetch;
    bool medium_tried;
    vb_medium_settings medium_settings;

    vb_worker *worker;
    vb_task task;
    double task_started;
} vb_scheduler;

// Loads the document, which needs no device, and sets up the first view of it.
bool vb_scheduler_open(vb_scheduler *scheduler, const vb_view_request *request,
                       vb_view_state *state, vb_error *error);
// As vb_worker_start and vb_worker_stop. What is shown stays after stopping.
bool vb_scheduler_start(vb_scheduler *scheduler, volbake_device *device, void (*wake)(void),
                        vb_error *error);
void vb_scheduler_stop(vb_scheduler *scheduler);
// After stopping.
void vb_scheduler_close(vb_scheduler *scheduler);

// Takes a finished task and starts the next. Never waits.
void vb_scheduler_update(vb_scheduler *scheduler, vb_view_state *state);
// Makes all that the view needs, and waits for it.
bool vb_scheduler_complete(vb_scheduler *scheduler, vb_view_state *state, vb_error *error);
// Whether nothing is running or missing.
bool vb_scheduler_settled(const vb_scheduler *scheduler, const vb_view_state *state);

void vb_scheduler_drop(vb_scheduler *scheduler, const char *path);
void vb_scheduler_save(vb_scheduler *scheduler);
bool vb_scheduler_saving(const vb_scheduler *scheduler);
// Prints the command for tweaks that were never baked, so that closing the window loses nothing.
void vb_scheduler_print_unsaved(const vb_scheduler *scheduler);
// Prints whole lines, if there are any, in the terminal.
void vb_scheduler_print_lines(const vb_scheduler *scheduler, const char *lines);
void vb_scheduler_dismiss_notice(vb_scheduler *scheduler);
