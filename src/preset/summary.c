#include "preset/summary.h"

#include "expr/lexer.h"

#include <stb_ds.h>
#include <stdlib.h>

static void append_size(vb_text *text, const uint32_t axes[3])
{
    vb_text_printf(text, "%ux%ux%u", axes[0], axes[1], axes[2]);
}

static void append_layer(vb_text *text, const vb_layer *layer, bool warped)
{
    const vb_noise *noise = layer->noise;
    vb_text_printf(text, "    %-9s ", noise->name);
    append_size(text, layer->cells);
    vb_text_printf(text, " %s", noise->walk == VB_WALK_VOXELS ? "voxels" : "cells");
    for (unsigned i = 0; i < VB_NOISE_CHOICES; i++)
        if (layer->choices[i])
            vb_text_printf(text, ", %s=%s", noise->choices[i].name,
                           noise->choices[i].words[layer->choices[i]]);
    double usual = 0;
    if (noise->knob && vb_number_parse(noise->knob_default, &usual) && layer->knob != (float)usual)
        vb_text_printf(text, ", %s=%g", noise->knob, (double)layer->knob);
    if (noise->has_twin)
        vb_text_printf(text, ", %s lattice", vb_layer_is_twin(layer) ? "second" : "first");
    if (layer->planar)
        vb_text_printf(text, ", dims=2");
    if (layer->evolve > 0)
        vb_text_printf(text, ", evolve=%.3g", (double)layer->evolve);
    if (layer->seed)
        vb_text_printf(text, ", seed=%u", layer->seed);
    vb_text_printf(text, "%s\n", warped ? ", warped" : "");
}

static void append_stage(vb_text *text, const vb_stage *stage, size_t number)
{
    if (number)
        vb_text_printf(text, "  pass %zu: ", number);
    else
        vb_text_printf(text, "  channels: ");
    for (unsigned i = 0; i < 4; i++)
        if (stage->channels[i] != VB_NO_NODE)
            vb_text_printf(text, "%c", "rgba"[i]);
    if (stage->repeat != 1)
        vb_text_printf(text, ", %u times", stage->repeat);
    if (stage->edge == VB_EDGE_CLAMP)
        vb_text_printf(text, ", edges clamped");
    const vb_graph *graph = &stage->graph;
    size_t layers = arrlenu(graph->layers);
    if (layers)
        vb_text_printf(text, ", from %zu layer%s", layers, layers == 1 ? "" : "s");
    vb_text_printf(text, "\n");
    for (size_t i = 0; i < arrlenu(graph->nodes); i++)
        if (graph->nodes[i].op == VB_OP_LAYER)
            append_layer(text, &graph->layers[graph->nodes[i].index],
                         graph->nodes[i].argument_count > 0);
}

void vb_recipe_summarize(const vb_recipe *recipe, vb_text *text)
{
    const vb_volume *volume = &recipe->volume;
    vb_text_printf(text, "%s: ", recipe->name);
    append_size(text, volume->size.axis);
    vb_text_printf(text, " %s, seed %u", volume->format->name, recipe->seed);
    if (recipe->frames)
        vb_text_printf(text, ", %u frames", recipe->frames);
    if (volume->levels > 1)
        vb_text_printf(text, ", %u mip levels", volume->levels);
    vb_text_printf(text, "%s\n", volume->srgb ? ", sRGB" : "");
    char *vectors = vb_vectors_text(volume->vectors);
    if (volume->vectors.count || recipe->vectors_unknown)
        vb_text_printf(text, "  vectors: %s\n", recipe->vectors_unknown ? "unknown" : vectors);
    free(vectors);
    for (size_t i = 0; i < arrlenu(recipe->parameters); i++)
        vb_text_printf(text, "  param %s = %.15g\n", recipe->parameters[i].name,
                       recipe->parameters[i].value);
    for (size_t i = 0; i < arrlenu(recipe->inputs); i++) {
        const vb_input *input = &recipe->inputs[i];
        vb_text_printf(text, "  input %s: %s, ", input->name, input->path);
        append_size(text, input->volume.size.axis);
        vb_text_printf(text, " %s\n", input->volume.format->name);
    }
    for (size_t i = 0; i < arrlenu(recipe->stages); i++)
        append_stage(text, &recipe->stages[i], i);
}
