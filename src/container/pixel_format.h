// The ways in which files store a voxel, and how each becomes one of our formats.
#pragma once

#include "volume/format.h"

typedef enum {
    // Ours, in the order of vb_component.
    VB_U8,
    VB_U16,
    VB_F16,
    VB_F32,
    // These become floats.
    VB_SNORM8,
    VB_SNORM16,
    VB_I8,
    VB_I16,
    VB_I32,
    VB_U32,
    VB_I64,
    VB_U64,
    VB_F64,
    // Blocks.
    VB_BC1,
    VB_BC2,
    VB_BC3,
    VB_BC4,
    VB_BC5,
} vb_scalar;

typedef struct {
    vb_scalar scalar;
    // A letter for each stored component: r, g, b or a; l for grey, which goes to r, g and b; x
    // for one that is left out.
    char order[5];
    bool big_endian;
} vb_pixel_format;

// A row of a container's table of format codes. Writers take the first row that fits.
typedef struct {
    uint32_t code;
    vb_scalar scalar;
    char order[5];
} vb_pixel_format_code;

bool vb_pixel_format_from_code(const vb_pixel_format_code *table, size_t count, uint32_t code,
                               vb_pixel_format *encoding);
// 0 if the table has none.
uint32_t vb_pixel_format_code_of(const vb_pixel_format_code *table, size_t count,
                                 const vb_format *format);

vb_pixel_format vb_pixel_format_of(const vb_format *format);
// Stored components go to r, rg, rgb or rgba.
vb_pixel_format vb_pixel_format_rgba(vb_scalar scalar, unsigned components);
// The same for an image, where one component is grey and two are grey and alpha.
vb_pixel_format vb_pixel_format_image(vb_scalar scalar, unsigned components);
unsigned vb_scalar_bytes(vb_scalar scalar);
// A stand-in format that has only the encoding's size, for working out where rows lie in the file.
vb_format vb_pixel_format_shape(vb_pixel_format encoding);

// The nearest format that loses nothing. Blocks stay blocks, also those that volbake only reads.
const vb_format *vb_pixel_format_nearest(vb_pixel_format encoding);

bool vb_pixel_format_needs_converting(vb_pixel_format encoding);
// To the nearest format. If `planar`, the `count` values of each component lie together.
void vb_pixel_format_convert(vb_pixel_format encoding, const uint8_t *stored, bool planar,
                             size_t count, uint8_t *voxels);
// Between rgba8 and bgra8.
void vb_swap_red_and_blue(const uint8_t *restrict from, size_t count, uint8_t *restrict to);
