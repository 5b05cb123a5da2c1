// What a context offers beyond OpenGL 4.3. Use this and not glad's flags, which are global and so
// cannot describe two devices.
#pragma once

#include <glad/gl.h>
#include <stdbool.h>

// A function is NULL where its extension is missing.
typedef struct {
    PFNGLBUFFERSTORAGEPROC buffer_storage;
    PFNGLGETTEXTURESUBIMAGEPROC get_texture_sub_image;
    // Mesa's GPU drivers (22.3 to 26.1) read from slice 0 when that function writes to a buffer.
    bool loses_z_offset;
    PFNGLGETGRAPHICSRESETSTATUSPROC get_reset_status;
    bool nvx_memory_info;
    bool ati_memory_info;
} vb_extensions;

// Asks the current context.
vb_extensions vb_extensions_load(GLADloadfunc loader);

// Those of the device that this thread opened last. Tests clear some.
vb_extensions *vb_current_extensions(void);
