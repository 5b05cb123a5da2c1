#include "preset/builtin.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "expr/hint.h"
#include "preset/keys.h"
#include "preset/yaml_reader.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    char text[64];
} preset_name;

// Whether embedded file `index` is a preset.
static bool name_of(size_t index, preset_name *name)
{
    static const char folder[] = "presets/";
    const char *path = vb_embedded_files[index].path;
    const char *dot = strrchr(path, '.');
    if (strncmp(path, folder, strlen(folder)) != 0 || !dot || strcmp(dot, ".yaml") != 0)
        return false;
    path += strlen(folder);
    snprintf(name->text, sizeof name->text, "%.*s", (int)(dot - path), path);
    return true;
}

const char *vb_builtin_text(const char *name)
{
    preset_name own;
    for (size_t i = 0; i < vb_embedded_file_count; i++)
        if (name_of(i, &own) && vb_equals_in_any_case(name, own.text))
            return vb_embedded_files[i].text;
    return NULL;
}

static bool append_description(const vb_embedded_file *file, vb_text *text, vb_error *error)
{
    vb_yaml_tree tree = {0};
    const vb_yaml *values[VB_PRESET_KEYS];
    const vb_yaml *root = vb_yaml_read(&tree, file->path, file->text, strlen(file->text), error);
    bool ok = root && vb_keys_read(&vb_preset_keys, root, values, error);
    if (ok && values[VB_KEY_DESCRIPTION] && values[VB_KEY_DESCRIPTION]->text) {
        const char *description = values[VB_KEY_DESCRIPTION]->text;
        vb_text_append(text, description, strcspn(description, "\n"));
    }
    vb_text_append(text, "\n", 1);
    vb_yaml_tree_free(&tree);
    return ok;
}

bool vb_builtins_list(vb_text *text, vb_error *error)
{
    preset_name name;
    size_t width = 0;
    for (size_t i = 0; i < vb_embedded_file_count; i++)
        if (name_of(i, &name))
            width = VB_MAX(width, strlen(name.text));
    for (size_t i = 0; i < vb_embedded_file_count; i++) {
        if (!name_of(i, &name))
            continue;
        vb_text_printf(text, "%-*s  ", (int)width, name.text);
        if (!append_description(&vb_embedded_files[i], text, error))
            return false;
    }
    return true;
}

void vb_builtin_hint(const char *name, vb_text *text)
{
    vb_hint hint = {.typed = name, .length = strlen(name)};
    preset_name own;
    for (size_t i = 0; i < vb_embedded_file_count; i++)
        if (name_of(i, &own))
            vb_hint_offer(&hint, own.text);
    vb_text_printf(text, "%s", hint.text);
}
