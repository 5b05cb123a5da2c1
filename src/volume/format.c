#include "volume/format.h"

#include "base/memory.h"
#include "volume/bc.h"

#include <math.h>
#include <string.h>
#include <strings.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "voxels are little-endian in memory");

// Within a component, fewest channels first.
const vb_format vb_formats[] = {
    {"r8", 1, VB_UNORM8, 1, .compressed = false},
    {"rg8", 2, VB_UNORM8, 2, .compressed = false},
    {"rgba8", 4, VB_UNORM8, 4, .compressed = false},
    {"r16", 1, VB_UNORM16, 2, .compressed = false},
    {"rg16", 2, VB_UNORM16, 4, .compressed = false},
    {"rgba16", 4, VB_UNORM16, 8, .compressed = false},
    {"r16f", 1, VB_HALF, 2, .compressed = false},
    {"rg16f", 2, VB_HALF, 4, .compressed = false},
    {"rgba16f", 4, VB_HALF, 8, .compressed = false},
    {"r32f", 1, VB_FLOAT, 4, .compressed = false},
    {"rg32f", 2, VB_FLOAT, 8, .compressed = false},
    {"rgba32f", 4, VB_FLOAT, 16, .compressed = false},
    {"bc4", 1, VB_UNORM8, 8, true, vb_encode_bc4, vb_decode_bc4},
    {"bc5", 2, VB_UNORM8, 16, true, vb_encode_bc5, vb_decode_bc5},
};
const size_t vb_format_count = VB_COUNT(vb_formats);

static const vb_format three_channels[] = {
    {"rgb8", 3, VB_UNORM8, 3, .compressed = false},
    {"rgb16", 3, VB_UNORM16, 6, .compressed = false},
    {"rgb16f", 3, VB_HALF, 6, .compressed = false},
    {"rgb32f", 3, VB_FLOAT, 12, .compressed = false},
};

static const vb_format *find_format(const vb_format *formats, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(name, formats[i].name) == 0)
            return &formats[i];
    return NULL;
}

const vb_format *vb_format_named(const char *name)
{
    return find_format(vb_formats, vb_format_count, name);
}

const vb_format *vb_layout_format_named(const char *name)
{
    const vb_format *format = vb_format_named(name);
    return format ? format : find_format(three_channels, VB_COUNT(three_channels), name);
}

const vb_format *vb_format_for(unsigned channels, vb_component component)
{
    for (size_t i = 0; i < vb_format_count; i++)
        if (vb_formats[i].component == component && vb_formats[i].channels >= channels)
            return &vb_formats[i];
    return NULL;
}

unsigned vb_component_bytes(vb_component component)
{
    return vb_format_for(1, component)->bytes;
}

bool vb_component_is_float(vb_component component)
{
    return component == VB_HALF || component == VB_FLOAT;
}

uint32_t vb_component_one(vb_component component)
{
    static const uint32_t ones[] = {
        [VB_UNORM8] = 0xFF, [VB_UNORM16] = 0xFFFF, [VB_HALF] = 0x3C00, [VB_FLOAT] = 0x3F800000};
    return ones[component];
}

float vb_half_to_float(uint16_t half)
{
    uint32_t magnitude = half & 0x7FFFU;
    float value = (float)magnitude * 0x1p-24F; // right for denormals
    if (magnitude >= 0x400) {
        uint32_t bias = magnitude >= 0x7C00 ? 255 - 31 : 127 - 15;
        uint32_t bits = (magnitude << 13) + (bias << 23);
        memcpy(&value, &bits, sizeof value);
    }
    return half & 0x8000 ? -value : value;
}

uint16_t vb_float_to_half(float value)
{
    uint32_t sign = signbit(value) ? 0x8000 : 0;
    float magnitude = fabsf(value);
    if (isnan(value) || magnitude >= 65520)
        return (uint16_t)(sign | (isnan(value) ? 0x7E00U : 0x7C00U));
    // A mantissa that rounds up to 2 carries into the exponent.
    int exponent = magnitude < 0x1p-14F ? -14 : ilogbf(magnitude);
    uint32_t steps = (uint32_t)rintf(ldexpf(magnitude, 10 - exponent));
    return (uint16_t)(sign | (((uint32_t)(exponent + 14) << 10) + steps));
}

static uint16_t word_at(const uint8_t *bytes, size_t index)
{
    uint16_t word;
    memcpy(&word, bytes + 2 * index, sizeof word);
    return word;
}

void vb_format_decode(const vb_format *format, const void *voxels, size_t count, float *values)
{
    const uint8_t *bytes = voxels;
    size_t total = count * format->channels;
    switch (format->component) {
    case VB_UNORM8:
        for (size_t i = 0; i < total; i++)
            values[i] = (float)bytes[i] / 255.0F;
        break;
    case VB_UNORM16:
        for (size_t i = 0; i < total; i++)
            values[i] = (float)word_at(bytes, i) / 65535.0F;
        break;
    case VB_HALF:
        for (size_t i = 0; i < total; i++)
            values[i] = vb_half_to_float(word_at(bytes, i));
        break;
    case VB_FLOAT:
        memcpy(values, voxels, total * sizeof(float));
        break;
    }
}

enum { MOST_BLOCK_BYTES = VB_BLOCK_SIDE * VB_BLOCK_SIDE * 4 }; // uncompressed

void vb_format_encode_blocks(const vb_format *format, const uint8_t *voxels, size_t width,
                             size_t height, uint8_t *blocks)
{
    size_t channels = format->channels;
    // Past an edge, the last voxel repeats: it adds nothing to the block's range.
    const uint8_t *rows[VB_BLOCK_SIDE];
    for (size_t y = 0; y < VB_BLOCK_SIDE; y++)
        rows[y] = voxels + VB_MIN(y, height - 1) * width * channels;
    for (size_t left = 0; left < width; left += VB_BLOCK_SIDE, blocks += format->bytes) {
        uint8_t block[MOST_BLOCK_BYTES];
        for (size_t c = 0; c < channels; c++)
            for (size_t x = 0; x < VB_BLOCK_SIDE; x++) {
                size_t at = VB_MIN(left + x, width - 1) * channels + c;
                for (size_t y = 0; y < VB_BLOCK_SIDE; y++)
                    block[(y * VB_BLOCK_SIDE + x) * channels + c] = rows[y][at];
            }
        format->encode_block(block, blocks);
    }
}

void vb_format_decode_blocks(const vb_format *format, const uint8_t *blocks, size_t width,
                             size_t top, size_t height, uint8_t *voxels)
{
    size_t channels = format->channels;
    for (size_t left = 0; left < width; left += VB_BLOCK_SIDE, blocks += format->bytes) {
        uint8_t block[MOST_BLOCK_BYTES];
        format->decode_block(blocks, block);
        for (size_t y = 0; y < height; y++)
            memcpy(voxels + (y * width + left) * channels,
                   block + (top + y) * VB_BLOCK_SIDE * channels,
                   VB_MIN(VB_BLOCK_SIDE, width - left) * channels);
    }
}
