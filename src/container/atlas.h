// A volume as one image: its slices run left to right, then top to bottom.
#pragma once

#include "container/container.h"
#include "container/file_layout.h"

enum { VB_MAX_ATLAS_SIDE = 16384 }; // pixels; engines take no more

// The texts that an image carries, where it has room. The note lets an atlas be read back: it is
// "WxHxD CHANNELS", then perhaps "flipbook", or "slices=N" in one of N numbered slices. Other words
// are ignored.
enum { VB_ATLAS_NOTE, VB_ATLAS_RECIPE, VB_ATLAS_VECTORS, VB_ATLAS_TEXTS };
extern const char *const vb_atlas_keys[VB_ATLAS_TEXTS];

typedef struct {
    uint32_t columns;
    uint32_t rows; // the last may be partly empty
} vb_atlas_grid;

// With the columns that were asked for, or else the squarest, and full if a full one fits. Both are
// 0 after a failure.
vb_atlas_grid vb_atlas_grid_of(const vb_output *output, vb_error *error);

// Starts a file for the 2D `image`. A text is NULL where there is none.
typedef vb_sink *vb_image_writer(const vb_volume *image, char *const texts[VB_ATLAS_TEXTS],
                                 vb_file *file, vb_error *error);
// Takes the output's volume, and gives its atlas to the sink that `begin` makes.
vb_sink *vb_atlas_write(const vb_output *output, vb_image_writer *begin, vb_file *file,
                        vb_error *error);

// Describes the volume in a decoded image of `stored`'s encoding. `texts`, or any of them, may be
// NULL. With neither a note nor a layout, the image is a 2D texture.
bool vb_atlas_describe(vb_file_layout *stored, uint32_t width, uint32_t height,
                       const char *const texts[VB_ATLAS_TEXTS], const vb_layout *layout,
                       vb_error *error);
