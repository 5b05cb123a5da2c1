// Cuts a preset's own GLSL down to what a stored recipe needs, since volumes get shipped.
#pragma once

#include "base/text.h"

// Appends `code` without comments, `#if 0` blocks, and the functions that nothing reaches from a
// name in `callers`, a macro or a global. Overloads and prototypes go by their name. All functions
// stay where macros or conditionals hide which names or brackets the compiler will see.
void vb_strip_glsl(const char *code, const char *callers, vb_text *stripped);
