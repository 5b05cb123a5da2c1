// What the viewer looks at: a preset or a volume file, read as the file would hold it.
#pragma once

#include "base/text.h"
#include "viewer/histogram.h"
#include "viewer/look.h"

#include <volbake.h>

// Where and how a task bakes.
typedef struct {
    volbake_device *device;
    uint64_t max_memory;
    vb_task_progress progress; // also asked while a file is read
} vb_bake_environment;

typedef struct {
    char *path;       // NULL when the overrides are the whole recipe
    vb_text preset;   // the bytes of that file, if it is a preset
    volbake_job *job; // makes the files
    const volbake_description *description;
    uint32_t frame_count; // 1 for a still volume
    bool is_flipbook;     // its slices are the frames of a 2D sequence

    // What is drawn: the job's own voxels, or one let.
    const char *let; // "" for none
    volbake_job *drawn_job;
    vb_volume volume; // oriented, and perhaps BC
    vb_view_look look;
} vb_document;

// Needs no device. If the preset has no such let, its channels are drawn.
vb_document *vb_document_open(const volbake_subject *given, const volbake_options *options,
                              const char *let, vb_error *error);
void vb_document_destroy(vb_document *document); // takes NULL

// Writes the files that `volbake bake` would with the same options.
bool vb_document_bake_files(vb_document *document, const vb_bake_environment *environment,
                            vb_error *error);

// The recipe's name or the file's.
const char *vb_document_name(const vb_document *document);
// A preset that names no look is best seen as a slice.
bool vb_document_suits_volume_mode(const vb_document *document);
unsigned vb_document_input_count(const vb_document *document);
// The result for input 0, else an input, counted from 1.
vb_volume vb_document_volume(const vb_document *document, unsigned input);

// A box of the result, or of an input, on its way into a grid.
typedef struct {
    unsigned input;
    unsigned level;
    uint32_t frame;
    vb_voxel_grid grid;
    uint32_t layers_done; // of the grid, along z
} vb_fetch;

// `fetch` has its input, level and frame, and zeros elsewhere.
bool vb_fetch_start(vb_fetch *fetch, const vb_document *document, vb_box box, uint64_t budget,
                    vb_error *error);
bool vb_fetch_done(const vb_fetch *fetch);
// How many layers the next call fetches: few, so that more urgent work need not wait long.
uint32_t vb_fetch_piece(const vb_fetch *fetch, const vb_document *document);
bool vb_fetch_advance(vb_fetch *fetch, vb_document *document,
                      const vb_bake_environment *environment, vb_error *error);
