#include "codegen/schedule.h"

#include "base/memory.h"

#include <float.h>
#include <stb_ds.h>
#include <string.h>

enum {
    LOOP_BUDGET = 65000, // llvmpipe's, less a margin
    LONGEST_LOOPED_RUN = 8,
    WORK_IN_STEP = 60, // along x, whatever the recipe
};

static bool is_uniform(const vb_graph *graph, const bool *uniform, vb_node_id node)
{
    vb_op op = graph->nodes[node].op;
    if (op == VB_OP_POSITION || op == VB_OP_VOXEL || op >= VB_OP_LAYER)
        return false;
    for (uint32_t i = 0; i < graph->nodes[node].argument_count; i++) {
        if (!uniform[vb_graph_argument(graph, node, i)])
            return false;
    }
    return true;
}

static unsigned operation_cost(vb_op op)
{
    switch (op) {
    case VB_OP_POW:
        return 250;
    case VB_OP_SAMPLE:
        return 400;
    case VB_OP_LOG:
    case VB_OP_SMOOTHSTEP:
    case VB_OP_EQUALIZE:
        return 100;
    case VB_OP_DIVIDE:
    case VB_OP_SQRT:
    case VB_OP_EXP:
    case VB_OP_SIN:
    case VB_OP_COS:
    case VB_OP_AUTOLEVEL:
    case VB_OP_QUANTILE:
        return 60;
    case VB_OP_FETCH:
        return 20;
    case VB_OP_CALL:
        return 2000;
    case VB_OP_WEIGH:
    case VB_OP_COMPONENT:
        return 2;
    default:
        return 4;
    }
}

bool vb_knob_is_one(const vb_layer *layer)
{
    return !layer->noise->knob || layer->knob == 1;
}

bool vb_same_options(const vb_layer *a, const vb_layer *b)
{
    return a->noise == b->noise && a->planar == b->planar && (a->evolve > 0) == (b->evolve > 0) &&
           vb_knob_is_one(a) == vb_knob_is_one(b) &&
           memcmp(a->choices, b->choices, sizeof a->choices) == 0;
}

static void free_groups(vb_schedule *schedule)
{
    for (size_t i = 0; i < arrlenu(schedule->groups); i++)
        arrfree(schedule->groups[i].nodes);
    arrfree(schedule->groups);
}

// One way to compute the layers: the run's length, and which like layers share a loop.
typedef struct {
    unsigned run;
    bool loops_alone;  // those that each voxel samples alone
    bool loops_shared; // those that the run shares
} layout;

static void add_layer(const vb_stage_source *source, vb_node_id node, layout way,
                      vb_schedule *schedule)
{
    const vb_graph *graph = source->graph;
    vb_layer_group own = {.layer = &graph->layers[graph->nodes[node].index]};
    own.shared = way.run > 1 && graph->nodes[node].argument_count == 0 &&
                 vb_run_shape_of(source->size, own.layer, way.run, &own.shape);
    if (!own.shared)
        own.shape = VB_RUN_OF_ONE;
    else if (source->tuning.any_cells)
        own.shape = VB_RUN_OF_ANY_SPAN(way.run);
    bool loops = own.shared ? way.loops_shared : way.loops_alone;
    for (size_t i = 0; loops && i < arrlenu(schedule->groups); i++) {
        vb_layer_group *group = &schedule->groups[i];
        if (group->shared == own.shared && vb_same_options(group->layer, own.layer) &&
            vb_graph_same_arguments(graph, group->nodes[0], node) &&
            vb_run_shape_merge(&group->shape, &own.shape)) {
            arrput(group->nodes, node);
            return;
        }
    }
    arrput(own.nodes, node);
    arrput(schedule->groups, own);
}

unsigned vb_tile_axes(vb_tuning tuning, const vb_layer_group *group)
{
    return VB_MIN(tuning.tile_axes, group->shared || group->layer->planar ? 1 : 2);
}

// The most passes that one search for points takes. A Manhattan search is the widest: five cells a
// side at first, and then seven.
static unsigned search_passes(vb_tuning tuning, const vb_layer_group *group)
{
    static const unsigned first_tiles[] = {25, 5, 1};
    static const unsigned second_tiles[] = {49, 14, 4};
    unsigned span = group->shape.span;
    if (group->shared && !group->shape.any_span)
        return 1 + 5 * 5 + 7 * 7 * (7 + span);
    unsigned axes = vb_tile_axes(tuning, group);
    return 3 + first_tiles[axes] * (6 + span) + second_tiles[axes] * (8 + span);
}

// The most passes that one step along x can take through all its loops.
static unsigned loop_passes(vb_tuning tuning, const vb_schedule *schedule)
{
    unsigned passes = 1 + schedule->run;
    for (size_t i = 0; i < arrlenu(schedule->groups); i++) {
        const vb_layer_group *group = &schedule->groups[i];
        unsigned each = group->shape.any_span ? 2 + group->shape.span : 1;
        if (group->layer->noise->walk == VB_WALK_POINTS)
            each = search_passes(tuning, group);
        passes += each * (unsigned)arrlenu(group->nodes) * (group->shared ? 1 : schedule->run);
    }
    return passes;
}

static uint64_t group_code(vb_tuning tuning, const vb_layer_group *group)
{
    static const unsigned points_written[] = {1, 3, 9};
    if (group->shared)
        return vb_run_code_size(group->layer, &group->shape);
    unsigned cost = vb_layer_cost(group->layer);
    if (group->layer->noise->walk != VB_WALK_POINTS)
        return cost;
    return 200 + cost * points_written[vb_tile_axes(tuning, group)] / 18;
}

// Groups the layers for a layout. Returns whether its code is within the tuning's limit, and its
// run is not so long that a layer with small cells can no longer be shared.
static bool try_layout(const vb_stage_source *source, const vb_node_id *layers, layout way,
                       vb_schedule *schedule)
{
    free_groups(schedule);
    schedule->run = way.run;
    for (size_t i = 0; i < arrlenu(layers); i++)
        add_layer(source, layers[i], way, schedule);
    uint64_t code = 0;
    bool all_shared = true;
    for (size_t i = 0; i < arrlenu(schedule->groups); i++) {
        const vb_layer_group *group = &schedule->groups[i];
        code += group_code(source->tuning, group);
        all_shared &= group->shared || source->graph->nodes[group->nodes[0]].argument_count;
    }
    return code <= source->tuning.layer_code && (all_shared || way.run <= 8);
}

static uint64_t work_alone(const vb_schedule *schedule)
{
    uint64_t work = 0;
    for (size_t i = 0; i < arrlenu(schedule->groups); i++) {
        const vb_layer_group *group = &schedule->groups[i];
        work += group->shared ? 0 : arrlenu(group->nodes) * vb_layer_cost(group->layer);
    }
    return work;
}

// The first layout that fits, from the fastest to run to the fastest to compile.
static void choose_layout(const vb_stage_source *source, const vb_node_id *layers, uint32_t longest,
                          vb_schedule *schedule)
{
    static const layout layouts[] = {
        {16, false, false}, {16, true, false}, {8, false, false}, {8, true, false},
        {16, true, true},   {8, true, true},   {4, true, true},
    };
    longest = vb_power_of_two_within(source->size.axis[1], 1, longest);
    // llvmpipe limits loop passes for each invocation, so give the preset's loops all of them.
    if (schedule->calls_own_glsl &&
        (vb_own_glsl_has_word(source, "for") || vb_own_glsl_has_word(source, "while")))
        longest = 1;
    for (size_t i = 0; i < VB_COUNT(layouts); i++) {
        layout way = layouts[i];
        way.run = VB_MIN(way.run, longest);
        way.loops_alone |= source->tuning.any_cells;
        way.loops_shared |= source->tuning.any_cells;
        if (try_layout(source, layers, way, schedule) || source->tuning.any_cells)
            break;
    }
    if (loop_passes(source->tuning, schedule) > LOOP_BUDGET ||
        work_alone(schedule) > source->tuning.work_alone)
        try_layout(source, layers, (layout){1, true, true}, schedule);
}

// Appends the needed layers to `layers`, and returns the size of the code for all other nodes.
static uint64_t survey_nodes(const vb_graph *graph, const vb_sweep *sweep, vb_schedule *schedule,
                             vb_node_id **layers)
{
    uint64_t code = sweep->format ? 20 + 15 * sweep->format->channels : 40;
    for (vb_node_id id = 0; id < arrlenu(graph->nodes); id++) {
        vb_op op = graph->nodes[id].op;
        bool uniform = is_uniform(graph, schedule->uniform, id);
        arrput(schedule->uniform, uniform);
        if (!schedule->needed[id] || uniform || vb_kept_index(sweep, id) >= 0)
            continue;
        schedule->calls_own_glsl |= op == VB_OP_CALL;
        if (op == VB_OP_LAYER)
            arrput(*layers, id);
        else
            code += operation_cost(op);
    }
    double storable = sweep->format && sweep->format->component == VB_HALF ? 65504 : FLT_MAX;
    for (unsigned i = 0; i < 4; i++) {
        vb_node_id result = sweep->results[i];
        schedule->may_be_non_finite |=
            result == VB_PREVIOUS_VALUE ||
            (result != VB_NO_NODE && schedule->bounds[result].most > storable);
    }
    return code;
}

static bool can_unroll(const vb_tuning *tuning, const vb_schedule *schedule, uint64_t voxel_code)
{
    uint64_t allowance = tuning->voxel_code + (schedule->groups ? 0 : (uint64_t)tuning->layer_code);
    return schedule->run == 1 ||
           (voxel_code + 2 * work_alone(schedule)) * schedule->run <= allowance;
}

// Work that is the same for every step along x, if the schedule does not hoist it.
static uint64_t unhoisted_work(const vb_schedule *schedule, const vb_layer_group *group)
{
    size_t count = arrlenu(group->nodes);
    if (group->shape.any_span || (count == 1 && (schedule->hoists || !group->shared)))
        return 0;
    return 60 + 6 * count + (group->shared ? (20 + count) * schedule->run : 0);
}

// What a search for points takes beyond a layer's cost, since each tile hashes its cells anew.
static uint64_t rehashing_work(vb_tuning tuning, const vb_layer_group *group)
{
    static const unsigned percent[] = {90, 30, 0};
    if (group->shared || group->layer->noise->walk != VB_WALK_POINTS)
        return 0;
    return vb_layer_cost(group->layer) * percent[vb_tile_axes(tuning, group)] / 100;
}

// The rows of an unrolled run share about half of their neighbours.
static uint64_t reading_work(const vb_stage_source *source, const vb_schedule *schedule)
{
    uint64_t each = source->tuning.avoids_indexing ? 90 : 30; // llvmpipe reads lane by lane
    uint64_t work = 0;
    for (vb_node_id id = 0; id < arrlenu(schedule->needed); id++)
        work += schedule->needed[id] && source->graph->nodes[id].op == VB_OP_FETCH ? each : 0;
    return schedule->unrolls_voxels && schedule->run > 1 ? work / 2 : work;
}

static void estimate(const vb_stage_source *source, uint64_t voxel_code, vb_schedule *schedule)
{
    const vb_graph *graph = source->graph;
    uint64_t run = schedule->run;
    uint64_t copies = schedule->unrolls_voxels ? run : 1;
    // Picking one voxel's value from those of the run.
    uint64_t pick = schedule->unrolls_voxels || !source->tuning.avoids_indexing ? 0 : run;
    uint64_t work = WORK_IN_STEP + (voxel_code + work_alone(schedule) + 4 * pick) * run;
    schedule->code = voxel_code * copies;
    for (size_t i = 0; i < arrlenu(schedule->groups); i++) {
        const vb_layer_group *group = &schedule->groups[i];
        size_t count = arrlenu(group->nodes);
        work += count * (unhoisted_work(schedule, group) + rehashing_work(source->tuning, group)) *
                (group->shared ? 1 : run);
        schedule->code += group_code(source->tuning, group) * (group->shared ? 1 : copies);
        schedule->code += count * (10 + (group->shared ? run + pick : 0));
        for (size_t j = 0; group->shared && j < count; j++) {
            const vb_layer *layer = &graph->layers[graph->nodes[group->nodes[j]].index];
            work += vb_run_work(source->size, layer, &group->shape) + pick * run;
        }
    }
    schedule->cost = work / run + reading_work(source, schedule);
}

void vb_schedule_make(const vb_stage_source *source, const vb_sweep *sweep, vb_schedule *schedule)
{
    const vb_tuning *tuning = &source->tuning;
    *schedule = (vb_schedule){.needed = vb_needed_nodes(source->graph, sweep),
                              .bounds = vb_bounds_of(source->graph)};
    vb_node_id *layers = NULL;
    uint64_t voxel_code = survey_nodes(source->graph, sweep, schedule, &layers);
    choose_layout(source, layers, tuning->longest_run, schedule);
    // In a loop over the voxels, picking one's values takes time in proportion to the run.
    if (schedule->run > LONGEST_LOOPED_RUN && !can_unroll(tuning, schedule, voxel_code))
        choose_layout(source, layers, LONGEST_LOOPED_RUN, schedule);
    schedule->unrolls_voxels = can_unroll(tuning, schedule, voxel_code);
    arrfree(layers);

    size_t shared = 0;
    for (size_t i = 0; i < arrlenu(schedule->groups); i++) {
        const vb_layer_group *group = &schedule->groups[i];
        shared += group->shared ? arrlenu(group->nodes) : 0;
    }
    schedule->slices = vb_power_of_two_within(source->size.axis[2], 1,
                                              schedule->groups ? 1 : tuning->slices_in_group);
    schedule->hoists = shared <= tuning->hoisted_layers;
    estimate(source, voxel_code, schedule);

    bool steps = schedule->hoists && schedule->slices == 1 && !schedule->calls_own_glsl &&
                 !tuning->single_step;
    schedule->most_steps = steps ? VB_MAX(1, LOOP_BUDGET / loop_passes(*tuning, schedule)) : 1;
}

void vb_schedule_free(vb_schedule *schedule)
{
    arrfree(schedule->needed);
    arrfree(schedule->uniform);
    arrfree(schedule->bounds);
    free_groups(schedule);
}
