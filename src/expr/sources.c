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

bool vb_source_part_is_plane(uint32_t part)
{
    return part != VB_ALWAYS_0 && part != VB_ALWAYS_1;
}

vb_value vb_source_read(vb_builder *builder, vb_value source, vb_op op, const vb_node_id where[3])
{
    source.kind = VB_VALUE_NUMBERS;
    for (unsigned i = 0; i < source.width; i++)
        source.parts[i] = vb_source_part_is_plane(source.parts[i])
                              ? vb_build(builder, op, source.parts[i], where, 3)
                              : vb_build_constant(builder, source.parts[i] == VB_ALWAYS_1);
    return source;
}

static const uint32_t *input_size(const vb_builder *builder, uint32_t plane)
{
    return builder->scope->inputs[vb_plane_origin(&builder->graph, plane)->source].size;
}

// Averages a resampled source down along each axis on which it is longer than the volume. It stays
// resampled only if it is shorter on another.
static vb_value shrink_to_volume(vb_builder *builder, vb_value source)
{
    source.resampled = false;
    for (unsigned i = 0; i < source.width; i++) {
        if (!vb_source_part_is_plane(source.parts[i]))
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

vb_value vb_source_read_neighbour(vb_builder *builder, vb_value source, const vb_node_id offset[3])
{
    if (source.resampled)
        source = shrink_to_volume(builder, source);
    if (!source.resampled)
        return vb_source_read(builder, source, VB_OP_FETCH, offset);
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
    return vb_source_read(builder, source, VB_OP_SAMPLE, p.parts);
}

vb_value vb_source_read_along(vb_builder *builder, vb_value source, unsigned axis, int steps)
{
    vb_node_id offset[3];
    for (unsigned i = 0; i < 3; i++)
        offset[i] = vb_build_constant(builder, i == axis ? steps : 0);
    return vb_source_read_neighbour(builder, source, offset);
}

void vb_source_read_here(vb_builder *builder, vb_value *source)
{
    *source = vb_source_read_along(builder, *source, 0, 0);
}
