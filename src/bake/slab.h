// A box of whole rows of the output, on the device. See shaders/lib/slab.glsl.
#pragma once

#include "bake/session.h"

// Where a program stores the voxels of a box.
typedef struct {
    // A 3D texture that takes the box's first voxel at its origin. With a buffer, a view of it for
    // voxels that are stored alone and are narrower than a word.
    GLuint texture;
    GLuint buffer; // 0, or the rows in file order, each padded to vb_slab_row_voxels
} vb_slab;

// The texture format that holds a format's voxels as the file will.
vb_texel vb_slab_texel(const vb_format *format);

// In a buffer, each row starts at a multiple of the widest word.
uint32_t vb_slab_row_voxels(uint32_t width, const vb_format *format);

void vb_slab_bind(vb_slab slab, const vb_format *format);
// What vb_store() in the shaders takes as the place of a slab that holds `box`.
void vb_slab_place(vb_slab slab, const vb_format *format, vb_box box, uint32_t place[3]);
