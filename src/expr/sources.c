#include "expr/sources.h"

#include <string.h>

vb_value vb_source_of_input(vb_builder *builder, uint32_t input)
{
    const vb_input_info *shape = &builder->scope->inputs[input];
    vb_value source = {
        .kind = VB_VALUE_SOURCE,
        .width = 4,
        .parts = {VB_ALWAYS_0, VB_ALWAYS_0, VB_ALWAYS_0, VB_ALWAYS_1},
        .resampled = memcmp(shape->size, builder->scope->size, sizeof shape->size) != 0,
    };
    for (unsigned i = 0; i < shape->channels; i++)
        source.parts[i] = vb_build_plane(
            builder, (vb_plane){.kind = VB_PLANE_INPUT, .source = input, .channel = i}, VB_NO_NODE);
    if (shape->grey && shape->channels == 2)
        source.parts[3] = source.parts[1];
    if (shape->grey && shape->channels <= 2)
        source.parts[1] = source.parts[2] = source.parts[0];
    return source;
}

vb_value vb_source_of_previous(vb_builder *builder)
{
    vb_value source = {.kind = VB_VALUE_SOURCE, .width = 4};
    for (unsigned i = 0; i < 4; i++)
        source.parts[i] = vb_build_plane(
            builder, (vb_plane){.kind = VB_PLANE_PREVIOUS, .channel = i}, VB_NO_NODE);
    return source;
}

static bool is_plane(uint32_t part)
{
    return part != VB_ALWAYS_0 && part != VB_ALWAYS_1;
}

static vb_value read_source(vb_builder *builder, vb_value source, vb_op op,
                            const vb_node_id where[3])
{
    source.kind = VB_VALUE_NUMBERS;
    for (unsigned i = 0; i < source.width; i++)
        source.parts[i] = is_plane(source.parts[i])
                              ? vb_build(builder, op, source.parts[i], where, 3)
                              : vb_build_constant(builder, source.parts[i] == VB_ALWAYS_1);
    return source;
}

static const uint32_t *input_size(const vb_builder *builder, uint32_t plane)
{
    const vb_plane *origin = &builder->graph.planes[plane];
    while (origin->kind != VB_PLANE_INPUT)
        origin = &builder->graph.planes[origin->source];
    return builder->scope->inputs[origin->source].size;
}

// Averages a resampled source down along each axis on which it is longer than the volume. It stays
// resampled only if it is shorter on another.
static vb_value shrink_to_volume(vb_builder *builder, vb_value source)
{
    source.resampled = false;
    for (unsigned i = 0; i < source.width; i++) {
        if (!is_plane(source.parts[i]))
            continue;
        const uint32_t *size = input_size(builder, source.parts[i]);
        bool longer = false;
        for (unsigned axis = 0; axis < 3; axis++) {
            longer |= size[axis] > builder->scope->size[axis];
            source.resampled |= size[axis] < builder->scope->size[axis];
        }
        if (longer)
            source.parts[i] = vb_build_plane(
                builder, (vb_plane){.kind = VB_PLANE_SHRUNK, .source = source.parts[i]},
                VB_NO_NODE);
    }
    return source;
}

// Reads the source at an offset from this voxel. A source of another size is fitted to the volume,
// so offsets always count the volume's voxels.
static vb_value read_neighbour(vb_builder *builder, vb_value source, const vb_node_id offset[3])
{
    if (source.resampled)
        source = shrink_to_volume(builder, source);
    if (!source.resampled)
        return read_source(builder, source, VB_OP_FETCH, offset);
    vb_value p = vb_value_position(builder);
    vb_node_id zero = vb_build_constant(builder, 0);
    vb_node_id half = vb_build_constant(builder, 0.5);
    for (unsigned axis = 0; axis < 3; axis++) {
        if (offset[axis] == zero)
            continue;
        vb_node_id size = vb_build_constant(builder, builder->scope->size[axis]);
        vb_node_id step = vb_build_binary(builder, VB_OP_ADD, offset[axis], half);
        step = vb_build_unary(builder, VB_OP_FLOOR, step);
        step = vb_build_binary(builder, VB_OP_DIVIDE, step, size);
        p.parts[axis] = vb_build_binary(builder, VB_OP_ADD, p.parts[axis], step);
    }
    return read_source(builder, source, VB_OP_SAMPLE, p.parts);
}

static vb_value read_along(vb_builder *builder, vb_value source, unsigned axis, int steps)
{
    vb_node_id offset[3];
    for (unsigned i = 0; i < 3; i++)
        offset[i] = vb_build_constant(builder, i == axis ? steps : 0);
    return read_neighbour(builder, source, offset);
}

void vb_source_read_here(vb_builder *builder, vb_value *source)
{
    *source = read_along(builder, *source, 0, 0);
}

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
    *result = read_neighbour(call->builder, call->arguments[0], offset);
    return true;
}

bool vb_lower_sample(const vb_invocation *call, vb_value *result)
{
    if (!starts_with_source(call) ||
        !vb_value_expect(call->builder, &call->arguments[1], 3, "the position"))
        return false;
    *result =
        read_source(call->builder, call->arguments[0], VB_OP_SAMPLE, call->arguments[1].parts);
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
        if (!is_plane(result->parts[i]))
            continue;
        vb_plane plane = {.kind = VB_PLANE_BLUR, .source = result->parts[i], .sigma = sigma};
        result->parts[i] =
            vb_build_plane(builder, plane, vb_build_setting(builder, given->parts[0]));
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
        vb_node_id ahead = read_along(builder, source, axis, 1).parts[0];
        vb_node_id behind = read_along(builder, source, axis, -1).parts[0];
        vb_node_id rise = vb_build_binary(builder, VB_OP_SUBTRACT, ahead, behind);
        result->parts[axis] = vb_build_binary(builder, VB_OP_MULTIPLY, rise, half);
    }
    return true;
}
