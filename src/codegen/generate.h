// Puts a sweep's compute shader together from the files in shaders/ and generated glue. It needs no
// device.
#pragma once

#include "codegen/program.h"
#include "codegen/sweep.h"

// Release the program with vb_program_free().
void vb_program_generate(const vb_stage_source *source, const vb_sweep *sweep, vb_program *program);
