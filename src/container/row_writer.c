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
    _Alignas(float) uint8_t stage[STAGE_BYTES];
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

static bool write_encoded(row_writer *self, unsigned level, uint64_t first, uint64_t count,
                          const uint8_t *rows, vb_error *error)
{
    const vb_placement *placed = &self->plan.levels[level];
    uint64_t row_bytes = vb_row_bytes(&self->plan.volume, level);
    uint64_t most = STAGE_BYTES / placed->row_bytes;
    self->stage_offset = vb_placement_row(placed, first);
    for (uint64_t done = 0; done < count; done += most) {
        uint64_t taken = VB_MIN(most, count - done);
        self->plan.encode(&self->plan.volume, rows + done * row_bytes, taken * row_bytes,
                          self->stage);
        self->staged = taken * placed->row_bytes;
        if (!flush(self, error))
            return false;
    }
    return true;
}

static bool write_prefix(row_writer *self, unsigned level, uint64_t row, vb_error *error)
{
    size_t length = self->plan.prefixes[level].length;
    return vb_ordered_output_write(&self->ordered,
                                   vb_placement_row(&self->plan.levels[level], row) - length,
                                   self->plan.prefixes[level].bytes, length, error);
}

static bool write_prefixed_slices(row_writer *self, unsigned level, uint64_t first, uint64_t count,
                                  const uint8_t *rows, vb_error *error)
{
    const vb_placement *placed = &self->plan.levels[level];
    for (uint64_t row = first, taken; row < first + count; row += taken) {
        taken = vb_placement_run(placed, row, first + count - row);
        if ((row % placed->rows == 0 && !write_prefix(self, level, row, error)) ||
            !vb_ordered_output_write(&self->ordered, vb_placement_row(placed, row),
                                     rows + (row - first) * placed->row_bytes,
                                     taken * placed->row_bytes, error))
            return false;
    }
    return true;
}

static bool rows_write(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                       vb_error *error)
{
    row_writer *self = (row_writer *)sink;
    const vb_placement *placed = &self->plan.levels[level];
    uint64_t first = self->rows_written[level];
    self->rows_written[level] += count;
    if (self->plan.prefixes_each_slice)
        return write_prefixed_slices(self, level, first, count, rows, error);
    if (first == 0 && !write_prefix(self, level, 0, error))
        return false;
    if (self->plan.encode)
        return write_encoded(self, level, first, count, rows, error);
    if (placed->slice_stride != placed->rows * placed->row_bytes)
        return write_padded(self, placed, first, count, rows, error);
    return vb_ordered_output_write(&self->ordered, vb_placement_row(placed, first), rows,
                                   count * placed->row_bytes, error);
}

static uint64_t end_of_levels(const vb_row_writer_plan *plan)
{
    uint64_t end = 0;
    for (unsigned i = 0; i < plan->level_count; i++)
        end = VB_MAX(end, plan->levels[i].offset + vb_placement_bytes(&plan->levels[i]) -
                              (plan->prefixes_each_slice ? plan->prefixes[i].length : 0));
    return end;
}

static size_t trailer_length(const vb_row_writer_plan *plan)
{
    return plan->trailer ? strlen(plan->trailer) : 0;
}

static bool rows_finish(vb_sink *sink, vb_error *error)
{
    row_writer *self = (row_writer *)sink;
    return vb_ordered_output_write(&self->ordered, end_of_levels(&self->plan), self->plan.trailer,
                                   trailer_length(&self->plan), error) &&
           vb_ordered_output_finish(&self->ordered, error);
}

static void rows_destroy(vb_sink *sink)
{
    vb_ordered_output_close(&((row_writer *)sink)->ordered);
    free(sink);
}

vb_sink *vb_row_writer_open(vb_row_writer_plan *plan, vb_file *file, vb_error *error)
{
    uint64_t size = end_of_levels(plan) + trailer_length(plan);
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

vb_sink *vb_row_writer_open_encoded(vb_row_writer_plan *plan, unsigned stored_bytes, vb_file *file,
                                    vb_error *error)
{
    vb_volume stored = plan->volume;
    stored.format = &(vb_format){.bytes = stored_bytes, .compressed = stored.format->compressed};
    plan->level_count = stored.levels;
    vb_place_levels(&stored, plan->header.length, 0, 0, plan->levels);
    return vb_row_writer_open(plan, file, error);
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
