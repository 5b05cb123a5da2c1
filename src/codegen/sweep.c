#include "codegen/sweep.h"

#include "base/memory.h"
#include "expr/glsl_lexer.h"

#include <stb_ds.h>

int vb_kept_index(const vb_sweep *sweep, vb_node_id node)
{
    for (unsigned i = 0; i < sweep->kept_count; i++) {
        if (sweep->kept[i] == node)
            return (int)i;
    }
    return -1;
}

bool *vb_needed_nodes(const vb_graph *graph, const vb_sweep *sweep)
{
    bool *needed = NULL;
    for (size_t i = 0; i < arrlenu(graph->nodes); i++)
        arrput(needed, false);
    for (unsigned i = 0; i < 4; i++) {
        if (sweep->results[i] < arrlenu(needed))
            needed[sweep->results[i]] = true;
    }
    for (vb_node_id node = (vb_node_id)arrlenu(needed); node-- > 0;) {
        if (!needed[node] || vb_kept_index(sweep, node) >= 0)
            continue;
        for (uint32_t i = 0; i < graph->nodes[node].argument_count; i++)
            needed[vb_graph_argument(graph, node, i)] = true;
    }
    return needed;
}

bool vb_sweep_moves(const vb_stage_source *source, const vb_sweep *sweep, bool previous_moves)
{
    const vb_graph *graph = source->graph;
    bool *needed = vb_needed_nodes(graph, sweep);
    bool moves = false;
    bool calls = false;
    for (vb_node_id id = 0; id < arrlenu(needed); id++) {
        const vb_node *node = &graph->nodes[id];
        if (!needed[id])
            continue;
        moves |= node->op == VB_OP_TIME ||
                 (node->op == VB_OP_LAYER && graph->layers[node->index].evolve > 0);
        if (node->op == VB_OP_FETCH || node->op == VB_OP_SAMPLE)
            moves |=
                previous_moves && vb_plane_origin(graph, node->index)->kind == VB_PLANE_PREVIOUS;
        calls |= node->op == VB_OP_CALL;
    }
    arrfree(needed);
    return moves || (calls && vb_own_glsl_has_word(source, "vb_time"));
}

vb_input_shape vb_plane_shape(const vb_stage_source *source, uint32_t plane)
{
    const vb_plane *origin = vb_plane_origin(source->graph, plane);
    bool shrunk = source->graph->planes[plane].kind == VB_PLANE_SHRUNK;
    if (origin->kind != VB_PLANE_INPUT)
        return (vb_input_shape){.size = source->size};
    vb_input_shape shape = source->inputs[origin->source];
    for (unsigned axis = 0; shrunk && axis < 3; axis++)
        shape.size.axis[axis] = VB_MIN(shape.size.axis[axis], source->size.axis[axis]);
    return shape;
}

bool vb_own_glsl_has_word(const vb_stage_source *source, const char *word)
{
    for (size_t i = 0; i < source->glsl_count; i++) {
        if (vb_glsl_has_word(source->glsl[i], word))
            return true;
    }
    return false;
}
