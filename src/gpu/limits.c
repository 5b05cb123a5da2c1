#include "gpu/limits.h"

#include "base/machine.h"
#include "base/memory.h"
#include "gpu/extensions.h"

enum { NVX_AVAILABLE_VIDEO_MEMORY = 0x9049, ATI_TEXTURE_FREE_MEMORY = 0x87fc };

static uint64_t integer(GLenum name)
{
    GLint64 value = 0;
    glGetInteger64v(name, &value);
    return (uint64_t)value;
}

// An AMD APU's video memory is only the few hundred MiB that the firmware sets aside. The driver
// puts the rest in system memory, which only GL_ATI_meminfo counts.
static uint64_t free_texture_memory(void)
{
    const vb_extensions *extensions = vb_current_extensions();
    enum { FREE_VIDEO, LARGEST_VIDEO_BLOCK, FREE_SYSTEM, LARGEST_SYSTEM_BLOCK, NUMBERS };
    GLint64 kibibytes[NUMBERS] = {0};
    if (extensions->ati_memory_info)
        glGetInteger64v(ATI_TEXTURE_FREE_MEMORY, kibibytes);
    if (extensions->nvx_memory_info)
        glGetInteger64v(NVX_AVAILABLE_VIDEO_MEMORY, &kibibytes[FREE_VIDEO]);
    uint64_t system = (uint64_t)kibibytes[FREE_SYSTEM] * 1024;
    uint64_t installed = system ? vb_machine_memory() : 0;
    return (uint64_t)kibibytes[FREE_VIDEO] * 1024 + VB_MIN(system, installed);
}

vb_limits vb_gpu_limits(const vb_gpu *gpu)
{
    return (vb_limits){
        .volume_edge = (uint32_t)integer(GL_MAX_3D_TEXTURE_SIZE),
        .array_edge = (uint32_t)integer(GL_MAX_TEXTURE_SIZE),
        .array_layers = (uint32_t)integer(GL_MAX_ARRAY_TEXTURE_LAYERS),
        .textures = (uint32_t)integer(GL_MAX_COMPUTE_TEXTURE_IMAGE_UNITS),
        .storage_bytes = integer(GL_MAX_SHADER_STORAGE_BLOCK_SIZE),
        .uniform_bytes = integer(GL_MAX_UNIFORM_BLOCK_SIZE),
        .memory = vb_gpu_device(gpu)->software ? vb_machine_memory() : free_texture_memory(),
    };
}
