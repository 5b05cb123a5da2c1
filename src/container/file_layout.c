#include "container/file_layout.h"

#include "base/memory.h"
#include "container/table.h"
#include "volume/filter.h"

#include <stdlib.h>
#include <string.h>

enum { STAGE_BYTES = 1 << 19 }; // holds the longest row: four doubles a voxel

typedef struct {
    vb_source source;
    vb_file_layout stored;
    bool converts;
    uint8_t stage[STAGE_BYTES];
} layout_source;

bool vb_file_layout_set_size(vb_file_layout *stored, const uint64_t size[3], uint64_t levels,
                             vb_error *error)
{
    for (unsigned i = 0; i < 3; i++) {
        if (size[i] < 1 || size[i] > VB_MAX_SIZE)
            return vb_read_fail(stored->file, error,
                                "its size is given as %" PRIu64 "x%" PRIu64 "x%" PRIu64
                                ", but each axis must have 1 to %d voxels",
                                size[0], size[1], size[2], VB_MAX_SIZE);
        stored->volume.size.axis[i] = (uint32_t)size[i];
    }
    unsigned most = vb_full_level_count(stored->volume.size);
    if (levels > most)
        return vb_read_fail(stored->file, error,
                            "it claims %" PRIu64 " levels, but its size has at most %u", levels,
                            most);
    stored->shape = vb_pixel_format_shape(stored->encoding);
    stored->volume.format = &stored->shape;
    stored->volume.levels = (unsigned)VB_MAX(levels, 1);
    return true;
}

bool vb_file_layout_set_vectors(vb_file_layout *stored, const char *text, vb_error *error)
{
    return vb_vectors_parse(text, &stored->volume.vectors, &(vb_error){0}) ||
           vb_read_fail(stored->file, error, "its " VB_VECTORS_KEY " text is damaged");
}

static bool read_bytes(vb_file_layout *stored, unsigned level, uint64_t offset, void *data,
                       size_t size, vb_error *error)
{
    if (stored->cache.decoder)
        return vb_decode_cache_read(&stored->cache, level, offset, data, size, error);
    return vb_file_read(stored->file, offset, data, size, error);
}

// Reads as many of the rows as one system call brings into the stage. Returns 0 after a failure.
static uint64_t read_staged(layout_source *self, unsigned level, uint64_t first, uint64_t count,
                            uint8_t *rows, vb_error *error)
{
    const vb_placement *placed = &self->stored.levels[level];
    uint64_t start = vb_placement_row(placed, first);
    uint64_t taken = 1;
    // The cache tells a full pass by the bytes that were read, so gaps between rows must not be.
    // In an atlas, other slices fill those gaps.
    uint64_t most = self->stored.cache.decoder || placed->columns > 1
                        ? vb_placement_run(placed, first, count)
                        : count;
    while (taken < most &&
           vb_placement_row(placed, first + taken) - start + placed->row_bytes <= STAGE_BYTES)
        taken++;
    uint64_t end = vb_placement_row(placed, first + taken - 1) + placed->row_bytes;
    if (!read_bytes(&self->stored, level, start, self->stage, end - start, error))
        return 0;

    uint64_t row_bytes = vb_row_bytes(&self->source.volume, level);
    for (uint64_t i = 0; i < taken; i++) {
        const uint8_t *row = self->stage + (vb_placement_row(placed, first + i) - start);
        if (self->converts)
            vb_pixel_format_convert(self->stored.encoding, row, false,
                                    row_bytes / self->source.volume.format->bytes,
                                    rows + i * row_bytes);
        else
            memcpy(rows + i * row_bytes, row, row_bytes);
    }
    return taken;
}

// The same for planar channels.
static uint64_t read_planar(layout_source *self, unsigned level, uint64_t first, uint64_t count,
                            uint8_t *rows, vb_error *error)
{
    vb_file_layout *stored = &self->stored;
    uint64_t plane = stored->planar_rows;
    size_t channels = strlen(stored->encoding.order);
    uint64_t row_bytes = stored->levels[level].row_bytes / channels;
    uint64_t taken = VB_MIN(count, plane - first % plane);
    taken = VB_MIN(taken, STAGE_BYTES / channels / row_bytes);
    for (size_t c = 0; c < channels; c++) {
        uint64_t row = (first / plane * channels + c) * plane + first % plane;
        if (!read_bytes(stored, level, stored->levels[level].offset + row * row_bytes,
                        self->stage + c * taken * row_bytes, taken * row_bytes, error))
            return 0;
    }
    vb_pixel_format_convert(stored->encoding, self->stage, true,
                            taken * row_bytes / vb_scalar_bytes(stored->encoding.scalar), rows);
    return taken;
}

static bool layout_read(vb_source *source, unsigned level, uint64_t first, uint64_t count,
                        void *rows, vb_error *error)
{
    layout_source *self = (layout_source *)source;
    const vb_placement *placed = &self->stored.levels[level];
    uint64_t row_bytes = vb_row_bytes(&source->volume, level);
    if (!self->converts && vb_placement_run(placed, first, count) == count)
        return read_bytes(&self->stored, level, vb_placement_row(placed, first), rows,
                          count * row_bytes, error);
    for (uint64_t done = 0; done < count;) {
        uint64_t taken = (self->stored.planar_rows ? read_planar : read_staged)(
            self, level, first + done, count - done, (uint8_t *)rows + done * row_bytes, error);
        if (taken == 0)
            return false;
        done += taken;
    }
    return true;
}

static void release(vb_file_layout *stored)
{
    vb_decode_cache_close(&stored->cache);
    if (stored->owns_file)
        vb_file_close(stored->file);
    free(stored->recipe);
    vb_strings_free(stored->data_files);
}

static void layout_destroy(vb_source *source)
{
    release(&((layout_source *)source)->stored);
    free(source);
}

static bool is_long_enough(const vb_file_layout *stored, vb_error *error)
{
    uint64_t size = vb_file_size(stored->file);
    for (unsigned level = 0; !stored->cache.decoder && level < stored->volume.levels; level++) {
        const vb_placement *placed = &stored->levels[level];
        uint64_t end =
            vb_placement_row(placed, placed->rows * placed->slices - 1) + placed->row_bytes;
        if (placed->offset > size || end > size)
            return vb_read_fail(stored->file, error,
                                "it is cut short: it has %" PRIu64
                                " bytes, but level %u ends at byte %" PRIu64,
                                size, level, VB_MAX(end, placed->offset));
    }
    return true;
}

vb_source *vb_file_layout_open(vb_file_layout *stored, bool parsed, vb_error *error)
{
    layout_source *self =
        parsed && is_long_enough(stored, error) ? vb_allocate(1, sizeof *self, error) : NULL;
    if (!self) {
        release(stored);
        return NULL;
    }
    self->source =
        (vb_source){stored->volume,     stored->recipe,       layout_read,        layout_destroy,
                    stored->data_files, stored->may_be_atlas, stored->slice_count};
    vb_volume *volume = &self->source.volume;
    const vb_format *format = volume->format = vb_pixel_format_nearest(stored->encoding);
    char *luminance = strchr(stored->encoding.order, 'l');
    volume->grey = luminance && format->channels == 1;
    if (volume->grey)
        *luminance = 'r'; // which needs no converting
    if (volume->vectors.first + volume->vectors.count > format->channels)
        volume->vectors = (vb_vectors){0}; // the caller asked for fewer channels
    self->stored = *stored;
    self->stored.volume.format = &self->stored.shape;
    self->converts = stored->planar_rows || vb_pixel_format_needs_converting(stored->encoding);
    // Blocks that volbake cannot write again are of no use to a caller.
    return format->encode_block ? &self->source : vb_source_decompress(&self->source, error);
}
