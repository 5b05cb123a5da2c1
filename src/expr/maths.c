// No call here has two arguments that build nodes: C leaves their order open, and with it the
// order of the graph.
#include "expr/maths.h"

enum { MOST_ARGUMENTS = 5 };

static vb_node_id add(vb_builder *builder, vb_node_id a, vb_node_id b)
{
    return vb_build_binary(builder, VB_OP_ADD, a, b);
}

static vb_node_id subtract(vb_builder *builder, vb_node_id a, vb_node_id b)
{
    return vb_build_binary(builder, VB_OP_SUBTRACT, a, b);
}

static vb_node_id multiply(vb_builder *builder, vb_node_id a, vb_node_id b)
{
    return vb_build_binary(builder, VB_OP_MULTIPLY, a, b);
}

static vb_node_id divide(vb_builder *builder, vb_node_id a, vb_node_id b)
{
    return vb_build_binary(builder, VB_OP_DIVIDE, a, b);
}

static vb_node_id one_minus(vb_builder *builder, vb_node_id x)
{
    return subtract(builder, vb_build_constant(builder, 1), x);
}

vb_node_id vb_formula_greater(vb_builder *builder, const vb_node_id *x)
{
    return vb_build_binary(builder, VB_OP_LESS, x[1], x[0]);
}

vb_node_id vb_formula_greater_equal(vb_builder *builder, const vb_node_id *x)
{
    return vb_build_binary(builder, VB_OP_LESS_EQUAL, x[1], x[0]);
}

vb_node_id vb_formula_unequal(vb_builder *builder, const vb_node_id *x)
{
    return one_minus(builder, vb_build_binary(builder, VB_OP_EQUAL, x[0], x[1]));
}

vb_node_id vb_formula_clamp(vb_builder *builder, const vb_node_id *x)
{
    return vb_build_binary(builder, VB_OP_MIN, vb_build_binary(builder, VB_OP_MAX, x[0], x[1]),
                           x[2]);
}

vb_node_id vb_formula_saturate(vb_builder *builder, const vb_node_id *x)
{
    vb_node_id zero = vb_build_constant(builder, 0);
    return vb_formula_clamp(builder, (vb_node_id[]){x[0], zero, vb_build_constant(builder, 1)});
}

vb_node_id vb_formula_mix(vb_builder *builder, const vb_node_id *x)
{
    vb_node_id first = multiply(builder, x[0], one_minus(builder, x[2]));
    return add(builder, first, multiply(builder, x[1], x[2]));
}

vb_node_id vb_formula_fract(vb_builder *builder, const vb_node_id *x)
{
    return subtract(builder, x[0], vb_build_unary(builder, VB_OP_FLOOR, x[0]));
}

vb_node_id vb_formula_mod(vb_builder *builder, const vb_node_id *x)
{
    vb_node_id times = vb_build_unary(builder, VB_OP_FLOOR, divide(builder, x[0], x[1]));
    return subtract(builder, x[0], multiply(builder, x[1], times));
}

vb_node_id vb_formula_remap(vb_builder *builder, const vb_node_id *x)
{
    vb_node_id offset = subtract(builder, x[0], x[1]);
    vb_node_id share = divide(builder, offset, subtract(builder, x[2], x[1]));
    return add(builder, x[3], multiply(builder, share, subtract(builder, x[4], x[3])));
}

static vb_node_id to_signed(vb_builder *builder, vb_node_id x)
{
    vb_node_id twice = multiply(builder, x, vb_build_constant(builder, 2));
    return subtract(builder, twice, vb_build_constant(builder, 1));
}

vb_node_id vb_formula_fold(vb_builder *builder, vb_node_id octave, vb_fractal fractal,
                           bool is_signed)
{
    if (fractal == VB_FBM)
        return octave;
    vb_node_id x =
        vb_build_unary(builder, VB_OP_ABS, is_signed ? octave : to_signed(builder, octave));
    if (fractal == VB_PINGPONG)
        x = vb_build_unary(builder, VB_OP_ABS, to_signed(builder, x));
    if (fractal != VB_BILLOW)
        x = one_minus(builder, x);
    return is_signed ? to_signed(builder, x) : x;
}

// Reads the arguments as numbers, and gives them all the width of the widest.
static bool match_widths(const vb_invocation *call, bool spread_floats)
{
    vb_value *arguments = call->arguments;
    const vb_value *widest = arguments;
    for (unsigned i = 0; i < call->count; i++) {
        if (!vb_value_to_numbers(call->builder, &arguments[i]))
            return false;
        if (arguments[i].width > widest->width)
            widest = &arguments[i];
    }
    for (unsigned i = 0; i < call->count; i++) {
        if (arguments[i].width != widest->width && (arguments[i].width > 1 || !spread_floats))
            return vb_scope_fail(call->builder->scope, call->place,
                                 "'%s' cannot combine %s with %s", call->name,
                                 vb_value_type(widest), vb_value_type(&arguments[i]));
        while (arguments[i].width < widest->width)
            arguments[i].parts[arguments[i].width++] = arguments[i].parts[0];
    }
    return true;
}

bool vb_lower_each(const vb_invocation *call, vb_value *result)
{
    if (!match_widths(call, true))
        return false;
    const vb_function *function = call->function;
    *result = (vb_value){.width = call->arguments[0].width};
    for (unsigned part = 0; part < result->width; part++) {
        vb_node_id x[MOST_ARGUMENTS] = {0};
        for (unsigned i = 0; i < call->count; i++)
            x[i] = call->arguments[i].parts[part];
        result->parts[part] = function->formula
                                  ? function->formula(call->builder, x)
                                  : vb_build(call->builder, function->op, 0, x, call->count);
    }
    return true;
}

bool vb_lower_vector(const vb_invocation *call, vb_value *result)
{
    *result = (vb_value){.width = call->function->most};
    unsigned given = 0;
    for (unsigned i = 0; i < call->count; i++) {
        if (!vb_value_to_numbers(call->builder, &call->arguments[i]))
            return false;
        for (unsigned part = 0; part < call->arguments[i].width; part++, given++)
            if (given < result->width)
                result->parts[given] = call->arguments[i].parts[part];
    }
    for (unsigned part = 1; given == 1 && part < result->width; part++)
        result->parts[part] = result->parts[0];
    bool shortened = call->count == 1 && given > result->width;
    return given == 1 || given == result->width || shortened ||
           vb_scope_fail(call->builder->scope, call->place, "%s needs %u components, but got %u",
                         call->name, result->width, given);
}

static vb_node_id dot(vb_builder *builder, const vb_value *a, const vb_value *b)
{
    vb_node_id sum = multiply(builder, a->parts[0], b->parts[0]);
    for (unsigned i = 1; i < a->width; i++)
        sum = add(builder, sum, multiply(builder, a->parts[i], b->parts[i]));
    return sum;
}

static vb_node_id length(vb_builder *builder, const vb_value *x)
{
    return vb_build_unary(builder, VB_OP_SQRT, dot(builder, x, x));
}

bool vb_lower_dot(const vb_invocation *call, vb_value *result)
{
    if (!match_widths(call, false))
        return false;
    *result = (vb_value){.width = 1};
    result->parts[0] = dot(call->builder, &call->arguments[0], &call->arguments[1]);
    return true;
}

bool vb_lower_length(const vb_invocation *call, vb_value *result)
{
    if (!match_widths(call, false))
        return false;
    *result = (vb_value){.width = 1, .parts = {length(call->builder, call->arguments)}};
    return true;
}

bool vb_lower_distance(const vb_invocation *call, vb_value *result)
{
    if (!match_widths(call, true))
        return false;
    vb_value gap = call->arguments[0];
    for (unsigned i = 0; i < gap.width; i++)
        gap.parts[i] = subtract(call->builder, gap.parts[i], call->arguments[1].parts[i]);
    *result = (vb_value){.width = 1, .parts = {length(call->builder, &gap)}};
    return true;
}

bool vb_lower_normalize(const vb_invocation *call, vb_value *result)
{
    if (!match_widths(call, false))
        return false;
    *result = call->arguments[0];
    vb_node_id norm = length(call->builder, result);
    for (unsigned i = 0; i < result->width; i++)
        result->parts[i] = divide(call->builder, result->parts[i], norm);
    return true;
}

bool vb_lower_cross(const vb_invocation *call, vb_value *result)
{
    vb_builder *builder = call->builder;
    for (unsigned i = 0; i < 2; i++)
        if (!vb_value_expect(builder, &call->arguments[i], 3, "an argument of cross"))
            return false;
    const vb_node_id *a = call->arguments[0].parts;
    const vb_node_id *b = call->arguments[1].parts;
    *result = (vb_value){.width = 3};
    for (unsigned i = 0; i < 3; i++) {
        unsigned j = (i + 1) % 3;
        unsigned k = (i + 2) % 3;
        vb_node_id first = multiply(builder, a[j], b[k]);
        result->parts[i] = subtract(builder, first, multiply(builder, a[k], b[j]));
    }
    return true;
}
