#include "gpu/extensions.h"

#include <string.h>

vb_extensions vb_extensions_load(GLADloadfunc loader)
{
    const char *version = (const char *)glGetString(GL_VERSION);
    vb_extensions found = {.loses_z_offset = version && strstr(version, "Mesa")};
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++) {
        const char *name = (const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i);
        if (!name)
            continue;
        if (strcmp(name, "GL_ARB_buffer_storage") == 0)
            found.buffer_storage = (PFNGLBUFFERSTORAGEPROC)loader("glBufferStorage");
        if (strcmp(name, "GL_ARB_get_texture_sub_image") == 0)
            found.get_texture_sub_image =
                (PFNGLGETTEXTURESUBIMAGEPROC)loader("glGetTextureSubImage");
        if (strcmp(name, "GL_KHR_robustness") == 0)
            found.get_reset_status =
                (PFNGLGETGRAPHICSRESETSTATUSPROC)loader("glGetGraphicsResetStatus");
        if (strcmp(name, "GL_ARB_robustness") == 0 && !found.get_reset_status)
            found.get_reset_status =
                (PFNGLGETGRAPHICSRESETSTATUSPROC)loader("glGetGraphicsResetStatusARB");
        found.nvx_memory_info |= strcmp(name, "GL_NVX_gpu_memory_info") == 0;
        found.ati_memory_info |= strcmp(name, "GL_ATI_meminfo") == 0;
    }
    return found;
}
