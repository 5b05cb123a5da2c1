#include "expr/builder.h"

#include "base/memory.h"
#include "expr/evaluate.h"

#include <stb_ds.h>
#include <string.h>

enum { KEY_WORDS = 8, MOST_ARGUMENTS = 4 * VB_MAX_CALL_PARAMETERS };

// A long list of words takes several keys, each naming the one before.
typedef struct {
    uint32_t before;
    uint32_t count;
    uint32_t words[KEY_WORDS];
} entry_key;

struct vb_builder_entry {
    entry_key key;
    uint32_t value; // the node, plane or call that the words stand for, or VB_NO_NODE
};

void vb_builder_free(vb_builder *builder)
{
    vb_graph_free(&builder->graph);
    arrfree(builder->facts);
    arrfree(builder->plane_places);
    hmfree(builder->entries);
}

uint32_t vb_build_identity(vb_builder *builder, const uint32_t *words, size_t count)
{
    uint32_t identity = VB_NO_NODE;
    for (size_t done = 0; done < count; done += KEY_WORDS) {
        vb_builder_entry entry = {
            .key = {.before = identity, .count = (uint32_t)VB_MIN(count - done, KEY_WORDS)},
            .value = VB_NO_NODE};
        memcpy(entry.key.words, words + done, entry.key.count * sizeof *words);
        ptrdiff_t found = hmgeti(builder->entries, entry.key);
        if (found < 0) {
            found = hmlen(builder->entries);
            hmputs(builder->entries, entry);
        }
        identity = (uint32_t)found;
        builder->scope->work++;
    }
    return identity;
}

// The index of the node, layer, plane or call that the words describe. New words are given `next`.
static uint32_t share(vb_builder *builder, const uint32_t *words, size_t count, size_t next)
{
    uint32_t identity = vb_build_identity(builder, words, count);
    uint32_t *value = &builder->entries[identity].value;
    if (*value == VB_NO_NODE)
        *value = (uint32_t)next;
    return *value;
}

static vb_node_facts fact_of(const vb_builder *builder, vb_node node, const vb_node_id *arguments)
{
    vb_node_facts fact = {.place = builder->place, .value = node.value};
    if (node.op == VB_OP_CONSTANT || node.op == VB_OP_UNIFORM) {
        fact.known = true;
        fact.tunable = node.op == VB_OP_UNIFORM;
    } else if (vb_op_is_arithmetic(node.op)) {
        double values[3] = {0};
        fact.known = true;
        for (uint32_t i = 0; i < node.argument_count; i++) {
            const vb_node_facts *argument = &builder->facts[arguments[i]];
            fact.known &= argument->known;
            fact.tunable |= argument->tunable;
            values[i] = argument->value;
        }
        fact.value = fact.known ? vb_op_evaluate(node.op, values) : 0;
    }
    return fact;
}

static vb_node_id add(vb_builder *builder, vb_node node, const vb_node_id *arguments)
{
    vb_graph *graph = &builder->graph;
    uint32_t words[5 + MOST_ARGUMENTS] = {VB_ID_NODE, node.op, node.index};
    memcpy(&words[3], &node.value, sizeof node.value);
    for (uint32_t i = 0; i < node.argument_count; i++)
        words[5 + i] = arguments[i];
    vb_node_id id = share(builder, words, 5 + node.argument_count, arrlenu(graph->nodes));
    if (id < arrlenu(graph->nodes))
        return id;

    vb_node_facts fact = fact_of(builder, node, arguments);
    node.first_argument = (uint32_t)arrlenu(graph->arguments);
    for (uint32_t i = 0; i < node.argument_count; i++)
        arrput(graph->arguments, arguments[i]);
    arrput(graph->nodes, node);
    arrput(builder->facts, fact);
    return id;
}

vb_node_id vb_build(vb_builder *builder, vb_op op, uint32_t index, const vb_node_id *arguments,
                    uint32_t count)
{
    return add(builder, (vb_node){.op = op, .index = index, .argument_count = count}, arguments);
}

vb_node_id vb_build_unary(vb_builder *builder, vb_op op, vb_node_id x)
{
    return vb_build(builder, op, 0, &x, 1);
}

vb_node_id vb_build_binary(vb_builder *builder, vb_op op, vb_node_id a, vb_node_id b)
{
    return vb_build(builder, op, 0, (vb_node_id[]){a, b}, 2);
}

vb_node_id vb_build_constant(vb_builder *builder, double value)
{
    return add(builder, (vb_node){.op = VB_OP_CONSTANT, .value = value}, NULL);
}

static vb_node_id uniform(vb_builder *builder, size_t index, double value)
{
    return add(builder, (vb_node){.op = VB_OP_UNIFORM, .index = (uint32_t)index, .value = value},
               NULL);
}

vb_node_id vb_build_parameter(vb_builder *builder, uint32_t parameter)
{
    return uniform(builder, parameter, builder->scope->parameters[parameter]);
}

vb_node_id vb_build_weight(vb_builder *builder, uint32_t identity, double value)
{
    return uniform(builder, arrlenu(builder->scope->parameters) + identity, value);
}

vb_node_id vb_build_setting_id(vb_builder *builder, vb_node_id known)
{
    vb_node_facts fact = builder->facts[known];
    return fact.tunable ? known : vb_build_constant(builder, fact.value);
}

vb_node_id vb_build_layer(vb_builder *builder, const vb_layer *layer, vb_layer_settings settings,
                          const vb_node_id *at)
{
    uint32_t words[13 + VB_NOISE_CHOICES] = {
        VB_ID_LAYER,     layer->noise->salt,   settings.seed, settings.knob,
        settings.evolve, settings.first_cells, layer->planar};
    for (unsigned axis = 0; axis < 3; axis++) {
        words[7 + axis] = layer->cells[axis];
        words[10 + axis] = at ? at[axis] : VB_NO_NODE;
    }
    for (unsigned i = 0; i < VB_NOISE_CHOICES; i++)
        words[13 + i] = layer->choices[i];
    uint32_t index = share(builder, words, VB_COUNT(words), arrlenu(builder->graph.layers));
    if (index == arrlenu(builder->graph.layers))
        arrput(builder->graph.layers, *layer);
    return vb_build(builder, VB_OP_LAYER, index, at, at ? 3 : 0);
}

uint32_t vb_build_plane(vb_builder *builder, vb_plane plane, vb_node_id sigma)
{
    const uint32_t words[] = {VB_ID_PLANE, plane.kind, plane.source, plane.channel, sigma};
    uint32_t index = share(builder, words, VB_COUNT(words), arrlenu(builder->graph.planes));
    if (index == arrlenu(builder->graph.planes)) {
        arrput(builder->graph.planes, plane);
        arrput(builder->plane_places, builder->place);
    }
    return index;
}

vb_node_id vb_build_call(vb_builder *builder, const vb_call *call, uint32_t identity,
                         const vb_node_id *arguments, uint32_t count)
{
    const uint32_t words[] = {VB_ID_CALL, identity};
    uint32_t index = share(builder, words, VB_COUNT(words), arrlenu(builder->graph.calls));
    if (index == arrlenu(builder->graph.calls))
        arrput(builder->graph.calls, *call);
    return vb_build(builder, VB_OP_CALL, index, arguments, count);
}

vb_node_id vb_build_component(vb_builder *builder, vb_node_id whole, unsigned index, unsigned width)
{
    return width == 1 ? whole : vb_build(builder, VB_OP_COMPONENT, index, &whole, 1);
}
