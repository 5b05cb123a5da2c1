#include "expr/source_functions.h"

#include "expr/sources.h"

static bool starts_with_source(const vb_invocation *call)
{
    return call->arguments[0].kind == VB_VALUE_SOURCE ||
           vb_scope_fail(call->builder->scope, call->arguments[0].place,
                         "%s needs a source: an input, prev, or a blur or swizzle of one. To use "
                         "it on a computed value, put that in a channel and read prev in a pass",
                         call->name);
}

bool vb_lower_fetch(const vb_invocation *call, vb_value *result)
{
    if (!starts_with_source(call))
        return false;
    vb_node_id offset[3];
    for (unsigned axis = 0; axis < 3; axis++) {
        if (!vb_value_expect(call->builder, &call->arguments[1 + axis], 1, "an offset"))
            return false;
        offset[axis] = call->arguments[1 + axis].parts[0];
    }
    *result = vb_source_read_neighbour(call->builder, call->arguments[0], offset);
    return true;
}

bool vb_lower_sample(const vb_invocation *call, vb_value *result)
{
    if (!starts_with_source(call) ||
        !vb_value_expect(call->builder, &call->arguments[1], 3, "the position"))
        return false;
    *result =
        vb_source_read(call->builder, call->arguments[0], VB_OP_SAMPLE, call->arguments[1].parts);
    return true;
}

bool vb_lower_blur(const vb_invocation *call, vb_value *result)
{
    vb_builder *builder = call->builder;
    vb_value *given = vb_named_argument(call, "sigma");
    if (!given)
        return vb_scope_fail(builder->scope, call->place,
                             "blur needs a width in voxels, as in blur(prev, sigma=1.5)");
    double sigma = 0;
    if (!starts_with_source(call) ||
        !vb_value_in_range(builder, given, "sigma", 0, VB_MAX_SIGMA, &sigma))
        return false;
    *result = call->arguments[0];
    for (unsigned i = 0; sigma > 0 && i < result->width; i++) {
        if (!vb_source_part_is_plane(result->parts[i]))
            continue;
        vb_plane plane = {.kind = VB_PLANE_BLUR, .source = result->parts[i], .sigma = sigma};
        result->parts[i] =
            vb_build_plane(builder, plane, vb_build_setting_id(builder, given->parts[0]));
    }
    return true;
}

bool vb_lower_match(const vb_invocation *call, vb_value *result)
{
    vb_builder *builder = call->builder;
    const vb_value *model = &call->arguments[1];
    if (!vb_value_to_numbers(builder, &call->arguments[0]))
        return false;
    *result = call->arguments[0];
    bool is_input = model->kind == VB_VALUE_SOURCE;
    for (unsigned i = 0; is_input && i < model->width; i++)
        is_input = vb_source_part_is_plane(model->parts[i]) &&
                   builder->graph.planes[model->parts[i]].kind == VB_PLANE_INPUT;
    if (!is_input || (model->width != 1 && model->width != result->width))
        return vb_scope_fail(builder->scope, model->place,
                             "match needs a channel that an input has, or one for each component, "
                             "as in match(x, photo.r)");
    for (unsigned i = 0; i < result->width; i++) {
        vb_plane plane = builder->graph.planes[model->parts[i % model->width]];
        vb_node_id share = vb_build_unary(builder, VB_OP_EQUALIZE, result->parts[i]);
        result->parts[i] =
            vb_build(builder, VB_OP_QUANTILE, 4 * plane.source + plane.channel, &share, 1);
    }
    return true;
}

bool vb_lower_gradient(const vb_invocation *call, vb_value *result)
{
    vb_builder *builder = call->builder;
    vb_value source = call->arguments[0];
    if (!starts_with_source(call))
        return false;
    if (source.width != 1)
        return vb_scope_fail(builder->scope, source.place,
                             "gradient takes one channel, as in gradient(prev.r)");
    *result = (vb_value){.width = 3};
    vb_node_id half = vb_build_constant(builder, 0.5);
    for (unsigned axis = 0; axis < 3; axis++) {
        vb_node_id ahead = vb_source_read_along(builder, source, axis, 1).parts[0];
        vb_node_id behind = vb_source_read_along(builder, source, axis, -1).parts[0];
        vb_node_id rise = vb_build_binary(builder, VB_OP_SUBTRACT, ahead, behind);
        result->parts[axis] = vb_build_binary(builder, VB_OP_MULTIPLY, rise, half);
    }
    return true;
}
