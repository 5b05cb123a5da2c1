// After the W3C's PNG specification. libpng compresses on one thread, so this cuts the image into
// strips of a fixed height, deflates each alone to a byte boundary, and joins them.
#include "container/png_encoder.h"

#include "base/memory.h"
#include "base/thread.h"
#include "container/table.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { MOST_STRIPS = 64, CHUNK_HEAD = 8, CHUNK_TAIL = 4 };

typedef struct {
    uint8_t *chunk; // a whole IDAT
    size_t size;    // 0 if it could not be made
    uLong checksum; // of the filtered rows
    size_t filtered_size;
} strip;

struct vb_png_encoder {
    vb_file *file;
    uint64_t written;
    const vb_format *format;
    size_t width, pixel_bytes; // as stored in the image
    size_t rows_left;
    size_t strip_rows, batch_rows, rows_waiting;
    uint8_t *rows; // the last of the previous batch, then this batch
    bool has_pixels;
    uLong checksum;
    strip strips[MOST_STRIPS];
};

static void store_word(uint8_t *bytes, uint64_t value)
{
    uint32_t word = __builtin_bswap32((uint32_t)value);
    memcpy(bytes, &word, sizeof word);
}

// Puts length, type and CRC around the data that lies CHUNK_HEAD bytes in. Returns the whole size.
static size_t seal_chunk(uint8_t *chunk, const char type[4], size_t size)
{
    store_word(chunk, size);
    memcpy(chunk + 4, type, 4);
    store_word(chunk + CHUNK_HEAD + size, crc32_z(0, chunk + 4, size + 4));
    return CHUNK_HEAD + size + CHUNK_TAIL;
}

static bool append(vb_png_encoder *self, const void *data, size_t size, vb_error *error)
{
    self->written += size;
    return vb_file_write(self->file, self->written - size, data, size, error);
}

static bool append_chunk(vb_png_encoder *self, const char type[4], const void *data, size_t size,
                         vb_error *error)
{
    uint8_t *chunk = vb_allocate(CHUNK_HEAD + size + CHUNK_TAIL, 1, error);
    if (!chunk)
        return false;
    memcpy(chunk + CHUNK_HEAD, data, size);
    bool ok = append(self, chunk, seal_chunk(chunk, type, size), error);
    free(chunk);
    return ok;
}

static uint8_t *row_at(const vb_png_encoder *self, size_t index)
{
    return self->rows + index * self->width * self->format->bytes;
}

static void to_pixels(const vb_png_encoder *self, const uint8_t *restrict voxels,
                      uint8_t *restrict pixels)
{
    size_t size = self->width * self->format->bytes;
    size_t swap = self->format->component == VB_UNORM16;
    if (self->format->channels == 2) {
        size_t bytes = self->format->bytes;
        for (size_t at = 0; at < size; at += bytes, pixels += self->pixel_bytes)
            for (size_t i = 0; i < bytes; i++)
                pixels[i] = voxels[at + (i ^ swap)];
    } else if (swap) {
        for (size_t i = 0; i < size; i += 2) {
            pixels[i] = voxels[i + 1];
            pixels[i + 1] = voxels[i];
        }
    } else {
        memcpy(pixels, voxels, size);
    }
}

// Both rows start with one pixel of zeros. No branches, so that it is vectorised.
static void filter_paeth(const uint8_t *restrict row, const uint8_t *restrict above, size_t size,
                         size_t pixel_bytes, uint8_t *restrict filtered)
{
    for (size_t i = 0; i < size; i++) {
        uint8_t left = row[i];
        uint8_t up = above[i + pixel_bytes];
        uint8_t corner = above[i];
        int16_t from_left = (int16_t)abs(up - corner);
        int16_t from_up = (int16_t)abs(left - corner);
        int16_t from_corner = (int16_t)abs(left + up - 2 * corner);
        uint8_t other = from_up <= from_corner ? up : corner;
        uint8_t guess = from_left <= VB_MIN(from_up, from_corner) ? left : other;
        filtered[i] = (uint8_t)(row[i + pixel_bytes] - guess);
    }
}

// `lines` has room for two padded rows, and is zero.
static void filter_strip(const vb_png_encoder *self, size_t first, size_t count, uint8_t *lines,
                         uint8_t *filtered)
{
    size_t size = self->width * self->pixel_bytes;
    size_t pitch = size + self->pixel_bytes;
    to_pixels(self, row_at(self, first), lines + self->pixel_bytes);
    for (size_t i = 1; i <= count; i++, filtered += size) {
        uint8_t *row = lines + i % 2 * pitch;
        to_pixels(self, row_at(self, first + i), row + self->pixel_bytes);
        *filtered++ = VB_PNG_PAETH;
        filter_paeth(row, lines + (i - 1) % 2 * pitch, size, self->pixel_bytes, filtered);
    }
}

// Filtered noise has no repeats but runs, so a search for others would only cost time.
static void deflate_strip(strip *s, uint8_t *filtered)
{
    z_stream z = {0};
    if (deflateInit2(&z, 1, Z_DEFLATED, -MAX_WBITS, 8, Z_RLE) != Z_OK)
        return;
    enum { FLUSH_BYTES = 16 };
    size_t room = deflateBound(&z, (uLong)s->filtered_size) + FLUSH_BYTES;
    s->chunk = malloc(CHUNK_HEAD + room + CHUNK_TAIL);
    if (s->chunk) {
        z.next_in = filtered;
        z.avail_in = (uInt)s->filtered_size;
        z.next_out = s->chunk + CHUNK_HEAD;
        z.avail_out = (uInt)room;
        if (deflate(&z, Z_SYNC_FLUSH) == Z_OK && z.avail_out > 0)
            s->size = seal_chunk(s->chunk, "IDAT", z.total_out);
    }
    deflateEnd(&z);
}

static void encode_strip(void *argument, size_t index)
{
    vb_png_encoder *self = argument;
    size_t first = index * self->strip_rows;
    size_t count = VB_MIN(self->strip_rows, self->rows_waiting - first);
    strip *s = &self->strips[index];
    *s = (strip){.filtered_size = count * (1 + self->width * self->pixel_bytes)};
    uint8_t *filtered = calloc(s->filtered_size + 2 * (self->width + 1) * self->pixel_bytes, 1);
    if (!filtered)
        return;
    filter_strip(self, first, count, filtered + s->filtered_size, filtered);
    s->checksum = adler32_z(1, filtered, s->filtered_size);
    deflate_strip(s, filtered);
    free(filtered);
}

static bool write_batch(vb_png_encoder *self, vb_error *error)
{
    static const uint8_t zlib_header[] = {0x78, 0x01};
    size_t count = vb_divide_up(self->rows_waiting, self->strip_rows);
    vb_parallel_for(count, encode_strip, self);
    bool ok =
        self->has_pixels || append_chunk(self, "IDAT", zlib_header, sizeof zlib_header, error);
    self->has_pixels = true;
    for (strip *s = self->strips; s < self->strips + count; s++) {
        ok = ok && (s->size || vb_fail(error, VB_FAILED, "out of memory for a PNG")) &&
             append(self, s->chunk, s->size, error);
        self->checksum = adler32_combine(self->checksum, s->checksum, (z_off_t)s->filtered_size);
        free(s->chunk);
    }
    memcpy(self->rows, row_at(self, self->rows_waiting), self->width * self->format->bytes);
    self->rows_waiting = 0;
    return ok;
}

uint8_t *vb_png_encoder_row(vb_png_encoder *encoder)
{
    return row_at(encoder, 1 + encoder->rows_waiting);
}

bool vb_png_encoder_push(vb_png_encoder *encoder, vb_error *error)
{
    encoder->rows_waiting++;
    if (--encoder->rows_left > 0)
        return encoder->rows_waiting < encoder->batch_rows || write_batch(encoder, error);
    if (!write_batch(encoder, error))
        return false;
    uint8_t end[6] = {0x03, 0x00}; // an empty final block, then the checksum
    store_word(end + 2, encoder->checksum);
    return append_chunk(encoder, "IDAT", end, sizeof end, error) &&
           append_chunk(encoder, "IEND", "", 0, error);
}

bool vb_png_encoder_label_srgb(vb_png_encoder *encoder, vb_error *error)
{
    static const uint8_t perceptual_intent = 0;
    return append_chunk(encoder, "sRGB", &perceptual_intent, 1, error);
}

bool vb_png_encoder_text(vb_png_encoder *encoder, const char *key, const char *text,
                         vb_error *error)
{
    vb_text data = {0};
    vb_text_printf(&data, "%s", key);
    vb_text_append(&data, "\0\0\0\0", 5); // not compressed, in no language, with no translated key
    vb_text_printf(&data, "%s", text);
    bool ok = append_chunk(encoder, "iTXt", data.data, data.length, error);
    vb_text_free(&data);
    return ok;
}

vb_png_encoder *vb_png_encoder_create(vb_file *file, uint32_t width, uint32_t height,
                                      const vb_format *format, vb_error *error)
{
    static const uint8_t color_types[] = {[1] = 0, [2] = 2, [4] = 6};
    vb_png_encoder *self = vb_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    size_t component_bytes = vb_component_bytes(format->component);
    *self =
        (vb_png_encoder){.file = file,
                         .format = format,
                         .width = width,
                         .pixel_bytes = format->bytes + (format->channels == 2) * component_bytes,
                         .rows_left = height,
                         .checksum = 1};
    self->strip_rows = vb_divide_up(VB_PNG_STRIP_BYTES, width * self->pixel_bytes);
    self->batch_rows = VB_MIN(self->strip_rows * MOST_STRIPS, height);
    self->rows = vb_allocate(1 + self->batch_rows, (size_t)width * format->bytes, error);

    uint8_t header[13] = {
        [8] = (uint8_t)(8 * component_bytes), [9] = color_types[format->channels]};
    store_word(header, width);
    store_word(header + 4, height);
    if (self->rows && append(self, VB_PNG_SIGNATURE, strlen(VB_PNG_SIGNATURE), error) &&
        append_chunk(self, "IHDR", header, sizeof header, error))
        return self;
    vb_png_encoder_destroy(self);
    return NULL;
}

void vb_png_encoder_destroy(vb_png_encoder *encoder)
{
    if (encoder)
        free(encoder->rows);
    free(encoder);
}
