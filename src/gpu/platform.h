// The two ways to get a context. Each system's folder provides them, for context.c.
#pragma once

#include "base/error.h"

#include <glad/gl.h>

typedef struct vb_platform_context vb_platform_context;
struct vb_platform_context {
    GLADloadfunc loader;
    bool (*make_current)(vb_platform_context *context, bool current);
    void (*destroy)(vb_platform_context *context);
};

// Devices that need no window: EGL's.
unsigned vb_headless_device_count(void);
bool vb_headless_device_is_software(unsigned number);
vb_platform_context *vb_headless_open(unsigned number, vb_error *error);

vb_platform_context *vb_hidden_window_open(vb_error *error);
