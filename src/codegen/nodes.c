// Writes one GLSL statement for each node that a sweep needs.
#include "codegen/writer.h"

#include "base/memory.h"

#include <math.h>
#include <stb_ds.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char axis_names[] = "xyzw";

void vb_write_number(vb_writer *writer, vb_text *text, uint32_t bits)
{
    size_t index = arrlenu(writer->program->numbers);
    arrput(writer->program->numbers, bits);
    vb_text_printf(text, "vb_numbers[%zu].%c", index / 4, axis_names[index % 4]);
}

static void write_value(const vb_writer *writer, vb_text *text, vb_node_id node)
{
    const vb_node *nodes = writer->source->graph->nodes;
    if (nodes[node].op == VB_OP_CONSTANT)
        vb_text_printf(text, "uintBitsToFloat(0x%xu /* %g */)", vb_float_bits(nodes[node].value),
                       nodes[node].value);
    else
        vb_text_printf(text, "%sn%u", writer->schedule.uniform[node] ? "vb_" : "", node);
}

// Some compilers turn 0 * x into 0 even where x is NaN or infinite, and they find zeros in any
// arithmetic. Adding a zero that they cannot see keeps them from it.
static bool must_hide_factor(const vb_writer *writer, vb_node_id node, uint32_t which)
{
    const vb_graph *graph = writer->source->graph;
    if (graph->nodes[node].op != VB_OP_MULTIPLY)
        return false;
    const vb_node *factor = &graph->nodes[vb_graph_argument(graph, node, which)];
    bool is_safe = factor->op == VB_OP_UNIFORM ||
                   (factor->op == VB_OP_CONSTANT && vb_float_bits(factor->value) != 0);
    return !is_safe &&
           isinf(writer->schedule.bounds[vb_graph_argument(graph, node, 1 - which)].most);
}

static void write_arguments(const vb_writer *writer, vb_text *text, vb_node_id node, uint32_t first,
                            uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        bool hidden = must_hide_factor(writer, node, first + i);
        vb_text_printf(text, "%s%s", i ? ", " : "(", hidden ? "vb_plain_add(vb_zero, " : "");
        write_value(writer, text, vb_graph_argument(writer->source->graph, node, first + i));
        vb_text_printf(text, "%s", hidden ? ")" : "");
    }
    vb_text_printf(text, ")");
}

void vb_write_vector(const vb_writer *writer, vb_text *text, vb_node_id node)
{
    vb_text_printf(text, "vec3");
    write_arguments(writer, text, node, 0, 3);
}

// Whether an argument is a whole constant of at most `limit` either way.
static bool is_small_constant(const vb_graph *graph, vb_node_id node, uint32_t argument,
                              double limit, int *whole)
{
    const vb_node *constant = &graph->nodes[vb_graph_argument(graph, node, argument)];
    if (constant->op != VB_OP_CONSTANT || constant->value != floor(constant->value) ||
        fabs(constant->value) > limit)
        return false;
    *whole = (int)constant->value;
    return true;
}

static size_t texture_unit(vb_writer *writer, vb_texture_use use)
{
    vb_program *program = writer->program;
    for (size_t unit = 0; unit < arrlenu(program->textures); unit++) {
        if (program->textures[unit].kind == use.kind && program->textures[unit].index == use.index)
            return unit;
    }
    size_t unit = arrlenu(program->textures);
    arrput(program->textures, use);
    vb_text_printf(&writer->globals, "layout(binding = %zu) uniform sampler2DArray vb_plane%zu;\n",
                   unit, unit);
    return unit;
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

// The voxels of a run have most of their neighbours along y in common, so an unrolled run reads a
// column of 2x2 blocks once. The compiler drops what nothing uses.
static void write_neighbour(vb_writer *writer, vb_text *text, size_t unit, const int offset[3])
{
    if (writer->schedule.run == 1 || !writer->schedule.unrolls_voxels || abs(offset[1]) > 2) {
        vb_text_printf(text, "vb_neighbour(vb_plane%zu, ivec3(VB_SIZE), voxel, ivec3(%d, %d, %d))",
                       unit, offset[0], offset[1], offset[2]);
        return;
    }
    int corner_x = (offset[0] + 1) & ~1;
    char column[64];
    (void)snprintf(column, sizeof column, "vb_quads%zu_%x_%x[", unit, (unsigned)corner_x & 0xffff,
                   (unsigned)offset[2] & 0xffff);
    if (!strstr(writer->globals.data, column)) {
        vb_text_printf(&writer->globals, "vec4 %sVB_RUN / 2 + 3];\n", column);
        vb_text_printf(&writer->walk,
                       "    VB_FOR_QUADS(%sj] = vb_quad(vb_plane%zu, ivec3(VB_SIZE), ivec3(voxel), "
                       "ivec3(%d, 2 * j - 2, %d));)\n",
                       column, unit, corner_x, offset[2]);
    }
    vb_text_printf(text, "%s(j + %d) >> 1][((j + %d) & 1) * 2 + %d]", column, offset[1] + 3,
                   offset[1] + 3, offset[0] - corner_x + 1);
}

static void write_read(vb_writer *writer, vb_text *text, vb_node_id id)
{
    const vb_graph *graph = writer->source->graph;
    const vb_node *node = &graph->nodes[id];
    size_t unit = texture_unit(writer, (vb_texture_use){VB_READS_PLANE, node->index});
    vb_input_shape shape = vb_plane_shape(writer->source, node->index);
    const uint32_t *size = shape.size.axis;
    if (shape.streamed) {
        writer->program->streams_inputs = true;
        vb_text_printf(text, "vb_read(vb_plane%zu, vb_streamed(voxel))", unit);
        return;
    }

    int offset[3];
    bool near = node->op == VB_OP_FETCH;
    for (uint32_t axis = 0; axis < 3; axis++)
        near = near && is_small_constant(graph, id, axis, size[axis], &offset[axis]);
    if (near) {
        write_neighbour(writer, text, unit, offset);
        return;
    }
    if (node->op == VB_OP_FETCH)
        vb_text_printf(text, "vb_fetch(vb_plane%zu, ivec3(VB_SIZE), voxel, ", unit);
    else
        vb_text_printf(text, "vb_sample(vb_plane%zu, ivec3(%u, %u, %u), ", unit, size[0], size[1],
                       size[2]);
    vb_write_vector(writer, text, id);
    vb_text_printf(text, ")");
}

static void write_levelling(vb_writer *writer, vb_text *text, vb_node_id id)
{
    const vb_graph *graph = writer->source->graph;
    vb_level_use use = {id, arrlenu(writer->program->numbers)};
    arrput(writer->program->levels, use);
    vb_text_printf(&writer->globals, "uvec3 vb_level%u;\n", id);
    vb_text_printf(&writer->prepare, "    vb_level%u = uvec3", id);
    for (unsigned i = 0; i < 3; i++) {
        vb_text_printf(&writer->prepare, "%s", i ? ", " : "(");
        vb_write_number(writer, &writer->prepare, 0);
    }
    vb_text_printf(&writer->prepare, ");\n");

    bool equalizes = graph->nodes[id].op == VB_OP_EQUALIZE;
    writer->equalizes |= equalizes;
    vb_text_printf(text, "vb_%s(", equalizes ? "equalize" : "autolevel");
    write_value(writer, text, vb_graph_argument(graph, id, 0));
    vb_text_printf(text, ", vb_level%u)", id);
}

// The preset's own GLSL comes last in the program, out of the way of ours, so a wrapper calls it.
static void write_call(vb_writer *writer, vb_node_id id)
{
    const vb_graph *graph = writer->source->graph;
    const vb_call *call = &graph->calls[graph->nodes[id].index];
    const char *type = vb_glsl_float_type(call->result.components);
    vb_text signature = {0};
    vb_text passed = {0};
    vb_text_printf(&signature, "%s vb_call%u(", type, id);
    vb_text_printf(&passed, "%s(", call->name);
    vb_text_printf(&writer->evaluate, "    %s n%u = vb_call%u(", type, id, id);
    for (uint32_t i = 0, first = 0; i < call->parameter_count; i++) {
        const vb_glsl_type *parameter = &call->parameters[i];
        const char *floats = vb_glsl_float_type(parameter->components);
        const char *comma = i ? ", " : "";
        vb_text_printf(&signature, "%s%s vb_a%u", comma, floats, i);
        vb_text_printf(&passed, "%s%s(vb_a%u)", comma, parameter->name, i);
        vb_text_printf(&writer->evaluate, "%s%s", comma, floats);
        write_arguments(writer, &writer->evaluate, id, first, parameter->components);
        first += parameter->components;
    }
    vb_text_printf(&writer->evaluate, ");\n");
    vb_text_printf(&writer->globals, "%s);\n", signature.data);
    vb_text_printf(&writer->calls, "%s) { return %s(%s)); }\n", signature.data, type, passed.data);
    vb_text_free(&signature);
    vb_text_free(&passed);
}

static void write_scalar(vb_writer *writer, vb_text *text, vb_node_id id)
{
    const vb_graph *graph = writer->source->graph;
    const vb_node *node = &graph->nodes[id];
    int exponent;
    switch (node->op) {
    case VB_OP_UNIFORM:
        vb_text_printf(text, "uintBitsToFloat(");
        vb_write_number(writer, text, vb_float_bits(node->value));
        vb_text_printf(text, ")");
        break;
    case VB_OP_POSITION:
        vb_text_printf(text, "vb_p(position.%c)", axis_names[node->index]);
        break;
    case VB_OP_VOXEL:
        vb_text_printf(text, "float(voxel.%c)", axis_names[node->index]);
        break;
    case VB_OP_COMPONENT:
        vb_text_printf(text, "n%u.%c", vb_graph_argument(graph, id, 0), axis_names[node->index]);
        break;
    case VB_OP_FETCH:
    case VB_OP_SAMPLE:
        write_read(writer, text, id);
        break;
    case VB_OP_AUTOLEVEL:
    case VB_OP_EQUALIZE:
        write_levelling(writer, text, id);
        break;
    default:
        if (node->op == VB_OP_POW && is_small_constant(graph, id, 1, 63, &exponent)) {
            vb_text_printf(text, "vb_whole_pow(");
            write_value(writer, text, vb_graph_argument(graph, id, 0));
            vb_text_printf(text, ", %d)", exponent);
        } else {
            bool plain = writer->source->tuning.skips_checks && writer->schedule.bounds[id].plain;
            vb_text_printf(text, "vb_%s%s", plain ? "plain_" : "", vb_op_name(node->op));
            write_arguments(writer, text, id, 0, node->argument_count);
        }
    }
}

static void write_node(vb_writer *writer, vb_node_id id)
{
    vb_op op = writer->source->graph->nodes[id].op;
    int kept = vb_kept_index(writer->sweep, id);
    if (kept >= 0) {
        size_t unit = texture_unit(writer, (vb_texture_use){VB_READS_KEPT, (uint32_t)kept});
        vb_text_printf(&writer->evaluate, "    float n%u = vb_read(vb_plane%zu, voxel);\n", id,
                       unit);
    } else if (op == VB_OP_LAYER) {
        vb_write_layer(writer, id);
    } else if (op == VB_OP_CALL) {
        write_call(writer, id);
    } else if (op != VB_OP_CONSTANT) {
        bool uniform = writer->schedule.uniform[id];
        vb_text *text = uniform ? &writer->prepare : &writer->evaluate;
        if (uniform)
            vb_text_printf(&writer->globals, "float vb_n%u;\n", id);
        vb_text_printf(text, "    %sn%u = ", uniform ? "vb_" : "float ", id);
        write_scalar(writer, text, id);
        vb_text_printf(text, ";\n");
    }
}

void vb_write_nodes(vb_writer *writer)
{
    for (vb_node_id id = 0; id < arrlenu(writer->schedule.needed); id++) {
        if (writer->schedule.needed[id])
            write_node(writer, id);
    }
    vb_text *text = &writer->evaluate;
    for (uint32_t channel = 0; channel < 4; channel++) {
        vb_node_id result = writer->sweep->results[channel];
        vb_text_printf(text, "%s", channel ? ", " : "    return vec4(");
        if (result == VB_PREVIOUS_VALUE)
            vb_text_printf(text, "vb_read(vb_plane%zu, voxel)",
                           texture_unit(writer, (vb_texture_use){VB_READS_PREVIOUS, channel}));
        else if (result == VB_NO_NODE)
            vb_text_printf(text, "%s", channel == 3 ? "1.0" : "0.0");
        else
            write_value(writer, text, result);
    }
    vb_text_printf(text, ");\n");
}
