#include "preset/find_vectors.h"

#include "base/memory.h"

#include <stb_ds.h>
#include <string.h>

// How a value behaves when the volume is turned. X, Y and Z are linear in that component of some
// vectors; ZERO can stand for any of them, or for a scalar.
typedef enum { X, Y, Z, ZERO, SCALAR, UNKNOWN } role;

enum { MOST_REPEATS = 8 }; // that are followed before a pass that keeps changing is given up on

typedef struct {
    const vb_recipe *recipe;
    const vb_graph *graph;
    const role *previous; // of each channel
    role *nodes;          // stb_ds array
} analysis;

static role sum_of(role a, role b)
{
    if (a == ZERO || b == ZERO)
        return a == ZERO ? b : a;
    return a == b ? a : UNKNOWN;
}

static bool is_scalar(role a)
{
    return a == ZERO || a == SCALAR;
}

static role product_of(role a, role b)
{
    if (is_scalar(a))
        return is_scalar(b) ? SCALAR : b;
    return is_scalar(b) ? a : UNKNOWN;
}

static role role_of_plane(const analysis *self, uint32_t index)
{
    const vb_plane *plane = &self->graph->planes[index];
    if (plane->kind == VB_PLANE_PREVIOUS)
        return self->previous[plane->channel];
    if (plane->kind != VB_PLANE_INPUT)
        return role_of_plane(self, plane->source);
    vb_vectors vectors = self->recipe->inputs[plane->source].volume.vectors;
    if (plane->channel < vectors.first || plane->channel >= vectors.first + vectors.count)
        return SCALAR;
    return vectors.zero == 0 ? (role)(plane->channel - vectors.first) : UNKNOWN;
}

// `gradient` lowers to half the difference of two reads of one plane, apart along one axis. Gives
// that axis if `half` and `difference` are those factors, else SCALAR.
static role axis_of_gradient(const vb_graph *graph, vb_node_id difference, vb_node_id half)
{
    if (graph->nodes[difference].op != VB_OP_SUBTRACT || graph->nodes[half].op != VB_OP_CONSTANT ||
        graph->nodes[half].value != 0.5)
        return SCALAR;
    vb_node_id ahead = vb_graph_argument(graph, difference, 0);
    vb_node_id behind = vb_graph_argument(graph, difference, 1);
    const vb_node *read = &graph->nodes[ahead];
    if ((read->op != VB_OP_FETCH && read->op != VB_OP_SAMPLE) ||
        graph->nodes[behind].op != read->op || graph->nodes[behind].index != read->index)
        return SCALAR;
    role found = SCALAR;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (vb_graph_argument(graph, ahead, axis) == vb_graph_argument(graph, behind, axis))
            continue;
        if (found != SCALAR)
            return SCALAR;
        found = (role)axis;
    }
    return found;
}

static role role_of_node(const analysis *self, vb_node_id id)
{
    const vb_graph *graph = self->graph;
    const vb_node *node = &graph->nodes[id];
    vb_node_id ids[3] = {0};
    role of[3] = {SCALAR, SCALAR, SCALAR};
    role any_function = SCALAR;
    for (uint32_t i = 0; i < node->argument_count; i++) {
        vb_node_id argument = vb_graph_argument(graph, id, i);
        any_function = is_scalar(self->nodes[argument]) ? any_function : UNKNOWN;
        if (i < VB_COUNT(ids)) {
            ids[i] = argument;
            of[i] = self->nodes[argument];
        }
    }
    switch (node->op) {
    case VB_OP_CONSTANT:
        return node->value == 0 ? ZERO : SCALAR;
    case VB_OP_LAYER:
        return SCALAR;
    case VB_OP_COMPONENT: // the only noises with components are the curls
        return graph->nodes[ids[0]].op == VB_OP_LAYER ? (role)node->index : any_function;
    case VB_OP_FETCH:
    case VB_OP_SAMPLE:
        return role_of_plane(self, node->index);
    case VB_OP_NEGATE:
        return of[0];
    case VB_OP_ADD:
    case VB_OP_SUBTRACT:
        return sum_of(of[0], of[1]);
    case VB_OP_MULTIPLY:
        return product_of(product_of(of[0], of[1]), axis_of_gradient(graph, ids[0], ids[1]));
    case VB_OP_DIVIDE:
        return is_scalar(of[1]) ? product_of(of[0], SCALAR) : UNKNOWN;
    case VB_OP_WEIGH:
        return sum_of(of[0], product_of(of[1], of[2]));
    case VB_OP_SELECT:
        return is_scalar(of[0]) ? sum_of(of[1], of[2]) : UNKNOWN;
    default:
        return any_function;
    }
}

static void follow_stage(const vb_recipe *recipe, const vb_stage *stage, role channels[4])
{
    for (uint32_t done = 0; done < stage->repeat; done++) {
        role previous[4];
        memcpy(previous, channels, sizeof previous);
        analysis self = {recipe, &stage->graph, previous, NULL};
        arrsetlen(self.nodes, arrlenu(stage->graph.nodes));
        for (vb_node_id id = 0; id < arrlenu(self.nodes); id++)
            self.nodes[id] = role_of_node(&self, id);
        for (unsigned i = 0; self.nodes && i < 4; i++) {
            if (stage->channels[i] == VB_NO_NODE)
                continue;
            role now = self.nodes[stage->channels[i]];
            channels[i] = done < MOST_REPEATS ? now : sum_of(now, previous[i]);
        }
        arrfree(self.nodes);
        if (memcmp(previous, channels, sizeof previous) == 0)
            return;
    }
}

bool vb_find_vectors(const vb_recipe *recipe, vb_vectors *vectors)
{
    role channels[4] = {ZERO, ZERO, ZERO, SCALAR};
    for (size_t i = 0; i < arrlenu(recipe->stages); i++)
        follow_stage(recipe, &recipe->stages[i], channels);

    vb_vectors run = {0};
    *vectors = run;
    for (unsigned i = 0; i < VB_MIN(recipe->volume.format->channels, 4); i++) {
        if (is_scalar(channels[i]))
            continue;
        if (run.count == 0)
            run.first = i;
        if (run.count == 3 || channels[i] != (role)run.count || i != run.first + run.count)
            return false;
        run.count++;
    }
    if (run.count == 1)
        return false;
    *vectors = run;
    return true;
}
