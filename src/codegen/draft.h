// The sections of a sweep's program while they are being written.
#pragma once

#include "codegen/program.h"
#include "codegen/schedule.h"

typedef struct {
    const vb_stage_source *source;
    const vb_sweep *sweep;
    vb_schedule schedule;
    vb_program *program;

    vb_text noises;   // instances of the files in shaders/noise/
    vb_text globals;  // what the three functions below hand to each other
    vb_text prepare;  // bodies of vb_prepare(),
    vb_text walk;     // vb_walk()
    vb_text evaluate; // and vb_evaluate()
    vb_text calls;    // wrappers of the preset's own functions

    // An stb_ds array, for each instance in `noises`: its layer if others may call it too, or NULL.
    const vb_layer **instances;
    bool equalizes;
    bool evolves;
} vb_shader_draft;

// Adds a word to the uniform block, and appends the GLSL that reads it to `text`.
void vb_write_number(vb_shader_draft *draft, vb_text *text, uint32_t bits);
// Appends a node's variable, or its constant.
void vb_write_value(const vb_shader_draft *draft, vb_text *text, vb_node_id node);
// Appends `count` of a node's arguments, in brackets.
void vb_write_arguments(const vb_shader_draft *draft, vb_text *text, vb_node_id node,
                        uint32_t first, uint32_t count);
// Appends a node's three arguments as a vec3.
void vb_write_vector(const vb_shader_draft *draft, vb_text *text, vb_node_id node);
