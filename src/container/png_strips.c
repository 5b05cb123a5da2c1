// Each strip is one IDAT chunk that inflates by itself. A row's filter needs the row above, so one
// thread unfilters a batch of strips while the others inflate the next.
#include "container/png_strips.h"

#include "base/memory.h"
#include "base/thread.h"
#include "container/png_encoder.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { BATCH_STRIPS = 32, CHUNK_HEAD = 8, CHUNK_TAIL = 4, MOST_PIXEL_BYTES = 8, ROWS_AT_ONCE = 4 };
enum { ZLIB_HEADER_BYTES = 2, ZLIB_END_BYTES = 6, AT_BLOCK_BOUNDARY = 128 };

typedef struct {
    uint8_t *rows; // each after the byte that names its filter
    size_t count;
} row_batch;

struct vb_png_strips {
    vb_file *file;
    uint64_t offset; // of the next chunk
    size_t row_bytes, pixel_bytes, strip_rows;
    size_t rows_left; // to inflate
    uint8_t *above;   // the last row of the batch before
    row_batch ready, inflating;
    size_t rows_given; // of `ready`
    struct {
        uint64_t offset, size;
    } chunks[BATCH_STRIPS];
    _Atomic bool failed;
};

static uint32_t load_word(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return __builtin_bswap32(word);
}

// Steps over the next chunk, which must be of that type. Returns the size of its data, or -1.
static int64_t pass_chunk(vb_png_strips *self, const char *type)
{
    uint8_t head[CHUNK_HEAD];
    if (!vb_file_read(self->file, self->offset, head, sizeof head, &(vb_error){0}) ||
        memcmp(head + 4, type, 4) != 0)
        return -1;
    self->offset += CHUNK_HEAD + (uint64_t)load_word(head) + CHUNK_TAIL;
    return self->offset <= vb_file_size(self->file) ? (int64_t)load_word(head) : -1;
}

// Release it with free(). NULL if its checksum is wrong.
static uint8_t *load_chunk(vb_file *file, uint64_t offset, size_t size)
{
    uint8_t *chunk = malloc(CHUNK_HEAD + size + CHUNK_TAIL);
    if (chunk &&
        vb_file_read(file, offset, chunk, CHUNK_HEAD + size + CHUNK_TAIL, &(vb_error){0}) &&
        crc32_z(0, chunk + 4, size + 4) == load_word(chunk + CHUNK_HEAD + size))
        return chunk;
    free(chunk);
    return NULL;
}

static bool pass_sound_chunk(vb_png_strips *self, const char *type, int64_t size)
{
    uint64_t offset = self->offset;
    uint8_t *chunk =
        pass_chunk(self, type) == size ? load_chunk(self->file, offset, (size_t)size) : NULL;
    bool sound = chunk != NULL;
    free(chunk);
    return sound;
}

static bool inflate_strip(vb_png_strips *self, size_t index)
{
    size_t first = index * self->strip_rows;
    size_t pitch = 1 + self->row_bytes;
    uint8_t *chunk = load_chunk(self->file, self->chunks[index].offset, self->chunks[index].size);
    z_stream z = {.next_in = chunk ? chunk + CHUNK_HEAD : NULL,
                  .avail_in = (uInt)self->chunks[index].size,
                  .next_out = self->inflating.rows + first * pitch,
                  .avail_out =
                      (uInt)(VB_MIN(self->strip_rows, self->inflating.count - first) * pitch)};
    bool ok = chunk && inflateInit2(&z, -MAX_WBITS) == Z_OK && inflate(&z, Z_SYNC_FLUSH) == Z_OK &&
              z.avail_in == 0 && z.avail_out == 0 && z.data_type == AT_BLOCK_BOUNDARY;
    inflateEnd(&z);
    free(chunk);
    return ok;
}

// A pixel's bytes side by side.
typedef uint8_t pixel __attribute__((vector_size(MOST_PIXEL_BYTES)));
typedef int16_t wide_pixel __attribute__((vector_size(2 * MOST_PIXEL_BYTES)));

static inline wide_pixel load_pixel(const uint8_t *bytes, size_t size)
{
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return __builtin_convertvector((pixel)word, wide_pixel);
}

static inline wide_pixel magnitude(wide_pixel value)
{
    return (value ^ value >> 15) - (value >> 15);
}

static inline wide_pixel paeth(wide_pixel left, wide_pixel up, wide_pixel corner)
{
    wide_pixel from_left = magnitude(up - corner);
    wide_pixel from_up = magnitude(left - corner);
    wide_pixel from_corner = magnitude(left + (up - corner - corner));
    wide_pixel other = up ^ ((up ^ corner) & (from_up > from_corner));
    return left ^ ((left ^ other) & ((from_left > from_up) | (from_left > from_corner)));
}

// Each pixel waits for the one on its left, so several rows at once keep the processor busier.
static inline void unfilter_rows(uint8_t *rows, size_t count, const uint8_t *above,
                                 size_t row_bytes, size_t pixel_bytes)
{
    wide_pixel before[1 + ROWS_AT_ONCE] = {{0}}; // the last column, from the row above down
    for (size_t at = 0; at < row_bytes; at += pixel_bytes) {
        wide_pixel up = load_pixel(above + at, pixel_bytes);
#pragma GCC unroll 4
        for (size_t y = 0; y < ROWS_AT_ONCE; y++) {
            wide_pixel guess = paeth(before[y + 1], up, before[y]);
            before[y] = up;
            if (y < count) {
                uint8_t *bytes = rows + y * (1 + row_bytes) + at;
                up = (guess + load_pixel(bytes, pixel_bytes)) & 0xFF;
                uint64_t word = (uint64_t) __builtin_convertvector(up, pixel);
                memcpy(bytes, &word, pixel_bytes);
            }
        }
        before[ROWS_AT_ONCE] = up;
    }
}

static bool unfilter_batch(vb_png_strips *self)
{
    size_t pitch = 1 + self->row_bytes;
    for (size_t y = 0; y < self->ready.count; y++)
        if (self->ready.rows[y * pitch] != VB_PNG_PAETH)
            return false;
    const uint8_t *above = self->above;
    for (size_t y = 0; y < self->ready.count; y += ROWS_AT_ONCE) {
        uint8_t *rows = self->ready.rows + y * pitch + 1;
        size_t count = VB_MIN(ROWS_AT_ONCE, self->ready.count - y);
        // A constant size lets the compiler turn each memcpy into a move.
        if (self->pixel_bytes == 1)
            unfilter_rows(rows, count, above, self->row_bytes, 1);
        else if (self->pixel_bytes == 2)
            unfilter_rows(rows, count, above, self->row_bytes, 2);
        else if (self->pixel_bytes == 3)
            unfilter_rows(rows, count, above, self->row_bytes, 3);
        else if (self->pixel_bytes == 4)
            unfilter_rows(rows, count, above, self->row_bytes, 4);
        else if (self->pixel_bytes == 6)
            unfilter_rows(rows, count, above, self->row_bytes, 6);
        else
            unfilter_rows(rows, count, above, self->row_bytes, MOST_PIXEL_BYTES);
        above = rows + (count - 1) * pitch;
    }
    memmove(self->above, above, self->row_bytes);
    return true;
}

static void do_part(void *argument, size_t index)
{
    vb_png_strips *self = argument;
    if (!(index == 0 ? unfilter_batch(self) : inflate_strip(self, index - 1)))
        self->failed = true;
}

static bool advance(vb_png_strips *self)
{
    row_batch inflated = self->inflating;
    self->inflating =
        (row_batch){self->ready.rows, VB_MIN(self->rows_left, BATCH_STRIPS * self->strip_rows)};
    self->ready = inflated;
    self->rows_given = 0;
    self->rows_left -= self->inflating.count;
    size_t strips = vb_divide_up(self->inflating.count, self->strip_rows);
    for (size_t i = 0; i < strips; i++) {
        self->chunks[i].offset = self->offset;
        self->chunks[i].size = (uint64_t)pass_chunk(self, "IDAT");
        if (self->chunks[i].size > 2 * self->strip_rows * (1 + self->row_bytes))
            return false;
    }
    if (strips && !self->rows_left &&
        !(pass_sound_chunk(self, "IDAT", ZLIB_END_BYTES) && pass_sound_chunk(self, "IEND", 0)))
        return false;
    vb_parallel_for(1 + strips, do_part, self);
    return !self->failed;
}

vb_png_strips *vb_png_strips_create(vb_file *file, uint64_t offset, size_t row_bytes,
                                    size_t pixel_bytes, size_t height)
{
    vb_png_strips *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    *self = (vb_png_strips){file,
                            offset,
                            row_bytes,
                            pixel_bytes,
                            vb_divide_up(VB_PNG_STRIP_BYTES, row_bytes),
                            .rows_left = height};
    size_t batch_bytes = VB_MIN(height, BATCH_STRIPS * self->strip_rows) * (1 + row_bytes);
    if (pass_sound_chunk(self, "IDAT", ZLIB_HEADER_BYTES) && (self->above = calloc(row_bytes, 1)) &&
        (self->ready.rows = malloc(batch_bytes)) && (self->inflating.rows = malloc(batch_bytes)) &&
        advance(self))
        return self;
    vb_png_strips_destroy(self);
    return NULL;
}

const uint8_t *vb_png_strips_row(vb_png_strips *strips)
{
    if (strips->rows_given == strips->ready.count && (!advance(strips) || strips->ready.count == 0))
        return NULL;
    return strips->ready.rows + strips->rows_given++ * (1 + strips->row_bytes) + 1;
}

void vb_png_strips_destroy(vb_png_strips *strips)
{
    if (!strips)
        return;
    free(strips->above);
    free(strips->ready.rows);
    free(strips->inflating.rows);
    free(strips);
}
