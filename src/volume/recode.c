// The source that gives UNORM voxels in another format. They have so few codes that a table holds
// every result, and none is clipped.
#include "base/memory.h"
#include "volume/filter.h"

#include <stdlib.h>
#include <string.h>

enum { BUFFER_BYTES = VB_MAX_SIZE * 4 * sizeof(uint16_t) }; // the longest row

typedef struct {
    vb_source source;
    vb_source *input;
    uint32_t table[UINT16_MAX + 1];
    uint8_t buffer[BUFFER_BYTES];
} recoded_source;

static uint32_t recode(uint32_t code, vb_component from, vb_component to)
{
    uint32_t one = vb_component_one(from);
    if (!vb_component_is_float(to))
        return (code * vb_component_one(to) + one / 2) / one;
    float value = (float)code / (float)one;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return to == VB_HALF ? vb_float_to_half(value) : bits;
}

// `count` components that lie `stride` apart, to ones that lie `step` apart.
typedef struct {
    const uint32_t *table;
    const uint8_t *from;
    uint8_t *to;
    size_t count, stride, step;
} run;

static inline void look_up(run r, size_t from_bytes, size_t to_bytes)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < r.count; i++) {
        uint32_t code = 0;
        memcpy(&code, r.from + i * r.stride * from_bytes, from_bytes);
        memcpy(r.to + i * r.step * to_bytes, &r.table[code], to_bytes);
    }
}

// Constant sizes let the compiler turn each memcpy into one move.
static inline void look_up_from(run r, size_t from_bytes, size_t to_bytes)
{
    if (to_bytes == 1)
        look_up(r, from_bytes, 1);
    else if (to_bytes == 2)
        look_up(r, from_bytes, 2);
    else
        look_up(r, from_bytes, 4);
}

static void recode_buffer(const recoded_source *self, size_t count, uint8_t *voxels)
{
    const vb_format *old = self->input->volume.format;
    const vb_format *new = self->source.volume.format;
    size_t from_bytes = vb_component_bytes(old->component);
    size_t to_bytes = vb_component_bytes(new->component);
    for (size_t c = 0; c < new->channels; c++) {
        run r = {self->table,  self->buffer + c * from_bytes, NULL, count, old->channels,
                 new->channels};
        r.to = voxels + c * to_bytes;
        if (from_bytes == 1)
            look_up_from(r, 1, to_bytes);
        else
            look_up_from(r, 2, to_bytes);
    }
}

static bool recoded_read(vb_source *source, unsigned level, uint64_t first, uint64_t count,
                         void *rows, vb_error *error)
{
    recoded_source *self = (recoded_source *)source;
    uint64_t most = BUFFER_BYTES / vb_row_bytes(&self->input->volume, level);
    for (uint64_t done = 0; done < count; done += most) {
        uint64_t taken = VB_MIN(most, count - done);
        if (!self->input->read(self->input, level, first + done, taken, self->buffer, error))
            return false;
        recode_buffer(self, taken * vb_level_size(source->volume.size, level).axis[0],
                      (uint8_t *)rows + done * vb_row_bytes(&source->volume, level));
    }
    return true;
}

static void recoded_destroy(vb_source *source)
{
    vb_source_destroy(((recoded_source *)source)->input);
    free(source);
}

bool vb_can_recode(const vb_format *from, const vb_format *to)
{
    return !vb_component_is_float(from->component) && to->channels <= from->channels;
}

vb_source *vb_source_recode(vb_source *source, const vb_format *format, vb_error *error)
{
    recoded_source *self = source ? vb_allocate(1, sizeof *self, error) : NULL;
    if (!self) {
        vb_source_destroy(source);
        return NULL;
    }
    self->source = *source;
    self->source.volume.format = vb_format_for(format->channels, format->component);
    self->source.read = recoded_read;
    self->source.destroy = recoded_destroy;
    self->input = source;
    vb_component from = source->volume.format->component;
    for (uint32_t code = 0; code <= vb_component_one(from); code++)
        self->table[code] = recode(code, from, format->component);
    return &self->source;
}
