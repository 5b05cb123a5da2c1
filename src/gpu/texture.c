#include "gpu/texture.h"

#include "gpu/extensions.h"

vb_texel vb_float_texel(unsigned channels)
{
    if (channels == 1)
        return (vb_texel){GL_R32F, GL_RED, GL_FLOAT, 4};
    if (channels == 2)
        return (vb_texel){GL_RG32F, GL_RG, GL_FLOAT, 8};
    return (vb_texel){GL_RGBA32F, GL_RGBA, GL_FLOAT, 16};
}

vb_texel vb_packed_texel(unsigned bytes)
{
    if (bytes == 1)
        return (vb_texel){GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, 1};
    if (bytes == 2)
        return (vb_texel){GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT, 2};
    if (bytes == 4)
        return (vb_texel){GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, 4};
    return (vb_texel){GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, 8};
}

GLuint vb_texture_create(GLenum target, vb_texel texel, const uint32_t size[3], vb_error *error)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    glTexStorage3D(target, 1, texel.internal, (GLsizei)size[0], (GLsizei)size[1], (GLsizei)size[2]);
    // An integer texture with linear filtering is incomplete, and stores to it are dropped.
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    GLint has_storage = GL_FALSE;
    glGetTexParameteriv(target, GL_TEXTURE_IMMUTABLE_FORMAT, &has_storage);
    if (has_storage)
        return texture;
    glGetError();
    glDeleteTextures(1, &texture);
    double bytes = (double)size[0] * size[1] * size[2] * texel.bytes;
    return vb_fail(error, VB_FAILED, "the device has no room for a %ux%ux%u texture of %.0f MiB",
                   size[0], size[1], size[2], bytes / 1048576);
}

void vb_texture_bind_image(GLuint unit, GLuint texture, vb_texel texel)
{
    glBindImageTexture(unit, texture, 0, GL_TRUE, 0, GL_WRITE_ONLY, texel.internal);
}

void vb_texture_bind_array(GLuint unit, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
}

void vb_texture_set_edges(bool clamp)
{
    GLint mode = clamp ? GL_CLAMP_TO_EDGE : GL_REPEAT;
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, mode);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, mode);
}

static void *buffer_offset(size_t offset)
{
    return (void *)offset; // NOLINT(performance-no-int-to-ptr): OpenGL passes offsets as pointers
}

// Core OpenGL 4.3 reads part of a texture only through a framebuffer, a slice at a time.
static void read_slices(const vb_texture_copy *copy)
{
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    size_t slice_bytes = (size_t)copy->row_texels * copy->size[1] * copy->texel.bytes;
    for (uint32_t z = 0; z < copy->size[2]; z++) {
        glFramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, copy->texture, 0,
                                  (GLint)(copy->origin[2] + z));
        glReadPixels((GLint)copy->origin[0], (GLint)copy->origin[1], (GLsizei)copy->size[0],
                     (GLsizei)copy->size[1], copy->texel.layout, copy->texel.type,
                     buffer_offset(copy->offset + z * slice_bytes));
    }
    glDeleteFramebuffers(1, &framebuffer);
}

void vb_texture_read(const vb_texture_copy *copy)
{
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ROW_LENGTH, (GLint)copy->row_texels);
    const vb_extensions *extensions = vb_current_extensions();
    if (extensions->get_texture_sub_image && (copy->origin[2] == 0 || !extensions->loses_z_offset))
        extensions->get_texture_sub_image(copy->texture, 0, (GLint)copy->origin[0],
                                          (GLint)copy->origin[1], (GLint)copy->origin[2],
                                          (GLsizei)copy->size[0], (GLsizei)copy->size[1],
                                          (GLsizei)copy->size[2], copy->texel.layout,
                                          copy->texel.type, INT32_MAX, buffer_offset(copy->offset));
    else
        read_slices(copy);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
}

GLuint vb_readback_buffer_create(size_t size, bool writable)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    PFNGLBUFFERSTORAGEPROC buffer_storage = vb_current_extensions()->buffer_storage;
    if (buffer_storage)
        buffer_storage(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)size, NULL,
                       GL_MAP_READ_BIT | (writable ? GL_MAP_WRITE_BIT : 0) | GL_CLIENT_STORAGE_BIT);
    else
        glBufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)size, NULL, GL_STREAM_READ);
    return buffer;
}

GLuint vb_buffer_view(GLuint buffer, vb_texel texel)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, texel.internal, buffer);
    return texture;
}

// Through a copy: a driver moves a buffer that is read directly into slow host memory.
void vb_buffer_read(GLuint buffer, size_t offset, size_t size, void *data)
{
    if (size == 0)
        return;
    GLuint copy = vb_readback_buffer_create(size, false);
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_PIXEL_PACK_BUFFER, (GLintptr)offset, 0,
                        (GLsizeiptr)size);
    glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)size, data);
    glDeleteBuffers(1, &copy);
}

void vb_buffer_fill(GLenum target, GLuint *buffer, const void *data, size_t size)
{
    if (!*buffer)
        glGenBuffers(1, buffer);
    glBindBuffer(target, *buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_COPY);
}
