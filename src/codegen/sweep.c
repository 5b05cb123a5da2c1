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

vb_input_shape vb_plane_shape(const vb_stage_source *source, uint32_t plane)
{
    const vb_plane *origin = &source->graph->planes[plane];
    bool shrunk = origin->kind == VB_PLANE_SHRUNK;
    while (vb_plane_is_filtered(origin))
        origin = &source->graph->planes[origin->source];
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
