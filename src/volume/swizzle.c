// Keeps some of a volume's channels, in any order.
#include "base/memory.h"
#include "volume/filter.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { ALPHA = 3, BUFFER_BYTES = VB_MAX_SIZE * 4 * sizeof(float) }; // the longest row

static const char letters[] = "rgba";

bool vb_swizzle_parse(const char *text, vb_swizzle *swizzle, vb_error *error)
{
    vb_swizzle parsed = {0};
    const char *at = text;
    for (; *(at += strspn(at, ", ")); at++) {
        const char *letter = strchr(letters, tolower((unsigned char)*at));
        if (!letter || parsed.count == VB_COUNT(parsed.channel))
            break;
        parsed.channel[parsed.count++] = (unsigned)(letter - letters);
    }
    if (*at || parsed.count == 0)
        return vb_fail(error, VB_BAD_INPUT,
                       "'%s' is not an order of channels: name one to four of r, g, b and a, as in "
                       "r or bgra",
                       text);
    *swizzle = parsed;
    return true;
}

static bool changes_nothing(const vb_volume *volume, vb_swizzle swizzle)
{
    for (unsigned i = 0; i < swizzle.count; i++)
        if (swizzle.channel[i] != i)
            return false;
    return swizzle.count == 0 || swizzle.count == volume->format->channels;
}

// Vectors remain where at least their x and y stay side by side and in order.
static vb_vectors swizzled_vectors(vb_vectors vectors, vb_swizzle swizzle)
{
    for (unsigned first = 0; first < swizzle.count; first++) {
        unsigned count = 0;
        while (count < vectors.count && first + count < swizzle.count &&
               swizzle.channel[first + count] == vectors.first + count)
            count++;
        if (count >= 2)
            return (vb_vectors){first, count, vectors.zero};
    }
    return (vb_vectors){0};
}

vb_volume vb_swizzled_volume(const vb_volume *volume, vb_swizzle swizzle)
{
    vb_volume swizzled = *volume;
    if (changes_nothing(volume, swizzle))
        return swizzled;
    swizzled.format = vb_format_for(swizzle.count, volume->format->component);
    swizzled.grey = volume->grey && swizzle.count == 1 && swizzle.channel[0] != ALPHA;
    swizzled.vectors = swizzled_vectors(volume->vectors, swizzle);
    memset(swizzled.grids, 0, sizeof swizzled.grids);
    for (unsigned i = 0; i < swizzle.count; i++)
        memcpy(swizzled.grids[i], volume->grids[swizzle.channel[i]], VB_GRID_NAME_BYTES);
    // Alpha is linear, so the label holds only while colour and alpha keep to their own places.
    for (unsigned i = 0; i < swizzle.count; i++)
        if ((swizzle.channel[i] == ALPHA) != (i == ALPHA))
            swizzled.srgb = false;
    return swizzled;
}

typedef struct {
    vb_source source;
    vb_source *input;
    int from[4]; // the input's channel for each of ours, or -1 for opaque alpha
    uint8_t buffer[BUFFER_BYTES];
} swizzle_source;

static void pick_channels(const swizzle_source *self, size_t count, uint8_t *voxels)
{
    const vb_format *format = self->source.volume.format;
    size_t bytes = vb_component_bytes(format->component);
    uint32_t one = vb_component_one(format->component);
    for (size_t c = 0; c < format->channels; c++) {
        bool opaque = self->from[c] < 0;
        const uint8_t *from =
            opaque ? (const uint8_t *)&one : self->buffer + (size_t)self->from[c] * bytes;
        size_t stride = opaque ? 0 : self->input->volume.format->bytes;
        for (size_t byte = 0; byte < bytes; byte++)
            for (size_t i = 0, step = format->bytes; i < count; i++)
                voxels[i * step + c * bytes + byte] = from[i * stride + byte];
    }
}

static bool swizzle_read(vb_source *source, unsigned level, uint64_t first, uint64_t count,
                         void *rows, vb_error *error)
{
    swizzle_source *self = (swizzle_source *)source;
    uint64_t most = BUFFER_BYTES / vb_row_bytes(&self->input->volume, level);
    for (uint64_t done = 0; done < count; done += most) {
        uint64_t taken = VB_MIN(most, count - done);
        if (!self->input->read(self->input, level, first + done, taken, self->buffer, error))
            return false;
        pick_channels(self, taken * vb_level_size(source->volume.size, level).axis[0],
                      (uint8_t *)rows + done * vb_row_bytes(&source->volume, level));
    }
    return true;
}

static void swizzle_destroy(vb_source *source)
{
    vb_source_destroy(((swizzle_source *)source)->input);
    free(source);
}

static bool find_channels(const vb_volume *volume, vb_swizzle swizzle, int from[4], vb_error *error)
{
    from[ALPHA] = -1;
    for (unsigned i = 0; i < swizzle.count; i++) {
        unsigned channel = swizzle.channel[i];
        if (volume->grey)
            from[i] = channel == ALPHA ? -1 : 0;
        else if (channel < volume->format->channels)
            from[i] = (int)channel;
        else
            return vb_fail(error, VB_BAD_INPUT,
                           "cannot keep the channel %c: the volume has only %.*s", letters[channel],
                           (int)volume->format->channels, letters);
    }
    return true;
}

vb_source *vb_source_swizzle(vb_source *source, vb_swizzle swizzle, vb_error *error)
{
    if (!source || changes_nothing(&source->volume, swizzle))
        return source;
    source = vb_source_decompress(source, error);
    swizzle_source *self = source ? vb_allocate(1, sizeof *self, error) : NULL;
    if (!self || !find_channels(&source->volume, swizzle, self->from, error)) {
        vb_source_destroy(source);
        free(self);
        return NULL;
    }
    self->source = *source;
    self->source.volume = vb_swizzled_volume(&source->volume, swizzle);
    self->source.read = swizzle_read;
    self->source.destroy = swizzle_destroy;
    self->input = source;
    return &self->source;
}
