#include "expr/graph.h"

#include <stb_ds.h>

const vb_plane *vb_plane_origin(const vb_graph *graph, uint32_t plane)
{
    const vb_plane *origin = &graph->planes[plane];
    while (vb_plane_is_filtered(origin))
        origin = &graph->planes[origin->source];
    return origin;
}

bool vb_graph_same_arguments(const vb_graph *graph, vb_node_id a, vb_node_id b)
{
    uint32_t count = graph->nodes[a].argument_count;
    bool same = count == graph->nodes[b].argument_count;
    for (uint32_t i = 0; same && i < count; i++)
        same = vb_graph_argument(graph, a, i) == vb_graph_argument(graph, b, i);
    return same;
}

const char *vb_op_name(vb_op op)
{
    static const char *const names[] = {
        [VB_OP_CONSTANT] = "constant",
        [VB_OP_UNIFORM] = "uniform",
        [VB_OP_POSITION] = "position",
        [VB_OP_VOXEL] = "voxel",
        [VB_OP_TIME] = "time",
        [VB_OP_ADD] = "add",
        [VB_OP_SUBTRACT] = "subtract",
        [VB_OP_MULTIPLY] = "multiply",
        [VB_OP_DIVIDE] = "divide",
        [VB_OP_NEGATE] = "negate",
        [VB_OP_ABS] = "abs",
        [VB_OP_MIN] = "min",
        [VB_OP_MAX] = "max",
        [VB_OP_FLOOR] = "floor",
        [VB_OP_SQRT] = "sqrt",
        [VB_OP_POW] = "pow",
        [VB_OP_EXP] = "exp",
        [VB_OP_LOG] = "log",
        [VB_OP_SIN] = "sin",
        [VB_OP_COS] = "cos",
        [VB_OP_LESS] = "less",
        [VB_OP_LESS_EQUAL] = "less_equal",
        [VB_OP_EQUAL] = "equal",
        [VB_OP_SELECT] = "select",
        [VB_OP_SMOOTHSTEP] = "smoothstep",
        [VB_OP_WEIGH] = "weigh",
        [VB_OP_LAYER] = "layer",
        [VB_OP_CALL] = "call",
        [VB_OP_COMPONENT] = "component",
        [VB_OP_FETCH] = "fetch",
        [VB_OP_SAMPLE] = "sample",
        [VB_OP_AUTOLEVEL] = "autolevel",
        [VB_OP_EQUALIZE] = "equalize",
        [VB_OP_QUANTILE] = "quantile",
    };
    return names[op];
}

void vb_graph_free(vb_graph *graph)
{
    arrfree(graph->nodes);
    arrfree(graph->arguments);
    arrfree(graph->layers);
    arrfree(graph->planes);
    arrfree(graph->calls);
}
