// What TGA and BMP share: rows that lie in the file as they are, or else a whole image that
// stb_image unpacks.
#pragma once

#include "container/atlas.h"

typedef struct {
    uint32_t width, height;
    uint64_t least_file_size;
    // Of rows that need no unpacking. `order` is as in vb_pixel_format, and NULL for other files.
    const char *order;
    uint64_t offset;
    uint64_t pitch;
    bool bottom_up;
} vb_bitmap;

// `texts` is as for vb_atlas_describe.
vb_source *vb_bitmap_read(vb_file *file, vb_bitmap bitmap, const char *const texts[VB_ATLAS_TEXTS],
                          const vb_layout *layout, vb_error *error);
