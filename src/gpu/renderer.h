// What a GL_RENDERER string says about a device. OpenGL has no query for it.
#pragma once

// From the slowest to the fastest.
typedef enum {
    VB_RENDERER_SOFTWARE,
    VB_RENDERER_GPU, // integrated, or of unknown make
    VB_RENDERER_DISCRETE_GPU,
} vb_renderer_kind;

vb_renderer_kind vb_renderer_classify(const char *renderer);
