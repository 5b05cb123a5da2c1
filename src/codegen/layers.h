// Instantiates the noise templates, and writes the glue that calls them.
//
// GLSL has no templates, so a noise's file and its walk are pasted once for each set of options and
// shape of run. T(name) gives each copy its own names.
#pragma once

#include "codegen/draft.h"

// Writes the whole group of layers that starts at this node, and nothing for a group's later nodes.
void vb_write_layer(vb_shader_draft *draft, vb_node_id node);
// Gives the preset's own GLSL each vb_<noise>() that it names.
void vb_write_public_noises(vb_shader_draft *draft);
