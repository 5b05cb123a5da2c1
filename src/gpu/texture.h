// Textures and buffers, and reading them back.
#pragma once

#include "base/error.h"

#include <glad/gl.h>
#include <stddef.h>
#include <stdint.h>

// A texture format.
typedef struct {
    GLenum internal;
    GLenum layout; // glReadPixels's `format` and `type`
    GLenum type;
    unsigned bytes;
} vb_texel;

vb_texel vb_float_texel(unsigned channels);
// An unsigned integer format of 1, 2, 4 or 8 bytes, for voxels that a shader has packed.
vb_texel vb_packed_texel(unsigned bytes);

// A GL_TEXTURE_3D or GL_TEXTURE_2D_ARRAY with one level, left bound. 0 if it does not fit.
GLuint vb_texture_create(GLenum target, vb_texel texel, const uint32_t size[3], vb_error *error);

// Lets a shader store into every slice of a texture.
void vb_texture_bind_image(GLuint unit, GLuint texture, vb_texel texel);
void vb_texture_bind_array(GLuint unit, GLuint texture);
// Sets the wrap mode in x and y of the array texture that was bound last.
void vb_texture_set_edges(bool clamp);

typedef struct {
    GLuint texture; // 3D
    vb_texel texel;
    uint32_t origin[3];
    uint32_t size[3];
    uint32_t row_texels; // from one row to the next in the buffer
    size_t offset;       // in the buffer
} vb_texture_copy;

// Starts copying part of a texture into the bound GL_PIXEL_PACK_BUFFER.
void vb_texture_read(const vb_texture_copy *copy);

// A buffer for the device to fill, in memory that this process can map cheaply.
GLuint vb_readback_buffer_create(size_t size, bool writable);
// A buffer texture.
GLuint vb_buffer_view(GLuint buffer, vb_texel texel);

// Waits for the device. Leaves `data` as it is if the device fails.
void vb_buffer_read(GLuint buffer, size_t offset, size_t size, void *data);

// Calls glBufferData, and first creates the buffer if `*buffer` is 0. Leaves it bound. `data` may
// be NULL.
void vb_buffer_fill(GLenum target, GLuint *buffer, const void *data, size_t size);
