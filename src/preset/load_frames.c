// The keys that make a loop: `frames`, and `frame` for a part of it.
#include "preset/loader.h"

#include <stdlib.h>
#include <string.h>

// Advances past a number, if there is one. Numbers that are too large become UINT32_MAX.
static bool read_number(const char **text, uint32_t *number)
{
    if (!vb_is_digit(**text))
        return false;
    char *end = NULL;
    unsigned long long value = strtoull(*text, &end, 10);
    *number = value < UINT32_MAX ? (uint32_t)value : UINT32_MAX - 1;
    *text = end;
    return true;
}

bool vb_range_parse(const char *text, uint32_t *first, uint32_t *end)
{
    *first = *end = 0;
    bool has_first = read_number(&text, first);
    if (*text != ':') {
        *end = *first + 1;
        return has_first && !*text;
    }
    text++;
    bool has_end = read_number(&text, end);
    return !*text && (!has_end || *end > 0);
}

static bool load_count(vb_loader *loader)
{
    const vb_yaml *node = loader->overrides.frames ? NULL : loader->values[VB_KEY_FRAMES];
    vb_integer_setting frames = {.value = loader->overrides.frames};
    if (frames.value > VB_MAX_FRAMES)
        return vb_fail(loader->error, VB_BAD_INPUT, "frames must be from 1 to %d, not %u",
                       VB_MAX_FRAMES, frames.value);
    if (frames.value)
        frames.stored = vb_store_number(&loader->store, frames.value);
    if (node && (!vb_yaml_expect_text(node, "frames", loader->error) ||
                 !vb_load_integer(loader, node, "frames", 1, VB_MAX_FRAMES, &frames)))
        return false;
    loader->recipe->frames = loader->scope.frames = frames.value;
    loader->stored[VB_KEY_FRAMES] = frames.stored;
    return true;
}

bool vb_load_frames(vb_loader *loader)
{
    if (!load_count(loader))
        return false;
    vb_recipe *recipe = loader->recipe;
    const vb_overrides *overrides = &loader->overrides;
    // A stored frame's number means nothing in a loop of another length.
    const vb_yaml *node =
        overrides->some_frames || overrides->frames ? NULL : loader->values[VB_KEY_FRAME];
    uint32_t first = overrides->some_frames ? overrides->first_frame : 0;
    uint32_t end = overrides->some_frames ? overrides->end_frame : 0;
    if (node && !vb_yaml_expect_text(node, "frame", loader->error))
        return false;
    if (node && !vb_range_parse(node->text, &first, &end))
        return vb_yaml_fail(node, loader->error, "frame takes a number or A:B, not '%.80s'",
                            node->text);
    end = end ? end : recipe->frames;
    if ((node || overrides->some_frames) && (first >= end || end > recipe->frames)) {
        if (recipe->frames)
            vb_fail(loader->error, VB_BAD_INPUT,
                    "the frames %u:%u are out of range: A must be below B, and B at most %u", first,
                    end, recipe->frames);
        else
            vb_fail(loader->error, VB_BAD_INPUT,
                    "only a loop has frames to pick; set frames, or give --frames N");
        return node && vb_yaml_locate_error(node, loader->error);
    }
    recipe->first_frame = first;
    recipe->end_frame = end;
    if (end - first < recipe->frames) {
        char *range = vb_string_printf("%u:%u", first, end);
        loader->stored[VB_KEY_FRAME] = vb_store_text(&loader->store, range);
        free(range);
    }
    return true;
}

// In stored text, only the top-level keys are not indented, and a setting takes one line.
static bool has_key(const char *line, vb_preset_key key)
{
    const char *name = vb_preset_keys.keys[key].name;
    return strncmp(line, name, strlen(name)) == 0 && line[strlen(name)] == ':';
}

char *vb_recipe_text_for(const char *stored_text, const uint32_t *seed, const uint32_t *frame)
{
    vb_text text = {0};
    for (const char *line = stored_text; *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        if (seed && has_key(line, VB_KEY_SEED))
            vb_text_printf(&text, "seed: %u\n", *seed);
        else if (!frame || !has_key(line, VB_KEY_FRAME))
            vb_text_append(&text, line, length);
        if (frame && has_key(line, VB_KEY_FRAMES))
            vb_text_printf(&text, "frame: %u\n", *frame);
        line += length;
    }
    return text.data;
}
