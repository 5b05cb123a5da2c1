// Small pieces of GLSL text that every generated program is made from.
#pragma once

#include "base/text.h"
#include "codegen/tuning.h"
#include "volume/volume.h"

// The version line, the constants of interface.h and the tuning, and the unrolling macros.
void vb_glsl_begin(vb_text *glsl, vb_tuning tuning, unsigned run);
// Appends shaders/<name>.
void vb_glsl_include(vb_text *glsl, const char *name);
void vb_glsl_define(vb_text *glsl, const char *name, long long value);
void vb_glsl_flag(vb_text *glsl, const char *name, bool value);
// Defines `macro(body)`, which repeats the body with the constant `index` from 0 to count - 1.
void vb_glsl_define_unrolled(vb_text *glsl, const char *macro, char index, unsigned count);
// Undefines every macro that was defined from byte `start` on.
void vb_glsl_undefine_since(vb_text *glsl, size_t start);

// The volume's constants, and the hashes and positions that use them.
void vb_glsl_volume(vb_text *glsl, vb_size size);
void vb_glsl_format(vb_text *glsl, const vb_format *format, bool stores_slab);

// The bits of the nearest float; 0 for one too small to be normal.
uint32_t vb_float_bits(double value);

const char *vb_glsl_float_type(unsigned components);
