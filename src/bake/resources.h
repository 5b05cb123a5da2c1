// Checks the uniforms and buffers that a linked program uses.
#pragma once

#include "base/error.h"

#include <glad/gl.h>

// Fails if the preset's own GLSL uses a uniform or buffer of its own, which would silently read as
// 0. `glsl` is the program's whole text.
bool vb_check_own_resources(GLuint program, const char *glsl, vb_error *error);

// A bit for the location of each integer vector uniform that the compiler kept. Setting one that
// it dropped is an error on some drivers.
unsigned vb_active_uniforms(GLuint program);
