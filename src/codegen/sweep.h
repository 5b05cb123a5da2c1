// What a program is generated from: a stage (the channels, or one pass), and one of its sweeps over
// the volume. A stage has a sweep for each round of levelling, and one for its results.
#pragma once

#include "codegen/tuning.h"
#include "expr/graph.h"
#include "volume/volume.h"

// As a result, this keeps the channel as it was before the pass. VB_NO_NODE gives 0, or 1 in alpha.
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
    // Whether the mips are fed the means of pairs of rows, which takes a run of even length.
    enum { VB_ROWS_PAIRED_IF_POSSIBLE, VB_ROWS_PAIRED, VB_ROWS_SINGLE } rows;
    bool srgb; // the mips are fed r, g and b in linear light
    // ... or each result has a bit in these masks, which say what is done with it.
    unsigned stored;  // it is stored in a plane
    unsigned ranged;  // its least and greatest values are found
    unsigned counted; // it is counted in a histogram
} vb_sweep;

// Marks the nodes that the sweep's results need. Returns an stb_ds array with a flag for each node.
bool *vb_needed_nodes(const vb_graph *graph, const vb_sweep *sweep);
// Whether any of those nodes can differ from frame to frame.
bool vb_sweep_moves(const vb_stage_source *source, const vb_sweep *sweep, bool previous_moves);
// Which of the sweep's kept nodes this is, or -1.
int vb_kept_index(const vb_sweep *sweep, vb_node_id node);
// The size of a plane, and whether it is streamed.
vb_input_shape vb_plane_shape(const vb_stage_source *source, uint32_t plane);
// Whether the preset's own GLSL has this token outside its comments.
bool vb_own_glsl_has_word(const vb_stage_source *source, const char *word);
