// `channels` and `passes`: each becomes one graph.
#include "expr/prune.h"
#include "preset/loader.h"

#include <stb_ds.h>
#include <string.h>

static const char rgba[] = "rgba";
static const char *const edge_words[] = {[VB_EDGE_WRAP] = "wrap", [VB_EDGE_CLAMP] = "clamp"};

// One key of a channels map.
typedef struct {
    const char *name;
    unsigned first;
    unsigned width;
    const vb_yaml *value;
} run;

// What sets each channel; a run of several stands in each of its places. `value` is NULL for none.
typedef struct {
    run channels[4];
} assignment;

static bool assign(vb_loader *loader, vb_pair pair, bool replaces, assignment *all)
{
    size_t index = 0;
    if (!vb_key_find(&vb_channel_keys, pair.key, &index, loader->error))
        return false;
    const char *name = vb_channel_keys.keys[index].name;
    run added = {name, (unsigned)(strchr(rgba, *name) - rgba), (unsigned)strlen(name), pair.value};
    for (unsigned i = added.first; i < added.first + added.width; i++) {
        if (all->channels[i].value && !replaces)
            return vb_yaml_fail(pair.key, loader->error,
                                "the channel %c is repeated: '%s' on line %zu sets it too", rgba[i],
                                all->channels[i].name, all->channels[i].value->start.line + 1);
        all->channels[i] = added;
        loader->replaced_channels |= (unsigned)replaces << i;
    }
    return true;
}

static bool assign_map(vb_loader *loader, const vb_yaml *map, assignment *all)
{
    if (!vb_yaml_expect_map(map, "channels", loader->error))
        return false;
    for (size_t i = 0; map && i < arrlenu(map->items); i += 2)
        if (!assign(loader, (vb_pair){map->items[i], map->items[i + 1]}, false, all))
            return false;
    return true;
}

static bool assign_overrides(vb_loader *loader, assignment *all)
{
    for (size_t i = 0; i < loader->overrides.channel_count; i++) {
        vb_pair pair;
        if (!vb_override_pair(loader, "-c", loader->overrides.channels[i], &pair) ||
            !assign(loader, pair, true, all))
            return false;
    }
    return true;
}

static bool is_empty(const assignment *all)
{
    for (unsigned i = 0; i < 4; i++)
        if (all->channels[i].value)
            return false;
    return true;
}

static bool lower_run(vb_loader *loader, vb_lowering *lowering, run own, vb_value *value,
                      vb_text *normal)
{
    if (own.value->kind == VB_YAML_LIST)
        return vb_yaml_fail(own.value, loader->error,
                            "%s must be an expression, but this is a list; a vector is written "
                            "vec3(x, y, z)",
                            own.name);
    vb_expression expression = {0};
    bool ok = vb_load_expression(loader, own.value, own.name, NULL, &expression, normal) &&
              vb_lower(lowering, &expression, value) &&
              vb_value_to_numbers(&lowering->builder, value);
    arrfree(expression.steps);
    if (!ok || value->width == own.width || value->width == 1)
        return ok;
    if (value->width < own.width)
        return vb_scope_fail(&loader->scope, value->place, "%s takes a vec%u, but this is %s",
                             own.name, own.width, vb_value_type(value));
    vb_value wanted = {.width = own.width};
    return vb_scope_fail(&loader->scope, value->place,
                         "%s takes %s, but this is %s; pick from it with .%.*s, or set %.*s",
                         own.name, vb_value_type(&wanted), vb_value_type(value), (int)own.width,
                         rgba, (int)value->width, rgba);
}

// A run as lowered.
typedef struct {
    vb_value value;
    vb_text normal;
} lowered;

// What an override has left of a run is stored one channel at a time.
static void store_channel(vb_store *store, const assignment *all, unsigned channel,
                          const lowered *result, int *map)
{
    run own = all->channels[channel];
    bool whole = true;
    for (unsigned i = 0; i < own.width; i++)
        whole &= all->channels[own.first + i].name == own.name;
    if (whole && channel != own.first)
        return;
    vb_text part = {0};
    vb_text_printf(&part, "(%s).%c", result->normal.data, "xyzw"[channel - own.first]);
    bool as_written = whole || result->value.width == 1;
    vb_store_put(store, map, whole ? own.name : (char[]){rgba[channel], '\0'},
                 vb_store_text(store, as_written ? result->normal.data : part.data));
    vb_text_free(&part);
}

static bool lower_channels(vb_loader *loader, const assignment *all, vb_stage *stage, int *stored)
{
    vb_lowering lowering = {.builder = {.scope = &loader->scope},
                            .has_previous = stage != loader->recipe->stages};
    lowered results[4] = {0}; // a run's is at the first channel that it sets
    bool ok = true;
    for (unsigned channel = 0; ok && channel < 4; channel++) {
        run own = all->channels[channel];
        if (!own.value)
            continue;
        lowered *result = results;
        while (all->channels[result - results].name != own.name)
            result++;
        ok = result->normal.data ||
             lower_run(loader, &lowering, own, &result->value, &result->normal);
        if (!ok)
            break;
        stage->channels[channel] =
            result->value.parts[result->value.width > 1 ? channel - own.first : 0];
        store_channel(&loader->store, all, channel, result, stored);
    }
    ok = ok && vb_graph_prune(&lowering.builder, stage->channels, &stage->graph);
    for (unsigned channel = 0; channel < 4; channel++)
        vb_text_free(&results[channel].normal);
    vb_lowering_free(&lowering);
    return ok;
}

// Leaves `edge` as it is if there is no node.
static bool read_edge(vb_loader *loader, const vb_yaml *node, vb_edge *edge)
{
    if (!node)
        return true;
    if (!vb_yaml_expect_text(node, "edge", loader->error))
        return false;
    *edge = vb_is_word(node->text, edge_words[VB_EDGE_CLAMP]) ? VB_EDGE_CLAMP : VB_EDGE_WRAP;
    return vb_is_word(node->text, edge_words[*edge]) ||
           vb_yaml_fail(node, loader->error, "edge must be wrap or clamp, not '%.80s'", node->text);
}

static bool load_top_level_edge(vb_loader *loader, vb_edge *edge)
{
    const vb_yaml *node = NULL;
    if (!vb_choose_setting(loader, VB_KEY_EDGE, "--edge", loader->overrides.edge, &node) ||
        !read_edge(loader, node, edge))
        return false;
    if (*edge != VB_EDGE_WRAP)
        loader->stored[VB_KEY_EDGE] = vb_store_text(&loader->store, edge_words[*edge]);
    return true;
}

static vb_stage *add_stage(vb_recipe *recipe)
{
    vb_stage stage = {.channels = {VB_NO_NODE, VB_NO_NODE, VB_NO_NODE, VB_NO_NODE}, .repeat = 1};
    if (recipe->stages)
        stage.edge = recipe->stages[0].edge;
    arrput(recipe->stages, stage);
    return &arrlast(recipe->stages);
}

static bool load_channels(vb_loader *loader)
{
    assignment all = {0};
    const vb_yaml *map = loader->values[VB_KEY_CHANNELS];
    if (!assign_map(loader, map, &all) || !assign_overrides(loader, &all))
        return false;
    if (is_empty(&all) && !loader->root)
        return vb_fail(loader->error, VB_BAD_INPUT,
                       "nothing to bake: name a preset, or give a channel with -c");
    if (is_empty(&all))
        return vb_yaml_fail(map ? map : loader->root, loader->error,
                            "the preset sets no channels; it needs at least "
                            "'channels:' with a line such as 'r: perlin()' indented below");
    vb_stage *stage = add_stage(loader->recipe);
    return load_top_level_edge(loader, &stage->edge) &&
           lower_channels(loader, &all, stage, &loader->stored[VB_KEY_CHANNELS]);
}

static bool load_pass(vb_loader *loader, const vb_yaml *node)
{
    const vb_yaml *values[VB_PASS_KEYS];
    int stored[VB_PASS_KEYS] = {0};
    assignment all = {0};
    if (!vb_keys_read(&vb_pass_keys, node, values, loader->error) ||
        !assign_map(loader, values[VB_PASS_CHANNELS], &all))
        return false;
    if (is_empty(&all))
        return vb_yaml_fail(node, loader->error, "this pass sets no channels");
    vb_stage *stage = add_stage(loader->recipe);
    if (values[VB_PASS_REPEAT]) {
        vb_whole repeat;
        if (!vb_load_whole(loader, values[VB_PASS_REPEAT], "repeat", 0, VB_MAX_REPEAT, &repeat))
            return false;
        stage->repeat = repeat.value;
        if (repeat.value != 1 || repeat.tunable)
            stored[VB_PASS_REPEAT] = repeat.stored;
    }
    if (!read_edge(loader, values[VB_PASS_EDGE], &stage->edge) ||
        !lower_channels(loader, &all, stage, &stored[VB_PASS_CHANNELS]))
        return false;
    if (values[VB_PASS_EDGE])
        stored[VB_PASS_EDGE] = vb_store_text(&loader->store, edge_words[stage->edge]);
    vb_store_append(&loader->store, loader->stored[VB_KEY_PASSES],
                    vb_store_keys(&loader->store, &vb_pass_keys, stored, false));
    return true;
}

bool vb_load_stages(vb_loader *loader)
{
    if (!load_channels(loader))
        return false;
    const vb_yaml *passes = loader->values[VB_KEY_PASSES];
    if (vb_yaml_is_null(passes))
        return true;
    if (passes->kind != VB_YAML_LIST)
        return vb_yaml_fail(passes, loader->error,
                            "passes must be a list: start each pass with '- '");
    if (arrlenu(passes->items) > VB_MAX_PASSES)
        return vb_yaml_fail(passes->items[VB_MAX_PASSES], loader->error,
                            "too many passes: the limit is %d", VB_MAX_PASSES);
    if (passes->items)
        loader->stored[VB_KEY_PASSES] = vb_store_list(&loader->store, false);
    for (size_t i = 0; i < arrlenu(passes->items); i++)
        if (!load_pass(loader, passes->items[i]))
            return false;
    return true;
}
