// What a container is to the rest of this folder. Each has its own file and a row in container.c.
#pragma once

#include "container/container.h"

#include <inttypes.h>

// The most that a reader allocates for a header, whatever size the header claims.
#define VB_MAX_METADATA (16U << 20)

// The keys of volbake's metadata. Stored files have them, so they cannot change.
#define VB_RECIPE_KEY "volbake.recipe"
#define VB_VECTORS_KEY "volbake.vectors" // the value is vb_vectors_text

// Refuses what the flags of the container's row cannot express.
typedef bool vb_container_checker(const vb_output *output, vb_error *error);
// Takes the output's own file, and appends any others to `files`. Rows are checked on their way in.
typedef vb_sink *vb_container_writer(const vb_output *output, vb_file *file, vb_file ***files,
                                     vb_error *error);
// The file starts with the container's signature, and outlives the source.
typedef vb_source *vb_container_reader(vb_file *file, const vb_layout *layout, vb_error *error);

enum {
    VB_HOLDS_MIPS = 1 << 0, // every container holds 8- and 16-bit UNORM
    VB_HOLDS_HALF = 1 << 1,
    VB_HOLDS_FLOAT = 1 << 2,
    VB_HOLDS_BC = 1 << 3,
    VB_HOLDS_SPACE = 1 << 4,
    VB_LABELS_SRGB = 1 << 5,       // in any format
    VB_LABELS_SRGB_RGBA8 = 1 << 6, // in that format only
    VB_TAKES_ZSTD = 1 << 7,
    VB_TAKES_COLUMNS = 1 << 8,
    VB_TAKES_ALIGN = 1 << 9,
};

typedef struct {
    const char *name; // also its extension
    const char *also; // another extension, or NULL
    const char *title;
    const char *signature;
    unsigned flags;
    char *(*data_path)(const char *path); // names a second file that it writes; may be NULL
    vb_container_checker *check;          // may be NULL
    vb_container_writer *write;           // NULL where volbake only reads it
    vb_container_reader *read;
} vb_container;

extern const vb_container vb_containers[];
extern const size_t vb_container_count;
#define VB_RAW_CONTAINER (&vb_containers[0])

// By the path's extension, or by a file's first bytes. NULL if there is none.
const vb_container *vb_container_for_path(const char *path);
const vb_container *vb_container_for_start(const void *start, size_t size);

char *vb_nhdr_data_path(const char *path);
vb_container_checker vb_raw_check, vb_ktx1_check, vb_ktx2_check, vb_nhdr_check, vb_png_check;
vb_container_writer vb_raw_write, vb_ktx1_write, vb_ktx2_write, vb_dds_write, vb_nrrd_write,
    vb_nhdr_write, vb_png_write;
vb_container_reader vb_raw_read, vb_ktx1_read, vb_ktx2_read, vb_dds_read, vb_nrrd_read, vb_png_read,
    vb_jpeg_read;

#define VB_KTX1_SIGNATURE "\xABKTX 11\xBB\r\n\x1A\n"
#define VB_KTX2_SIGNATURE "\xABKTX 20\xBB\r\n\x1A\n"
#define VB_DDS_SIGNATURE "DDS "
#define VB_NRRD_SIGNATURE "NRRD000"
#define VB_PNG_SIGNATURE "\x89PNG\r\n\x1A\n"
#define VB_JPEG_SIGNATURE "\xFF\xD8\xFF"

// Creates a file and appends it to the stb_ds array.
vb_file *vb_output_add_file(const char *path, vb_file ***files, vb_error *error);

// Fails with "cannot read FILE: ...".
bool vb_read_fail(const vb_file *file, vb_error *error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
