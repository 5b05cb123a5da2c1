// Writes one GLSL statement for each node that a sweep needs.
#pragma once

#include "codegen/draft.h"

void vb_write_nodes(vb_shader_draft *draft);
