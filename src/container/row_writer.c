#include "container/row_writer.h"

#include "base/memory.h"
#include "container/ordered_output.h"

#include <stdlib.h>
#include <string.h>

enum { STAGE_BYTES = 1 << 20 };

typedef struct {
    vb_sink sink;
    vb_row_writer_plan plan;
    vb_ordered_output ordered;
    uint64_t rows_written[VB_MAX_LEVELS];
    // Padded rows gather here, since a system call for each would be slow.
    uint64_t stage_offset;
    size_t staged;
    uint8_t stage[STAGE_BYTES];
} row_writer;

static bool flush(row_writer *self, vb_error *error)
{
    size_t size = self->staged;
    self->staged = 0;
    self->stage_offset += size;
    return vb_ordered_output_write(&self->ordered, self->stage_offset - size, self->stage, size,
                                   error);
}

// NULL stages zeros.
static bool stage(row_writer *self, const uint8_t *data, uint64_t size, vb_error *error)
{
    for (uint64_t done = 0; done < size;) {
        size_t piece = VB_MIN(size - done, STAGE_BYTES - self->staged);
        if (data)
            memcpy(self->stage + self->staged, data + done, piece);
        else
            memset(self->stage + self->staged, 0, piece);
        self->staged += piece;
        done += piece;
        if (self->staged == STAGE_BYTES && !flush(self, error))
            return false;
    }
    return true;
}

static bool write_padded(row_writer *self, const vb_placement *level, uint64_t first,
                         uint64_t count, const uint8_t *rows, vb_error *error)
{
    self->stage_offset = vb_placement_row(level, first);
    for (uint64_t row = first; row < first + count; row++, rows += level->row_bytes) {
        uint64_t pitch = vb_placement_row(level, row + 1) - vb_placement_row(level, row);
        if (!stage(self, rows, level->row_bytes, error) ||
            !stage(self, NULL, pitch - level->row_bytes, error))
            return false;
    }
    return flush(self, error);
}

static bool rows_write(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                       vb_error *error)
{
    row_writer *self = (row_writer *)sink;
    const vb_placement *placed = &self->plan.levels[level];
    uint64_t first = self->rows_written[level];
    self->rows_written[level] += count;
    size_t prefix = self->plan.prefixes[level].length;
    if (first == 0 && !vb_ordered_output_write(&self->ordered, placed->offset - prefix,
                                               self->plan.prefixes[level].bytes, prefix, error))
        return false;
    if (placed->slice_stride != placed->rows * placed->row_bytes)
        return write_padded(self, placed, first, count, rows, error);
    return vb_ordered_output_write(&self->ordered, vb_placement_row(placed, first), rows,
                                   count * placed->row_bytes, error);
}

static bool rows_finish(vb_sink *sink, vb_error *error)
{
    return vb_ordered_output_finish(&((row_writer *)sink)->ordered, error);
}

static void rows_destroy(vb_sink *sink)
{
    vb_ordered_output_close(&((row_writer *)sink)->ordered);
    free(sink);
}

vb_sink *vb_row_writer_open(vb_row_writer_plan *plan, vb_file *file, vb_error *error)
{
    uint64_t size = 0;
    for (unsigned i = 0; i < plan->level_count; i++)
        size = VB_MAX(size, plan->levels[i].offset + vb_placement_bytes(&plan->levels[i]));
    vb_ordered_output ordered = {.file = file};
    bool ok = vb_file_reserve(file, size, error) &&
              vb_ordered_output_write(&ordered, 0, plan->header.data, plan->header.length, error);
    vb_text_free(&plan->header);
    row_writer *self = ok ? vb_allocate(1, sizeof *self, error) : NULL;
    if (!self)
        return NULL;
    self->sink = (vb_sink){rows_write, rows_finish, rows_destroy};
    self->plan = *plan;
    self->ordered = ordered;
    return &self->sink;
}

vb_sink *vb_row_writer_open_packed(vb_text *header, const vb_volume *volume, vb_file *file,
                                   vb_error *error)
{
    vb_row_writer_plan plan = {.header = *header, .level_count = volume->levels};
    *header = (vb_text){0};
    vb_place_levels(volume, plan.header.length, 0, 0, plan.levels);
    return vb_row_writer_open(&plan, file, error);
}

void vb_header_words(vb_text *header, const uint32_t *words, size_t count)
{
    vb_text_append(header, (const char *)words, count * sizeof *words);
}

void vb_header_pad(vb_text *header, size_t multiple)
{
    while (header->length % multiple)
        vb_text_append(header, "", 1);
}
