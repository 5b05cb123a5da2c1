// The text header of NRRD, for the files that read and write it.
#pragma once

#include "container/scanner.h"

typedef enum {
    // Every header has the first four.
    VB_NRRD_TYPE,
    VB_NRRD_DIMENSION,
    VB_NRRD_SIZES,
    VB_NRRD_ENCODING,
    VB_NRRD_ENDIAN,
    VB_NRRD_KINDS,
    VB_NRRD_DIRECTIONS,
    VB_NRRD_DATA_FILE,
    VB_NRRD_LINE_SKIP,
    VB_NRRD_BYTE_SKIP,
    VB_NRRD_SPACE,
    VB_NRRD_SPACE_DIMENSION,
    VB_NRRD_ORIGIN,
    VB_NRRD_SPACE_UNITS,
    VB_NRRD_FRAME,
    VB_NRRD_SPACINGS,
    VB_NRRD_AXIS_MINS,
    VB_NRRD_AXIS_MAXS,
    VB_NRRD_CENTERS,
    VB_NRRD_UNITS,
    VB_NRRD_FIELD_COUNT
} vb_nrrd_field;

typedef struct {
    const vb_file *file;
    char *fields[VB_NRRD_FIELD_COUNT]; // NULL where the header has none, like the next two
    char *recipe;
    char *vectors;
    unsigned dimension; // 1 to 4
    int64_t sizes[4];
} vb_nrrd_header;

// Start from {0}, and free it even after a failure. Leaves the scanner after the header.
bool vb_nrrd_header_read(vb_nrrd_header *header, vb_scanner *scanner, vb_error *error);
void vb_nrrd_header_free(vb_nrrd_header *header);

// Fails with "cannot read FILE: its field 'NAME' PROBLEM".
bool vb_nrrd_fail(const vb_nrrd_header *header, vb_nrrd_field field, const char *problem,
                  vb_error *error);

typedef struct {
    const char *text;
    size_t length; // 0 where the field is missing or has too few words
} vb_nrrd_token;

// A field's word number `index`. A vector in brackets and a quoted string are one word each.
vb_nrrd_token vb_nrrd_word(const vb_nrrd_header *header, vb_nrrd_field field, unsigned index);

// Whether the whole field, or one word, is among `names`, which lie between bars: "|gzip|gz|".
bool vb_nrrd_field_is(const vb_nrrd_header *header, vb_nrrd_field field, const char *names);
bool vb_nrrd_word_is(const vb_nrrd_header *header, vb_nrrd_field field, unsigned index,
                     const char *names);

// A field of exactly `count` whole numbers. One that is missing leaves them as they are.
bool vb_nrrd_integers(const vb_nrrd_header *header, vb_nrrd_field field, int64_t *numbers,
                      int64_t count, vb_error *error);

// The voxels' place in the world. The file's axis `channel_axis` is not one of the volume's.
bool vb_nrrd_read_space(const vb_nrrd_header *header, unsigned channel_axis, vb_space *space,
                        vb_error *error);
// Appends those fields for a volume with `axes` axes after any channels. Unit voxels by default.
void vb_nrrd_append_space(const vb_volume *volume, unsigned axes, vb_text *header);
