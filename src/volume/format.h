// The voxel formats.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef enum { VB_UNORM8, VB_UNORM16, VB_HALF, VB_FLOAT } vb_component;

enum { VB_BLOCK_SIDE = 4 }; // a BC block holds 4x4x1 voxels

// Between one block and its 16 voxels of 8-bit channels, row by row.
typedef void vb_block_encoder(const uint8_t *voxels, uint8_t *block);
typedef void vb_block_decoder(const uint8_t *block, uint8_t *voxels);

typedef struct {
    const char *name;
    unsigned channels;
    vb_component component; // for BC, what a block encodes
    unsigned bytes;         // of a voxel, or for BC of a 4x4x1 block
    bool compressed;
    vb_block_encoder *encode_block; // both are NULL unless compressed
    vb_block_decoder *decode_block;
} vb_format;

extern const vb_format vb_formats[];
extern const size_t vb_format_count;

// In any letter case. NULL if there is none.
const vb_format *vb_format_named(const char *name);
// Likewise, but also rgb8, rgb16, rgb16f and rgb32f, which only describe an input's file.
const vb_format *vb_layout_format_named(const char *name);
// The smallest uncompressed format with at least that many channels.
const vb_format *vb_format_for(unsigned channels, vb_component component);

unsigned vb_component_bytes(vb_component component);
bool vb_component_is_float(vb_component component);
// The bits of 1.0.
uint32_t vb_component_one(vb_component component);

float vb_half_to_float(uint16_t half);
uint16_t vb_float_to_half(float value); // to nearest, ties to even

// Uncompressed voxels to format->channels floats each.
void vb_format_decode(const vb_format *format, const void *voxels, size_t count, float *values);

// Between one row of blocks and `height` (1 to 4) rows of `width` voxels, tightly packed in
// vb_format_for(format->channels, VB_UNORM8). Decoding starts at the blocks' row `top`.
void vb_format_encode_blocks(const vb_format *format, const uint8_t *voxels, size_t width,
                             size_t height, uint8_t *blocks);
void vb_format_decode_blocks(const vb_format *format, const uint8_t *blocks, size_t width,
                             size_t top, size_t height, uint8_t *voxels);
