#include "volume/volume.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

uint64_t vb_size_voxels(vb_size size)
{
    return (uint64_t)size.axis[0] * size.axis[1] * size.axis[2];
}

bool vb_size_equal(vb_size a, vb_size b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

vb_size vb_level_size(vb_size size, unsigned level)
{
    for (unsigned i = 0; i < 3; i++)
        size.axis[i] = VB_MAX(1, size.axis[i] >> level);
    return size;
}

unsigned vb_full_level_count(vb_size size)
{
    unsigned levels = 1;
    for (uint32_t rest = size.axis[0] | size.axis[1] | size.axis[2]; rest > 1; rest >>= 1)
        levels++;
    return levels;
}

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t");
}

// The length of the `x`, or of the multiplication sign, that `text` starts with.
static size_t times_length(const char *text)
{
    if (strncmp(text, "\xC3\x97", 2) == 0)
        return 2;
    return *text == 'x' || *text == 'X';
}

bool vb_size_parse(const char *text, bool flat, vb_size *size, vb_error *error)
{
    vb_size parsed = {{1, 1, 1}};
    const char *at = skip_spaces(text);
    for (unsigned i = 0; i < 3 && isdigit((unsigned char)*at); i++) {
        char *end;
        unsigned long long length = strtoull(at, &end, 10);
        if (length < 1 || length > VB_MAX_SIZE)
            return vb_fail(error, VB_BAD_INPUT,
                           "size '%s' is out of range: each axis has 1 to %d voxels", text,
                           VB_MAX_SIZE);
        uint32_t n = parsed.axis[i] = (uint32_t)length;
        at = skip_spaces(end);
        if (*at == '\0') {
            *size = i == 0 ? (vb_size){{n, n, flat ? 1 : n}} : parsed;
            return true;
        }
        at = skip_spaces(at + times_length(at));
        if (at == skip_spaces(end))
            break;
    }
    return vb_fail(error, VB_BAD_INPUT,
                   "'%s' is not a size: write N, WxH or WxHxD in whole numbers from 1 to %d", text,
                   VB_MAX_SIZE);
}

static uint64_t stored_length(const vb_volume *volume, unsigned level, unsigned axis)
{
    return vb_divide_up(vb_level_size(volume->size, level).axis[axis],
                        volume->format->compressed ? 4 : 1);
}

uint64_t vb_row_bytes(const vb_volume *volume, unsigned level)
{
    return stored_length(volume, level, 0) * volume->format->bytes;
}

uint64_t vb_rows_per_slice(const vb_volume *volume, unsigned level)
{
    return stored_length(volume, level, 1);
}

uint64_t vb_row_count(const vb_volume *volume, unsigned level)
{
    return vb_rows_per_slice(volume, level) * vb_level_size(volume->size, level).axis[2];
}

uint64_t vb_level_bytes(const vb_volume *volume, unsigned level)
{
    return vb_row_bytes(volume, level) * vb_row_count(volume, level);
}

void vb_sink_destroy(vb_sink *sink)
{
    if (sink)
        sink->destroy(sink);
}

void vb_source_destroy(vb_source *source)
{
    if (source)
        source->destroy(source);
}
