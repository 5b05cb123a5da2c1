#include "bake/sweep_plan.h"

#include "base/memory.h"

#include <stb_ds.h>

static const vb_graph no_graph;

const vb_format *vb_baked_format(const vb_recipe *recipe)
{
    return vb_format_for(recipe->volume.format->channels, recipe->volume.format->component);
}

static uint64_t plane_bytes(vb_size size)
{
    return vb_size_voxels(size) * sizeof(float);
}

static bool reads_own_voxel(const vb_graph *graph, vb_node_id id)
{
    bool own = graph->nodes[id].op == VB_OP_FETCH;
    for (uint32_t axis = 0; own && axis < 3; axis++) {
        const vb_node *offset = &graph->nodes[vb_graph_argument(graph, id, axis)];
        own = offset->op == VB_OP_CONSTANT && offset->value == 0;
    }
    return own;
}

// An input can stream through, box by box, if `channels` alone reads it, voxel for voxel.
static void note_input_reads(const vb_graph *graph, bool is_pass, vb_sweep_plan *plan)
{
    for (size_t i = 0; i < arrlenu(graph->planes); i++) {
        const vb_plane *plane = &graph->planes[i];
        if (plane->kind == VB_PLANE_INPUT) {
            plan->input_channels[plane->source] |= 1U << plane->channel;
            plan->inputs[plane->source].streamed &= !is_pass;
        }
        if (plane->kind == VB_PLANE_BLUR && graph->planes[plane->source].kind == VB_PLANE_INPUT)
            plan->inputs[graph->planes[plane->source].source].streamed = false;
    }
    for (vb_node_id id = 0; id < arrlenu(graph->nodes); id++) {
        const vb_node *node = &graph->nodes[id];
        if ((node->op == VB_OP_FETCH || node->op == VB_OP_SAMPLE) &&
            graph->planes[node->index].kind == VB_PLANE_INPUT && !reads_own_voxel(graph, id))
            plan->inputs[graph->planes[node->index].source].streamed = false;
    }
}

static void plan_inputs(const vb_recipe *recipe, vb_sweep_plan *plan)
{
    for (size_t i = 0; i < arrlenu(recipe->inputs); i++) {
        vb_size size = recipe->inputs[i].volume.size;
        vb_input_shape shape = {size, vb_size_equal(size, recipe->volume.size)};
        arrput(plan->inputs, shape);
        arrput(plan->input_channels, 0);
    }
    for (size_t i = 0; i < arrlenu(recipe->stages); i++) {
        if (i == 0 || recipe->stages[i].repeat)
            note_input_reads(&recipe->stages[i].graph, i > 0, plan);
    }
    for (size_t i = 0; i < arrlenu(plan->inputs); i++) {
        if (!plan->inputs[i].streamed)
            plan->resident_bytes += plane_bytes(plan->inputs[i].size) *
                                    (unsigned)__builtin_popcount(plan->input_channels[i]);
    }
}

static bool is_levelling(const vb_node *node)
{
    return node->op == VB_OP_AUTOLEVEL || node->op == VB_OP_EQUALIZE;
}

static bool is_expensive(const vb_graph *graph, const vb_sweep *done, vb_node_id operand)
{
    vb_sweep sweep = *done;
    for (unsigned i = 0; i < 4; i++)
        sweep.results[i] = operand;
    bool *needed = vb_needed_nodes(graph, &sweep);
    bool expensive = false;
    for (vb_node_id id = 0; id < arrlenu(needed); id++) {
        vb_op op = graph->nodes[id].op;
        expensive |=
            needed[id] && (op == VB_OP_LAYER || op == VB_OP_CALL) && vb_kept_index(done, id) < 0;
    }
    arrfree(needed);
    return expensive;
}

// Adds a levelling node to the stage's last measurement, or to a new one. An expensive operand is
// kept in a plane, which every later sweep of the stage reads instead of computing it.
static void add_measured(vb_planned_stage *planned, vb_node_id node, bool starts_round,
                         unsigned most_kept)
{
    const vb_graph *graph = planned->source.graph;
    vb_sweep *own = &planned->sweep;
    if (starts_round || arrlast(planned->measurements).count == 4) {
        vb_measurement fresh = {
            .sweep = {.results = {VB_NO_NODE, VB_NO_NODE, VB_NO_NODE, VB_NO_NODE}}};
        for (; fresh.sweep.kept_count < own->kept_count; fresh.sweep.kept_count++)
            fresh.sweep.kept[fresh.sweep.kept_count] = own->kept[fresh.sweep.kept_count];
        arrput(planned->measurements, fresh);
    }
    vb_measurement *measurement = &arrlast(planned->measurements);
    vb_node_id operand = vb_graph_argument(graph, node, 0);
    unsigned bit = 1U << measurement->count;
    measurement->sweep.results[measurement->count] = operand;
    measurement->nodes[measurement->count++] = node;
    measurement->sweep.ranged |= bit;
    if (graph->nodes[node].op == VB_OP_EQUALIZE)
        measurement->sweep.counted |= bit;
    if (own->kept_count < most_kept && is_expensive(graph, own, operand)) {
        measurement->sweep.stored |= bit;
        own->kept[own->kept_count++] = operand;
    }
}

// A levelling node can be measured only after those inside its operand, so nodes are measured in
// rounds, by how deeply they nest.
static void plan_levelling(vb_planned_stage *planned, unsigned most_kept)
{
    const vb_graph *graph = planned->source.graph;
    bool *needed = vb_needed_nodes(graph, &planned->sweep);
    unsigned *rounds = NULL;
    arrsetlen(rounds, arrlenu(needed));
    for (vb_node_id id = 0; id < arrlenu(needed); id++) {
        unsigned round = 0;
        for (uint32_t i = 0; i < graph->nodes[id].argument_count; i++) {
            vb_node_id argument = vb_graph_argument(graph, id, i);
            round = VB_MAX(round, rounds[argument] + is_levelling(&graph->nodes[argument]));
        }
        rounds[id] = round;
    }
    for (unsigned round = 0; round < VB_MAX_LEVELLINGS; round++) {
        bool first = true;
        for (vb_node_id id = 0; id < arrlenu(needed); id++) {
            if (needed[id] && rounds[id] == round && is_levelling(&graph->nodes[id])) {
                add_measured(planned, id, first, most_kept);
                first = false;
            }
        }
    }
    arrfree(rounds);
    arrfree(needed);
}

// A bit for each channel that needs a plane between stages: one that a pass reads, or that a stage
// sets and the output holds.
static unsigned carried_channels(const vb_recipe *recipe)
{
    unsigned carried = 0;
    for (size_t i = 0; i < arrlenu(recipe->stages); i++) {
        const vb_stage *stage = &recipe->stages[i];
        for (unsigned channel = 0; channel < 4; channel++)
            carried |= (unsigned)(stage->channels[channel] != VB_NO_NODE) << channel;
    }
    carried &= (1U << recipe->volume.format->channels) - 1;
    for (size_t i = 1; i < arrlenu(recipe->stages); i++) {
        const vb_graph *graph = &recipe->stages[i].graph;
        for (size_t plane = 0; plane < arrlenu(graph->planes); plane++) {
            if (graph->planes[plane].kind == VB_PLANE_PREVIOUS)
                carried |= 1U << graph->planes[plane].channel;
        }
    }
    return carried;
}

static void add_stage(const vb_recipe *recipe, const vb_stage *stage, vb_tuning tuning,
                      vb_sweep_plan *plan)
{
    vb_planned_stage planned = {.source = {.graph = stage ? &stage->graph : &no_graph,
                                           .size = recipe->volume.size,
                                           .clamp_edges = stage && stage->edge == VB_EDGE_CLAMP,
                                           .inputs = plan->inputs,
                                           .glsl = plan->glsl,
                                           .glsl_count = arrlenu(plan->glsl),
                                           .tuning = tuning},
                                .repeat = stage && stage != recipe->stages ? stage->repeat : 1,
                                .is_pass = stage && stage != recipe->stages};
    for (unsigned channel = 0; channel < 4; channel++)
        planned.sweep.results[channel] = stage ? stage->channels[channel] : VB_NO_NODE;
    arrput(plan->stages, planned);
}

// Decides where each stage's results go: to planes, to the output, or nowhere.
static void route_results(const vb_recipe *recipe, vb_sweep_plan *plan)
{
    unsigned carried = carried_channels(recipe);
    size_t count = arrlenu(plan->stages);
    unsigned alternating = 0;
    for (size_t i = 0; i < count; i++) {
        vb_sweep *sweep = &plan->stages[i].sweep;
        bool last = i + 1 == count;
        for (unsigned channel = 0; channel < 4; channel++) {
            bool set = sweep->results[channel] != VB_NO_NODE;
            bool is_carried = carried >> channel & 1;
            if (last ? channel >= recipe->volume.format->channels : !is_carried)
                sweep->results[channel] = VB_NO_NODE;
            else if (!last && (set || i == 0))
                sweep->stored |= 1U << channel;
            else if (last && !set && i > 0 && is_carried)
                sweep->results[channel] = VB_PREVIOUS_VALUE;
        }
        alternating |= i > 0 ? sweep->stored : 0;
    }
    vb_sweep *output = &arrlast(plan->stages).sweep;
    output->format = vb_baked_format(recipe);
    output->stores_slab = true;
    output->srgb = recipe->volume.srgb;
    int planes = __builtin_popcount(plan->stages[0].sweep.stored) + __builtin_popcount(alternating);
    plan->resident_bytes += plane_bytes(recipe->volume.size) * (unsigned)planes;
}

// The planes between one axis of a shrink and the next.
static uint64_t partly_shrunk_bytes(vb_size from, vb_size to)
{
    uint64_t bytes = 0;
    for (unsigned axis = 0; axis < 3; axis++) {
        bool shrinks = from.axis[axis] != to.axis[axis];
        from.axis[axis] = to.axis[axis];
        bytes += shrinks && !vb_size_equal(from, to) ? plane_bytes(from) : 0;
    }
    return bytes;
}

// The planes that live only as long as the stage.
static uint64_t working_bytes(const vb_planned_stage *planned)
{
    const vb_stage_source *source = &planned->source;
    uint64_t bytes = planned->sweep.kept_count * plane_bytes(source->size);
    uint64_t blur_spare = 0;
    uint64_t shrink_spare = 0;
    for (uint32_t i = 0; i < arrlenu(source->graph->planes); i++) {
        const vb_plane *plane = &source->graph->planes[i];
        if (!vb_plane_is_filtered(plane))
            continue;
        vb_size size = vb_plane_shape(source, i).size;
        uint64_t between = partly_shrunk_bytes(vb_plane_shape(source, plane->source).size, size);
        bytes += plane_bytes(size);
        shrink_spare = VB_MAX(shrink_spare, between);
        if (plane->kind == VB_PLANE_BLUR)
            blur_spare = VB_MAX(blur_spare, plane_bytes(size));
    }
    return bytes + blur_spare + shrink_spare;
}

static size_t first_moving_stage(const vb_recipe *recipe, const vb_sweep_plan *plan)
{
    size_t i = 0;
    while (i < arrlenu(plan->stages) &&
           (recipe->frames < 2 ||
            !vb_sweep_moves(&plan->stages[i].source, &plan->stages[i].sweep, false)))
        i++;
    return i;
}

// Adds a stage's sweeps to the plan's counts. To measure a moving stage's repeat in a frame, all
// the moving sweeps before it run again.
static void count_sweeps(const vb_recipe *recipe, vb_planned_stage *planned, bool moves,
                         vb_sweep_plan *plan)
{
    double volume = (double)vb_size_voxels(recipe->volume.size);
    double repeats = planned->repeat;
    double earlier_repeats = moves ? volume * repeats * (repeats - 1) / 2 : 0;
    for (size_t i = 0; i < arrlenu(planned->measurements); i++) {
        vb_measurement *measurement = &planned->measurements[i];
        bool varies = moves && vb_sweep_moves(&planned->source, &measurement->sweep,
                                              planned->previous_changes);
        measurement->frames = varies ? recipe->frames : 1;
        measurement->voxels = measurement->frames * (plan->frame_voxels + volume);
        plan->seed_voxels += repeats * measurement->voxels + measurement->frames * earlier_repeats;
    }
    if (!planned->sweep.format)
        *(moves ? &plan->frame_voxels : &plan->seed_voxels) += repeats * volume;
}

// A moving pass cannot write over the still planes that it starts from.
static uint64_t still_bytes(const vb_sweep_plan *plan)
{
    unsigned rewritten = 0;
    for (size_t i = plan->first_moving; i > 0 && i < arrlenu(plan->stages); i++)
        rewritten |= plan->stages[i].sweep.stored;
    return plane_bytes(plan->stages->source.size) * (unsigned)__builtin_popcount(rewritten);
}

void vb_sweep_plan_make(const vb_recipe *recipe, vb_tuning tuning, uint64_t keep_bytes,
                        vb_sweep_plan *plan)
{
    *plan = (vb_sweep_plan){0};
    for (size_t i = 0; i < arrlenu(recipe->glsl); i++)
        arrput(plan->glsl, recipe->glsl[i].text);
    plan_inputs(recipe, plan);
    add_stage(recipe, &recipe->stages[0], tuning, plan);
    for (size_t i = 1; i < arrlenu(recipe->stages); i++) {
        if (recipe->stages[i].repeat)
            add_stage(recipe, &recipe->stages[i], tuning, plan);
    }
    // A last pass that runs once writes the output itself.
    if (arrlast(plan->stages).repeat > 1)
        add_stage(recipe, NULL, tuning, plan);
    route_results(recipe, plan);
    plan->first_moving = first_moving_stage(recipe, plan);

    uint64_t most_bytes = 0;
    uint64_t moving_bytes = 0;
    for (size_t i = 0; i < arrlenu(plan->stages); i++) {
        vb_planned_stage *planned = &plan->stages[i];
        bool moves = i >= plan->first_moving;
        planned->previous_changes = planned->repeat > 1 || i > plan->first_moving;
        // Any device reads 16 textures at once, and the channels take up to four.
        size_t free_units = 12 - VB_MIN(arrlenu(planned->source.graph->planes), 12);
        // A kept operand would hold only the frame that was measured last.
        uint64_t affordable = moves ? 0 : keep_bytes / plane_bytes(recipe->volume.size);
        plan_levelling(planned, (unsigned)VB_MIN(affordable, free_units));
        // Moving stages hold on to their planes, for the next frame.
        moving_bytes += moves ? working_bytes(planned) : 0;
        most_bytes = VB_MAX(most_bytes, VB_MAX(moving_bytes, working_bytes(planned)));
        count_sweeps(recipe, planned, moves, plan);
    }
    plan->resident_bytes += most_bytes + still_bytes(plan);
}

void vb_sweep_plan_free(vb_sweep_plan *plan)
{
    for (size_t i = 0; i < arrlenu(plan->stages); i++)
        arrfree(plan->stages[i].measurements);
    arrfree(plan->stages);
    arrfree(plan->inputs);
    arrfree(plan->input_channels);
    arrfree(plan->glsl);
}
