#include "expr/shapes.h"

#include "expr/arithmetic.h"
#include "expr/maths.h"

static bool expect(const vb_invocation *call, unsigned which, unsigned width, const char *what)
{
    return vb_value_expect(call->builder, &call->arguments[which], width, what);
}

// The first `count` arguments become vectors of one width, which a float fills.
static bool match_first(vb_invocation call, unsigned count)
{
    call.count = count;
    return vb_match_widths(&call, true);
}

static vb_value thickened(vb_builder *builder, const vb_value *offset, const vb_value *radius)
{
    return (vb_value){.width = 1,
                      .parts = {subtract(builder, length(builder, offset), radius->parts[0])}};
}

// Rodrigues' formula.
bool vb_lower_rotate(const vb_invocation *call, vb_value *result)
{
    if (!expect(call, 0, 3, "what is rotated") || !expect(call, 1, 3, "the axis") ||
        !expect(call, 2, 1, "the angle"))
        return false;
    vb_builder *builder = call->builder;
    const vb_value *q = &call->arguments[0];
    vb_value axis = normalized(builder, call->arguments[1]);
    vb_node_id cosine = vb_build_unary(builder, VB_OP_COS, call->arguments[2].parts[0]);
    vb_node_id sine = vb_build_unary(builder, VB_OP_SIN, call->arguments[2].parts[0]);
    vb_value across = cross(builder, &axis, q);
    vb_node_id along = dot(builder, &axis, q);
    along = multiply(builder, along, one_minus(builder, cosine));
    *result = (vb_value){.width = 3};
    for (unsigned i = 0; i < 3; i++) {
        vb_node_id sum = multiply(builder, q->parts[i], cosine);
        sum = add(builder, sum, multiply(builder, across.parts[i], sine));
        result->parts[i] = add(builder, sum, multiply(builder, axis.parts[i], along));
    }
    return true;
}

bool vb_lower_sphere(const vb_invocation *call, vb_value *result)
{
    if (!match_first(*call, 1) || !expect(call, 1, 1, "the radius"))
        return false;
    *result = thickened(call->builder, &call->arguments[0], &call->arguments[1]);
    return true;
}

bool vb_lower_box(const vb_invocation *call, vb_value *result)
{
    if (!match_first(*call, 2))
        return false;
    vb_builder *builder = call->builder;
    vb_node_id zero = vb_build_constant(builder, 0);
    vb_value outside = call->arguments[0];
    vb_node_id farthest = VB_NO_NODE;
    for (unsigned i = 0; i < outside.width; i++) {
        vb_node_id beyond = subtract(builder, vb_build_unary(builder, VB_OP_ABS, outside.parts[i]),
                                     call->arguments[1].parts[i]);
        outside.parts[i] = vb_build_binary(builder, VB_OP_MAX, beyond, zero);
        farthest = i ? vb_build_binary(builder, VB_OP_MAX, farthest, beyond) : beyond;
    }
    vb_node_id inside = vb_build_binary(builder, VB_OP_MIN, farthest, zero);
    *result = (vb_value){.width = 1, .parts = {add(builder, length(builder, &outside), inside)}};
    return true;
}

bool vb_lower_torus(const vb_invocation *call, vb_value *result)
{
    if (!expect(call, 0, 3, "the position") || !expect(call, 1, 1, "the major radius") ||
        !expect(call, 2, 1, "the minor radius"))
        return false;
    const vb_node_id *q = call->arguments[0].parts;
    vb_value level = {.width = 2, .parts = {q[0], q[2]}};
    vb_value from_ring = {
        .width = 2,
        .parts = {thickened(call->builder, &level, &call->arguments[1]).parts[0], q[1]}};
    *result = thickened(call->builder, &from_ring, &call->arguments[2]);
    return true;
}

bool vb_lower_capsule(const vb_invocation *call, vb_value *result)
{
    if (!match_first(*call, 3) || !expect(call, 3, 1, "the radius"))
        return false;
    vb_builder *builder = call->builder;
    vb_value offset = difference(builder, call->arguments[0], &call->arguments[1]);
    vb_value spine = difference(builder, call->arguments[2], &call->arguments[1]);
    vb_node_id square = dot(builder, &spine, &spine);
    vb_node_id share = divide(builder, dot(builder, &offset, &spine), square);
    // Ends that coincide make a sphere.
    share = choose(builder, square, vb_formula_saturate(builder, &share), square);
    for (unsigned i = 0; i < spine.width; i++)
        spine.parts[i] = multiply(builder, spine.parts[i], share);
    offset = difference(builder, offset, &spine);
    *result = thickened(builder, &offset, &call->arguments[3]);
    return true;
}
