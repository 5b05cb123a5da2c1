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
// For a kind whose first bytes vary.
typedef bool vb_container_recogniser(const uint8_t *start, size_t size);

enum {
    VB_HOLDS_UNORM8 = 1 << VB_UNORM8,
    VB_HOLDS_UNORM16 = 1 << VB_UNORM16,
    VB_HOLDS_HALF = 1 << VB_HALF,
    VB_HOLDS_FLOAT = 1 << VB_FLOAT,
    VB_HOLDS_BC = 1 << 4,
    VB_HOLDS_MIPS = 1 << 5,
    VB_HOLDS_SPACE = 1 << 6,
    VB_LABELS_SRGB = 1 << 7,       // in any format
    VB_LABELS_SRGB_RGBA8 = 1 << 8, // in that format only
    VB_TAKES_ZSTD = 1 << 9,
    VB_TAKES_COLUMNS = 1 << 10,
    VB_TAKES_ALIGN = 1 << 11,
    VB_IS_FIELD = 1 << 12,     // it stores floats that lie in space, whatever the format
    VB_IS_ONE_FIELD = 1 << 13, // and only one scalar or vector for each voxel
};

typedef struct {
    const char *name;    // also its extension
    const char *also[3]; // other extensions
    const char *title;
    const char *signature; // or else, but for raw:
    vb_container_recogniser *recognise;
    unsigned flags;
    char *(*data_path)(const char *path); // names a second file that it writes; may be NULL
    vb_container_checker *check;          // may be NULL
    vb_container_writer *write;           // NULL where volbake only reads it
    vb_container_reader *read;            // NULL where it only writes it
} vb_container;

extern const vb_container vb_containers[];
extern const size_t vb_container_count;
#define VB_RAW_CONTAINER (&vb_containers[0])

// By an extension without its dot, by a path's, or by a file's first bytes. NULL if there is none.
const vb_container *vb_container_with_extension(const char *extension);
const vb_container *vb_container_for_path(const char *path);
const vb_container *vb_container_for_start(const void *start, size_t size);

char *vb_nhdr_data_path(const char *path);
bool vb_raw_fits(vb_file *file, const vb_layout *layout); // whether its length fits the layout
vb_container_recogniser vb_tga_recognise, vb_bmp_recognise, vb_asset_recognise, vb_fga_recognise,
    vb_vf_recognise;
vb_container_checker vb_raw_check, vb_ktx1_check, vb_ktx2_check, vb_nhdr_check, vb_atlas_check,
    vb_ctex_check, vb_ctex3d_check, vb_asset_check, vb_fga_check, vb_vdb_check;
vb_container_writer vb_raw_write, vb_ktx1_write, vb_ktx2_write, vb_dds_write, vb_nrrd_write,
    vb_nhdr_write, vb_png_write, vb_tga_write, vb_exr_write, vb_ctex_write, vb_ctex3d_write,
    vb_asset_write, vb_vf_write, vb_fga_write, vb_vdb_write;
vb_container_reader vb_raw_read, vb_ktx1_read, vb_ktx2_read, vb_dds_read, vb_nrrd_read, vb_png_read,
    vb_jpeg_read, vb_tga_read, vb_bmp_read, vb_exr_read, vb_ctex_read, vb_ctex3d_read,
    vb_asset_read, vb_vf_read, vb_fga_read;

#define VB_KTX1_SIGNATURE "\xABKTX 11\xBB\r\n\x1A\n"
#define VB_KTX2_SIGNATURE "\xABKTX 20\xBB\r\n\x1A\n"
#define VB_DDS_SIGNATURE "DDS "
#define VB_NRRD_SIGNATURE "NRRD000"
#define VB_PNG_SIGNATURE "\x89PNG\r\n\x1A\n"
#define VB_JPEG_SIGNATURE "\xFF\xD8\xFF"
#define VB_EXR_SIGNATURE "v/1\x01"
#define VB_CTEX_SIGNATURE "GST2"
#define VB_CTEX3D_SIGNATURE "GSTL"
#define VB_VDB_SIGNATURE " BDV\0\0\0\0"

// Creates a file and appends it to the stb_ds array.
vb_file *vb_output_add_file(const char *path, vb_file ***files, vb_error *error);

// Fails with "cannot read FILE: ...".
bool vb_read_fail(const vb_file *file, vb_error *error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
