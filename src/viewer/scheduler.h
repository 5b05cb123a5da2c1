// Keeps the view data in step with the view, the tweaks and the files. It compares what it has with
// what is wanted, and gives the worker the most urgent thing that is missing.
#pragma once

#include "viewer/file_watch.h"
#include "viewer/worker.h"

// How the loaded document stands to the files and the tweaks.
typedef enum {
    VB_DOCUMENT_CURRENT,
    VB_DOCUMENT_RETUNED,    // to be opened again with new tweaks, or for another let
    VB_DOCUMENT_EDITED,     // a file changed, so the tweaks must first follow the preset
    VB_DOCUMENT_UNREADABLE, // the newest version did not open; it is tried again now and then
    VB_DOCUMENT_UNBAKEABLE, // it opened, but its first slice failed
} vb_document_state;

// A part that failed is not tried again until what it is made from changes.
typedef enum { VB_PART_MISSING, VB_PART_READY, VB_PART_FAILED } vb_part_state;

// Of the files that the bake key writes.
typedef enum { VB_FILES_IDLE, VB_FILES_WANTED, VB_FILES_FAILED } vb_files_state;

// All that decides which voxels a slice holds.
typedef struct {
    unsigned level;
    unsigned axis;
    uint32_t index;
    unsigned input;
    uint32_t frame;
} vb_slice_key;

typedef struct {
    vb_view_data data;
    vb_tweaks tweaks;
    vb_error problem; // why the newest version is not the one shown, or a file was not written
    char *notice;     // the last thing done, or NULL
    unsigned version; // how many times the document was loaded again
    bool changed;     // any of the above did; the caller clears it

    vb_view_request request;
    char *path;                 // which the request points to
    vb_tweaked_options options; // what the document was opened with
    vb_file_watch watch;
    vb_document_state document_state;
    unsigned tweaks_revision;    // that the last load took
    char let[VB_LET_NAME_BYTES]; // likewise
    vb_files_state files_state;
    double opened_at;
    double watched_at;

    vb_part_state slice_state;
    vb_slice_key slice_key;
    vb_part_state whole_state;
    vb_part_state frames_state; // the other frames; ready while more can be fetched
    vb_fetch fetch;             // of a whole level, which may take several tasks
    vb_part_state medium_state;
    vb_medium_settings medium_settings;

    vb_worker *worker;
    vb_task task;
    double task_started;
} vb_scheduler;

// Loads the document, which needs no device, and sets up the first view of it. Start from {0}, and
// close it even after a failure.
bool vb_scheduler_open(vb_scheduler *self, const vb_view_request *request, vb_view_state *state,
                       vb_error *error);
// As vb_worker_start and vb_worker_stop. The view data stays after stopping.
bool vb_scheduler_start(vb_scheduler *self, volbake_device *device, void (*wake)(void),
                        vb_error *error);
void vb_scheduler_stop(vb_scheduler *self);
// Stops it, and leaves zeros.
void vb_scheduler_close(vb_scheduler *self);

// Takes a finished task and starts the next. Never waits.
void vb_scheduler_update(vb_scheduler *self, vb_view_state *state);
// Makes all that the view needs, and waits for it.
bool vb_scheduler_complete(vb_scheduler *self, vb_view_state *state, vb_error *error);
// Whether nothing is running or missing.
bool vb_scheduler_settled(const vb_scheduler *self, const vb_view_state *state);
// Whether the view data holds the picture of the state's frame and slice.
bool vb_scheduler_has_picture(const vb_scheduler *self, const vb_view_state *state);
// Looks at the files now, and tells whether the document is about to be loaded again.
bool vb_scheduler_loading(vb_scheduler *self, const vb_view_state *state);

// A sound preset may have a let that cannot be shown: a list, one with NaN, or one that reads prev.
// Going back to the channels lets the preset be saved and baked.
void vb_scheduler_drop_failed_let(const vb_scheduler *self, vb_view_state *state);
void vb_scheduler_bake_files(vb_scheduler *self);
bool vb_scheduler_baking_files(const vb_scheduler *self);
// Goes on with the preset at `path`, which it takes, and which holds the tweaks now. It is opened
// with `options`.
void vb_scheduler_follow_saved(vb_scheduler *self, char *path, const volbake_options *options);
// Prints the command that bakes the tweaked values. It names `output` unless that is NULL.
void vb_scheduler_print_command(const vb_scheduler *self, const char *output);

// Takes the text, which may be NULL.
void vb_scheduler_set_notice(vb_scheduler *self, char *notice);
