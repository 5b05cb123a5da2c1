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
    vb_glsl_define(text, "UNROLLS_COLUMNS",
                   shape->run == 1 || draft->source->tuning.unrolls_columns);
    vb_glsl_define(text, "LISTED", shape->brick[0] != 0);
    vb_glsl_define(text, "LOOPS_ARE_SCARCE", draft->schedule.loops_are_scarce);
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

// A lone layer's cells are constants. In a loop, `layer` picks them from the uniform block.
static void write_still_octave(vb_shader_draft *draft, const vb_layer_group *group, vb_text *text)
{
    const vb_layer *first = group->layer;
    if (arrlenu(group->nodes) == 1) {
        vb_text_printf(text, "vb_octave_of(%uu, uvec3(%uu, %uu, %uu), ", first->noise->salt,
                       first->cells[0], first->cells[1], first->cells[2]);
        vb_write_number(draft, text, first->seed);
        vb_text_printf(text, ", vb_seed, uintBitsToFloat(");
        vb_write_number(draft, text, vb_float_bits(first->knob));
        vb_text_printf(text, "))");
        return;
    }
    vb_program *program = draft->program;
    while (arrlenu(program->numbers) % 4 != 0)
        arrput(program->numbers, 0);
    vb_text_printf(text, "vb_octave_in(%uu, %zu + 2 * layer)", first->noise->salt,
                   arrlenu(program->numbers) / 4);
    for (size_t i = 0; i < arrlenu(group->nodes); i++) {
        const vb_layer *layer = layer_of(draft, group->nodes[i]);
        uint32_t rows[8] = {layer->cells[0], layer->cells[1], layer->cells[2], layer->seed,
                            vb_float_bits(layer->knob)};
        for (unsigned axis = 0; axis < 3; axis++)
            rows[5 + axis] = 65536 / layer->cells[axis] + 1;
        memcpy(arraddnptr(program->numbers, 8), rows, sizeof rows);
    }
}

static void write_octave(vb_shader_draft *draft, const vb_layer_group *group, vb_text *text)
{
    if (group->layer->evolve == 0) {
        write_still_octave(draft, group, text);
        return;
    }
    vb_text_printf(text, "vb_evolving(");
    write_still_octave(draft, group, text);
    vb_text_printf(text, ", vb_number(%zu%s), vb_circle)", arrlenu(draft->program->numbers),
                   arrlenu(group->nodes) == 1 ? "" : " + layer");
    for (size_t i = 0; i < arrlenu(group->nodes); i++)
        arrput(draft->program->numbers, vb_float_bits(layer_of(draft, group->nodes[i])->evolve));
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
    vb_text_printf(before, "    %s_prepare(", prefix);
    write_octave(draft, group, before);
    vb_text_printf(before, ", y, z);\n");
    if (group->shape.brick[0])
        write_lists(draft, group, prefix);
    vb_text_printf(walk, "    %s_run(x);\n", prefix);
    if (count == 1) {
        vb_text_printf(&draft->evaluate, "    %s n%u = %s_result[j];\n", type, group->nodes[0],
                       prefix);
        return;
    }

    vb_text_printf(&draft->globals, "%s %s_results[%zu * VB_RUN];\n", type, prefix, count);
    vb_text_printf(walk,
                   "    VB_FOR_RUN(%s_results[layer * VB_RUN + j] = %s_result[j];)\n"
                   "    } while (++layer < %zu * vb_one);\n",
                   prefix, prefix, count);
    for (size_t i = 0; i < count; i++)
        vb_text_printf(&draft->evaluate, "    %s n%u = %s_results[%zu * VB_RUN + j];\n", type,
                       group->nodes[i], prefix, i);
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
    vb_text_printf(text, "    %s octaves%u[%zu];\n", type, id, count);
    if (count == 1) {
        vb_text_printf(&draft->globals, "vb_octave vb_octave%u;\n", id);
        vb_text_printf(&draft->prepare, "    vb_octave%u = ", id);
        write_octave(draft, group, &draft->prepare);
        vb_text_printf(&draft->prepare, ";\n");
        vb_text_printf(text, "    octaves%u[0] = %s_at(vb_octave%u, position%u);\n", id,
                       instance.text, id, id);
    } else {
        vb_text_printf(text, "    layer = 0;\n    do\n        octaves%u[layer] = %s_at(", id,
                       instance.text);
        write_octave(draft, group, text);
        vb_text_printf(text, ", position%u);\n    while (++layer < %zu * vb_one);\n", id, count);
    }
    for (size_t i = 0; i < count; i++)
        vb_text_printf(text, "    %s n%u = VB_NAN_IF(invalid%u, octaves%u[%zu]);\n", type,
                       group->nodes[i], id, id, i);
}

void vb_write_layer(vb_shader_draft *draft, vb_node_id node)
{
    for (size_t i = 0; i < arrlenu(draft->schedule.groups); i++) {
        const vb_layer_group *group = &draft->schedule.groups[i];
        if (group->nodes[0] == node)
            (group->shared ? write_shared : write_alone)(draft, group);
    }
}
