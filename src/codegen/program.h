// Turns a stage's graph into a compute shader, and writes the helper shaders. Needs no device.
#pragma once

#include "base/text.h"
#include "expr/graph.h"
#include "volume/volume.h"

// How a kind of device likes its work. None of it changes a voxel.
typedef struct {
    unsigned lanes;           // invocations along x in a work group
    unsigned longest_run;     // voxels along y for each invocation
    bool single_step;         // an invocation takes no further runs along x
    unsigned hoisted_layers;  // whose y and z terms fit in the registers from one run to the next
    unsigned work_alone;      // operations in warped layers, beyond which runs no longer pay
    unsigned slices_in_group; // for stages without noise, whose slices share reads in the cache
    bool unrolls_columns;     // of a search for points along a run
    bool gathers;             // a 2x2 block of texels costs no more than one
    // Leaves out the checks that bounds.h shows to be needless. Not for NVIDIA: see vb_settle().
    bool skips_checks;
    // Bounds on the code that is written out, in rough operations. They set the time to compile.
    unsigned layer_code;
    unsigned voxel_code;
} vb_tuning;

// A result that is what the channel held before the pass. VB_NO_NODE is 0, or 1 for alpha.
#define VB_PREVIOUS_VALUE (VB_NO_NODE - 1)

typedef struct {
    vb_size size;
    bool streamed; // only the box being baked is on the device
} vb_input_shape;

// The pieces of a preset's own GLSL follow each other from this line number on, with a line break
// between them. Numbered source strings would be neater, but Mesa drops them from some messages.
enum { VB_FIRST_OWN_LINE = 20001 };

// What all the programs of one stage have in common.
typedef struct {
    const vb_graph *graph;
    vb_size size;
    uint32_t seed;
    bool clamp_edges;
    const vb_input_shape *inputs;
    const char *const *glsl; // the preset's own
    size_t glsl_count;
    vb_tuning tuning;
} vb_stage_source;

// One sweep of a stage over the volume.
typedef struct {
    vb_node_id results[4];
    vb_node_id kept[VB_MAX_LEVELLINGS]; // nodes whose values an earlier sweep left in planes
    unsigned kept_count;

    // Either the results are the output ...
    const vb_format *format;
    bool stores_slab;
    bool feeds_mips;
    bool srgb; // the mips are fed r, g and b in linear light
    // ... or each has a bit in these.
    unsigned stored;  // in a plane
    unsigned ranged;  // least and most
    unsigned counted; // a histogram
} vb_sweep;

// What a texture unit must hold.
typedef struct {
    enum { VB_READS_PLANE, VB_READS_KEPT, VB_READS_PREVIOUS } kind;
    uint32_t index; // in the graph's planes, the sweep's kept nodes, or the channels
} vb_texture_use;

// Three numbers that are known only once a levelling node's operand has been measured.
typedef struct {
    vb_node_id node;
    size_t first_number;
} vb_level_use;

// A layer that reads lists of points, and the program that makes them.
typedef struct {
    vb_layer layer;
    uint32_t brick[3];
    vb_text glsl;
} vb_list_use;

// The lists are stb_ds arrays.
typedef struct {
    vb_text glsl;
    unsigned run;
    unsigned slices;     // in a work group
    unsigned most_steps; // along x for one invocation, within llvmpipe's loop budget
    uint64_t cost;       // rough operations for each voxel
    bool pairs_rows;     // the floats for the mips hold the means of pairs of rows
    bool streams_inputs;
    uint32_t *numbers; // the uniform block
    vb_texture_use *textures;
    vb_level_use *levels;
    vb_list_use *lists;
} vb_program;

// Mirrors shaders/lib/stage.glsl.
enum {
    VB_UNIFORM_BOX_FIRST,
    VB_UNIFORM_BOX_END,
    VB_UNIFORM_SLAB_ORIGIN,
    VB_UNIFORM_FLOATS_PLACE,
    VB_UNIFORM_OPTIONS,
    VB_UNIFORM_LISTED_FIRST,
    VB_UNIFORM_LISTED_SIZE,
};
enum { VB_BUFFER_STATUS, VB_BUFFER_LISTS, VB_BUFFER_RANKS, VB_BUFFER_TABLE };

typedef struct {
    uint32_t spoilt_voxel[3];
    uint32_t spoilt_channel; // plus 1
    uint32_t clipped[4][2];  // low and high word
    uint32_t least[4];
    uint32_t most[4];
    uint32_t ran_out_of_loops;
    uint32_t padding[3];
} vb_device_status;

void vb_program_generate(const vb_stage_source *source, const vb_sweep *sweep, vb_program *program);
void vb_program_free(vb_program *program);

// Marks the nodes that the sweep's results need. Returns an stb_ds array with a flag for each node.
bool *vb_needed_nodes(const vb_graph *graph, const vb_sweep *sweep);
// Which of the sweep's kept nodes this is, or -1.
int vb_kept_index(const vb_sweep *sweep, vb_node_id node);
// The size of a plane, and whether it is streamed.
vb_input_shape vb_plane_shape(const vb_stage_source *source, uint32_t plane);

// The bits of the nearest float; 0 for one too small to be normal.
uint32_t vb_float_bits(double value);

enum { VB_HELPER_RUN = 8 }; // voxels along y for each invocation of the mip and blur programs
