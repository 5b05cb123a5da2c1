// Short names for the nodes that formulas are made of.
//
// No call may have two arguments that build nodes: C leaves their order open, and with it the order
// of the graph.
#pragma once

#include "expr/value.h"

static inline vb_node_id add(vb_builder *builder, vb_node_id a, vb_node_id b)
{
    return vb_build_binary(builder, VB_OP_ADD, a, b);
}

static inline vb_node_id subtract(vb_builder *builder, vb_node_id a, vb_node_id b)
{
    return vb_build_binary(builder, VB_OP_SUBTRACT, a, b);
}

static inline vb_node_id multiply(vb_builder *builder, vb_node_id a, vb_node_id b)
{
    return vb_build_binary(builder, VB_OP_MULTIPLY, a, b);
}

static inline vb_node_id divide(vb_builder *builder, vb_node_id a, vb_node_id b)
{
    return vb_build_binary(builder, VB_OP_DIVIDE, a, b);
}

static inline vb_node_id one_minus(vb_builder *builder, vb_node_id x)
{
    return subtract(builder, vb_build_constant(builder, 1), x);
}

static inline vb_node_id less(vb_builder *builder, vb_node_id a, vb_node_id b)
{
    return vb_build_binary(builder, VB_OP_LESS, a, b);
}

static inline vb_node_id choose(vb_builder *builder, vb_node_id condition, vb_node_id if_true,
                                vb_node_id if_false)
{
    return vb_build(builder, VB_OP_SELECT, 0, (vb_node_id[]){condition, if_true, if_false}, 3);
}

static inline vb_value difference(vb_builder *builder, vb_value a, const vb_value *b)
{
    for (unsigned i = 0; i < a.width; i++)
        a.parts[i] = subtract(builder, a.parts[i], b->parts[i]);
    return a;
}

static inline vb_node_id dot(vb_builder *builder, const vb_value *a, const vb_value *b)
{
    vb_node_id sum = multiply(builder, a->parts[0], b->parts[0]);
    for (unsigned i = 1; i < a->width; i++)
        sum = add(builder, sum, multiply(builder, a->parts[i], b->parts[i]));
    return sum;
}

static inline vb_node_id length(vb_builder *builder, const vb_value *x)
{
    return vb_build_unary(builder, VB_OP_SQRT, dot(builder, x, x));
}

static inline vb_value normalized(vb_builder *builder, vb_value x)
{
    vb_node_id norm = length(builder, &x);
    for (unsigned i = 0; i < x.width; i++)
        x.parts[i] = divide(builder, x.parts[i], norm);
    return x;
}

static inline vb_value cross(vb_builder *builder, const vb_value *a, const vb_value *b)
{
    vb_value result = {.width = 3};
    for (unsigned i = 0; i < 3; i++) {
        unsigned j = (i + 1) % 3;
        unsigned k = (i + 2) % 3;
        vb_node_id first = multiply(builder, a->parts[j], b->parts[k]);
        result.parts[i] = subtract(builder, first, multiply(builder, a->parts[k], b->parts[j]));
    }
    return result;
}
