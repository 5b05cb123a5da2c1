// Keeps what is shown in step with the view, the tweaks and the files: it compares what it has
// with what is wanted, and gives the worker the most urgent thing that is missing.
#pragma once

#include "viewer/watch.h"
#include "viewer/worker.h"

// Which slice was asked for.
typedef struct {
    unsigned level;
    unsigned axis;
    uint32_t index;
    unsigned input;
} vb_cut;

typedef struct {
    vb_shown shown;
    vb_tweaks tweaks;
    vb_error problem; // why the newest version is not the one shown
    char *notice;     // the last thing done, or NULL
    unsigned version; // how many times the subject was loaded again
    bool changed;     // any of the above did; the caller clears it

    vb_view_request request; // without its options, once a file was dropped
    vb_tuned tuned;          // what the shown subject was loaded with
    vb_watch watch;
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
    vb_cut cut;
    bool body_tried;
    unsigned body_level;
    vb_reading reading;
    bool medium_tried;
    vb_medium_settings medium_settings;

    vb_worker *worker;
    vb_task task;
    double task_started;
} vb_feed;

// Loads the subject, which needs no device, and sets up the first view of it.
bool vb_feed_open(vb_feed *feed, const vb_view_request *request, vb_view_state *state,
                  vb_error *error);
// As vb_worker_start and vb_worker_stop. What is shown stays after stopping.
bool vb_feed_start(vb_feed *feed, volbake_device *device, void (*wake)(void), vb_error *error);
void vb_feed_stop(vb_feed *feed);
// After stopping.
void vb_feed_close(vb_feed *feed);

// Takes a finished task and starts the next. Never waits.
void vb_feed_update(vb_feed *feed, vb_view_state *state);
// Makes all that the view needs, and waits for it.
bool vb_feed_complete(vb_feed *feed, vb_view_state *state, vb_error *error);
// Whether nothing is running or missing.
bool vb_feed_settled(const vb_feed *feed, const vb_view_state *state);

void vb_feed_drop(vb_feed *feed, const char *path);
void vb_feed_save(vb_feed *feed);
bool vb_feed_saving(const vb_feed *feed);
// Prints the command for tweaks that were never baked, so that closing the window loses nothing.
void vb_feed_print_unsaved(const vb_feed *feed);
// Prints whole lines, if there are any, in the terminal.
void vb_feed_print_lines(const vb_feed *feed, const char *lines);
void vb_feed_dismiss_notice(vb_feed *feed);
