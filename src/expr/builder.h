// Makes a graph in which each distinct operation is stored once.
#pragma once

#include "expr/scope.h"

// What the CPU knows of a node.
typedef struct {
    vb_text_location place; // of the text that first needed the node
    bool known;             // made only of numbers and parameters
    bool tunable;           // a parameter is among them
    double value;           // if known: in double precision
} vb_node_facts;

typedef struct vb_builder_entry vb_builder_entry;

// Start from {.scope = ...}.
typedef struct {
    vb_scope *scope;
    vb_text_location place; // of the step being lowered
    vb_graph graph;
    vb_node_facts *facts;           // for each node
    vb_text_location *plane_places; // for each plane
    vb_builder_entry *entries;
} vb_builder;

void vb_builder_free(vb_builder *builder);

// The first word given to vb_build_identity, which keeps different kinds of thing apart.
enum { VB_ID_NODE, VB_ID_LAYER, VB_ID_PLANE, VB_ID_CALL, VB_ID_GAIN, VB_ID_WEIGHTS, VB_ID_SHARE };

// Interns a list of words: the result is the same for equal lists, and only for them.
uint32_t vb_build_identity(vb_builder *builder, const uint32_t *words, size_t count);

vb_node_id vb_build(vb_builder *builder, vb_op op, uint32_t index, const vb_node_id *arguments,
                    uint32_t count);
vb_node_id vb_build_unary(vb_builder *builder, vb_op op, vb_node_id x);
vb_node_id vb_build_binary(vb_builder *builder, vb_op op, vb_node_id a, vb_node_id b);
vb_node_id vb_build_constant(vb_builder *builder, double value);
vb_node_id vb_build_parameter(vb_builder *builder, uint32_t parameter);
// A uniform that the CPU worked out; `identity` is from vb_build_identity.
vb_node_id vb_build_weight(vb_builder *builder, uint32_t identity, double value);

// What identifies a known argument, such as a seed, when equal layers or planes are merged: its
// value, or the node itself if it depends on a parameter. So a change of parameter never merges or
// splits them, and needs no new shader.
vb_node_id vb_build_setting_id(vb_builder *builder, vb_node_id known);

// What tells layers apart where a parameter may decide their numbers.
typedef struct {
    vb_node_id seed; // this and the next two are from vb_build_setting_id
    vb_node_id knob;
    vb_node_id evolve;
    uint32_t first_cells; // of the call's first octave, if the layer evolves
} vb_layer_settings;

// `at` is NULL for p.
vb_node_id vb_build_layer(vb_builder *builder, const vb_layer *layer, vb_layer_settings settings,
                          const vb_node_id *at);
// `sigma` is from vb_build_setting_id.
uint32_t vb_build_plane(vb_builder *builder, vb_plane plane, vb_node_id sigma);
// `identity` names the overload.
vb_node_id vb_build_call(vb_builder *builder, const vb_call *call, uint32_t identity,
                         const vb_node_id *arguments, uint32_t count);
// Component `index` of a layer or call that has `width` of them.
vb_node_id vb_build_component(vb_builder *builder, vb_node_id whole, unsigned index,
                              unsigned width);
