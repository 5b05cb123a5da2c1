// The source that decodes blocks.
#include "base/memory.h"
#include "volume/filter.h"

#include <stdlib.h>

#define BUFFER_BYTES (VB_MIB / 4)

typedef struct {
    vb_source source;
    vb_source *blocks;
    // The rows of blocks that were read last. A read that ends inside one must not make the next
    // go back in the source.
    unsigned level;
    uint64_t first;
    uint64_t count;
    uint8_t buffer[BUFFER_BYTES];
} block_source;

// The row of blocks that holds a row of voxels.
static uint64_t block_row_of(const block_source *self, unsigned level, uint64_t row)
{
    uint64_t height = vb_rows_per_slice(&self->source.volume, level);
    return row / height * vb_rows_per_slice(&self->blocks->volume, level) +
           row % height / VB_BLOCK_SIDE;
}

// Gives row `first` of blocks, and reads ahead no further than `last`.
static const uint8_t *load(block_source *self, unsigned level, uint64_t first, uint64_t last,
                           vb_error *error)
{
    uint64_t row_bytes = vb_row_bytes(&self->blocks->volume, level);
    if (level != self->level || first < self->first || first >= self->first + self->count) {
        uint64_t count = VB_MIN(last - first + 1, BUFFER_BYTES / row_bytes);
        self->count = 0;
        if (!self->blocks->read(self->blocks, level, first, count, self->buffer, error))
            return NULL;
        self->level = level;
        self->first = first;
        self->count = count;
    }
    return self->buffer + (first - self->first) * row_bytes;
}

static bool block_read(vb_source *source, unsigned level, uint64_t first, uint64_t count,
                       void *rows, vb_error *error)
{
    block_source *self = (block_source *)source;
    uint64_t height = vb_rows_per_slice(&source->volume, level);
    uint64_t row_bytes = vb_row_bytes(&source->volume, level);
    size_t width = vb_level_size(source->volume.size, level).axis[0];
    uint64_t end = first + count;
    for (uint64_t row = first; row < end;) {
        uint64_t y = row % height;
        uint64_t lines = VB_MIN(VB_BLOCK_SIDE - y % VB_BLOCK_SIDE, height - y);
        lines = VB_MIN(lines, end - row);
        const uint8_t *blocks = load(self, level, block_row_of(self, level, row),
                                     block_row_of(self, level, end - 1), error);
        if (!blocks)
            return false;
        vb_format_decode_blocks(self->blocks->volume.format, blocks, width, y % VB_BLOCK_SIDE,
                                lines, (uint8_t *)rows + (row - first) * row_bytes);
        row += lines;
    }
    return true;
}

static void block_destroy(vb_source *source)
{
    vb_source_destroy(((block_source *)source)->blocks);
    free(source);
}

vb_source *vb_source_decompress(vb_source *source, vb_error *error)
{
    if (!source || !source->volume.format->compressed)
        return source;
    block_source *self = vb_allocate(1, sizeof *self, error);
    if (!self) {
        source->destroy(source);
        return NULL;
    }
    self->source = *source;
    self->source.read = block_read;
    self->source.destroy = block_destroy;
    self->source.volume.format = vb_format_for(source->volume.format->channels, VB_UNORM8);
    self->blocks = source;
    return &self->source;
}
