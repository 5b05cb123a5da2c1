#include "support/recipes.h"

vb_recipe *load_recipe(const char *text, const vb_overrides *overrides)
{
    vb_error error;
    vb_recipe *recipe = probe_load(text, text ? strlen(text) : 0, overrides, &error);
    const char *fault = recipe ? probe_reload(recipe, &error) : error.message;
    if (fault) {
        fail_msg("%.500s\n%s", text ? text : "", fault);
        abort();
    }
    return recipe;
}

void assert_refused(const char *text, const vb_overrides *overrides, const char *words)
{
    vb_error error;
    vb_recipe *recipe = probe_load(text, text ? strlen(text) : 0, overrides, &error);
    bool refused = !recipe && error.status == VB_BAD_INPUT && strstr(error.message, words);
    vb_recipe_destroy(recipe);
    if (!refused)
        fail_msg("%.500s\nexpected: %s\ngot: %s", text ? text : "", words, error.message);
}

void assert_same_recipe(const char *a, const char *b)
{
    char *dumps[2];
    for (unsigned i = 0; i < 2; i++) {
        vb_recipe *recipe = load_recipe(i ? b : a, NULL);
        dumps[i] = probe_dump(recipe, false);
        vb_recipe_destroy(recipe);
    }
    if (strcmp(dumps[0], dumps[1]) != 0)
        fail_msg("%s\ndiffers from\n%s", a, b);
    free(dumps[0]);
    free(dumps[1]);
}

static void spell_plane(const vb_graph *graph, uint32_t index, vb_text *text)
{
    const vb_plane *plane = &graph->planes[index];
    if (plane->kind == VB_PLANE_BLUR) {
        spell_plane(graph, plane->source, text);
        vb_text_printf(text, "~%g", plane->sigma);
    } else if (plane->kind == VB_PLANE_SHRUNK) {
        spell_plane(graph, plane->source, text);
        vb_text_printf(text, "~shrunk");
    } else if (plane->kind == VB_PLANE_INPUT) {
        vb_text_printf(text, "input%u.%c", plane->source, "rgba"[plane->channel]);
    } else {
        vb_text_printf(text, "prev.%c", "rgba"[plane->channel]);
    }
}

static void spell(const vb_graph *graph, vb_node_id id, vb_text *text)
{
    const vb_node *node = &graph->nodes[id];
    if (node->op == VB_OP_CONSTANT) {
        vb_text_printf(text, "%g", node->value);
        return;
    }
    if (node->op == VB_OP_POSITION) {
        vb_text_printf(text, "%c", "xyz"[node->index]);
        return;
    }
    vb_text_printf(text, "%s(", vb_op_name(node->op));
    if (node->op == VB_OP_FETCH || node->op == VB_OP_SAMPLE)
        spell_plane(graph, node->index, text);
    if (node->op == VB_OP_LAYER)
        vb_text_printf(text, "%s", graph->layers[node->index].noise->name);
    if (node->op == VB_OP_COMPONENT || node->op == VB_OP_VOXEL || node->op == VB_OP_UNIFORM)
        vb_text_printf(text, "%u", node->index);
    if (node->op == VB_OP_CALL) {
        const vb_call *call = &graph->calls[node->index];
        vb_text_printf(text, "%s %s", call->result.name, call->name);
        for (unsigned i = 0; i < call->parameter_count; i++)
            vb_text_printf(text, ":%s", call->parameters[i].name);
    }
    for (uint32_t i = 0; i < node->argument_count; i++) {
        vb_text_printf(text, "%s", text->data[text->length - 1] == '(' ? "" : " ");
        spell(graph, vb_graph_argument(graph, id, i), text);
    }
    vb_text_printf(text, ")");
}

char *spell_red(char *preset)
{
    vb_recipe *recipe = load_recipe(preset, NULL);
    vb_text text = {0};
    spell(&arrlast(recipe->stages).graph, arrlast(recipe->stages).channels[0], &text);
    vb_recipe_destroy(recipe);
    free(preset);
    return text.data;
}

void assert_same_red(char *a, char *b)
{
    char *first = spell_red(a);
    char *second = spell_red(b);
    assert_string_equal(first, second);
    free(first);
    free(second);
}
