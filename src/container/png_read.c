// Reads PNG images and atlases through libpng. Values stay as stored: no gamma, no profile.
#include "base/memory.h"
#include "container/atlas.h"
#include "container/png_encoder.h"
#include "container/png_strips.h"
#include "container/table.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TEXT_CHUNKS = 64 };

typedef struct {
    vb_row_decoder rows;
    vb_file *file;
    uint64_t offset;
    vb_error *error; // of the call in progress
    png_structp png;
    png_infop info;
    int passes;
    bool is_plain;         // libpng gives its rows as they are stored
    vb_png_strips *strips; // decodes them while it can; else NULL
    vb_spool interlaced;   // the whole image, since its last pass touches every other row
    uint32_t height;
    uint32_t next_row;
} png_decoder;

static void on_error(png_structp png, png_const_charp message)
{
    png_decoder *self = png_get_error_ptr(png);
    vb_read_fail(self->file, self->error, "the PNG is damaged (%s)", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png, (void)message; // about chunks that do not change the values
}

static void on_read(png_structp png, png_bytep data, size_t size)
{
    png_decoder *self = png_get_io_ptr(png);
    if (!vb_file_read(self->file, self->offset, data, size, self->error))
        png_longjmp(png, 1);
    self->offset += size;
    // libpng allocates what a text chunk claims before it reads any of it.
    if (png_get_io_state(png) & PNG_IO_CHUNK_HDR &&
        png_get_uint_32(data) > vb_file_size(self->file) - self->offset)
        png_error(png, "it is cut short inside a chunk");
}

// Leaves libpng at the first row, set to give 8 or 16 bits for each of 1 to 4 channels.
static bool read_header(png_decoder *self, vb_error *error)
{
    png_destroy_read_struct(&self->png, &self->info, NULL);
    self->error = error;
    self->offset = 0;
    self->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, self, on_error, on_warning);
    self->info = png_create_info_struct(self->png);
    if (!self->info)
        return vb_read_fail(self->file, error, "out of memory");
    if (setjmp(png_jmpbuf(self->png)))
        return false;
    png_set_read_fn(self->png, self, on_read);
    // Of the optional chunks only transparency, sRGB and text count. The limits keep a small file's
    // compressed text from filling the memory.
    png_set_keep_unknown_chunks(self->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(self->png, PNG_HANDLE_CHUNK_AS_DEFAULT,
                                (png_const_bytep) "iTXt\0tEXt\0sRGB", 3);
    png_set_chunk_cache_max(self->png, MOST_TEXT_CHUNKS);
    png_set_chunk_malloc_max(self->png, VB_MIN(VB_MAX_METADATA, 4 * vb_file_size(self->file)));
    png_read_info(self->png, self->info);

    self->height = png_get_image_height(self->png, self->info);
    uint64_t stored_bytes = (uint64_t)png_get_rowbytes(self->png, self->info) * self->height;
    if (!vb_compression_plausible(VB_DEFLATE, vb_file_size(self->file), stored_bytes))
        return vb_read_fail(self->file, error, "it is cut short: it is too small for %ux%u pixels",
                            png_get_image_width(self->png, self->info), self->height);
    bool whole_bytes = png_get_bit_depth(self->png, self->info) >= 8;
    png_set_expand(self->png);
    self->passes = png_set_interlace_handling(self->png);
    png_read_update_info(self->png, self->info);
    self->is_plain =
        whole_bytes && self->passes == 1 &&
        (uint64_t)png_get_rowbytes(self->png, self->info) * self->height == stored_bytes;
    return true;
}

static bool read_row(png_decoder *self, vb_error *error)
{
    self->error = error;
    if (setjmp(png_jmpbuf(self->png)))
        return false;
    png_read_row(self->png, self->rows.row, NULL);
    return true;
}

static bool read_end(vb_row_decoder *rows, vb_error *error)
{
    png_decoder *self = (png_decoder *)rows;
    if (self->strips)
        return true;
    self->error = error;
    if (setjmp(png_jmpbuf(self->png)))
        return false;
    png_read_end(self->png, NULL);
    return true;
}

static bool read_interlaced(png_decoder *self, vb_error *error)
{
    size_t size = self->rows.row_bytes;
    vb_spool_close(&self->interlaced);
    if (!vb_spool_open(&self->interlaced, (uint64_t)size * self->height, NULL, error))
        return false;
    for (int pass = 0; pass < self->passes; pass++)
        for (uint64_t y = 0; y < self->height; y++) {
            // A pass that starts in the first column is the first to touch its rows.
            bool touched = PNG_ROW_IN_INTERLACE_PASS(y, pass);
            bool begun = touched && pass % 2 == 1;
            if ((begun &&
                 !vb_spool_read(&self->interlaced, y * size, self->rows.row, size, error)) ||
                !read_row(self, error) ||
                (touched &&
                 !vb_spool_write(&self->interlaced, y * size, self->rows.row, size, error)))
                return false;
        }
    return true;
}

static bool png_start(vb_decoder *decoder, unsigned stream, vb_error *error)
{
    (void)stream;
    png_decoder *self = (png_decoder *)decoder;
    self->next_row = 0;
    self->rows.left = 0;
    vb_png_strips_destroy(self->strips);
    self->strips = NULL;
    if (!read_header(self, error))
        return false;
    if (png_get_rowbytes(self->png, self->info) != self->rows.row_bytes)
        return vb_read_fail(self->file, error, "it changed while it was open");
    // libpng has read the length and type of the first chunk of pixels.
    size_t row_bytes = self->rows.row_bytes;
    if (self->is_plain && (uint64_t)row_bytes * self->height > VB_PNG_STRIP_BYTES)
        self->strips = vb_png_strips_create(self->file, self->offset - 8, row_bytes,
                                            row_bytes / png_get_image_width(self->png, self->info),
                                            self->height);
    return self->passes == 1 || read_interlaced(self, error);
}

// Lets libpng catch up with the rows that were given.
static bool give_up_strips(png_decoder *self, vb_error *error)
{
    vb_png_strips_destroy(self->strips);
    self->strips = NULL;
    bool ok = true;
    for (uint32_t y = 0; ok && y < self->next_row; y++)
        ok = read_row(self, error);
    return ok;
}

static bool load_row(vb_row_decoder *rows, vb_error *error)
{
    png_decoder *self = (png_decoder *)rows;
    const uint8_t *row = self->strips ? vb_png_strips_row(self->strips) : NULL;
    if (self->strips && !row && !give_up_strips(self, error))
        return false;
    uint64_t offset = (uint64_t)self->next_row++ * self->rows.row_bytes;
    if (row) {
        memcpy(rows->row, row, rows->row_bytes);
        return true;
    }
    if (self->passes == 1)
        return read_row(self, error);
    return vb_spool_read(&self->interlaced, offset, self->rows.row, self->rows.row_bytes, error);
}

static void png_destroy(vb_decoder *decoder)
{
    png_decoder *self = (png_decoder *)decoder;
    png_destroy_read_struct(&self->png, &self->info, NULL);
    vb_png_strips_destroy(self->strips);
    vb_spool_close(&self->interlaced);
    free(self->rows.row);
    free(self);
}

static const char *text_under(const png_decoder *self, const char *key)
{
    png_textp texts = NULL;
    int count = png_get_text(self->png, self->info, &texts, NULL);
    for (int i = 0; i < count; i++)
        if (strcmp(texts[i].key, key) == 0)
            return texts[i].text;
    return NULL;
}

static bool describe(png_decoder *self, vb_file_layout *stored, const vb_layout *layout,
                     vb_error *error)
{
    const char *texts[VB_ATLAS_TEXTS];
    for (size_t i = 0; i < VB_ATLAS_TEXTS; i++)
        texts[i] = text_under(self, vb_atlas_keys[i]);
    vb_scalar scalar = png_get_bit_depth(self->png, self->info) == 16 ? VB_U16 : VB_U8;
    stored->encoding = vb_pixel_format_image(scalar, png_get_channels(self->png, self->info));
    stored->encoding.big_endian = true;
    stored->volume.srgb = png_get_valid(self->png, self->info, PNG_INFO_sRGB);
    if (!vb_atlas_describe(stored, png_get_image_width(self->png, self->info), self->height, texts,
                           layout, error))
        return false;
    self->rows.row_bytes = png_get_rowbytes(self->png, self->info);
    self->rows.row = vb_allocate(self->rows.row_bytes, 1, error);
    return self->rows.row != NULL;
}

vb_source *vb_png_read(vb_file *file, const vb_layout *layout, vb_error *error)
{
    png_decoder *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    *self = (png_decoder){.rows = {.decoder = {png_start, vb_row_decoder_next, png_destroy},
                                   .load = load_row,
                                   .end = read_end},
                          .file = file};
    vb_file_layout stored = {.file = file, .cache.decoder = &self->rows.decoder};
    bool parsed = read_header(self, error) && describe(self, &stored, layout, error);
    return vb_file_layout_open(&stored, parsed, error);
}
