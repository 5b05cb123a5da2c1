#include "support/voxels.h"

#include "base/memory.h"
#include "volume/filter.h"

#include <stdlib.h>
#include <string.h>

void check_ok(bool condition, const vb_error *error, const char *file, int line)
{
    if (condition)
        return;
    print_error("%s\n", error->message);
    _fail(file, line);
    abort(); // not reached, which analysers cannot tell
}

uint32_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}

static bool read_rows(vb_source *source, unsigned level, uint64_t first, uint64_t count, void *rows,
                      vb_error *error)
{
    (void)error;
    uint64_t row_bytes = vb_row_bytes(&source->volume, level);
    assert_true(first + count <= vb_row_count(&source->volume, level));
    memcpy(rows, ((voxels *)source)->levels[level] + first * row_bytes, count * row_bytes);
    return true;
}

static voxels *owner_of(vb_sink *sink)
{
    return (voxels *)((char *)sink - offsetof(voxels, sink));
}

static bool write_rows(vb_sink *sink, unsigned level, const void *rows, uint64_t count,
                       vb_error *error)
{
    (void)error;
    voxels *self = owner_of(sink);
    uint64_t row_bytes = vb_row_bytes(&self->source.volume, level);
    assert_true(self->rows_written[level] + count <= vb_row_count(&self->source.volume, level));
    memcpy(self->levels[level] + self->rows_written[level] * row_bytes, rows, count * row_bytes);
    self->rows_written[level] += count;
    return true;
}

static bool finish(vb_sink *sink, vb_error *error)
{
    (void)error;
    voxels *self = owner_of(sink);
    for (unsigned level = 0; level < self->source.volume.levels; level++)
        assert_int_equal(self->rows_written[level], vb_row_count(&self->source.volume, level));
    self->finished = true;
    return true;
}

static void keep_source(vb_source *source)
{
    (void)source;
}

static void keep_sink(vb_sink *sink)
{
    (void)sink;
}

static voxels *create(vb_volume volume)
{
    voxels *self = calloc(1, sizeof *self);
    self->source = (vb_source){.volume = volume, .read = read_rows, .destroy = keep_source};
    self->sink = (vb_sink){write_rows, finish, keep_sink};
    for (unsigned level = 0; level < volume.levels; level++)
        self->levels[level] = calloc(vb_level_bytes(&volume, level), 1);
    return self;
}

voxels *voxels_create(vb_size size, const char *format, bool mips)
{
    return create(
        (vb_volume){size, vb_format_named(format), .levels = mips ? vb_full_level_count(size) : 1});
}

voxels *voxels_random(vb_size size, const char *format, bool mips)
{
    voxels *self = voxels_create(size, format, mips);
    const vb_volume *volume = &self->source.volume;
    vb_component component = volume->format->component;
    uint64_t top =
        component == VB_HALF || component == VB_FLOAT ? vb_component_bytes(component) : 0;
    uint64_t state = vb_size_voxels(size);
    for (unsigned level = 0; level < volume->levels; level++)
        for (uint64_t i = 0, bytes = vb_level_bytes(volume, level); i < bytes; i++) {
            uint8_t byte = (uint8_t)next_random(&state);
            self->levels[level][i] = top && (i + 1) % top == 0 ? (byte & 0x87) | 0x38 : byte;
        }
    return self;
}

voxels *voxels_from(vb_source *source)
{
    vb_error error = {0};
    voxels *self = create(source->volume);
    assert_ok(vb_source_copy(source, source->volume.levels, &self->sink, &error), &error);
    vb_source_destroy(source);
    return self;
}

void voxels_free(voxels *volume)
{
    for (unsigned level = 0; level < VB_MAX_LEVELS; level++)
        free(volume->levels[level]);
    free(volume);
}

void voxels_send(const voxels *volume, vb_sink *sink, uint64_t most_rows)
{
    const vb_volume *shape = &volume->source.volume;
    vb_error error = {0};
    uint64_t sent[VB_MAX_LEVELS] = {0};
    uint64_t state = most_rows;
    for (bool more = true; more;) {
        more = false;
        for (unsigned level = 0; level < shape->levels; level++) {
            uint64_t wanted = 1 + next_random(&state) % most_rows;
            uint64_t count = VB_MIN(wanted, vb_row_count(shape, level) - sent[level]);
            const uint8_t *rows = volume->levels[level] + sent[level] * vb_row_bytes(shape, level);
            assert_ok(count == 0 || sink->write(sink, level, rows, count, &error), &error);
            sent[level] += count;
            more = more || count > 0;
        }
    }
    assert_ok(sink->finish(sink, &error), &error);
    sink->destroy(sink);
}

void assert_same_voxels(const voxels *a, const voxels *b)
{
    const vb_volume *volume = &a->source.volume;
    assert_true(vb_size_equal(volume->size, b->source.volume.size));
    assert_string_equal(volume->format->name, b->source.volume.format->name);
    assert_int_equal(volume->levels, b->source.volume.levels);
    for (unsigned level = 0; level < volume->levels; level++)
        if (memcmp(a->levels[level], b->levels[level], vb_level_bytes(volume, level)) != 0)
            fail_msg("level %u of %ux%ux%u %s differs", level, volume->size.axis[0],
                     volume->size.axis[1], volume->size.axis[2], volume->format->name);
}
