// The keys that describe the volume: size, seed, mips, orientation and format.
#include "base/memory.h"
#include "expr/hint.h"
#include "preset/loader.h"

#include <math.h>
#include <stb_ds.h>
#include <string.h>
#include <strings.h>

enum { DEFAULT_SIZE = 128 };

// Tells `n` and `2 * n` from `64x64`, and from mistakes in that form.
static bool is_size_expression(const char *text)
{
    double number = 0;
    if (vb_number_parse(text, &number))
        return true;
    bool after_number = false;
    for (vb_token token = vb_token_read(text); token.length; token = vb_token_after(token)) {
        if (token.kind == VB_TOKEN_NAME && !after_number)
            return true;
        // The lexer takes the end of 64x64 for a name.
        after_number = token.kind != VB_TOKEN_SYMBOL;
    }
    return false;
}

bool vb_load_size_value(vb_loader *loader, const vb_yaml *node, bool flat, vb_size *size,
                        int *stored)
{
    bool is_list = node->kind == VB_YAML_LIST;
    if (!is_list && !vb_yaml_expect_text(node, "size", loader->error))
        return false;
    if (!is_list && !is_size_expression(node->text)) {
        if (!vb_size_parse(node->text, flat, size, loader->error))
            return vb_yaml_locate_error(node, loader->error);
        *stored = vb_store_size(&loader->store, *size);
        return true;
    }
    size_t count = is_list ? arrlenu(node->items) : 1;
    if (count < 1 || count > 3)
        return vb_yaml_fail(node, loader->error, "a size has one, two or three numbers, not %zu",
                            count);
    *stored = vb_store_list(&loader->store, true);
    for (size_t axis = 0; axis < 3; axis++) {
        vb_integer_setting whole = {.value = 1};
        if (axis == 2 && (count == 2 || (count == 1 && flat)))
            whole.stored = vb_store_number(&loader->store, 1);
        else if (!vb_load_integer(loader, is_list ? node->items[axis % count] : node, "size", 1,
                                  VB_MAX_SIZE, &whole))
            return false;
        size->axis[axis] = whole.value;
        vb_store_append(&loader->store, *stored, whole.stored);
    }
    return true;
}

// One number is a cube, or a square in place of a 2D size. Two are a 2D size.
static bool override_size(const uint32_t given[3], vb_size *size, vb_error *error)
{
    uint32_t edge = given[0];
    *size = given[1] || given[2] ? (vb_size){{edge, given[1], VB_MAX(given[2], 1)}}
                                 : (vb_size){{edge, edge, size->axis[2] == 1 ? 1 : edge}};
    for (unsigned axis = 0; axis < 3; axis++)
        if (size->axis[axis] < 1 || size->axis[axis] > VB_MAX_SIZE)
            return vb_fail(error, VB_BAD_INPUT, "size must be from 1 to %d, not %u", VB_MAX_SIZE,
                           size->axis[axis]);
    return true;
}

// A 2D texture stays 2D, and a volume stays a volume.
static bool scale_size(double scale, vb_size *size, vb_error *error)
{
    if (!(scale > 0))
        return vb_fail(error, VB_BAD_INPUT, "--scale must be above 0, not %g", scale);
    for (unsigned axis = 0; axis < (size->axis[2] > 1 ? 3U : 2U); axis++) {
        double length = fmax(round(size->axis[axis] * scale), axis == 2 ? 2 : 1);
        if (length > VB_MAX_SIZE)
            return vb_fail(error, VB_BAD_INPUT,
                           "--scale %g gives %.0f voxels along %c: the limit is %d", scale, length,
                           "xyz"[axis], VB_MAX_SIZE);
        size->axis[axis] = (uint32_t)length;
    }
    return true;
}

bool vb_load_size(vb_loader *loader)
{
    vb_recipe *recipe = loader->recipe;
    vb_size *size = &recipe->volume.size;
    int *stored = &loader->stored[VB_KEY_SIZE];
    *size = recipe->inputs ? recipe->inputs[0].volume.size
                           : (vb_size){{DEFAULT_SIZE, DEFAULT_SIZE, DEFAULT_SIZE}};
    *stored = vb_store_size(&loader->store, *size);
    const vb_yaml *own = loader->values[VB_KEY_SIZE];
    if (own && !vb_load_size_value(loader, own, false, size, stored))
        return false;
    if (loader->overrides.size[0] || loader->overrides.size[1] || loader->overrides.size[2]) {
        recipe->lost_proportions =
            !loader->overrides.size[1] && (size->axis[1] != size->axis[0] ||
                                           (size->axis[2] != size->axis[0] && size->axis[2] > 1));
        if (!override_size(loader->overrides.size, size, loader->error))
            return false;
        *stored = vb_store_size(&loader->store, *size);
    }
    vb_size unscaled = *size;
    if (loader->overrides.scale != 0) {
        if (!scale_size(loader->overrides.scale, size, loader->error))
            return false;
        *stored = vb_store_size(&loader->store, *size);
    }
    for (unsigned axis = 0; axis < 3; axis++)
        loader->voxels_scaled[axis] = (double)size->axis[axis] / unscaled.axis[axis];
    memcpy(loader->scope.size, size->axis, sizeof size->axis);
    return true;
}

bool vb_load_seed(vb_loader *loader)
{
    bool overridden = loader->overrides.has_seed;
    const vb_yaml *node = overridden ? NULL : loader->values[VB_KEY_SEED];
    vb_integer_setting seed = {.value = overridden ? loader->overrides.seed : 0};
    seed.stored = vb_store_number(&loader->store, seed.value);
    if (node && (!vb_yaml_expect_text(node, "seed", loader->error) ||
                 !vb_load_integer(loader, node, "seed", 0, UINT32_MAX, &seed)))
        return false;
    loader->recipe->seed = seed.value;
    loader->stored[VB_KEY_SEED] = seed.stored;
    return true;
}

bool vb_load_mips(vb_loader *loader)
{
    bool mips = false;
    const vb_yaml *node = loader->values[VB_KEY_MIPS];
    if (node && !vb_yaml_read_switch(node, "mips", &mips, loader->error))
        return false;
    if (loader->overrides.mips != VOLBAKE_UNCHANGED)
        mips = loader->overrides.mips == VOLBAKE_ON;
    vb_volume *volume = &loader->recipe->volume;
    volume->levels = mips ? vb_full_level_count(volume->size) : 1;
    loader->stored[VB_KEY_MIPS] = vb_store_text(&loader->store, mips ? "true" : "false");
    return true;
}

bool vb_load_orientation(vb_loader *loader)
{
    vb_orientation *orientation = &loader->recipe->orientation;
    *orientation = VB_UPRIGHT;
    const vb_yaml *axes = NULL;
    const vb_yaml *flip = NULL;
    if (!vb_choose_setting(loader, VB_KEY_AXES, "--axes", loader->overrides.axes, &axes) ||
        !vb_choose_setting(loader, VB_KEY_FLIP, "--flip", loader->overrides.flip, &flip))
        return false;
    if (axes && !vb_orientation_parse_axes(axes->text, orientation, loader->error))
        return vb_yaml_locate_error(axes, loader->error);
    if (flip && !vb_orientation_parse_flip(flip->text, orientation, loader->error))
        return vb_yaml_locate_error(flip, loader->error);

    loader->turn = axes ? axes : flip;

    char order[4] = "";
    char mirrored[4] = "";
    for (unsigned axis = 0; axis < 3; axis++) {
        order[axis] = "xyz"[orientation->axes[axis]];
        if (orientation->flip[axis])
            mirrored[strlen(mirrored)] = "xyz"[axis];
    }
    if (strcmp(order, "xyz") != 0)
        loader->stored[VB_KEY_AXES] = vb_store_text(&loader->store, order);
    if (*mirrored)
        loader->stored[VB_KEY_FLIP] = vb_store_text(&loader->store, mirrored);
    return true;
}

bool vb_load_format_value(vb_loader *loader, const vb_yaml *node, const vb_format **format)
{
    if (!vb_yaml_expect_text(node, "format", loader->error))
        return false;
    *format = vb_format_named(node->text);
    if (*format)
        return true;
    vb_hint hint = {.typed = node->text, .length = strlen(node->text)};
    vb_text all = {0};
    for (size_t i = 0; i < vb_format_count; i++) {
        vb_hint_offer(&hint, vb_formats[i].name);
        vb_text_printf(&all, "%s%s", i ? ", " : "", vb_formats[i].name);
    }
    bool three = strncasecmp(node->text, "rgb", 3) == 0 && vb_is_digit(node->text[3]);
    vb_yaml_fail(node, loader->error, "unknown format '%.80s' (there are %s)%s", node->text,
                 all.data, three ? "; three channels need an rgba format" : hint.text);
    vb_text_free(&all);
    return false;
}

const vb_format *vb_preset_format(const vb_loader *loader)
{
    const vb_yaml *node = loader->values[VB_KEY_FORMAT];
    return node && node->text ? vb_format_named(node->text) : NULL;
}

unsigned vb_count_output_channels(const vb_loader *loader)
{
    unsigned set = vb_count_channels(loader->recipe);
    const vb_format *own = vb_preset_format(loader);
    return own && arrlenu(loader->recipe->stages) > 1 ? VB_MIN(set, own->channels) : set;
}

// The format of the same kind for that many channels.
static const vb_format *resized_format(const vb_format *format, unsigned channels)
{
    for (size_t i = 0; format->compressed && i < vb_format_count; i++)
        if (vb_formats[i].compressed && vb_formats[i].channels == channels)
            return &vb_formats[i];
    return vb_format_for(channels, format->component);
}

bool vb_load_format(vb_loader *loader)
{
    unsigned kept = loader->channel_order.count;
    unsigned needed = kept ? kept : vb_count_output_channels(loader);
    const vb_format *format = vb_format_for(needed, VB_FLOAT);
    const vb_yaml *node = NULL;
    if (!vb_choose_setting(loader, VB_KEY_FORMAT, "--format", loader->overrides.format, &node) ||
        (node && !vb_load_format_value(loader, node, &format)))
        return false;
    if (kept && !loader->overrides.format)
        format = resized_format(format, kept);
    if (node && format->channels < needed)
        return vb_yaml_fail(node, loader->error,
                            "the format %s has too few channels: %c is set, so use %s, or keep "
                            "fewer with --channels %.*s",
                            format->name, "rgba"[needed - 1],
                            resized_format(format, needed) -> name, (int)format -> channels,
                            "rgba");
    loader->recipe->volume.format = format;
    return true;
}

bool vb_fit_to_outputs(vb_loader *loader)
{
    vb_recipe *recipe = loader->recipe;
    bool names_format = loader->overrides.format || loader->values[VB_KEY_FORMAT];
    const vb_output_fitter *fitter = &loader->request->fitter;
    unsigned levels = recipe->volume.levels;
    if (fitter->fit && !fitter->fit(fitter->context, recipe, names_format, loader->error))
        return false;
    if (recipe->volume.levels < levels)
        loader->stored[VB_KEY_MIPS] = vb_store_text(&loader->store, "false");
    loader->stored[VB_KEY_FORMAT] = vb_store_text(&loader->store, recipe->volume.format->name);
    return true;
}
