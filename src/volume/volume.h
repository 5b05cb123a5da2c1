// A volume's shape, and the two ends of a stream of voxels.
#pragma once

#include "volume/format.h"

enum { VB_MAX_SIZE = 16384, VB_MAX_LEVELS = 15, VB_GRID_NAME_BYTES = 64 };

typedef struct {
    uint32_t axis[3];
} vb_size;

typedef struct {
    uint32_t origin[3];
    vb_size size;
} vb_box;

// A run of channels that holds a vector along x, y and perhaps z. It turns with the voxels.
typedef struct {
    unsigned first;
    unsigned count; // 2 or 3; 0 where the volume has no vectors
    float zero;     // the value that stands for a component of 0
} vb_vectors;

// Where the voxels lie in the world, as a scan records it.
typedef struct {
    unsigned dimension;      // of the world, 1 to 3; 0 where the volume has no place in one
    double directions[3][3]; // for each axis, the step from one voxel to the next
    bool size_only;          // it gives the voxels' size and no place, so it turns with the volume
    bool has_origin;
    double origin[3];   // the centre of the first voxel
    double frame[3][3]; // for each component of the vectors, its direction in the world
    char name[32];      // of the world's axes, such as "LPS"; may be empty
    char units[64];     // as NRRD writes them; may be empty
} vb_space;

typedef struct {
    vb_size size; // depth 1 is a 2D texture
    const vb_format *format;
    unsigned levels; // at least 1
    bool srgb;       // r, g and b are encoded colour
    bool grey;       // another tool's grey image: its one channel stands for r, g and b
    bool flipbook;   // its slices are the frames of a 2D animation
    vb_vectors vectors;
    vb_space space;
    char grids[4][VB_GRID_NAME_BYTES]; // by channel, the name of its grid in a VDB; may be empty
} vb_volume;

// Replaces the volume's space. Refuses a length that is not positive.
bool vb_volume_set_voxel_size(vb_volume *volume, const double size[3], vb_error *error);
// `channels` is one letter, or a run of two or three such as "rgb", which is one grid of vectors.
// Refuses a channel that the format lacks or that has a name, and a name that is in use.
bool vb_volume_name_grid(vb_volume *volume, const char *channels, const char *name,
                         vb_error *error);

uint64_t vb_size_voxels(vb_size size);
bool vb_size_equal(vb_size a, vb_size b);
vb_size vb_level_size(vb_size size, unsigned level);
unsigned vb_full_level_count(vb_size size);

// Parses N, WxH or WxHxD. N is a square if `flat`, else a cube.
bool vb_size_parse(const char *text, bool flat, vb_size *size, vb_error *error);

// Voxels travel as tightly packed rows along x, numbered y + z * height. A row of a BC format is
// a row of blocks, and a slice has ceil(height / 4) of them.
uint64_t vb_row_bytes(const vb_volume *volume, unsigned level);
uint64_t vb_row_count(const vb_volume *volume, unsigned level);
uint64_t vb_rows_per_slice(const vb_volume *volume, unsigned level);
uint64_t vb_level_bytes(const vb_volume *volume, unsigned level);

// How voxels move on the way out: output axis i runs along axes[i], and is then mirrored if
// flip[i].
typedef struct {
    unsigned axes[3];
    bool flip[3];
} vb_orientation;

#define VB_UPRIGHT ((vb_orientation){.axes = {0, 1, 2}})

bool vb_orientation_parse_axes(const char *text, vb_orientation *orientation, vb_error *error);
bool vb_orientation_parse_flip(const char *text, vb_orientation *orientation, vb_error *error);
bool vb_orientation_is_upright(vb_orientation orientation);
vb_size vb_oriented_size(vb_size size, vb_orientation orientation);
// Its space changes so that each voxel keeps its place in the world.
vb_volume vb_oriented_volume(const vb_volume *volume, vb_orientation orientation);

// Parses "none", a run of channels such as "rgb", or "{channels: rg, zero: 0.5}".
bool vb_vectors_parse(const char *text, vb_vectors *vectors, vb_error *error);
// The text that vb_vectors_parse turns back into `vectors`. Release it with free().
char *vb_vectors_text(vb_vectors vectors);
// Refuses an orientation that the volume's vectors cannot follow.
bool vb_vectors_check_turn(const vb_volume *volume, vb_orientation orientation, vb_error *error);
// Turns the vectors in `count` uncompressed voxels, in place. The check above must have passed.
void vb_vectors_turn(const vb_volume *volume, vb_orientation orientation, uint8_t *voxels,
                     size_t count);

// Which channels to keep, in which order.
typedef struct {
    unsigned count; // 0 keeps all as they are
    unsigned channel[4];
} vb_swizzle;

// Parses one to four of the letters r, g, b and a.
bool vb_swizzle_parse(const char *text, vb_swizzle *swizzle, vb_error *error);
// Three channels get a format of four. The format is uncompressed, unless nothing changes.
vb_volume vb_swizzled_volume(const vb_volume *volume, vb_swizzle swizzle);

// What a raw file or a foreign atlas does not say about itself. Zero or NULL is "not given".
typedef struct {
    vb_size size;
    const vb_format *format; // from vb_layout_format_named
    uint64_t offset;         // of a raw file's voxels
    uint32_t columns;
    uint32_t row_align;
    uint32_t slice_align;
} vb_layout;

// Takes the rows of one volume. Each level's rows come in order, but levels may alternate.
// Implementations put this struct first in their own. Calls come from one thread at a time.
typedef struct vb_sink vb_sink;
struct vb_sink {
    bool (*write)(vb_sink *sink, unsigned level, const void *rows, uint64_t count, vb_error *error);
    bool (*finish)(vb_sink *sink, vb_error *error); // after the last row
    void (*destroy)(vb_sink *sink);
};

// Gives any rows of one volume, in bounded memory. Reading forwards is fastest.
typedef struct vb_source vb_source;
struct vb_source {
    vb_volume volume;
    const char *recipe; // the preset text that the file carries, or NULL
    bool (*read)(vb_source *source, unsigned level, uint64_t first, uint64_t count, void *rows,
                 vb_error *error);
    void (*destroy)(vb_source *source);
    // An stb_ds array of the other files that were opened for it, such as a detached header's data.
    char **data_files;
    bool may_be_atlas;    // an image of which neither the file nor the layout gave the tiles
    uint32_t slice_count; // of the volume that the file says it is one slice of; else 0
};

// Both take NULL.
void vb_sink_destroy(vb_sink *sink);
void vb_source_destroy(vb_source *source);
