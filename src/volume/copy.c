// Moves rows from a source to a sink, reading each piece while the one before it is written.
#include "base/memory.h"
#include "base/thread.h"
#include "volume/filter.h"

#include <stdlib.h>

#define PIECE_BYTES (4 * VB_MIB)

typedef struct {
    void *rows;
    uint64_t count;
    vb_error error;
} piece;

typedef struct {
    vb_source *source;
    vb_sink *sink;
    unsigned level;
    uint64_t next_row;
    piece reading, writing;
} copying;

static void read_or_write(void *argument, size_t writes)
{
    copying *self = argument;
    piece *own = writes ? &self->writing : &self->reading;
    if (own->count && writes)
        self->sink->write(self->sink, self->level, own->rows, own->count, &own->error);
    else if (own->count)
        self->source->read(self->source, self->level, self->next_row, own->count, own->rows,
                           &own->error);
}

bool vb_source_copy_rows(vb_source *source, unsigned level, uint64_t first, uint64_t count,
                         vb_sink *sink, vb_error *error)
{
    uint64_t row_bytes = vb_row_bytes(&source->volume, level);
    uint64_t step = VB_MIN(PIECE_BYTES / row_bytes, count);
    uint8_t *buffer = vb_allocate(2 * step, row_bytes, error);
    if (!buffer)
        return false;
    copying self = {
        source, sink, level, first, {.rows = buffer}, {.rows = buffer + step * row_bytes}};
    bool ok = true;
    do {
        self.reading.count = VB_MIN(step, first + count - self.next_row);
        if (self.reading.count && self.writing.count)
            vb_parallel_for(2, read_or_write, &self);
        else
            read_or_write(&self, self.writing.count > 0);
        ok = vb_error_pass_on(&self.writing.error, error) &&
             vb_error_pass_on(&self.reading.error, error);
        self.next_row += self.reading.count;
        self.writing.count = self.reading.count;
        void *written = self.writing.rows;
        self.writing.rows = self.reading.rows;
        self.reading.rows = written;
    } while (ok && self.writing.count);
    free(buffer);
    return ok;
}

bool vb_source_copy(vb_source *source, unsigned levels, vb_sink *sink, vb_error *error)
{
    bool ok = true;
    for (unsigned level = 0; ok && level < levels; level++)
        ok = vb_source_copy_rows(source, level, 0, vb_row_count(&source->volume, level), sink,
                                 error);
    return ok;
}
