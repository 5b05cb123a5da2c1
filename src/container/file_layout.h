// The source behind every reader. A reader parses its header into a description of where the
// voxels lie and how they are stored.
#pragma once

#include "container/decoder.h"
#include "container/pixel_format.h"
#include "container/placement.h"

typedef struct {
    vb_file *file;
    bool owns_file;
    char *recipe;      // may be NULL
    char **data_files; // as in vb_source
    vb_pixel_format encoding;
    vb_format shape;  // of the encoding
    vb_volume volume; // with `shape` as its format
    // In the file; or if there is a decoder, each in the stream with the level's number.
    vb_placement levels[VB_MAX_LEVELS];
    vb_decode_cache cache;
} vb_file_layout;

// Checks the numbers of a header, and sets the shape and volume from them and the encoding.
bool vb_file_layout_set_size(vb_file_layout *stored, const uint64_t size[3], uint64_t levels,
                             vb_error *error);

// Checks that the file is long enough. Takes what `stored` owns, whether or not it fails.
// `parsed` false only releases that, so that a reader needs no error path of its own.
vb_source *vb_file_layout_open(vb_file_layout *stored, bool parsed, vb_error *error);
