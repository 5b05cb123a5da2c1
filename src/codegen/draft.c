#include "codegen/draft.h"

#include "codegen/glsl.h"

#include <math.h>
#include <stb_ds.h>

void vb_write_number(vb_shader_draft *draft, vb_text *text, uint32_t bits)
{
    size_t index = arrlenu(draft->program->numbers);
    arrput(draft->program->numbers, bits);
    vb_text_printf(text, "vb_numbers[%zu].%c", index / 4, "xyzw"[index % 4]);
}

void vb_write_value(const vb_shader_draft *draft, vb_text *text, vb_node_id node)
{
    const vb_node *nodes = draft->source->graph->nodes;
    if (nodes[node].op == VB_OP_CONSTANT)
        vb_text_printf(text, "uintBitsToFloat(0x%xu /* %g */)", vb_float_bits(nodes[node].value),
                       nodes[node].value);
    else
        vb_text_printf(text, "%sn%u", draft->schedule.uniform[node] ? "vb_" : "", node);
}

// Some compilers turn 0 * x into 0 even where x is NaN or infinite, and they find zeros in any
// arithmetic. Adding a zero that they cannot see keeps them from it.
static bool must_hide_factor(const vb_shader_draft *draft, vb_node_id node, uint32_t which)
{
    const vb_graph *graph = draft->source->graph;
    if (graph->nodes[node].op != VB_OP_MULTIPLY)
        return false;
    const vb_node *factor = &graph->nodes[vb_graph_argument(graph, node, which)];
    bool is_safe = factor->op == VB_OP_UNIFORM ||
                   (factor->op == VB_OP_CONSTANT && vb_float_bits(factor->value) != 0);
    return !is_safe &&
           isinf(draft->schedule.bounds[vb_graph_argument(graph, node, 1 - which)].most);
}

void vb_write_arguments(const vb_shader_draft *draft, vb_text *text, vb_node_id node,
                        uint32_t first, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        bool hidden = must_hide_factor(draft, node, first + i);
        vb_text_printf(text, "%s%s", i ? ", " : "(", hidden ? "vb_plain_add(vb_zero, " : "");
        vb_write_value(draft, text, vb_graph_argument(draft->source->graph, node, first + i));
        vb_text_printf(text, "%s", hidden ? ")" : "");
    }
    vb_text_printf(text, ")");
}

void vb_write_vector(const vb_shader_draft *draft, vb_text *text, vb_node_id node)
{
    vb_text_printf(text, "vec3");
    vb_write_arguments(draft, text, node, 0, 3);
}
