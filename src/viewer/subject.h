// What the viewer looks at: a preset or a volume file, read as the file would hold it.
#pragma once

#include "bake/bake.h"
#include "viewer/grid.h"

#include <volbake.h>

// Where and how a task bakes.
typedef struct {
    volbake_device *device;
    uint64_t max_memory;
    vb_progress progress; // also asked while a file is read
} vb_oven;

typedef struct {
    char *path; // NULL when the overrides are the whole recipe
    volbake_job *job;
    const volbake_description *about;
    vb_volume volume; // as stored: oriented, and perhaps BC
} vb_subject;

// Needs no device.
vb_subject *vb_subject_open(const volbake_subject *given, const volbake_options *options,
                            vb_error *error);
void vb_subject_destroy(vb_subject *subject); // takes NULL

// Writes the files that `volbake bake` would with the same options.
bool vb_subject_save(vb_subject *subject, const vb_oven *oven, vb_error *error);

// The recipe's name or the file's.
const char *vb_subject_name(const vb_subject *subject);
unsigned vb_subject_input_count(const vb_subject *subject);
// The result for input 0, else an input, counted from 1.
vb_volume vb_subject_volume(const vb_subject *subject, unsigned input);

// A box of the result, or of an input, on its way into a grid.
typedef struct {
    unsigned input;
    unsigned level;
    vb_grid grid;
    uint32_t layers_done; // of the grid, along z
} vb_reading;

bool vb_reading_start(vb_reading *reading, const vb_subject *subject, unsigned input,
                      unsigned level, vb_box box, uint64_t budget, vb_error *error);
bool vb_reading_done(const vb_reading *reading);
// How many layers come next: a moment's work, so that something more urgent can come between.
uint32_t vb_reading_piece(const vb_reading *reading, const vb_subject *subject);
bool vb_reading_advance(vb_reading *reading, vb_subject *subject, const vb_oven *oven,
                        vb_error *error);
