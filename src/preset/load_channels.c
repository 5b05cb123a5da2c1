// A `channels` map, the preset's or a pass's, becomes one graph.
#include "base/memory.h"
#include "expr/prune.h"
#include "preset/loader.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

static const char rgba[] = "rgba";

// One key of a channels map.
typedef struct {
    const char *name;
    unsigned first;
    unsigned width;
    const vb_yaml *value;
} channel_run;

// For each channel, the run that sets it. Its `value` is NULL if none does.
typedef struct {
    channel_run channels[4];
} channel_map;

static bool assign(vb_loader *loader, vb_yaml_pair pair, bool replaces, channel_map *all)
{
    size_t index = 0;
    if (!vb_key_find(&vb_channel_keys, pair.key, &index, loader->error))
        return false;
    const char *name = vb_channel_keys.keys[index].name;
    channel_run added = {name, (unsigned)(strchr(rgba, *name) - rgba), (unsigned)strlen(name),
                         pair.value};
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

static bool assign_map(vb_loader *loader, const vb_yaml *map, channel_map *all)
{
    if (!vb_yaml_expect_map(map, "channels", loader->error))
        return false;
    for (size_t i = 0; map && i < arrlenu(map->items); i += 2)
        if (!assign(loader, (vb_yaml_pair){map->items[i], map->items[i + 1]}, false, all))
            return false;
    return true;
}

static bool assign_overrides(vb_loader *loader, channel_map *all)
{
    for (size_t i = 0; i < loader->overrides.channel_count; i++) {
        vb_yaml_pair pair;
        if (!vb_override_pair(loader, "-c", loader->overrides.channels[i], &pair) ||
            !assign(loader, pair, true, all))
            return false;
    }
    return true;
}

static bool is_empty(const channel_map *all)
{
    for (unsigned i = 0; i < 4; i++)
        if (all->channels[i].value)
            return false;
    return true;
}

static bool lower_expression(vb_loader *loader, vb_lowering *lowering, channel_run own,
                             vb_value *value, vb_text *normal)
{
    vb_expression expression = {0};
    bool ok = vb_load_expression(loader, own.value, own.name, NULL, &expression, normal) &&
              vb_lower(lowering, &expression, value) &&
              vb_value_to_numbers(&lowering->builder, value);
    arrfree(expression.steps);
    return ok;
}

static bool lower_run(vb_loader *loader, vb_lowering *lowering, channel_run own, vb_value *value,
                      vb_text *normal)
{
    if (own.value->kind == VB_YAML_LIST)
        return vb_yaml_fail(own.value, loader->error,
                            "%s must be an expression, but this is a list; a vector is written "
                            "vec3(x, y, z)",
                            own.name);
    bool ok = lower_expression(loader, lowering, own, value, normal);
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
} lowered_run;

// An expression for that channel alone.
static char *channel_text(channel_run own, unsigned channel, const lowered_run *result)
{
    if (result->value.width == 1)
        return vb_string_printf("%s", result->normal.data);
    return vb_string_printf("(%s).%c", result->normal.data, "xyzw"[channel - own.first]);
}

// A run that -c has partly replaced is stored one channel at a time.
static void store_channel(vb_store *store, const channel_map *all, unsigned channel,
                          const lowered_run *result, vb_channel_texts *texts)
{
    channel_run own = all->channels[channel];
    texts->alone[channel] = channel_text(own, channel, result);
    bool whole = true;
    for (unsigned i = 0; i < own.width; i++)
        whole &= all->channels[own.first + i].name == own.name;
    if (!whole || channel == own.first)
        vb_store_put(store, &texts->stored, whole ? own.name : (char[]){rgba[channel], '\0'},
                     vb_store_text(store, whole ? result->normal.data : texts->alone[channel]));
}

void vb_channel_texts_clear(vb_channel_texts *texts)
{
    for (unsigned i = 0; i < 4; i++)
        free(texts->alone[i]);
    *texts = (vb_channel_texts){0};
}

static bool lower_channels(vb_loader *loader, const channel_map *all, vb_stage *stage)
{
    vb_channel_texts *texts = &loader->last_channels;
    vb_channel_texts_clear(texts);
    vb_lowering lowering = {.builder = {.scope = &loader->scope},
                            .has_previous = stage != loader->recipe->stages};
    lowered_run results[4] = {0}; // indexed by the first channel that each run still sets
    bool ok = true;
    for (unsigned channel = 0; ok && channel < 4; channel++) {
        channel_run own = all->channels[channel];
        if (!own.value)
            continue;
        lowered_run *result = results;
        while (all->channels[result - results].name != own.name)
            result++;
        ok = result->normal.data ||
             lower_run(loader, &lowering, own, &result->value, &result->normal);
        if (!ok)
            break;
        stage->channels[channel] =
            result->value.parts[result->value.width > 1 ? channel - own.first : 0];
        store_channel(&loader->store, all, channel, result, texts);
    }
    ok = ok && vb_graph_prune(&lowering.builder, stage->channels, &stage->graph);
    for (unsigned channel = 0; channel < 4; channel++)
        vb_text_free(&results[channel].normal);
    vb_lowering_free(&lowering);
    return ok;
}

// Sets the run's width to that of its expression.
static bool measure_run(vb_loader *loader, channel_run *run, bool has_previous)
{
    vb_lowering lowering = {.builder = {.scope = &loader->scope}, .has_previous = has_previous};
    lowered_run result = {0};
    bool ok = lower_expression(loader, &lowering, *run, &result.value, &result.normal);
    vb_lowering_free(&lowering);
    vb_text_free(&result.normal);
    run->width = result.value.width;
    return ok;
}

// Assigns the let to as many channels as it has components.
static bool assign_shown_let(vb_loader *loader, channel_map *all)
{
    const vb_yaml *name = vb_override_value(loader, "--show", loader->overrides.shown_let);
    if (!name)
        return false;
    const vb_symbol *symbol =
        vb_scope_symbol(&loader->scope, (vb_token){VB_TOKEN_NAME, name->text, strlen(name->text)});
    if (!symbol || symbol->kind != VB_SYMBOL_LET)
        return vb_yaml_fail(name, loader->error, "the preset has no let '%.80s'", name->text);
    channel_run run = {rgba, 0, 4, name};
    if (!measure_run(loader, &run, true))
        return false;
    if (!measure_run(loader, &run, false)) {
        *loader->error = (vb_error){0};
        return vb_fail(loader->error, VB_BAD_INPUT,
                       "the let '%.80s' reads prev, so it has a value only inside a pass and "
                       "cannot be shown by itself",
                       name->text);
    }
    run.name = (const char *[]){"r", "r", "rg", "rgb", "rgba"}[run.width];
    for (unsigned i = 0; i < run.width; i++)
        all->channels[i] = run;
    return true;
}

bool vb_load_channels(vb_loader *loader, const vb_yaml *map, const vb_yaml *pass, vb_stage *stage)
{
    channel_map all = {0};
    if (!assign_map(loader, map, &all) || (!pass && !assign_overrides(loader, &all)))
        return false;
    if (loader->overrides.shown_let && !assign_shown_let(loader, &all))
        return false;
    if (!is_empty(&all))
        return lower_channels(loader, &all, stage);
    if (pass)
        return vb_yaml_fail(pass, loader->error, "this pass sets no channels");
    if (!loader->root)
        return vb_fail(loader->error, VB_BAD_INPUT,
                       "nothing to bake: name a preset, or give a channel with -c");
    return vb_yaml_fail(map ? map : loader->root, loader->error,
                        "the preset sets no channels; it needs at least "
                        "'channels:' with a line such as 'r: perlin()' indented below");
}

// What a channel holds where a stage does not set it.
static const char *unset_text(unsigned channel, bool in_pass)
{
    static const char *const previous[] = {"prev.r", "prev.g", "prev.b", "prev.a"};
    if (in_pass)
        return previous[channel];
    return channel == 3 ? "1" : "0";
}

bool vb_reorder_channels(vb_loader *loader, vb_stage *stage)
{
    vb_swizzle order = loader->channel_order;
    bool in_pass = stage != loader->recipe->stages;
    if (in_pass && vb_scope_symbol(&loader->scope, vb_token_read("prev")))
        return vb_fail(loader->error, VB_BAD_INPUT,
                       "--channels needs the name prev, which this preset gives another meaning");
    // A pass must also clear the channels beyond the order, in case the format holds them.
    unsigned count = in_pass ? VB_MAX(order.count, vb_count_channels(loader->recipe)) : order.count;
    channel_map all = {0};
    for (unsigned i = 0; i < count; i++) {
        const char *text = unset_text(i, false);
        if (i < order.count) {
            text = loader->last_channels.alone[order.channel[i]];
            text = text ? text : unset_text(order.channel[i], in_pass);
        }
        all.channels[i] = (channel_run){vb_channel_keys.keys[i].name, i, 1,
                                        vb_override_value(loader, "--channels", text)};
        if (!all.channels[i].value)
            return false;
    }
    vb_graph_free(&stage->graph);
    stage->graph = (vb_graph){0};
    for (unsigned i = 0; i < 4; i++)
        stage->channels[i] = VB_NO_NODE;
    return lower_channels(loader, &all, stage);
}
