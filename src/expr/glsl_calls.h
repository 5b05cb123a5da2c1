// The preset's own GLSL functions, as expressions see them.
#pragma once

#include "expr/invocation.h"

enum { VB_MAX_OVERLOADS = 64 };

// Adds the functions that `text` defines to the scope. Whether it is valid GLSL is left to the
// compiler.
void vb_glsl_scan(vb_scope *scope, const char *text);

// Calls the overload of the scope's glsl[function] that fits the arguments.
bool vb_lower_glsl(const vb_invocation *call, uint32_t function, vb_value *result);
