#include "codegen/nodes.h"

#include "codegen/glsl.h"
#include "codegen/layers.h"

#include <math.h>
#include <stb_ds.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char axis_names[] = "xyzw";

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

static size_t texture_unit(vb_shader_draft *draft, vb_texture_use use)
{
    vb_program *program = draft->program;
    for (size_t unit = 0; unit < arrlenu(program->textures); unit++) {
        if (program->textures[unit].kind == use.kind && program->textures[unit].index == use.index)
            return unit;
    }
    size_t unit = arrlenu(program->textures);
    arrput(program->textures, use);
    vb_text_printf(&draft->globals, "layout(binding = %zu) uniform sampler2DArray vb_plane%zu;\n",
                   unit, unit);
    return unit;
}

// The voxels of a run have most of their neighbours along y in common, so an unrolled run reads a
// column of 2x2 blocks once. The compiler drops what nothing uses.
static void write_neighbour(vb_shader_draft *draft, vb_text *text, size_t unit, const int offset[3])
{
    if (draft->schedule.run == 1 || !draft->schedule.unrolls_voxels || abs(offset[1]) > 2) {
        vb_text_printf(text, "vb_neighbour(vb_plane%zu, ivec3(VB_SIZE), voxel, ivec3(%d, %d, %d))",
                       unit, offset[0], offset[1], offset[2]);
        return;
    }
    int corner_x = (offset[0] + 1) & ~1;
    char column[64];
    (void)snprintf(column, sizeof column, "vb_quads%zu_%x_%x[", unit, (unsigned)corner_x & 0xffff,
                   (unsigned)offset[2] & 0xffff);
    if (!strstr(draft->globals.data, column)) {
        vb_text_printf(&draft->globals, "vec4 %sVB_RUN / 2 + 3];\n", column);
        vb_text_printf(&draft->walk,
                       "    VB_FOR_QUADS(%sj] = vb_quad(vb_plane%zu, ivec3(VB_SIZE), ivec3(voxel), "
                       "ivec3(%d, 2 * j - 2, %d));)\n",
                       column, unit, corner_x, offset[2]);
    }
    vb_text_printf(text, "%s(j + %d) >> 1][((j + %d) & 1) * 2 + %d]", column, offset[1] + 3,
                   offset[1] + 3, offset[0] - corner_x + 1);
}

static void write_read(vb_shader_draft *draft, vb_text *text, vb_node_id id)
{
    const vb_graph *graph = draft->source->graph;
    const vb_node *node = &graph->nodes[id];
    size_t unit = texture_unit(draft, (vb_texture_use){VB_READS_PLANE, node->index});
    vb_input_shape shape = vb_plane_shape(draft->source, node->index);
    const uint32_t *size = shape.size.axis;
    if (shape.streamed) {
        draft->program->streams_inputs = true;
        vb_text_printf(text, "vb_read(vb_plane%zu, vb_streamed(voxel))", unit);
        return;
    }

    int offset[3];
    bool near = node->op == VB_OP_FETCH;
    for (uint32_t axis = 0; axis < 3; axis++)
        near = near && is_small_constant(graph, id, axis, size[axis], &offset[axis]);
    if (near) {
        write_neighbour(draft, text, unit, offset);
        return;
    }
    if (node->op == VB_OP_FETCH)
        vb_text_printf(text, "vb_fetch(vb_plane%zu, ivec3(VB_SIZE), voxel, ", unit);
    else
        vb_text_printf(text, "vb_sample(vb_plane%zu, ivec3(%u, %u, %u), ", unit, size[0], size[1],
                       size[2]);
    vb_write_vector(draft, text, id);
    vb_text_printf(text, ")");
}

static void write_levelling(vb_shader_draft *draft, vb_text *text, vb_node_id id)
{
    const vb_graph *graph = draft->source->graph;
    vb_levelling_use use = {id, arrlenu(draft->program->numbers)};
    arrput(draft->program->levellings, use);
    vb_text_printf(&draft->globals, "uvec3 vb_level%u;\n", id);
    vb_text_printf(&draft->prepare, "    vb_level%u = uvec3", id);
    for (unsigned i = 0; i < 3; i++) {
        vb_text_printf(&draft->prepare, "%s", i ? ", " : "(");
        vb_write_number(draft, &draft->prepare, 0);
    }
    vb_text_printf(&draft->prepare, ");\n");

    draft->equalizes |= graph->nodes[id].op != VB_OP_AUTOLEVEL;
    vb_text_printf(text, "vb_%s(", vb_op_name(graph->nodes[id].op));
    vb_write_value(draft, text, vb_graph_argument(graph, id, 0));
    vb_text_printf(text, ", vb_level%u)", id);
}

// The preset's own GLSL comes last in the program, out of the way of ours, so a wrapper calls it.
static void write_call(vb_shader_draft *draft, vb_node_id id)
{
    const vb_graph *graph = draft->source->graph;
    const vb_call *call = &graph->calls[graph->nodes[id].index];
    const char *type = vb_glsl_float_type(call->result.components);
    vb_text signature = {0};
    vb_text passed = {0};
    vb_text_printf(&signature, "%s vb_call%u(", type, id);
    vb_text_printf(&passed, "%s(", call->name);
    vb_text_printf(&draft->evaluate, "    %s n%u = vb_call%u(", type, id, id);
    for (uint32_t i = 0, first = 0; i < call->parameter_count; i++) {
        const vb_glsl_type *parameter = &call->parameters[i];
        const char *floats = vb_glsl_float_type(parameter->components);
        const char *comma = i ? ", " : "";
        vb_text_printf(&signature, "%s%s vb_a%u", comma, floats, i);
        vb_text_printf(&passed, "%s%s(vb_a%u)", comma, parameter->name, i);
        vb_text_printf(&draft->evaluate, "%s%s", comma, floats);
        vb_write_arguments(draft, &draft->evaluate, id, first, parameter->components);
        first += parameter->components;
    }
    vb_text_printf(&draft->evaluate, ");\n");
    vb_text_printf(&draft->globals, "%s);\n", signature.data);
    vb_text_printf(&draft->calls, "%s) { return %s(%s)); }\n", signature.data, type, passed.data);
    vb_text_free(&signature);
    vb_text_free(&passed);
}

static void write_scalar(vb_shader_draft *draft, vb_text *text, vb_node_id id)
{
    const vb_graph *graph = draft->source->graph;
    const vb_node *node = &graph->nodes[id];
    int exponent;
    switch (node->op) {
    case VB_OP_UNIFORM:
        vb_text_printf(text, "uintBitsToFloat(");
        vb_write_number(draft, text, vb_float_bits(node->value));
        vb_text_printf(text, ")");
        break;
    case VB_OP_POSITION:
        vb_text_printf(text, "vb_p(position.%c)", axis_names[node->index]);
        break;
    case VB_OP_VOXEL:
        vb_text_printf(text, "float(voxel.%c)", axis_names[node->index]);
        break;
    case VB_OP_TIME:
        vb_text_printf(text, "vb_time");
        break;
    case VB_OP_COMPONENT:
        vb_text_printf(text, "n%u.%c", vb_graph_argument(graph, id, 0), axis_names[node->index]);
        break;
    case VB_OP_FETCH:
    case VB_OP_SAMPLE:
        write_read(draft, text, id);
        break;
    case VB_OP_AUTOLEVEL:
    case VB_OP_EQUALIZE:
    case VB_OP_QUANTILE:
        write_levelling(draft, text, id);
        break;
    default:
        if (node->op == VB_OP_POW && is_small_constant(graph, id, 1, 63, &exponent)) {
            vb_text_printf(text, "vb_whole_pow(");
            vb_write_value(draft, text, vb_graph_argument(graph, id, 0));
            vb_text_printf(text, ", %d)", exponent);
        } else {
            bool plain = draft->source->tuning.skips_checks && draft->schedule.bounds[id].plain;
            vb_text_printf(text, "vb_%s%s", plain ? "plain_" : "", vb_op_name(node->op));
            vb_write_arguments(draft, text, id, 0, node->argument_count);
        }
    }
}

static void write_node(vb_shader_draft *draft, vb_node_id id)
{
    vb_op op = draft->source->graph->nodes[id].op;
    int kept = vb_kept_index(draft->sweep, id);
    if (kept >= 0) {
        size_t unit = texture_unit(draft, (vb_texture_use){VB_READS_KEPT, (uint32_t)kept});
        vb_text_printf(&draft->evaluate, "    float n%u = vb_read(vb_plane%zu, voxel);\n", id,
                       unit);
    } else if (op == VB_OP_LAYER) {
        vb_write_layer(draft, id);
    } else if (op == VB_OP_CALL) {
        write_call(draft, id);
    } else if (op != VB_OP_CONSTANT) {
        bool uniform = draft->schedule.uniform[id];
        vb_text *text = uniform ? &draft->prepare : &draft->evaluate;
        if (uniform)
            vb_text_printf(&draft->globals, "float vb_n%u;\n", id);
        vb_text_printf(text, "    %sn%u = ", uniform ? "vb_" : "float ", id);
        write_scalar(draft, text, id);
        vb_text_printf(text, ";\n");
    }
}

void vb_write_nodes(vb_shader_draft *draft)
{
    for (vb_node_id id = 0; id < arrlenu(draft->schedule.needed); id++) {
        if (draft->schedule.needed[id])
            write_node(draft, id);
    }
    vb_text *text = &draft->evaluate;
    for (uint32_t channel = 0; channel < 4; channel++) {
        vb_node_id result = draft->sweep->results[channel];
        vb_text_printf(text, "%s", channel ? ", " : "    return vec4(");
        if (result == VB_PREVIOUS_VALUE)
            vb_text_printf(text, "vb_read(vb_plane%zu, voxel)",
                           texture_unit(draft, (vb_texture_use){VB_READS_PREVIOUS, channel}));
        else if (result == VB_NO_NODE)
            vb_text_printf(text, "%s", channel == 3 ? "1.0" : "0.0");
        else
            vb_write_value(draft, text, result);
    }
    vb_text_printf(text, ");\n");
}
