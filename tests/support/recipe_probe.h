// Loads recipes without files, and writes them out for comparing. The fuzzers use it too, so it
// needs neither cmocka nor a library of its own.
#pragma once

#include "base/file.h"
#include "preset/recipe.h"

#include <stb_ds.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// An input is what its layout says, or else 8x8x8 rg8. Its digest comes from its base name, and a
// file called missing.png does not open.
static inline bool probe_open(void *context, vb_input *input, vb_error *error)
{
    (void)context;
    const char *name = vb_path_base_name(input->path);
    if (strcmp(name, "missing.png") == 0)
        return vb_fail(error, VB_FAILED, "cannot open %s", input->path);
    input->volume = (vb_volume){
        .size = input->layout.size.axis[0] ? input->layout.size : (vb_size){{8, 8, 8}},
        .format = input->layout.format ? input->layout.format : vb_format_named("rg8"),
        .levels = 1,
    };
    snprintf(input->digest, sizeof input->digest, "d%02x%zu", (unsigned char)name[0], strlen(name));
    return true;
}

static inline vb_recipe *probe_load(const char *text, size_t length, const vb_overrides *overrides,
                                    vb_error *error)
{
    *error = (vb_error){0};
    vb_recipe_request request = {.text = text,
                                 .length = length,
                                 .label = "test.yaml",
                                 .overrides = overrides,
                                 .opener = {.open = probe_open}};
    return vb_recipe_load(&request, error);
}

static inline void probe_dump_graph(const vb_graph *graph, bool shape_only, vb_text *text)
{
    for (vb_node_id id = 0; id < arrlenu(graph->nodes); id++) {
        const vb_node *node = &graph->nodes[id];
        bool hidden = shape_only && node->op == VB_OP_UNIFORM;
        vb_text_printf(text, "%s %u %a", vb_op_name(node->op), node->index,
                       hidden ? 0 : node->value);
        for (uint32_t i = 0; i < node->argument_count; i++)
            vb_text_printf(text, " %u", vb_graph_argument(graph, id, i));
        vb_text_printf(text, "\n");
    }
    for (size_t i = 0; i < arrlenu(graph->layers); i++) {
        const vb_layer *layer = &graph->layers[i];
        vb_text_printf(text, "%s %u %u %u %u %u %d\n", layer->noise->name, layer->cells[0],
                       layer->cells[1], layer->cells[2], layer->choices[0], layer->choices[1],
                       layer->planar);
        if (!shape_only)
            vb_text_printf(text, "%u %a\n", layer->seed, (double)layer->knob);
    }
    for (size_t i = 0; i < arrlenu(graph->planes); i++) {
        const vb_plane *plane = &graph->planes[i];
        vb_text_printf(text, "plane %d %u %u %a\n", (int)plane->kind, plane->source, plane->channel,
                       shape_only ? 0 : plane->sigma);
    }
    for (size_t i = 0; i < arrlenu(graph->calls); i++)
        vb_text_printf(text, "%s %s\n", graph->calls[i].result.name, graph->calls[i].name);
}

// All that decides the voxels or, for `shape_only`, the shaders. Release it with free().
static inline char *probe_dump(const vb_recipe *recipe, bool shape_only)
{
    vb_text text = {0};
    vb_text_printf(&text, "%s %u %u\n", recipe->volume.format->name, recipe->volume.levels,
                   shape_only ? 0 : recipe->seed);
    vb_vectors vectors = recipe->volume.vectors;
    vb_text_printf(&text, "%d %d %u %u %a\n", recipe->volume.srgb, recipe->vectors_unknown,
                   vectors.first, vectors.count, (double)vectors.zero);
    for (unsigned axis = 0; axis < 3; axis++)
        vb_text_printf(&text, "%u %u %d\n", recipe->volume.size.axis[axis],
                       recipe->orientation.axes[axis], recipe->orientation.flip[axis]);
    for (size_t i = 0; i < arrlenu(recipe->stages); i++) {
        const vb_stage *stage = &recipe->stages[i];
        vb_text_printf(&text, "stage %u %d %u %u %u %u\n", stage->repeat, (int)stage->edge,
                       stage->channels[0], stage->channels[1], stage->channels[2],
                       stage->channels[3]);
        probe_dump_graph(&stage->graph, shape_only, &text);
    }
    return text.data;
}

// NULL if the stored text loads as the same recipe with the same text, else what went wrong.
static inline const char *probe_reload(const vb_recipe *recipe, vb_error *error)
{
    vb_recipe *again = probe_load(recipe->text, strlen(recipe->text), NULL, error);
    if (!again)
        return error->message;
    char *first = probe_dump(recipe, false);
    char *second = probe_dump(again, false);
    const char *fault = NULL;
    if (strcmp(first, second) != 0)
        fault = "the stored text gives another graph";
    if (strcmp(recipe->text, again->text) != 0)
        fault = "the stored text changes when it is stored again";
    free(first);
    free(second);
    vb_recipe_destroy(again);
    return fault;
}
