// Reads JPEG images and atlases through libjpeg. Rows keep their stored order, whatever the EXIF
// orientation says.
#include "base/memory.h"
#include "container/atlas.h"
#include "container/table.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>
// This needs jpeglib.h first, and that stdio.h.
#include <jerror.h>

// Every block of 8x8 pixels costs a bit at the very least.
enum { MOST_PIXELS_PER_BYTE = 512, INPUT_BYTES = 1 << 16 };

typedef struct {
    vb_row_decoder rows;
    vb_file *file;
    uint64_t offset;
    vb_error *error; // of the call in progress
    jmp_buf escape;
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_source_mgr source;
    uint8_t input[INPUT_BYTES];
} jpeg_decoder;

static void on_error(j_common_ptr jpeg)
{
    jpeg_decoder *self = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    vb_read_fail(self->file, self->error, "the JPEG is damaged or of a rare kind (%s)", message);
    longjmp(self->escape, 1);
}

// After most warnings libjpeg would make up pixels.
static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR &&
        code != JWRN_NOT_SEQUENTIAL)
        on_error(jpeg);
}

static boolean on_refill(j_decompress_ptr jpeg)
{
    jpeg_decoder *self = jpeg->client_data;
    uint64_t end = VB_MAX(vb_file_size(self->file), self->offset + 1); // at the end, the read fails
    size_t size = VB_MIN(INPUT_BYTES, end - self->offset);
    if (!vb_file_read(self->file, self->offset, self->input, size, self->error))
        longjmp(self->escape, 1);
    self->offset += size;
    self->source.next_input_byte = self->input;
    self->source.bytes_in_buffer = size;
    return TRUE;
}

static void on_skip(j_decompress_ptr jpeg, long count)
{
    jpeg_decoder *self = jpeg->client_data;
    size_t wanted = (size_t)VB_MAX(count, 0);
    size_t buffered = VB_MIN(wanted, self->source.bytes_in_buffer);
    self->source.next_input_byte += buffered;
    self->source.bytes_in_buffer -= buffered;
    self->offset += wanted - buffered;
}

static void on_start_or_end(j_decompress_ptr jpeg)
{
    (void)jpeg;
}

// Runs one step of libjpeg, which leaves by longjmp when it fails.
static bool attempt(jpeg_decoder *self, void (*step)(jpeg_decoder *), vb_error *error)
{
    self->error = error;
    if (setjmp(self->escape))
        return false;
    step(self);
    return true;
}

static void read_header(jpeg_decoder *self)
{
    jpeg_destroy_decompress(&self->jpeg);
    self->jpeg.client_data = self;
    self->jpeg.err = jpeg_std_error(&self->errors);
    self->errors.error_exit = on_error;
    self->errors.emit_message = on_message;
    jpeg_create_decompress(&self->jpeg);
    self->offset = 0;
    self->source = (struct jpeg_source_mgr){.next_input_byte = self->input,
                                            .init_source = on_start_or_end,
                                            .fill_input_buffer = on_refill,
                                            .skip_input_data = on_skip,
                                            .resync_to_restart = jpeg_resync_to_restart,
                                            .term_source = on_start_or_end};
    self->jpeg.src = &self->source;
    jpeg_read_header(&self->jpeg, TRUE);
}

static void start_rows(jpeg_decoder *self)
{
    read_header(self);
    jpeg_start_decompress(&self->jpeg);
}

static void read_row(jpeg_decoder *self)
{
    jpeg_read_scanlines(&self->jpeg, &self->rows.row, 1);
}

static void finish_rows(jpeg_decoder *self)
{
    jpeg_finish_decompress(&self->jpeg);
}

static size_t row_bytes_of(const jpeg_decoder *self)
{
    return (size_t)self->jpeg.image_width * (size_t)self->jpeg.num_components;
}

static bool start(vb_decoder *decoder, unsigned stream, vb_error *error)
{
    (void)stream;
    jpeg_decoder *self = (jpeg_decoder *)decoder;
    self->rows.left = 0;
    return attempt(self, start_rows, error) &&
           (row_bytes_of(self) == self->rows.row_bytes ||
            vb_read_fail(self->file, error, "it changed while it was open"));
}

static bool load(vb_row_decoder *rows, vb_error *error)
{
    return attempt((jpeg_decoder *)rows, read_row, error);
}

static bool end(vb_row_decoder *rows, vb_error *error)
{
    return attempt((jpeg_decoder *)rows, finish_rows, error);
}

static void destroy(vb_decoder *decoder)
{
    jpeg_decoder *self = (jpeg_decoder *)decoder;
    jpeg_destroy_decompress(&self->jpeg);
    free(self->rows.row);
    free(self);
}

static bool describe(jpeg_decoder *self, vb_file_layout *stored, const vb_layout *layout,
                     vb_error *error)
{
    uint32_t width = self->jpeg.image_width;
    uint32_t height = self->jpeg.image_height;
    if (self->jpeg.out_color_space != JCS_GRAYSCALE && self->jpeg.out_color_space != JCS_RGB)
        return vb_read_fail(self->file, error,
                            "it is neither grey nor RGB, perhaps CMYK; save it as RGB");
    // A progressive JPEG is decoded in memory as a whole.
    if ((uint64_t)width * height / MOST_PIXELS_PER_BYTE > vb_file_size(self->file))
        return vb_read_fail(self->file, error, "it is cut short: it is too small for %ux%u pixels",
                            width, height);
    stored->encoding = vb_pixel_format_image(VB_U8, (unsigned)self->jpeg.num_components);
    self->rows.row_bytes = row_bytes_of(self);
    self->rows.row = vb_allocate(self->rows.row_bytes, 1, error);
    return self->rows.row && vb_atlas_describe(stored, width, height, NULL, layout, error);
}

vb_source *vb_jpeg_read(vb_file *file, const vb_layout *layout, vb_error *error)
{
    jpeg_decoder *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->rows = (vb_row_decoder){
        .decoder = {start, vb_row_decoder_next, destroy}, .load = load, .end = end};
    self->file = file;
    vb_file_layout stored = {.file = file, .cache.decoder = &self->rows.decoder};
    bool parsed = attempt(self, read_header, error) && describe(self, &stored, layout, error);
    return vb_file_layout_open(&stored, parsed, error);
}
