// The keys that say what the channels mean: `srgb` and `vectors`.
#include "base/memory.h"
#include "preset/find_vectors.h"
#include "preset/loader.h"
#include "preset/yaml_reader.h"
#include <stb_ds.h>

#include <stdlib.h>
#include <string.h>

static bool read_vectors_map(const vb_yaml *node, vb_vectors *vectors, vb_error *error)
{
    const vb_yaml *values[VB_VECTORS_KEYS];
    if (!vb_keys_read(&vb_vectors_keys, node, values, error))
        return false;
    const vb_yaml *run = values[VB_VECTORS_CHANNELS];
    const vb_yaml *zero = values[VB_VECTORS_ZERO];
    if (!run)
        return vb_yaml_fail(node, error, "vectors lacks the key 'channels'");
    if (!vb_yaml_expect_text(run, "channels", error))
        return false;
    if (!vb_vectors_parse(run->text, vectors, error))
        return vb_yaml_locate_error(run, error);
    double number = 0;
    if (zero && !vb_yaml_read_number(zero, "zero", &number, error))
        return false;
    vectors->zero = vectors->count ? (float)number : 0;
    return true;
}

// `*known` becomes false for the word "unknown", which stored recipes use.
static bool read_vectors(const vb_yaml *node, vb_vectors *vectors, bool *known, vb_error *error)
{
    *vectors = (vb_vectors){0};
    *known = true;
    if (node->kind == VB_YAML_MAP)
        return read_vectors_map(node, vectors, error);
    if (!vb_yaml_expect_text(node, "vectors", error))
        return false;
    *known = !vb_equals_in_any_case(node->text, "unknown");
    return !*known || vb_vectors_parse(node->text, vectors, error) ||
           vb_yaml_locate_error(node, error);
}

static unsigned bits_of(vb_vectors vectors)
{
    return ((1U << vectors.count) - 1) << vectors.first;
}

// Moves the labels with --channels. Returns false if that keeps a component without its vector.
static bool reorder_labels(vb_swizzle order, vb_volume *volume)
{
    vb_volume before = *volume;
    before.format = vb_format_for(4, VB_FLOAT);
    vb_volume after = vb_swizzled_volume(&before, order);
    volume->srgb = after.srgb;
    volume->vectors = after.vectors;
    for (unsigned i = 0; i < order.count; i++)
        if (bits_of(before.vectors) >> order.channel[i] & 1 && !(bits_of(after.vectors) >> i & 1))
            return false;
    return true;
}

// Whether the overrides have replaced the channels that the preset's `vectors` spoke of.
static bool is_outdated(const vb_loader *loader, vb_vectors vectors, bool known)
{
    unsigned run = bits_of(vectors);
    if (!known)
        return loader->replaced_channels || loader->channel_order.count;
    return run && (run & loader->replaced_channels) == run;
}

static int store_vectors(vb_store *store, vb_vectors vectors)
{
    char *run = vb_vectors_text((vb_vectors){vectors.first, vectors.count, 0});
    int values[VB_VECTORS_KEYS] = {[VB_VECTORS_CHANNELS] = vb_store_text(store, run)};
    free(run);
    if (vectors.zero == 0)
        return values[VB_VECTORS_CHANNELS];
    values[VB_VECTORS_ZERO] = vb_store_number(store, vectors.zero);
    return vb_store_keys(store, &vb_vectors_keys, values, true);
}

// NULL if the node names no look.
static const char *find_look(const vb_yaml *node)
{
    static const char *const looks[] = {"cloud", "smoke", "glow", "solid", "flow"};
    for (size_t i = 0; node && node->text && i < VB_COUNT(looks); i++)
        if (vb_equals_in_any_case(node->text, looks[i]))
            return looks[i];
    return NULL;
}

bool vb_load_look(vb_loader *loader)
{
    const vb_yaml *node = loader->values[VB_KEY_LOOK];
    if (!node)
        return true;
    loader->recipe->look = find_look(node);
    if (!loader->recipe->look)
        return vb_yaml_fail(node, loader->error, "look must be cloud, smoke, glow, solid or flow");
    loader->stored[VB_KEY_LOOK] = vb_store_text(&loader->store, loader->recipe->look);
    return true;
}

bool vb_load_labels(vb_loader *loader)
{
    vb_recipe *recipe = loader->recipe;
    vb_volume *volume = &recipe->volume;
    const vb_yaml *srgb = loader->values[VB_KEY_SRGB];
    if (srgb && !vb_yaml_read_switch(srgb, "srgb", &volume->srgb, loader->error))
        return false;
    if (loader->overrides.srgb != VOLBAKE_UNCHANGED)
        volume->srgb = loader->overrides.srgb == VOLBAKE_ON;

    const char *override = loader->overrides.vectors;
    const vb_yaml *node = override ? vb_override_value(loader, "--vectors", override)
                                   : loader->values[VB_KEY_VECTORS];
    bool known = true;
    if (node ? !read_vectors(node, &volume->vectors, &known, loader->error) : override != NULL)
        return false;
    bool declared = node && (override || !is_outdated(loader, volume->vectors, known));
    known &= reorder_labels(loader->channel_order, volume);
    if (!declared && volume->srgb) { // colour is never a vector
        volume->vectors = (vb_vectors){0};
        known = true;
    } else if (!declared)
        known = vb_find_vectors(recipe, &volume->vectors);
    else if (bits_of(volume->vectors) >> volume->format->channels)
        return vb_yaml_fail(node, loader->error, "the format %s lacks some of these channels",
                            volume->format->name);
    if (!known)
        volume->vectors = (vb_vectors){0};
    recipe->vectors_unknown = !known;

    vb_store *store = &loader->store;
    if (volume->srgb)
        loader->stored[VB_KEY_SRGB] = vb_store_text(store, "true");
    if (!known)
        loader->stored[VB_KEY_VECTORS] = vb_store_text(store, "unknown");
    else if (declared || volume->vectors.count)
        loader->stored[VB_KEY_VECTORS] = store_vectors(store, volume->vectors);
    return true;
}

bool vb_check_turn(const vb_volume *volume, bool vectors_unknown, vb_orientation orientation,
                   vb_error *error)
{
    if (vectors_unknown && !vb_orientation_is_upright(orientation))
        return vb_fail(error, VB_BAD_INPUT,
                       "cannot tell how to turn this volume: its channels draw on a curl, a "
                       "gradient or other vectors, but do not hold them as they are. Say which "
                       "channels turn with --axes and --flip, by the key vectors or by --vectors: "
                       "a run such as rgb, {channels: rgb, zero: 0.5} if they are biased, or none");
    return vb_vectors_check_turn(volume, orientation, error);
}

bool vb_check_orientation(vb_loader *loader)
{
    const vb_recipe *recipe = loader->recipe;
    return !loader->turn ||
           vb_check_turn(&recipe->volume, recipe->vectors_unknown, recipe->orientation,
                         loader->error) ||
           vb_yaml_locate_error(loader->turn, loader->error);
}

// Whether the recipe is a 2D loop.
static bool makes_flipbook(const vb_yaml *root)
{
    const vb_yaml *size = vb_yaml_find(root, "size");
    const vb_yaml *depth = size && arrlenu(size->items) == 3 ? size->items[2] : NULL;
    return vb_yaml_find(root, "frames") && depth && depth->text && strcmp(depth->text, "1") == 0;
}

bool vb_recipe_read_labels(const char *stored_text, vb_volume *volume, const char **look)
{
    vb_yaml_tree tree = {0};
    vb_error ignored = {0};
    const vb_yaml *root = vb_yaml_read(&tree, "", stored_text, strlen(stored_text), &ignored);
    const vb_yaml *srgb = vb_yaml_find(root, "srgb");
    const vb_yaml *vectors = vb_yaml_find(root, "vectors");
    bool known = true;
    if (srgb)
        vb_yaml_read_switch(srgb, "srgb", &volume->srgb, &ignored);
    if (vectors && !read_vectors(vectors, &volume->vectors, &known, &ignored))
        known = false;
    vb_read_stored_world(root, volume);
    volume->flipbook |= volume->size.axis[2] > 1 && makes_flipbook(root);
    *look = find_look(vb_yaml_find(root, "look"));
    vb_yaml_tree_free(&tree);
    return known;
}
