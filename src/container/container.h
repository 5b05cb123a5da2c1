// Volume files: one table of containers, each with a writer and a reader.
#pragma once

#include "base/file.h"
#include "volume/volume.h"

typedef struct vb_target vb_target;

// An option that the container does not take has no effect on it.
typedef struct {
    const char *path; // the extension picks the container; "-" and no extension are raw
    vb_volume volume;
    const char *recipe; // stored where the container has room; may be NULL
    int zstd_level;     // 0 for none
    uint32_t columns;   // of an atlas; 0 chooses
    uint32_t row_align;
    uint32_t slice_align;
    bool turned;             // the user chose the order of its axes
    bool pads_alpha;         // nothing sets its alpha, which is there only to fill the format
    uint32_t slice_count;    // of the volume that it is one numbered slice of; else 0
    const vb_target *target; // these two are set by vb_target_fit
    bool engine_makes_mips;
} vb_output;

// The name of the container that a path asks for ("ktx2", "png", "raw", ...), or NULL.
const char *vb_container_name(const char *path);

// What a preset that names no format is written as: 8 bits in PNG and TGA, else floats.
vb_component vb_default_component(const char *path);

// In the name of an output or an input, it stands for the number of a slice.
#define VB_SLICE_PLACEHOLDER "{slice}"
// Replaces each placeholder with the number, in at least four digits. Release it with free().
char *vb_name_with_number(const char *name, const char *placeholder, uint64_t number);

// Refuses what the container cannot hold, and says what to use instead. Touches no file.
bool vb_output_check(const vb_output *output, vb_error *error);

// Checks all the outputs of a command, and refuses an option that none of them takes.
bool vb_outputs_check(const vb_output *outputs, size_t count, vb_error *error);

// Creates the output's files, reserves their space where it is known, and appends them to the
// stb_ds array `files`. Numbered slices get their folder now, and each its file as its voxels
// arrive, so `files` must outlive the sink. The caller commits the files after finishing the sink,
// and closes them.
vb_sink *vb_output_open(const vb_output *output, vb_file ***files, vb_error *error);

// Appends to two stb_ds arrays the paths that vb_output_open would write: the output itself or its
// numbered slices, and the files beside those. Release them with vb_strings_free. Creates nothing.
void vb_output_files(const vb_output *output, char ***voxel_files, char ***side_files);

// Appends a line for each fact about the volume that the container has no room for.
void vb_output_note_losses(const vb_output *output, vb_text *notes);

// Whether a file that starts with these bytes is a volume or image that volbake reads or can name.
// It looks at no more than VB_SIGNATURE_BYTES.
enum { VB_SIGNATURE_BYTES = 352 };
bool vb_looks_like_volume(const void *start, size_t size);

// Whether the path is a folder or has VB_SLICE_PLACEHOLDER, and so needs vb_source_open. The source
// lists every slice in `data_files`.
bool vb_names_slices(const char *path);

// Opens any volume or image that volbake reads. `layout` may be NULL. Formats that volbake does
// not write (BGRA, BC1, signed integers, ...) arrive as the nearest one that loses nothing.
vb_source *vb_source_open(const char *path, const vb_layout *layout, vb_error *error);
// The same for an open file, which it takes even when it fails. NULL gives NULL.
vb_source *vb_source_open_file(vb_file *file, const vb_layout *layout, vb_error *error);

// Appends a line if the source is an image that looks like a strip of square tiles.
void vb_source_advice(const vb_source *source, vb_text *advice);
