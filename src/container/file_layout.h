// The source behind every reader. A reader only parses its header into a vb_file_layout: where the
// voxels lie and how they are encoded.
#pragma once

#include "container/decoder.h"
#include "container/pixel_format.h"
#include "container/placement.h"

typedef struct {
    vb_file *file;
    bool owns_file;
    char *recipe;      // may be NULL
    char **data_files; // as in vb_source, like the next two
    bool may_be_atlas;
    uint32_t slice_count;
    vb_pixel_format encoding;
    vb_format shape;  // vb_pixel_format_shape of the encoding
    vb_volume volume; // with `shape` as its format
    // Offsets count from the start of the file; with a decoder, from the start of the level's
    // stream.
    vb_placement levels[VB_MAX_LEVELS];
    // 0 where a voxel's channels lie side by side. Otherwise the file has this many rows of one
    // channel, then the same rows of the next, and so on, with no padding.
    uint64_t planar_rows;
    vb_decode_cache cache;
} vb_file_layout;

// Checks the numbers of a header, and sets the shape and volume from them and the encoding.
bool vb_file_layout_set_size(vb_file_layout *stored, const uint64_t size[3], uint64_t levels,
                             vb_error *error);

// Takes the text under VB_VECTORS_KEY.
bool vb_file_layout_set_vectors(vb_file_layout *stored, const char *text, vb_error *error);

// Checks that the file is long enough. Takes what `stored` owns, whether or not it fails.
// `parsed` false only releases that, so that a reader needs no error path of its own.
vb_source *vb_file_layout_open(vb_file_layout *stored, bool parsed, vb_error *error);
