#include "expr/prune.h"

#include "base/memory.h"

#include <stb_ds.h>
#include <stdlib.h>

// For each item of the built graph: 0 if it is not needed, else 1 until it is copied, and then its
// new number plus 1.
typedef struct {
    const vb_builder *from;
    vb_graph *to;
    uint32_t *nodes;
    uint32_t *planes;
    uint32_t *calls;
    uint32_t uniforms;
    uint32_t levellings;
    size_t operations;
    uint32_t named_planes; // all but the shrunk ones, which a preset does not ask for
} pruning;

static bool reads_plane(vb_op op)
{
    return op == VB_OP_FETCH || op == VB_OP_SAMPLE;
}

static void mark_needed(pruning *self)
{
    const vb_graph *graph = &self->from->graph;
    for (vb_node_id id = (vb_node_id)arrlenu(graph->nodes); id-- > 0;) {
        const vb_node *node = &graph->nodes[id];
        if (!self->nodes[id])
            continue;
        for (uint32_t i = 0; i < node->argument_count; i++)
            self->nodes[vb_graph_argument(graph, id, i)] = 1;
        if (reads_plane(node->op))
            self->planes[node->index] = 1;
    }
    for (size_t i = arrlenu(graph->planes); i-- > 0;)
        if (self->planes[i] && vb_plane_is_filtered(&graph->planes[i]))
            self->planes[graph->planes[i].source] = 1;
}

static bool within(const pruning *self, vb_text_location place, size_t count, size_t limit,
                   const char *what)
{
    return count <= limit ||
           vb_scope_fail(self->from->scope, place,
                         "too many %s: the limit is %zu for the channels, and for each pass", what,
                         limit);
}

static bool copy_plane(pruning *self, size_t index)
{
    vb_plane plane = self->from->graph.planes[index];
    if (vb_plane_is_filtered(&plane))
        plane.source = self->planes[plane.source] - 1;
    arrput(self->to->planes, plane);
    self->planes[index] = (uint32_t)arrlenu(self->to->planes);
    self->named_planes += plane.kind != VB_PLANE_SHRUNK;
    return within(self, self->from->plane_places[index], self->named_planes, VB_MAX_PLANES,
                  "channels of inputs, prev and blurs");
}

static uint32_t copy_subject(pruning *self, const vb_node *node)
{
    const vb_graph *from = &self->from->graph;
    if (node->op == VB_OP_UNIFORM)
        return self->uniforms++;
    if (reads_plane(node->op))
        return self->planes[node->index] - 1;
    if (node->op == VB_OP_LAYER) {
        arrput(self->to->layers, from->layers[node->index]);
        return (uint32_t)arrlenu(self->to->layers) - 1;
    }
    if (node->op != VB_OP_CALL)
        return node->index;
    if (!self->calls[node->index]) {
        arrput(self->to->calls, from->calls[node->index]);
        self->calls[node->index] = (uint32_t)arrlenu(self->to->calls);
    }
    return self->calls[node->index] - 1;
}

// Octaves of one noise at one position can share their code, in a loop.
static bool is_new_warp(const vb_graph *graph, vb_node_id id)
{
    const vb_noise *noise = graph->layers[graph->nodes[id].index].noise;
    for (vb_node_id earlier = 0; earlier < id; earlier++) {
        const vb_node *node = &graph->nodes[earlier];
        if (node->op == VB_OP_LAYER && graph->layers[node->index].noise == noise &&
            vb_graph_same_arguments(graph, earlier, id))
            return false;
    }
    return graph->nodes[id].argument_count > 0;
}

// How many additions take a driver as long to compile as this node. Its time and memory grow with
// the square of the sum, which at the limit comes to about 10 s and 1 GB on llvmpipe.
static size_t operations_in(const vb_graph *graph, vb_node_id id)
{
    switch (graph->nodes[id].op) {
    case VB_OP_LAYER:
        if (!is_new_warp(graph, id))
            return 1;
        return vb_layer_cost(&graph->layers[graph->nodes[id].index]) > 500 ? 512 : 256;
    case VB_OP_POW:
        return 128;
    case VB_OP_LOG:
    case VB_OP_SMOOTHSTEP:
    case VB_OP_SAMPLE:
        return 64;
    case VB_OP_DIVIDE:
    case VB_OP_SQRT:
    case VB_OP_EXP:
    case VB_OP_SIN:
    case VB_OP_COS:
        return 32;
    default:
        return 1;
    }
}

static bool copy_node(pruning *self, vb_node_id id)
{
    const vb_graph *from = &self->from->graph;
    vb_node node = from->nodes[id];
    node.index = copy_subject(self, &node);
    node.first_argument = (uint32_t)arrlenu(self->to->arguments);
    for (uint32_t i = 0; i < node.argument_count; i++)
        arrput(self->to->arguments, self->nodes[vb_graph_argument(from, id, i)] - 1);
    arrput(self->to->nodes, node);
    self->nodes[id] = (uint32_t)arrlenu(self->to->nodes);
    self->operations += operations_in(self->to, self->nodes[id] - 1);
    self->levellings +=
        node.op == VB_OP_AUTOLEVEL || node.op == VB_OP_EQUALIZE || node.op == VB_OP_QUANTILE;

    vb_text_location place = self->from->facts[id].place;
    return within(self, place, self->operations, VB_MAX_OPERATIONS,
                  "operations (pow, sin, a division or a warped noise counts as many)") &&
           within(self, place, arrlenu(self->to->layers), VB_MAX_LAYERS, "octave layers") &&
           within(self, place, self->levellings, VB_MAX_LEVELLINGS,
                  "uses of autolevel and equalize (a match counts as two)");
}

bool vb_graph_prune(const vb_builder *builder, vb_node_id channels[4], vb_graph *graph)
{
    size_t nodes = arrlenu(builder->graph.nodes);
    size_t planes = arrlenu(builder->graph.planes);
    uint32_t *numbers = vb_allocate(nodes + planes + arrlenu(builder->graph.calls) + 1,
                                    sizeof *numbers, builder->scope->error);
    if (!numbers)
        return false;
    pruning self = {.from = builder,
                    .to = graph,
                    .nodes = numbers,
                    .planes = numbers + nodes,
                    .calls = numbers + nodes + planes};
    for (unsigned i = 0; i < 4; i++)
        if (channels[i] != VB_NO_NODE)
            self.nodes[channels[i]] = 1;
    mark_needed(&self);

    bool ok = true;
    for (size_t i = 0; ok && i < planes; i++)
        ok = !self.planes[i] || copy_plane(&self, i);
    for (vb_node_id id = 0; ok && id < nodes; id++)
        ok = !self.nodes[id] || copy_node(&self, id);
    for (unsigned i = 0; i < 4; i++)
        if (channels[i] != VB_NO_NODE)
            channels[i] = self.nodes[channels[i]] - 1;
    free(numbers);
    return ok;
}
