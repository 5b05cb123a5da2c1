// The stages of a recipe: `channels`, and then each of `passes`.
#include "base/memory.h"
#include "preset/loader.h"

#include <stb_ds.h>

static const char *const edge_words[] = {[VB_EDGE_WRAP] = "wrap", [VB_EDGE_CLAMP] = "clamp"};

// A stage in the stored text. `repeat` is absent for one that always runs once.
typedef struct {
    int keys[VB_PASS_KEYS];
} stored_stage;

// Leaves `edge` as it is if there is no node.
static bool read_edge(vb_loader *loader, const vb_yaml *node, vb_edge *edge)
{
    if (!node)
        return true;
    if (!vb_yaml_expect_text(node, "edge", loader->error))
        return false;
    *edge =
        vb_equals_in_any_case(node->text, edge_words[VB_EDGE_CLAMP]) ? VB_EDGE_CLAMP : VB_EDGE_WRAP;
    return vb_equals_in_any_case(node->text, edge_words[*edge]) ||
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

unsigned vb_count_channels(const vb_recipe *recipe)
{
    unsigned count = 1;
    for (size_t stage = 0; stage < arrlenu(recipe->stages); stage++)
        for (unsigned i = count; i < 4; i++)
            if (recipe->stages[stage].channels[i] != VB_NO_NODE)
                count = i + 1;
    return count;
}

// Reads --channels. `*moves` is false if it is absent, or keeps everything where it is.
static bool read_channel_order(vb_loader *loader, bool *moves)
{
    *moves = false;
    if (!loader->overrides.channel_order)
        return true;
    vb_swizzle *order = &loader->channel_order;
    const vb_yaml *node = vb_override_value(loader, "--channels", loader->overrides.channel_order);
    if (!node)
        return false;
    if (!vb_swizzle_parse(node->text, order, loader->error))
        return vb_yaml_locate_error(node, loader->error);
    unsigned set = vb_count_channels(loader->recipe);
    const vb_format *own = vb_preset_format(loader);
    unsigned available = vb_format_for(vb_count_output_channels(loader), VB_FLOAT)->channels;
    available = VB_MAX(available, own ? own->channels : 0);
    for (unsigned i = 0; i < order->count; i++) {
        if (order->channel[i] >= available)
            return vb_yaml_fail(node, loader->error,
                                "cannot keep the channel %c: the volume has only %.*s",
                                "rgba"[order->channel[i]], (int)available, "rgba");
        *moves |= order->channel[i] != i || order->count < set;
    }
    return true;
}

// --channels rewrites the last stage, so that what it drops there is not computed, and the stored
// text needs no key for it. After a pass that may not run exactly once, it adds a pass instead.
static bool apply_channel_order(vb_loader *loader, stored_stage **stored)
{
    bool moves = false;
    if (!read_channel_order(loader, &moves))
        return false;
    if (!moves)
        return true;
    vb_recipe *recipe = loader->recipe;
    if (arrlast(*stored).keys[VB_PASS_REPEAT]) {
        if (arrlenu(recipe->stages) > VB_MAX_PASSES)
            return vb_fail(loader->error, VB_BAD_INPUT,
                           "--channels needs one more pass: the limit is %d", VB_MAX_PASSES);
        add_stage(recipe);
        arrput(*stored, (stored_stage){0});
        vb_channel_texts_clear(&loader->last_channels);
    }
    if (!vb_reorder_channels(loader, &arrlast(recipe->stages)))
        return false;
    arrlast(*stored).keys[VB_PASS_CHANNELS] = loader->last_channels.stored;
    return true;
}

static bool load_first_stage(vb_loader *loader, stored_stage **stored)
{
    vb_stage *stage = add_stage(loader->recipe);
    if (!load_top_level_edge(loader, &stage->edge) ||
        !vb_load_channels(loader, loader->values[VB_KEY_CHANNELS], NULL, stage))
        return false;
    arrput(*stored, ((stored_stage){{[VB_PASS_CHANNELS] = loader->last_channels.stored}}));
    return true;
}

static bool load_pass(vb_loader *loader, const vb_yaml *node, stored_stage **stored)
{
    const vb_yaml *values[VB_PASS_KEYS];
    stored_stage pass = {0};
    if (!vb_keys_read(&vb_pass_keys, node, values, loader->error))
        return false;
    vb_stage *stage = add_stage(loader->recipe);
    if (values[VB_PASS_REPEAT]) {
        vb_integer_setting repeat;
        if (!vb_load_integer(loader, values[VB_PASS_REPEAT], "repeat", 0, VB_MAX_REPEAT, &repeat))
            return false;
        stage->repeat = repeat.value;
        if (repeat.value != 1 || repeat.tunable)
            pass.keys[VB_PASS_REPEAT] = repeat.stored;
    }
    if (!read_edge(loader, values[VB_PASS_EDGE], &stage->edge) ||
        !vb_load_channels(loader, values[VB_PASS_CHANNELS], node, stage))
        return false;
    if (values[VB_PASS_EDGE])
        pass.keys[VB_PASS_EDGE] = vb_store_text(&loader->store, edge_words[stage->edge]);
    pass.keys[VB_PASS_CHANNELS] = loader->last_channels.stored;
    arrput(*stored, pass);
    return true;
}

static bool load_passes(vb_loader *loader, stored_stage **stored)
{
    const vb_yaml *passes = loader->values[VB_KEY_PASSES];
    if (vb_yaml_is_null(passes))
        return true;
    if (passes->kind != VB_YAML_LIST)
        return vb_yaml_fail(passes, loader->error,
                            "passes must be a list: start each pass with '- '");
    if (arrlenu(passes->items) > VB_MAX_PASSES)
        return vb_yaml_fail(passes->items[VB_MAX_PASSES], loader->error,
                            "too many passes: the limit is %d", VB_MAX_PASSES);
    for (size_t i = 0; i < arrlenu(passes->items); i++)
        if (!load_pass(loader, passes->items[i], stored))
            return false;
    return true;
}

bool vb_load_stages(vb_loader *loader)
{
    stored_stage *stored = NULL; // stb_ds array
    bool ok = load_first_stage(loader, &stored) && load_passes(loader, &stored) &&
              apply_channel_order(loader, &stored);
    vb_store *store = &loader->store;
    if (ok)
        loader->stored[VB_KEY_CHANNELS] = stored[0].keys[VB_PASS_CHANNELS];
    if (ok && arrlenu(stored) > 1)
        loader->stored[VB_KEY_PASSES] = vb_store_list(store, false);
    for (size_t i = 1; ok && i < arrlenu(stored); i++)
        vb_store_append(store, loader->stored[VB_KEY_PASSES],
                        vb_store_keys(store, &vb_pass_keys, stored[i].keys, false));
    arrfree(stored);
    return ok;
}
