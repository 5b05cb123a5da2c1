// Writes a PNG atlas.
#include "base/memory.h"
#include "container/atlas.h"
#include "container/png_encoder.h"
#include "container/table.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    vb_sink sink;
    vb_png_encoder *encoder;
    uint64_t row_bytes;
} png_sink;

static bool png_write(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                      vb_error *error)
{
    (void)level;
    png_sink *self = (png_sink *)sink;
    for (uint64_t y = 0; y < count; y++) {
        memcpy(vb_png_encoder_row(self->encoder), (const uint8_t *)rows + y * self->row_bytes,
               self->row_bytes);
        if (!vb_png_encoder_push(self->encoder, error))
            return false;
    }
    return true;
}

static bool png_finish(vb_sink *sink, vb_error *error)
{
    (void)sink, (void)error;
    return true; // the last row ended the file
}

static void png_destroy(vb_sink *sink)
{
    vb_png_encoder_destroy(((png_sink *)sink)->encoder);
    free(sink);
}

static vb_sink *begin_png(const vb_volume *image, char *const texts[VB_ATLAS_TEXTS], vb_file *file,
                          vb_error *error)
{
    png_sink *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    *self = (png_sink){
        {png_write, png_finish, png_destroy},
        vb_png_encoder_create(file, image->size.axis[0], image->size.axis[1], image->format, error),
        vb_row_bytes(image, 0)};
    bool ok = self->encoder && (!image->srgb || vb_png_encoder_label_srgb(self->encoder, error));
    for (size_t i = 0; ok && i < VB_ATLAS_TEXTS; i++)
        ok = !texts[i] || vb_png_encoder_text(self->encoder, vb_atlas_keys[i], texts[i], error);
    if (ok)
        return &self->sink;
    png_destroy(&self->sink);
    return NULL;
}

vb_sink *vb_png_write(const vb_output *output, vb_file *file, vb_file ***files, vb_error *error)
{
    (void)files;
    return vb_atlas_write(output, begin_png, file, error);
}
