// What the viewer looks at: a preset or a volume file, read as the file would hold it.
#pragma once

#include "viewer/histogram.h"

#include <volbake.h>

// Where and how a task bakes.
typedef struct {
    volbake_device *device;
    uint64_t max_memory;
    vb_task_progress progress; // also asked while a file is read
} vb_bake_environment;

typedef struct {
    char *path; // NULL when the overrides are the whole recipe
    volbake_job *job;
    const volbake_description *description;
    vb_volume volume; // as stored: oriented, and perhaps BC
} vb_document;

// Needs no device.
vb_document *vb_document_open(const volbake_subject *given, const volbake_options *options,
                              vb_error *error);
void vb_document_destroy(vb_document *document); // takes NULL

// Writes the files that `volbake bake` would with the same options.
bool vb_document_save(vb_document *document, const vb_bake_environment *environment,
                      vb_error *error);

// The recipe's name or the file's.
const char *vb_document_name(const vb_document *document);
unsigned vb_document_input_count(const vb_document *document);
// The result for input 0, else an input, counted from 1.
vb_volume vb_document_volume(const vb_document *document, unsigned input);

// A box of the result, or of an input, on its way into a grid.
typedef struct {
    unsigned input;
    unsigned level;
    vb_grid grid;
    uint32_t layers_done; // of the grid, along z
} vb_fetch;

bool vb_fetch_start(vb_fetch *fetch, const vb_document *document, unsigned input, unsigned level,
                    vb_box box, uint64_t budget, vb_error *error);
bool vb_fetch_done(const vb_fetch *fetch);
// How many layers come next: a moment's work, so that something more urgent can come between.
uint32_t vb_fetch_piece(const vb_fetch *fetch, const vb_document *document);
bool vb_fetch_advance(vb_fetch *fetch, vb_document *document,
                      const vb_bake_environment *environment, vb_error *error);
