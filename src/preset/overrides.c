#include "preset/loader.h"

#include <stdlib.h>
#include <string.h>

bool vb_size_parse_override(const char *text, uint32_t size[3], vb_error *error)
{
    vb_size cube;
    vb_size square;
    if (!vb_size_parse(text, false, &cube, error) || !vb_size_parse(text, true, &square, error))
        return false;
    bool is_one_number = !vb_size_equal(cube, square);
    for (unsigned axis = 0; axis < 3; axis++)
        size[axis] = is_one_number && axis > 0 ? 0 : cube.axis[axis];
    return true;
}

static const vb_user_text *add_argument(vb_loader *loader, const char *option, const char *value)
{
    char *line = vb_string_printf("%s %s", option, value);
    const vb_user_text *source =
        vb_yaml_tree_add_source(&loader->tree, "<command line>", line, strlen(line), loader->error);
    free(line);
    return source;
}

// A scalar for the text from `start` to `end`, without the white space round it.
static const vb_yaml *add_part(vb_loader *loader, const vb_user_text *source, const char *start,
                               const char *end)
{
    while (start < end && vb_is_space(*start))
        start++;
    while (start < end && vb_is_space(end[-1]))
        end--;
    vb_yaml node = {.text = vb_string_printf("%.*s", (int)(end - start), start),
                    .source = source,
                    .start = vb_user_text_position(source, start)};
    node.last_line = node.start.line;
    return vb_yaml_tree_add(&loader->tree, node, loader->error);
}

const vb_yaml *vb_override_value(vb_loader *loader, const char *option, const char *value)
{
    const vb_user_text *source = add_argument(loader, option, value);
    if (!source)
        return NULL;
    const char *line = source->text.data;
    return add_part(loader, source, line + strlen(option), line + source->text.length);
}

bool vb_override_pair(vb_loader *loader, const char *option, volbake_named_text argument,
                      vb_yaml_pair *pair)
{
    char *joined = vb_string_printf("%s=%s", argument.name, argument.text);
    const vb_user_text *source = add_argument(loader, option, joined);
    free(joined);
    if (!source)
        return false;
    const char *start = source->text.data + strlen(option);
    const char *equals = strchr(start, '=');
    if (!equals || strchr(argument.name, '='))
        return vb_fail(loader->error, VB_BAD_INPUT, "%s: '%s' cannot be a name", option,
                       argument.name);
    pair->key = add_part(loader, source, start, equals);
    pair->value = add_part(loader, source, equals + 1, equals + strlen(equals));
    return pair->key && pair->value;
}

bool vb_choose_setting(vb_loader *loader, vb_preset_key key, const char *option,
                       const char *override, const vb_yaml **node)
{
    *node = override ? vb_override_value(loader, option, override) : loader->values[key];
    if (!*node)
        return !override;
    return vb_yaml_expect_text(*node, vb_preset_keys.keys[key].name, loader->error);
}
