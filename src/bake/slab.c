#include "bake/slab.h"

#include "base/memory.h"

#include <string.h>

vb_texel vb_slab_texel(const vb_format *format)
{
    return format->component == VB_FLOAT ? vb_float_texel(format->channels)
                                         : vb_packed_texel(format->bytes);
}

uint32_t vb_slab_row_voxels(uint32_t width, const vb_format *format)
{
    uint32_t in_word = VB_WIDEST_WORD / format->bytes;
    return (uint32_t)vb_divide_up(width, in_word) * in_word;
}

void vb_slab_bind(vb_slab slab, const vb_format *format)
{
    if (slab.texture)
        vb_texture_bind_image(0, slab.texture, vb_slab_texel(format));
    if (slab.buffer)
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, VB_BUFFER_SLAB, slab.buffer);
}

void vb_slab_place(vb_slab slab, const vb_format *format, vb_box box, uint32_t place[3])
{
    memcpy(place, box.origin, sizeof box.origin);
    if (!slab.buffer)
        return;
    place[1] = vb_slab_row_voxels(box.size.axis[0], format);
    place[2] = place[1] * box.size.axis[1];
    // This wraps around, and so does the shader's sum.
    place[0] = -(box.origin[0] + box.origin[1] * place[1] + box.origin[2] * place[2]);
}
