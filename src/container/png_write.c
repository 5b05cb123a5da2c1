// Writes a PNG atlas. Each row of the image crosses several slices, so one row of tiles is
// buffered.
#include "base/memory.h"
#include "container/atlas.h"
#include "container/png_encoder.h"
#include "container/table.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    vb_sink sink;
    vb_png_encoder *encoder;
    uint64_t columns;
    uint64_t row_bytes; // of a slice
    uint64_t tile_rows; // buffered for each tile: its height, or 1 in an atlas of one column
    uint64_t rows_waiting;
    vb_spool band; // the tiles of one row of tiles, one after another
} atlas_sink;

bool vb_png_check(const vb_output *output, vb_error *error)
{
    return vb_atlas_columns(output, error) != 0;
}

static bool write_band(atlas_sink *self, vb_error *error)
{
    self->rows_waiting = 0;
    for (uint64_t y = 0; y < self->tile_rows; y++) {
        uint8_t *row = vb_png_encoder_row(self->encoder);
        for (uint64_t column = 0; column < self->columns; column++)
            if (!vb_spool_read(&self->band, (column * self->tile_rows + y) * self->row_bytes,
                               row + column * self->row_bytes, self->row_bytes, error))
                return false;
        if (!vb_png_encoder_push(self->encoder, error))
            return false;
    }
    return true;
}

static bool atlas_write(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                        vb_error *error)
{
    (void)level;
    atlas_sink *self = (atlas_sink *)sink;
    uint64_t band_rows = self->columns * self->tile_rows;
    for (uint64_t done = 0; done < count;) {
        uint64_t taken = VB_MIN(count - done, band_rows - self->rows_waiting);
        if (!vb_spool_write(&self->band, self->rows_waiting * self->row_bytes,
                            (const uint8_t *)rows + done * self->row_bytes, taken * self->row_bytes,
                            error))
            return false;
        done += taken;
        self->rows_waiting += taken;
        if (self->rows_waiting == band_rows && !write_band(self, error))
            return false;
    }
    return true;
}

static bool atlas_finish(vb_sink *sink, vb_error *error)
{
    (void)sink, (void)error;
    return true; // the last row ended the file
}

static void atlas_destroy(vb_sink *sink)
{
    atlas_sink *self = (atlas_sink *)sink;
    vb_png_encoder_destroy(self->encoder);
    vb_spool_close(&self->band);
    free(self);
}

static bool write_metadata(vb_png_encoder *encoder, const vb_output *output, vb_error *error)
{
    const vb_volume *volume = &output->volume;
    const uint32_t *size = volume->size.axis;
    char note[64];
    snprintf(note, sizeof note, "%ux%ux%u %u", size[0], size[1], size[2], volume->format->channels);
    char *vectors = vb_vectors_text(volume->vectors);
    bool ok =
        (!volume->srgb || vb_png_encoder_label_srgb(encoder, error)) &&
        vb_png_encoder_text(encoder, VB_ATLAS_KEY, note, error) &&
        (!output->recipe || vb_png_encoder_text(encoder, VB_RECIPE_KEY, output->recipe, error)) &&
        (!volume->vectors.count || vb_png_encoder_text(encoder, VB_VECTORS_KEY, vectors, error));
    free(vectors);
    return ok;
}

vb_sink *vb_png_write(const vb_output *output, vb_file *file, vb_file ***files, vb_error *error)
{
    (void)files;
    atlas_sink *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    const vb_format *format = output->volume.format;
    const uint32_t *size = output->volume.size.axis;
    uint32_t columns = vb_atlas_columns(output, error);
    *self = (atlas_sink){.sink = {atlas_write, atlas_finish, atlas_destroy},
                         .columns = columns,
                         .row_bytes = vb_row_bytes(&output->volume, 0),
                         .tile_rows = columns > 1 ? size[1] : 1};
    self->encoder =
        vb_png_encoder_create(file, columns * size[0], size[2] / columns * size[1], format, error);
    if (self->encoder && write_metadata(self->encoder, output, error) &&
        vb_spool_reserve(&self->band, columns * self->tile_rows * self->row_bytes, file, error))
        return &self->sink;
    atlas_destroy(&self->sink);
    return NULL;
}
