// Writes a PNG image on all cores. The bytes depend on the pixels alone.
#pragma once

#include "base/file.h"
#include "volume/format.h"

// A strip has the fewest rows that reach this size, and every row has this filter.
enum { VB_PNG_STRIP_BYTES = 1 << 18, VB_PNG_PAETH = 4 };

typedef struct vb_png_encoder vb_png_encoder;

// Writes the header. One channel is grey, and two are RGB with no blue.
vb_png_encoder *vb_png_encoder_create(vb_file *file, uint32_t width, uint32_t height,
                                      const vb_format *format, vb_error *error);
// These two only before the first row. `text` is UTF-8.
bool vb_png_encoder_label_srgb(vb_png_encoder *encoder, vb_error *error);
bool vb_png_encoder_text(vb_png_encoder *encoder, const char *key, const char *text,
                         vb_error *error);

// Fill the row that the first returns, then call the second. The last row ends the file.
uint8_t *vb_png_encoder_row(vb_png_encoder *encoder);
bool vb_png_encoder_push(vb_png_encoder *encoder, vb_error *error);

void vb_png_encoder_destroy(vb_png_encoder *encoder); // takes NULL
