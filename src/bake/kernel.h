// One sweep's program, ready to run over any box.
#pragma once

#include "bake/brick_points.h"
#include "bake/input_planes.h"
#include "bake/kernel_code.h"
#include "bake/slab.h"

// The parameters of one levelling node, as shaders/lib/levelling.glsl takes it.
typedef struct {
    vb_node_id node;
    uint32_t numbers[3];
} vb_levelling;

// All of a stage's levelling, for one of its repeats.
typedef struct {
    vb_levelling levellings[VB_MAX_LEVELLINGS];
    unsigned count;
    GLuint ranks;
} vb_levels;

// What a stage's programs read.
typedef struct {
    vb_input_planes *inputs;
    const GLuint *previous; // by channel
    GLuint *filtered;       // stb_ds array by plane: the blurred and shrunk ones
    GLuint kept[VB_MAX_LEVELLINGS];
    vb_levels *levels;
} vb_kernel_operands;

// A mip level's unrounded voxels, from which the next is made. Slice z lies at
// (z - origin) % depth.
typedef struct {
    GLuint texture;
    uint32_t origin[3];
    uint32_t depth;
} vb_mip_floats;

void vb_set_floats_place(GLint location, const vb_mip_floats *floats);

// Where a stage's programs write.
typedef struct {
    vb_slab slab;
    vb_mip_floats floats;
    GLuint planes[4];
    bool counting_again; // the second sweep of equalize, over its crowded bins
} vb_kernel_targets;

typedef struct {
    vb_session *session;
    vb_kernel_code code;
    vb_brick_points brick_points;
    GLuint compiled;
    uint64_t compiled_in_stream; // the session's stream_count for which `compiled` is good
    GLuint numbers;
    unsigned uniforms; // a bit for each location that the compiler kept
} vb_kernel;

// Compiling waits for the first run. `voxels` is how many the kernel will bake, or 0 if unknown.
void vb_kernel_init(vb_kernel *kernel, vb_session *session, const vb_stage_source *source,
                    const vb_sweep *sweep, double voxels);
void vb_kernel_free(vb_kernel *kernel);

// How many voxels keep one dispatch short.
uint64_t vb_kernel_dispatch_voxels(const vb_kernel *kernel);

bool vb_kernel_run(vb_kernel *kernel, const vb_kernel_operands *operands, vb_box box,
                   const vb_kernel_targets *targets, vb_error *error);

GLuint vb_operand_plane(const vb_kernel_operands *operands, const vb_graph *graph, uint32_t plane);
