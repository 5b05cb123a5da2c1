#include "codegen/bounds.h"

#include <float.h>
#include <math.h>
#include <stb_ds.h>

static const vb_bound unknown = {.most = INFINITY, .least = FLT_MIN};

static vb_bound bound_of_number(const vb_node *node)
{
    double size = fabs(node->value);
    if (node->op == VB_OP_CONSTANT)
        return (vb_bound){.most = size, .least = size < FLT_MIN ? 1 : size / 2};
    return (vb_bound){.most = size <= 0x1p10 ? 0x1p10 : INFINITY,
                      .least = size == 0 || size >= 0x1p-16 ? 0x1p-17 : FLT_MIN};
}

// A sum that is not 0 is at least the last bit of each term that is not 0.
static vb_bound bound_of_sum(const vb_graph *graph, vb_node_id id, vb_bound a, vb_bound b)
{
    vb_bound sum = {.most = a.most + b.most,
                    .least = fmin(a.least, b.least) * 0x1p-25,
                    .plain = fmax(a.least, b.least) >= 0x1p-100};
    for (uint32_t i = 0; i < 2; i++) {
        const vb_node *term = &graph->nodes[vb_graph_argument(graph, id, i)];
        if (term->op == VB_OP_CONSTANT)
            sum.least = fmax(sum.least, fabs(term->value) * 0x1p-26);
    }
    return sum;
}

static vb_bound bound_of(const vb_graph *graph, const vb_bound *bounds, vb_node_id id)
{
    const vb_node *node = &graph->nodes[id];
    vb_bound of[3] = {unknown, unknown, unknown};
    for (uint32_t i = 0; i < node->argument_count && i < 3; i++)
        of[i] = bounds[vb_graph_argument(graph, id, i)];
    switch (node->op) {
    case VB_OP_CONSTANT:
    case VB_OP_UNIFORM:
        return bound_of_number(node);
    case VB_OP_POSITION:
        return (vb_bound){.most = 1, .least = 0x1p-16};
    case VB_OP_TIME:
        return (vb_bound){.most = 1, .least = 0x1p-33};
    case VB_OP_VOXEL:
        return (vb_bound){.most = 0x1p14, .least = 0x1p-16};
    case VB_OP_ADD:
    case VB_OP_SUBTRACT:
        return bound_of_sum(graph, id, of[0], of[1]);
    case VB_OP_MULTIPLY:
        return (vb_bound){.most = of[0].most * of[1].most,
                          .least = of[0].least * of[1].least / 2,
                          .plain = of[0].least * of[1].least >= 0x1p-120};
    case VB_OP_MIN:
    case VB_OP_MAX:
        return (vb_bound){.most = fmax(of[0].most, of[1].most),
                          .least = fmin(of[0].least, of[1].least),
                          .plain = isfinite(of[0].most) && isfinite(of[1].most)};
    case VB_OP_SIN:
    case VB_OP_COS: // halved, for the rounding that the bounds leave out
        return (vb_bound){.most = isfinite(of[0].most) ? 2 : INFINITY,
                          .least = FLT_MIN,
                          .plain = of[0].most <= 0.5 * VB_SMALL_ANGLE};
    case VB_OP_WEIGH:
        return (vb_bound){.most = of[0].most + of[1].most * of[2].most, .least = FLT_MIN};
    case VB_OP_LAYER:
        return node->argument_count ? unknown : (vb_bound){.most = 0x1p10, .least = FLT_MIN};
    case VB_OP_NEGATE:
    case VB_OP_ABS:
    case VB_OP_COMPONENT:
        return (vb_bound){.most = of[0].most, .least = of[0].least};
    default:
        return unknown;
    }
}

vb_bound *vb_bounds_of(const vb_graph *graph)
{
    vb_bound *bounds = NULL;
    arrsetlen(bounds, arrlenu(graph->nodes));
    for (vb_node_id id = 0; id < arrlenu(bounds); id++) {
        vb_bound bound = bound_of(graph, bounds, id);
        // Far enough from overflow that rounding cannot reach it. 0 times infinity lands here too.
        bound.most = bound.most < 0x1p100 ? bound.most : INFINITY;
        bound.least = fmax(bound.least, FLT_MIN);
        bounds[id] = bound;
    }
    return bounds;
}
