// Decodes the PNGs that png_encoder.c writes on all cores, where libpng would use one. It reports
// no errors: at anything that it does not expect, the caller goes on with libpng.
#pragma once

#include "base/file.h"

typedef struct vb_png_strips vb_png_strips;

// `offset` is that of the first IDAT chunk. NULL if the image is not cut into such strips.
vb_png_strips *vb_png_strips_create(vb_file *file, uint64_t offset, size_t row_bytes,
                                    size_t pixel_bytes, size_t height);
// The next row, which lasts until the next call, or NULL.
const uint8_t *vb_png_strips_row(vb_png_strips *strips);
void vb_png_strips_destroy(vb_png_strips *strips); // takes NULL
