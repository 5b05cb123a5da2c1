// Lays a volume's slices out as an image. Each row of the image crosses several slices, so one row
// of tiles, a band, has to wait.
#include "base/memory.h"
#include "container/atlas.h"

#include <stdlib.h>
#include <string.h>

enum { STAGE_BYTES = 1 << 20 }; // holds the longest row of an image

typedef struct {
    vb_sink sink;
    vb_sink *image;
    uint64_t columns;
    uint64_t row_bytes; // of a slice
    uint64_t tile_rows;
    uint64_t rows_waiting;
    vb_spool band;              // its rows, as the image has them
    uint8_t stage[STAGE_BYTES]; // some of them, if the band is not in memory
} atlas_sink;

static bool place_row(atlas_sink *self, const void *row, vb_error *error)
{
    uint64_t column = self->rows_waiting / self->tile_rows;
    uint64_t y = self->rows_waiting++ % self->tile_rows;
    return vb_spool_write(&self->band, (y * self->columns + column) * self->row_bytes, row,
                          self->row_bytes, error);
}

static bool write_band(atlas_sink *self, vb_error *error)
{
    uint64_t pitch = self->columns * self->row_bytes;
    uint64_t most = STAGE_BYTES / pitch;
    for (uint64_t top = 0; top < self->tile_rows; top += most) {
        uint64_t count = VB_MIN(most, self->tile_rows - top);
        const void *rows =
            vb_spool_view(&self->band, top * pitch, self->stage, count * pitch, error);
        if (!rows || !self->image->write(self->image, 0, rows, count, error))
            return false;
    }
    self->rows_waiting = 0;
    return true;
}

static bool take_row(atlas_sink *self, const void *row, vb_error *error)
{
    return place_row(self, row, error) &&
           (self->rows_waiting < self->columns * self->tile_rows || write_band(self, error));
}

static bool atlas_write(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                        vb_error *error)
{
    (void)level;
    atlas_sink *self = (atlas_sink *)sink;
    bool ok = true;
    for (uint64_t i = 0; ok && i < count; i++)
        ok = take_row(self, (const uint8_t *)rows + i * self->row_bytes, error);
    return ok;
}

static bool atlas_finish(vb_sink *sink, vb_error *error)
{
    atlas_sink *self = (atlas_sink *)sink;
    memset(self->stage, 0, self->row_bytes); // for the tiles that the last band lacks
    bool ok = true;
    while (ok && self->rows_waiting > 0)
        ok = take_row(self, self->stage, error);
    return ok && self->image->finish(self->image, error);
}

static void atlas_destroy(vb_sink *sink)
{
    atlas_sink *self = (atlas_sink *)sink;
    vb_sink_destroy(self->image);
    vb_spool_close(&self->band);
    free(self);
}

static char *note_of(const vb_output *output)
{
    const uint32_t *size = output->volume.size.axis;
    vb_text note = {0};
    vb_text_printf(&note, "%ux%ux%u %u%s", size[0], size[1], size[2],
                   output->volume.format->channels, output->volume.flipbook ? " flipbook" : "");
    if (output->slice_count)
        vb_text_printf(&note, " slices=%u", output->slice_count);
    return note.data;
}

static vb_sink *begin_image(const vb_output *output, vb_atlas_grid grid, vb_image_writer *begin,
                            vb_file *file, vb_error *error)
{
    vb_volume image = output->volume;
    image.size = (vb_size){{grid.columns * image.size.axis[0], grid.rows * image.size.axis[1], 1}};
    char *texts[VB_ATLAS_TEXTS] = {
        [VB_ATLAS_NOTE] = note_of(output),
        [VB_ATLAS_RECIPE] = output->recipe ? vb_string_printf("%s", output->recipe) : NULL,
        [VB_ATLAS_VECTORS] = image.vectors.count ? vb_vectors_text(image.vectors) : NULL};
    vb_sink *sink = begin(&image, texts, file, error);
    for (size_t i = 0; i < VB_ATLAS_TEXTS; i++)
        free(texts[i]);
    return sink;
}

vb_sink *vb_atlas_write(const vb_output *output, vb_image_writer *begin, vb_file *file,
                        vb_error *error)
{
    vb_atlas_grid grid = vb_atlas_grid_of(output, error);
    vb_sink *image = grid.columns ? begin_image(output, grid, begin, file, error) : NULL;
    if (!image || grid.columns == 1)
        return image;
    atlas_sink *self = vb_allocate(1, sizeof *self, error);
    if (!self) {
        vb_sink_destroy(image);
        return NULL;
    }
    self->sink = (vb_sink){atlas_write, atlas_finish, atlas_destroy};
    self->image = image;
    self->columns = grid.columns;
    self->row_bytes = vb_row_bytes(&output->volume, 0);
    self->tile_rows = output->volume.size.axis[1];
    if (vb_spool_reserve(&self->band, self->columns * self->tile_rows * self->row_bytes, file,
                         error))
        return &self->sink;
    atlas_destroy(&self->sink);
    return NULL;
}
