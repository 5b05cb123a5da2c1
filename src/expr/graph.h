// What an expression compiles to: operations on single floats, each distinct one stored once.
// A node's arguments come before it. Nodes that no channel needs may be present.
#pragma once

#include "expr/noise.h"

#include <math.h>

enum {
    VB_MAX_LAYERS = 384,    // distinct octaves in one graph
    VB_MAX_CELLS = 1 << 20, // along one axis of one octave
    VB_MAX_LEVELLINGS = 16, // autolevel, equalize and quantile nodes in one graph
    VB_MAX_PLANES = 32,     // input, prev and blurred channels that one graph reads
    VB_MAX_SIGMA = 256,     // of a blur
};

#define VB_PI 3.14159265358979323846

typedef uint32_t vb_node_id;
#define VB_NO_NODE UINT32_MAX

typedef enum {
    VB_OP_CONSTANT, // `value`, written into the shader
    VB_OP_UNIFORM,  // `value`, which may change without a new shader; `index` only tells them apart
    VB_OP_POSITION, // p along axis `index`
    VB_OP_VOXEL,    // voxel along axis `index`
    VB_OP_TIME,

    // Arithmetic: shaders/lib/math.glsl has a function vb_<name> for each.
    VB_OP_ADD,
    VB_OP_SUBTRACT,
    VB_OP_MULTIPLY,
    VB_OP_DIVIDE,
    VB_OP_NEGATE,
    VB_OP_ABS,
    VB_OP_MIN,
    VB_OP_MAX,
    VB_OP_FLOOR,
    VB_OP_SQRT,
    VB_OP_POW,
    VB_OP_EXP,
    VB_OP_LOG,
    VB_OP_SIN,
    VB_OP_COS,
    VB_OP_LESS,
    VB_OP_LESS_EQUAL,
    VB_OP_EQUAL,
    VB_OP_SELECT,     // condition, if not zero, if zero
    VB_OP_SMOOTHSTEP, // edge, edge, x
    VB_OP_WEIGH,      // sum, octave, weight: sum + octave * weight

    VB_OP_LAYER,     // layers[index]; no arguments at p, else the x, y and z of `at`
    VB_OP_CALL,      // calls[index]; the components of all its arguments, in order
    VB_OP_COMPONENT, // component `index` of a layer or call that has more than one
    VB_OP_FETCH,     // planes[index], which has the volume's size; dx, dy, dz
    VB_OP_SAMPLE,    // planes[index]; x, y, z
    VB_OP_AUTOLEVEL,
    VB_OP_EQUALIZE,
    VB_OP_QUANTILE, // of channel `index % 4` of input `index / 4`; a share in 0..1
} vb_op;

typedef struct {
    vb_op op;
    uint32_t index;
    double value;
    uint32_t first_argument; // in vb_graph.arguments
    uint32_t argument_count;
} vb_node;

// One octave of one noise, which the code calls a layer.
typedef struct {
    const vb_noise *noise;
    uint32_t cells[3]; // the volume's size for a noise without cells
    uint32_t seed;     // the call's own, without the preset's
    uint8_t choices[VB_NOISE_CHOICES];
    float knob;   // a multiple of 2^-20 if it shifts
    float evolve; // a multiple of 2^-20; 0 if it is the same in every frame
    bool planar;  // dims=2: z is ignored, and cells[2] is 1
} vb_layer;

// The nearest multiple of 2^-20, with ties going up.
static inline float vb_in_twenty_bits(double x)
{
    return (float)(floor(x * 0x1p20 + 0.5) / 0x1p20);
}

// Whether it is the second half of an octave.
static inline bool vb_layer_is_twin(const vb_layer *layer)
{
    return layer->noise->has_twin && layer->knob > 0;
}

// Rough operations for one voxel evaluated alone.
static inline unsigned vb_layer_cost(const vb_layer *layer)
{
    return layer->noise->cost * (layer->evolve > 0 ? 3 : 1);
}

// One channel of a source.
typedef struct {
    // A shrunk plane is its source averaged down to the volume's size, on each axis that is longer.
    enum { VB_PLANE_INPUT, VB_PLANE_PREVIOUS, VB_PLANE_BLUR, VB_PLANE_SHRUNK } kind;
    uint32_t source;  // the input's number, or the earlier plane that is blurred or shrunk
    unsigned channel; // of the input, which has it, or of prev
    double sigma;     // above 0
} vb_plane;

// Whether the plane is made from the earlier plane `source`.
static inline bool vb_plane_is_filtered(const vb_plane *plane)
{
    return plane->kind == VB_PLANE_BLUR || plane->kind == VB_PLANE_SHRUNK;
}

enum { VB_MAX_CALL_PARAMETERS = 16 };

typedef struct {
    char name[8]; // as GLSL spells it: float, int, uint, bool, vec3, ivec2, ...
    unsigned components;
} vb_glsl_type;

// A function of the preset's own GLSL.
typedef struct {
    char name[128];
    vb_glsl_type result;
    vb_glsl_type parameters[VB_MAX_CALL_PARAMETERS];
    unsigned parameter_count;
} vb_call;

// All are stb_ds arrays.
typedef struct {
    vb_node *nodes;
    vb_node_id *arguments;
    vb_layer *layers;
    vb_plane *planes;
    vb_call *calls;
} vb_graph;

static inline vb_node_id vb_graph_argument(const vb_graph *graph, vb_node_id node, uint32_t which)
{
    return graph->arguments[graph->nodes[node].first_argument + which];
}

// The channel of an input or of prev that a plane is, or is made from.
const vb_plane *vb_plane_origin(const vb_graph *graph, uint32_t plane);

bool vb_graph_same_arguments(const vb_graph *graph, vb_node_id a, vb_node_id b);

// "add", "less_equal", ...
const char *vb_op_name(vb_op op);

void vb_graph_free(vb_graph *graph);
