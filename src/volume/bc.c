// After the S3TC and RGTC chapters of the Khronos Data Format Specification.
#include "volume/bc.h"

#include <stb_dxt.h>
#include <string.h>

// `step` of `steps` along the way from a to b, rounded to nearest.
static uint8_t between(unsigned a, unsigned b, unsigned step, unsigned steps)
{
    return (uint8_t)((a * (steps - step) + b * step + steps / 2) / steps);
}

static void decode_channel(const uint8_t *block, uint8_t *values, size_t stride)
{
    uint8_t palette[8] = {block[0], block[1], [6] = 0, [7] = 255};
    if (block[0] > block[1])
        for (unsigned i = 1; i < 7; i++)
            palette[i + 1] = between(block[0], block[1], i, 7);
    else
        for (unsigned i = 1; i < 5; i++)
            palette[i + 1] = between(block[0], block[1], i, 5);
    uint64_t indices = 0;
    memcpy(&indices, block + 2, 6);
    for (size_t i = 0; i < 16; i++, indices >>= 3)
        values[i * stride] = palette[indices & 7];
}

void vb_decode_bc4(const uint8_t *block, uint8_t *voxels)
{
    decode_channel(block, voxels, 1);
}

void vb_decode_bc5(const uint8_t *block, uint8_t *voxels)
{
    decode_channel(block, voxels, 2);
    decode_channel(block + 8, voxels + 1, 2);
}

static void decode_colors(const uint8_t *block, bool always_four, uint8_t black_alpha,
                          uint8_t *voxels)
{
    static const unsigned shifts[3] = {11, 5, 0};
    static const unsigned tops[3] = {31, 63, 31};
    uint16_t ends[2];
    memcpy(ends, block, sizeof ends);
    unsigned steps = always_four || ends[0] > ends[1] ? 3 : 2;
    uint8_t palette[4][4] = {{[3] = 255}, {[3] = 255}, {[3] = 255}, {[3] = 255}};
    for (unsigned c = 0; c < 3; c++) {
        unsigned a = ((unsigned)ends[0] >> shifts[c]) & tops[c];
        unsigned b = ((unsigned)ends[1] >> shifts[c]) & tops[c];
        unsigned sums[4] = {a * steps, b * steps, a * (steps - 1) + b, steps == 3 ? a + 2 * b : 0};
        for (unsigned i = 0; i < 4; i++)
            palette[i][c] = between(0, 255, sums[i], steps * tops[c]);
    }
    if (steps == 2)
        palette[3][3] = black_alpha;
    for (size_t i = 0; i < 16; i++)
        memcpy(voxels + 4 * i, palette[(block[4 + i / 4] >> (i % 4 * 2)) & 3], 4);
}

static void decode_bc1(const uint8_t *block, uint8_t *voxels)
{
    decode_colors(block, false, 0, voxels);
}

static void decode_bc1_opaque(const uint8_t *block, uint8_t *voxels)
{
    decode_colors(block, false, 255, voxels);
}

static void decode_bc2(const uint8_t *block, uint8_t *voxels)
{
    decode_colors(block + 8, true, 255, voxels);
    for (size_t i = 0; i < 16; i++)
        voxels[4 * i + 3] = (uint8_t)(((block[i / 2] >> (i % 2 * 4)) & 15) * 17);
}

static void decode_bc3(const uint8_t *block, uint8_t *voxels)
{
    decode_colors(block + 8, true, 255, voxels);
    decode_channel(block, voxels + 3, 4);
}

void vb_encode_bc4(const uint8_t *voxels, uint8_t *block)
{
    stb_compress_bc4_block(block, voxels);
}

void vb_encode_bc5(const uint8_t *voxels, uint8_t *block)
{
    stb_compress_bc5_block(block, voxels);
}

const vb_format vb_bc1 = {"bc1", 4, VB_UNORM8, 8, true, .decode_block = decode_bc1};
const vb_format vb_bc1_opaque = {"bc1", 4, VB_UNORM8, 8, true, .decode_block = decode_bc1_opaque};
const vb_format vb_bc2 = {"bc2", 4, VB_UNORM8, 16, true, .decode_block = decode_bc2};
const vb_format vb_bc3 = {"bc3", 4, VB_UNORM8, 16, true, .decode_block = decode_bc3};
