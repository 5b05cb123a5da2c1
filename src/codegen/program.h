// A generated compute shader, and what must be bound and set to run it.
#pragma once

#include "base/text.h"
#include "expr/graph.h"

// What a texture unit must hold.
typedef struct {
    enum { VB_READS_PLANE, VB_READS_KEPT, VB_READS_PREVIOUS } kind;
    uint32_t index; // in the graph's planes, the sweep's kept nodes, or the channels
} vb_texture_use;

// Where the three parameters of a levelling node go in the uniform block, once measured.
typedef struct {
    vb_node_id node;
    size_t first_number;
} vb_levelling_use;

// A layer that reads a list of points for each brick of voxels, and the program that lists them.
typedef struct {
    vb_layer layer;
    uint32_t brick[3];
    vb_text glsl;
} vb_brick_list_use;

// The lists are stb_ds arrays.
typedef struct {
    vb_text glsl;
    unsigned run;
    unsigned slices;      // in a work group
    unsigned most_steps;  // along x for one invocation, within llvmpipe's loop budget
    unsigned word_voxels; // neighbours along x in each store to a buffer; 0 with none
    uint64_t cost;        // rough operations for each voxel
    uint64_t code;        // and in the program
    bool pairs_rows;      // the floats for the mips hold the means of pairs of rows
    bool streams_inputs;
    uint32_t *numbers; // the uniform block, which starts with room for a vb_moment
    vb_texture_use *textures;
    vb_levelling_use *levellings;
    vb_brick_list_use *brick_lists;
} vb_program;

void vb_program_free(vb_program *program);
