#include "codegen/layers.h"

#include "base/memory.h"
#include "codegen/glsl.h"

#include <stb_ds.h>
#include <stdio.h>
#include <string.h>

static void write_upper(vb_text *text, const char *word)
{
    for (; *word; word++)
        vb_text_printf(text, "%c", *word >= 'a' && *word <= 'z' ? *word - 'a' + 'A' : *word);
}

// metric=squared becomes METRIC, equal to METRIC_SQUARED.
static void define_choice(vb_text *text, const vb_noise_choice *choice, unsigned chosen)
{
    for (unsigned i = 0; i < VB_COUNT(choice->words) && choice->words[i]; i++) {
        vb_text_printf(text, "#define ");
        write_upper(text, choice->name);
        vb_text_printf(text, "_");
        write_upper(text, choice->words[i]);
        vb_text_printf(text, " %u\n", i);
    }
    vb_text_printf(text, "#define ");
    write_upper(text, choice->name);
    vb_text_printf(text, " %u\n", chosen);
}

static void write_noise(vb_text *text, const vb_layer *layer, size_t instance)
{
    const vb_noise *noise = layer->noise;
    vb_text_printf(text, "\n#define T(name) vb_%s%zu_##name\n", noise->name, instance);
    vb_text_printf(text, "#define SALT %uu\n#define RESULT %s\n", noise->salt,
                   vb_glsl_float_type(noise->components));
    vb_glsl_define(text, "PLANAR", layer->planar);
    vb_glsl_define(text, "EVOLVES", layer->evolve > 0);
    for (unsigned i = 0; i < VB_NOISE_CHOICES && noise->choices[i].name; i++)
        define_choice(text, &noise->choices[i], layer->choices[i]);
    char path[64];
    (void)snprintf(path, sizeof path, "noise/%s.glsl", noise->name);
    vb_glsl_include(text, path);
}

static void write_bounds(vb_text *text, const char *name, const unsigned *bounds, unsigned run)
{
    vb_text_printf(text, "#define %s(j) T(%s_HALVES)[j]\n", name, name);
    vb_text_printf(text, "const int T(%s_HALVES)[RUN] = int[](", name);
    for (unsigned j = 0; j < run; j++)
        vb_text_printf(text, "%u%s", bounds[j], j + 1 < run ? ", " : ");\n");
}

typedef struct {
    char text[64];
} instance_prefix;

static instance_prefix prefix_of(const vb_layer *layer, size_t instance)
{
    instance_prefix prefix;
    (void)snprintf(prefix.text, sizeof prefix.text, "vb_%s%zu", layer->noise->name, instance);
    return prefix;
}

static instance_prefix write_instance(vb_shader_draft *draft, const vb_layer_group *group,
                                      bool public)
{
    static const char *const walks[] = {[VB_WALK_LATTICE] = "walk/lattice.glsl",
                                        [VB_WALK_POINTS] = "walk/points.glsl",
                                        [VB_WALK_VOXELS] = "walk/voxels.glsl"};
    vb_text *text = &draft->noises;
    const vb_run_shape *shape = &group->shape;
    const vb_noise *noise = group->layer->noise;
    size_t start = text->length;
    size_t instance = arrlenu(draft->instances);
    write_noise(text, group->layer, instance);
    draft->evolves |= group->layer->evolve > 0;

    vb_glsl_define(text, "RUN", shape->run);
    vb_glsl_define(text, "SPAN", shape->span);
    vb_glsl_define(text, "ANY_SPAN", shape->any_span);
    vb_glsl_define(text, "TILE_AXES", vb_tile_axes(draft->source->tuning, group));
    vb_glsl_define(text, "UNROLLS_COLUMNS", draft->source->tuning.unrolls_columns);
    vb_glsl_define(text, "LISTED", shape->brick[0] != 0);
    vb_glsl_define(text, "KNOB_SHIFTS", noise->knob_shifts);
    vb_glsl_define(text, "HAS_TWIN", noise->has_twin);
    vb_glsl_flag(text, "KNOB_IS_ONE", vb_knob_is_one(group->layer));
    vb_text_printf(text, "#define BRICK uvec3(%uu, %uu, %uu)\n", shape->brick[0], shape->brick[1],
                   shape->brick[2]);
    vb_glsl_define_unrolled(text, "FOR_RUN", 'j', shape->run);
    vb_glsl_define_unrolled(text, "FOR_CELLS", 'k',
                            shape->span + (noise->walk == VB_WALK_POINTS ? 8 : 1));
    write_bounds(text, "LOW", shape->low, shape->run);
    write_bounds(text, "HIGH", shape->high, shape->run);
    vb_glsl_include(text, walks[noise->walk]);
    if (public)
        vb_text_printf(text, "#define PUBLIC_NAME vb_%s\n", noise->name);
    if (!group->shared)
        vb_glsl_include(text, "walk/single_sample.glsl");
    vb_glsl_undefine_since(text, start);
    // A shared layer keeps its state in its instance, so no other may use that.
    arrput(draft->instances, group->shared || public ? NULL : group->layer);
    return prefix_of(group->layer, instance);
}

static instance_prefix instance_for(vb_shader_draft *draft, const vb_layer_group *group)
{
    for (size_t i = 0; !group->shared && i < arrlenu(draft->instances); i++) {
        if (draft->instances[i] && vb_same_options(draft->instances[i], group->layer))
            return prefix_of(group->layer, i);
    }
    return write_instance(draft, group, false);
}

void vb_write_public_noises(vb_shader_draft *draft)
{
    for (size_t i = 0; i < vb_noise_count; i++) {
        char name[64];
        (void)snprintf(name, sizeof name, "vb_%s", vb_noises[i].name);
        vb_layer layer = {.noise = &vb_noises[i], .knob = 1};
        if (vb_own_glsl_has_word(draft->source, name))
            write_instance(draft, &(vb_layer_group){.layer = &layer, .shape = VB_RUN_OF_ONE}, true);
    }
}

static const vb_layer *layer_of(const vb_shader_draft *draft, vb_node_id node)
{
    const vb_graph *graph = draft->source->graph;
    return &graph->layers[graph->nodes[node].index];
}

// Whether a loop over so many layers does without indices that vary, and keeps all in registers.
static bool avoids_indexing(const vb_shader_draft *draft, size_t layers)
{
    enum { MOST_LAYERS_IN_REGISTERS = 16 };
    return draft->source->tuning.avoids_indexing && layers <= MOST_LAYERS_IN_REGISTERS;
}

// Appends `array[first + stride * index]`, for an index below `count`, as a chain of choices.
static void write_pick(vb_text *text, const char *array, size_t first, size_t stride,
                       const char *index, size_t count)
{
    vb_text_printf(text, "(");
    for (size_t i = 0; i + 1 < count; i++)
        vb_text_printf(text, "%s == %zu ? %s[%zu] : ", index, i, array, first + stride * i);
    vb_text_printf(text, "%s[%zu])", array, first + stride * (count - 1));
}

// Gives each layer two rows of the uniform block: (cells, seed) and (knob, evolve). Returns the
// first row's index.
static size_t add_rows(vb_shader_draft *draft, const vb_layer_group *group)
{
    vb_program *program = draft->program;
    while (arrlenu(program->numbers) % 4 != 0)
        arrput(program->numbers, 0);
    size_t first = arrlenu(program->numbers) / 4;
    for (size_t i = 0; i < arrlenu(group->nodes); i++) {
        const vb_layer *layer = layer_of(draft, group->nodes[i]);
        uint32_t rows[8] = {layer->cells[0],
                            layer->cells[1],
                            layer->cells[2],
                            layer->seed,
                            vb_float_bits(layer->knob),
                            vb_float_bits(layer->evolve)};
        memcpy(arraddnptr(program->numbers, 8), rows, sizeof rows);
    }
    return first;
}

// Appends the statements that set vb_octave<node> to the group's octave, or in a loop to `layer`'s.
static void write_octave(vb_shader_draft *draft, const vb_layer_group *group, vb_text *text)
{
    const vb_layer *layer = group->layer;
    vb_node_id id = group->nodes[0];
    size_t count = arrlenu(group->nodes);
    size_t first = add_rows(draft, group);
    bool copies = count > 1 && avoids_indexing(draft, count);
    char copy[32];
    (void)snprintf(copy, sizeof copy, "vb_rows%u", id);
    if (copies)
        vb_text_printf(&draft->globals, "uvec4 %s[%zu];\n", copy, 2 * count);
    for (size_t i = 0; copies && i < 2 * count; i++)
        vb_text_printf(&draft->prepare, "    %s[%zu] = vb_numbers[%zu];\n", copy, i, first + i);
    for (size_t row = 0; row < 2; row++) {
        vb_text_printf(text, "    uvec4 row%u_%zu = ", id, row);
        if (copies)
            write_pick(text, copy, row, 2, "layer", count);
        else
            vb_text_printf(text, "vb_numbers[%zu%s]", first + row, count > 1 ? " + 2 * layer" : "");
        vb_text_printf(text, ";\n");
    }

    vb_text_printf(&draft->globals, "vb_octave vb_octave%u;\n", id);
    vb_text_printf(text, "    vb_octave%u = vb_octave_of(%uu, ", id, layer->noise->salt);
    if (count == 1 && !draft->source->tuning.any_cells)
        vb_text_printf(text, "uvec3(%uu, %uu, %uu)", layer->cells[0], layer->cells[1],
                       layer->cells[2]);
    else
        vb_text_printf(text, "row%u_0.xyz", id);
    vb_text_printf(text, ", row%u_0.w, vb_seed, uintBitsToFloat(row%u_1.x));\n", id, id);
    if (layer->evolve > 0)
        vb_text_printf(
            text,
            "    vb_octave%u = vb_evolving(vb_octave%u, uintBitsToFloat(row%u_1.y), vb_circle);\n",
            id, id, id);
}

// Appends the end of a loop over layers, which keeps each one's `run` values from `result` in
// `results`. Without indexing, the array moves up by a layer in each pass.
static void write_loop_end(const vb_shader_draft *draft, vb_text *text, const char *results,
                           const char *result, size_t count, unsigned run)
{
    bool moves = avoids_indexing(draft, count);
    for (size_t i = 0; moves && i < (count - 1) * run; i++)
        vb_text_printf(text, "    %s[%zu] = %s[%zu];\n", results, i, results, i + run);
    for (unsigned j = 0; j < run; j++) {
        if (moves)
            vb_text_printf(text, "    %s[%zu] = %s[%u];\n", results, (count - 1) * run + j, result,
                           j);
        else
            vb_text_printf(text, "    %s[layer * %u + %u] = %s[%u];\n", results, run, j, result, j);
    }
    vb_text_printf(text, "    } while (++layer < %zu * vb_one);\n", count);
}

static void write_lists(vb_shader_draft *draft, const vb_layer_group *group, const char *prefix)
{
    const uint32_t *brick = group->shape.brick;
    size_t count = arrlenu(group->nodes);
    for (size_t i = 0; i < count; i++) {
        vb_brick_list_use list = {.layer = *layer_of(draft, group->nodes[i])};
        memcpy(list.brick, brick, sizeof list.brick);
        vb_glsl_begin(&list.glsl, draft->source->tuning, 1);
        vb_glsl_volume(&list.glsl, draft->source->size);
        vb_glsl_include(&list.glsl, "lib/points.glsl");
        if (list.layer.evolve > 0)
            vb_glsl_include(&list.glsl, "lib/swing.glsl");
        write_noise(&list.glsl, group->layer, 0);
        vb_glsl_include(&list.glsl, "bricks.comp");
        arrput(draft->program->brick_lists, list);
    }
    vb_text_printf(&draft->globals, "uvec2 %s_row;\n", prefix);
    vb_text_printf(&draft->prepare,
                   "    %s_row = vb_list_row(voxel, uvec3(%uu, %uu, %uu), %zuu, lists);\n", prefix,
                   brick[0], brick[1], brick[2], count);
    vb_text_printf(&draft->walk,
                   "    %s_list = vb_lists[%s_row.x + %s_row.y * uint(layer) + voxel.x / %uu];\n"
                   "    %s_voxel = voxel;\n",
                   prefix, prefix, prefix, brick[0], prefix);
}

static void write_shared(vb_shader_draft *draft, const vb_layer_group *group)
{
    instance_prefix instance = instance_for(draft, group);
    const char *prefix = instance.text;
    const char *type = vb_glsl_float_type(group->layer->noise->components);
    size_t count = arrlenu(group->nodes);
    vb_text *walk = &draft->walk;
    vb_text_printf(walk, "    layer = 0;\n%s", count > 1 ? "    do {\n" : "");

    vb_text *before = count == 1 && draft->schedule.hoists ? &draft->prepare : walk;
    write_octave(draft, group, before);
    vb_text_printf(before, "    %s_prepare(vb_octave%u, y, z);\n", prefix, group->nodes[0]);
    if (group->shape.brick[0])
        write_lists(draft, group, prefix);
    vb_text_printf(walk, "    %s_run(x);\n", prefix);

    unsigned run = group->shape.run;
    char result[80];
    char results[80];
    (void)snprintf(result, sizeof result, "%s_result", prefix);
    (void)snprintf(results, sizeof results, "%s_result%s", prefix, count > 1 ? "s" : "");
    if (count > 1) {
        vb_text_printf(&draft->globals, "%s %s[%zu];\n", type, results, count * run);
        write_loop_end(draft, walk, results, result, count, run);
    }
    for (size_t i = 0; i < count; i++) {
        vb_text *text = &draft->evaluate;
        vb_text_printf(text, "    %s n%u = ", type, group->nodes[i]);
        if (draft->schedule.unrolls_voxels || !avoids_indexing(draft, count))
            vb_text_printf(text, "%s[%zu + j]", results, i * run);
        else
            write_pick(text, results, i * run, 1, "j", run);
        vb_text_printf(text, ";\n");
    }
}

// Declares the position at which a layer is sampled, and whether its `at` is NaN or infinite.
static void write_position(vb_shader_draft *draft, vb_node_id id)
{
    vb_text *text = &draft->evaluate;
    if (draft->source->graph->nodes[id].argument_count == 0) {
        vb_text_printf(
            text, "    uvec3 position%u = position;\n    const bool invalid%u = false;\n", id, id);
        return;
    }
    vb_text_printf(text, "    vec3 at%u = ", id);
    vb_write_vector(draft, text, id);
    vb_text_printf(text, ";\n    uvec3 position%u = vb_position(at%u);\n", id, id);
    vb_text_printf(text, "    bool invalid%u = !vb_is_finite(at%u);\n", id, id);
}

static void write_alone(vb_shader_draft *draft, const vb_layer_group *group)
{
    instance_prefix instance = instance_for(draft, group);
    const char *type = vb_glsl_float_type(group->layer->noise->components);
    size_t count = arrlenu(group->nodes);
    vb_node_id id = group->nodes[0];
    vb_text *text = &draft->evaluate;
    write_position(draft, id);
    char result[32];
    char results[32];
    (void)snprintf(result, sizeof result, "octave%u", id);
    (void)snprintf(results, sizeof results, "octave%s%u", count > 1 ? "s" : "", id);
    if (count > 1)
        vb_text_printf(text, "    %s %s[%zu];\n    layer = 0;\n    do {\n", type, results, count);
    write_octave(draft, group, count > 1 ? text : &draft->prepare);
    vb_text_printf(text, "    %s %s[1] = %s[1](%s_at(vb_octave%u, position%u));\n", type, result,
                   type, instance.text, id, id);
    if (count > 1)
        write_loop_end(draft, text, results, result, count, 1);
    for (size_t i = 0; i < count; i++)
        vb_text_printf(text, "    %s n%u = VB_NAN_IF(invalid%u, %s[%zu]);\n", type, group->nodes[i],
                       id, results, i);
}

void vb_write_layer(vb_shader_draft *draft, vb_node_id node)
{
    for (size_t i = 0; i < arrlenu(draft->schedule.groups); i++) {
        const vb_layer_group *group = &draft->schedule.groups[i];
        if (group->nodes[0] == node)
            (group->shared ? write_shared : write_alone)(draft, group);
    }
}
