#include "expr/maths.h"

#include "expr/arithmetic.h"

enum { MOST_ARGUMENTS = 5 };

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

// Taylor's series, which is good to 2e-8 for |t| up to tan(pi / 8).
static vb_node_id small_arctangent(vb_builder *builder, vb_node_id t)
{
    vb_node_id square = multiply(builder, t, t);
    vb_node_id series = vb_build_constant(builder, 1.0 / 15);
    for (int power = 13; power > 0; power -= 2) {
        series = multiply(builder, square, series);
        series = subtract(builder, vb_build_constant(builder, 1.0 / power), series);
    }
    return multiply(builder, t, series);
}

// `mirror - angle` where the condition holds.
static vb_node_id reflect_if(vb_builder *builder, vb_node_id condition, double mirror,
                             vb_node_id angle)
{
    return choose(builder, condition, subtract(builder, vb_build_constant(builder, mirror), angle),
                  angle);
}

vb_node_id vb_formula_atan2(vb_builder *builder, const vb_node_id *x)
{
    vb_node_id zero = vb_build_constant(builder, 0);
    vb_node_id rise = vb_build_unary(builder, VB_OP_ABS, x[0]);
    vb_node_id run = vb_build_unary(builder, VB_OP_ABS, x[1]);
    vb_node_id shorter = vb_build_binary(builder, VB_OP_MIN, rise, run);
    vb_node_id longer = vb_build_binary(builder, VB_OP_MAX, rise, run);
    vb_node_id t = choose(builder, longer, divide(builder, shorter, longer), zero);
    // Past pi / 8, measure back from the diagonal.
    vb_node_id is_wide = less(builder, vb_build_constant(builder, 0.41421356), t);
    vb_node_id sum = add(builder, vb_build_constant(builder, 1), t);
    t = choose(builder, is_wide, divide(builder, one_minus(builder, t), sum), t);
    vb_node_id angle = reflect_if(builder, is_wide, VB_PI / 4, small_arctangent(builder, t));
    angle = reflect_if(builder, less(builder, run, rise), VB_PI / 2, angle);
    angle = reflect_if(builder, less(builder, x[1], zero), VB_PI, angle);
    return reflect_if(builder, less(builder, x[0], zero), 0, angle);
}

// How far the quadratic smooth minimum lies below the plain one.
static vb_node_id fillet(vb_builder *builder, const vb_node_id *x)
{
    vb_node_id zero = vb_build_constant(builder, 0);
    vb_node_id gap = vb_build_unary(builder, VB_OP_ABS, subtract(builder, x[0], x[1]));
    vb_node_id overlap = subtract(builder, x[2], gap);
    vb_node_id depth = multiply(builder, divide(builder, overlap, x[2]), overlap);
    depth = multiply(builder, depth, vb_build_constant(builder, 0.25));
    return choose(builder, less(builder, gap, x[2]), depth, zero);
}

vb_node_id vb_formula_smin(vb_builder *builder, const vb_node_id *x)
{
    vb_node_id least = vb_build_binary(builder, VB_OP_MIN, x[0], x[1]);
    return subtract(builder, least, fillet(builder, x));
}

vb_node_id vb_formula_smax(vb_builder *builder, const vb_node_id *x)
{
    vb_node_id most = vb_build_binary(builder, VB_OP_MAX, x[0], x[1]);
    return add(builder, most, fillet(builder, x));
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

bool vb_match_widths(const vb_invocation *call, bool spread_floats)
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
    if (!vb_match_widths(call, true))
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

bool vb_lower_dot(const vb_invocation *call, vb_value *result)
{
    if (!vb_match_widths(call, false))
        return false;
    *result = (vb_value){.width = 1};
    result->parts[0] = dot(call->builder, &call->arguments[0], &call->arguments[1]);
    return true;
}

bool vb_lower_length(const vb_invocation *call, vb_value *result)
{
    if (!vb_match_widths(call, false))
        return false;
    *result = (vb_value){.width = 1, .parts = {length(call->builder, call->arguments)}};
    return true;
}

bool vb_lower_distance(const vb_invocation *call, vb_value *result)
{
    if (!vb_match_widths(call, true))
        return false;
    vb_value gap = difference(call->builder, call->arguments[0], &call->arguments[1]);
    *result = (vb_value){.width = 1, .parts = {length(call->builder, &gap)}};
    return true;
}

bool vb_lower_normalize(const vb_invocation *call, vb_value *result)
{
    if (!vb_match_widths(call, false))
        return false;
    *result = normalized(call->builder, call->arguments[0]);
    return true;
}

bool vb_lower_cross(const vb_invocation *call, vb_value *result)
{
    vb_builder *builder = call->builder;
    for (unsigned i = 0; i < 2; i++)
        if (!vb_value_expect(builder, &call->arguments[i], 3, "an argument of cross"))
            return false;
    *result = cross(builder, &call->arguments[0], &call->arguments[1]);
    return true;
}
