#include "container/bitmap.h"

#include "base/memory.h"
#include "container/table.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

#define MOST_UNPACKED_BYTES (1024 * VB_MIB)
#define BAND_BYTES (VB_MIB / 4)

typedef struct {
    vb_decoder decoder;
    vb_file *file;
    vb_bitmap bitmap;
    int components;
    uint64_t row_bytes;
    uint64_t position; // in the image, top row first
    // Rows as they lie in the file, or the whole unpacked image.
    uint8_t *band;
    uint64_t band_top, band_rows;
} bitmap_decoder;

// stb_image makes up the pixels that a file lacks, so this notes a read at its end.
typedef struct {
    vb_file *file;
    uint64_t offset;
    bool ran_out;
    vb_error *error;
} stb_input;

static int on_read(void *context, char *data, int size)
{
    stb_input *input = context;
    uint64_t end = vb_file_size(input->file);
    size_t count = VB_MIN((size_t)size, end - VB_MIN(input->offset, end));
    if (count == 0 || !vb_file_read(input->file, input->offset, data, count, input->error)) {
        input->ran_out = true;
        return 0;
    }
    input->offset += count;
    return (int)count;
}

static void on_skip(void *context, int count)
{
    ((stb_input *)context)->offset += (uint64_t)VB_MAX(count, 0);
}

static int on_end_test(void *context)
{
    stb_input *input = context;
    return input->offset >= vb_file_size(input->file);
}

static const stbi_io_callbacks callbacks = {on_read, on_skip, on_end_test};

static bool fail_in_stb(const vb_file *file, vb_error *error)
{
    const char *reason = stbi_failure_reason();
    return vb_read_fail(file, error,
                        "it is damaged or of a rare kind (%s); save it with 24 or 32 bits a pixel",
                        reason ? reason : "no reason given");
}

static bool unpack(bitmap_decoder *self, vb_error *error)
{
    stb_input input = {.file = self->file, .error = error};
    int width = 0, height = 0, components = 0;
    stbi_set_flip_vertically_on_load_thread(0); // the program around us may share stb_image
    uint8_t *pixels = stbi_load_from_callbacks(&callbacks, &input, &width, &height, &components,
                                               self->components);
    bool same = (uint32_t)width == self->bitmap.width && (uint32_t)height == self->bitmap.height;
    if (pixels && same && !input.ran_out) {
        self->band = pixels;
        self->band_rows = self->bitmap.height;
        return true;
    }
    stbi_image_free(pixels);
    return pixels ? vb_read_fail(self->file, error, "it is cut short")
                  : fail_in_stb(self->file, error);
}

static bool load_band(bitmap_decoder *self, uint64_t top, vb_error *error)
{
    const vb_bitmap *bitmap = &self->bitmap;
    if (!bitmap->order)
        return unpack(self, error);
    uint64_t most = vb_divide_up(BAND_BYTES, bitmap->pitch);
    if (!self->band && !(self->band = vb_allocate(most, bitmap->pitch, error)))
        return false;
    uint64_t count = VB_MIN(most, bitmap->height - top);
    uint64_t first = bitmap->bottom_up ? bitmap->height - top - count : top;
    bool ok = vb_file_read(self->file, bitmap->offset + first * bitmap->pitch, self->band,
                           (count - 1) * bitmap->pitch + self->row_bytes, error);
    self->band_top = top;
    self->band_rows = ok ? count : 0;
    return ok;
}

static bool bitmap_start(vb_decoder *decoder, unsigned stream, vb_error *error)
{
    (void)stream, (void)error;
    ((bitmap_decoder *)decoder)->position = 0;
    return true;
}

static bool bitmap_next(vb_decoder *decoder, uint8_t *bytes, size_t size, bool last,
                        vb_error *error)
{
    (void)last;
    bitmap_decoder *self = (bitmap_decoder *)decoder;
    for (size_t done = 0, piece; done < size; done += piece, self->position += piece) {
        uint64_t y = self->position / self->row_bytes;
        uint64_t x = self->position % self->row_bytes;
        if (y - self->band_top >= self->band_rows && !load_band(self, y, error))
            return false;
        uint64_t row = y - self->band_top;
        row = self->bitmap.bottom_up ? self->band_rows - 1 - row : row;
        piece = VB_MIN(size - done, self->row_bytes - x);
        memcpy(bytes + done, self->band + row * self->bitmap.pitch + x, piece);
    }
    return true;
}

static void bitmap_destroy(vb_decoder *decoder)
{
    bitmap_decoder *self = (bitmap_decoder *)decoder;
    if (self->bitmap.order)
        free(self->band);
    else
        stbi_image_free(self->band);
    free(self);
}

static bool find_encoding(bitmap_decoder *self, vb_pixel_format *encoding, vb_error *error)
{
    vb_bitmap *bitmap = &self->bitmap;
    if (bitmap->order) {
        self->row_bytes = bitmap->width * strlen(bitmap->order);
        memcpy(encoding->order, bitmap->order, strlen(bitmap->order));
        return true;
    }
    stb_input input = {.file = self->file, .error = error};
    if (!stbi_info_from_callbacks(&callbacks, &input, &(int){0}, &(int){0}, &self->components))
        return fail_in_stb(self->file, error);
    *encoding = vb_pixel_format_image(VB_U8, (unsigned)self->components);
    bitmap->pitch = self->row_bytes = bitmap->width * (uint64_t)self->components;
    bitmap->bottom_up = false;
    return self->row_bytes * bitmap->height <= MOST_UNPACKED_BYTES ||
           vb_read_fail(
               self->file, error,
               "its %ux%u pixels take over 1 GiB to unpack; save it as PNG, or as TGA without RLE",
               bitmap->width, bitmap->height);
}

vb_source *vb_bitmap_read(vb_file *file, vb_bitmap bitmap, const char *const texts[VB_ATLAS_TEXTS],
                          const vb_layout *layout, vb_error *error)
{
    if (vb_file_size(file) < bitmap.least_file_size) {
        vb_read_fail(file, error, "it is cut short: it is too small for %ux%u pixels", bitmap.width,
                     bitmap.height);
        return NULL;
    }
    bitmap_decoder *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    *self = (bitmap_decoder){{bitmap_start, bitmap_next, bitmap_destroy}, file, .bitmap = bitmap};
    vb_file_layout stored = {.file = file, .cache.decoder = &self->decoder};
    bool parsed = find_encoding(self, &stored.encoding, error) &&
                  vb_atlas_describe(&stored, bitmap.width, bitmap.height, texts, layout, error);
    // Rows that lie in the order of the volume are read in place.
    if (bitmap.order && !bitmap.bottom_up && bitmap.pitch == self->row_bytes &&
        stored.levels[0].columns == 1) {
        stored.levels[0].offset = bitmap.offset;
        stored.cache.decoder = NULL;
        bitmap_destroy(&self->decoder);
    }
    return vb_file_layout_open(&stored, parsed, error);
}
