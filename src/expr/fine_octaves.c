#include "expr/fine_octaves.h"

#include <math.h>
#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED = 6 };

static const double least_noted_weight = 0.05;

// The part of a node's weight that passes to one of its arguments: an octave's share of its call,
// or a plain factor below 1.
static double share_of_argument(const vb_graph *graph, vb_node_id id, uint32_t argument)
{
    vb_op op = graph->nodes[id].op;
    if (op != VB_OP_MULTIPLY && (op != VB_OP_WEIGH || argument != 1))
        return 1;
    const vb_node *factor =
        &graph->nodes[vb_graph_argument(graph, id, op == VB_OP_WEIGH ? 2 : 1 - argument)];
    bool is_number = factor->op == VB_OP_CONSTANT || factor->op == VB_OP_UNIFORM;
    return is_number ? fmin(fabs(factor->value), 1) : 1;
}

// An stb_ds array of each node's greatest weight in a channel, from 0 to 1.
static double *weigh_nodes(const vb_graph *graph)
{
    double *weights = NULL;
    for (size_t i = 0; i < arrlenu(graph->nodes); i++)
        arrput(weights, -1);
    for (vb_node_id id = (vb_node_id)arrlenu(weights); id-- > 0;) {
        if (weights[id] < 0) // no node uses it, so it is a channel
            weights[id] = 1;
        for (uint32_t i = 0; i < graph->nodes[id].argument_count; i++) {
            double *weight = &weights[vb_graph_argument(graph, id, i)];
            *weight = fmax(*weight, weights[id] * share_of_argument(graph, id, i));
        }
    }
    return weights;
}

// Whether a layer is sampled at p along an axis, or at p plus something. Any other `at` may scale
// the cells, so their size is unknown.
static bool follows_p(const vb_graph *graph, vb_node_id layer, uint32_t axis)
{
    if (graph->nodes[layer].argument_count == 0)
        return true;
    vb_node_id at = vb_graph_argument(graph, layer, axis);
    while (graph->nodes[at].op == VB_OP_ADD || graph->nodes[at].op == VB_OP_SUBTRACT) {
        vb_node_id second = vb_graph_argument(graph, at, 1);
        at = graph->nodes[second].op == VB_OP_POSITION ? second : vb_graph_argument(graph, at, 0);
    }
    return graph->nodes[at].op == VB_OP_POSITION && graph->nodes[at].index == axis;
}

static bool is_fine_layer(const vb_graph *graph, vb_node_id id, const uint32_t size[3])
{
    if (graph->nodes[id].op != VB_OP_LAYER ||
        vb_layer_is_twin(&graph->layers[graph->nodes[id].index]))
        return false;
    const uint32_t *cells = graph->layers[graph->nodes[id].index].cells;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (size[axis] > 1 && cells[axis] > size[axis] && follows_p(graph, id, axis))
            return true;
    }
    return false;
}

void vb_graph_note_fine_octaves(const vb_graph *graph, const uint32_t size[3], vb_text *notes)
{
    double *weights = weigh_nodes(graph);
    vb_text names = {0}, seen = {0};
    unsigned count = 0;
    double total = 0;
    for (vb_node_id id = 0; id < arrlenu(weights); id++) {
        if (weights[id] == 0 || !is_fine_layer(graph, id, size))
            continue;
        total += weights[id];
        const vb_layer *layer = &graph->layers[graph->nodes[id].index];
        // Layers that differ only in their seed or their component have one name.
        char *name = vb_string_printf(", %s at %ux%ux%u cells", layer->noise->name, layer->cells[0],
                                      layer->cells[1], layer->cells[2]);
        if (!seen.data || !strstr(seen.data, name)) {
            vb_text_printf(&seen, "%s", name);
            if (++count <= MOST_NAMED)
                vb_text_printf(&names, "%s", name + (count > 1 ? 0 : strlen(", ")));
        }
        free(name);
    }
    if (count > MOST_NAMED)
        vb_text_printf(&names, " and %u more", count - MOST_NAMED);
    if (total >= least_noted_weight)
        vb_text_printf(notes,
                       "octaves finer than the %ux%ux%u voxels alias instead of adding detail: %s; "
                       "use fewer cells or octaves, or a larger size\n",
                       size[0], size[1], size[2], names.data);
    vb_text_free(&names);
    vb_text_free(&seen);
    arrfree(weights);
}
