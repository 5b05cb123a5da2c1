// Kinds of file and pixel formats that volbake does not read, so that an error can name them.
#pragma once

#include "base/file.h"

typedef struct {
    const char *title; // with its article
    const char *advice;
    size_t offset; // of the signature
    const char *signature;
    size_t signature_size;
} vb_unsupported_file;

// By a file's first bytes. NULL if there is none.
const vb_unsupported_file *vb_unsupported_file_for(const void *start, size_t size);

typedef enum { VB_DXGI, VB_VULKAN, VB_OPENGL, VB_FOUR_CC } vb_format_registry;

// Fails with the name of the pixel format that has this code, and with what to do.
bool vb_unsupported_format_fail(const vb_file *file, vb_format_registry registry, uint32_t code,
                                vb_error *error);
