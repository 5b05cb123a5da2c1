// The key `inputs`: the volumes and images that expressions read.
#include "base/file.h"
#include "preset/loader.h"

#include <stb_ds.h>
#include <string.h>

char *vb_load_path(vb_loader *loader, const vb_yaml *node, const char *what)
{
    if (!vb_yaml_expect_text(node, what, loader->error))
        return NULL;
    if (!*node->text) {
        vb_yaml_fail(node, loader->error, "%s has no value", what);
        return NULL;
    }
    if (node->source->is_yaml && loader->request->path)
        return vb_path_beside(loader->request->path, node->text);
    // In a preset, "-" is a file like any other and not standard input.
    bool dash = node->source->is_yaml && strcmp(node->text, "-") == 0;
    return vb_string_printf("%s%s", dash ? "./" : "", node->text);
}

// The path's last name, without the separator after a folder.
static char *last_name(const char *path, size_t length)
{
    char *whole = vb_string_printf("%.*s", (int)length, path);
    while (length > 0 && !*vb_path_base_name(whole))
        whole[--length] = '\0';
    char *name = vb_string_printf("%s", vb_path_base_name(whole));
    free(whole);
    return name;
}

char *vb_short_name(const char *path)
{
    const char *base = vb_path_base_name(path);
    if (base == path || strncmp(base, "{slice}", strlen("{slice}")) != 0)
        return last_name(path, strlen(path));
    char *folder = last_name(path, (size_t)(base - path));
    char *name = vb_string_printf("%s/%s", *folder ? folder : ".", base);
    free(folder);
    return name;
}

static bool read_layout(vb_loader *loader, const vb_yaml *const *values, vb_layout *layout,
                        int *stored)
{
    if (values[VB_INPUT_SIZE] && !vb_load_size_value(loader, values[VB_INPUT_SIZE], false,
                                                     &layout->size, &stored[VB_INPUT_SIZE]))
        return false;
    if (values[VB_INPUT_FORMAT]) {
        const vb_yaml *format = values[VB_INPUT_FORMAT];
        layout->format = format->text ? vb_layout_format_named(format->text) : NULL;
        if (!layout->format && !vb_load_format_value(loader, format, &layout->format))
            return false;
        stored[VB_INPUT_FORMAT] = vb_store_text(&loader->store, layout->format->name);
    }
    if (values[VB_INPUT_OFFSET]) {
        vb_integer_setting offset;
        if (!vb_load_integer(loader, values[VB_INPUT_OFFSET], "offset", 0, UINT32_MAX, &offset))
            return false;
        layout->offset = offset.value;
        stored[VB_INPUT_OFFSET] = offset.stored;
    }
    uint32_t *numbers[VB_INPUT_KEYS] = {[VB_INPUT_COLUMNS] = &layout->columns,
                                        [VB_INPUT_ROW_ALIGN] = &layout->row_align,
                                        [VB_INPUT_SLICE_ALIGN] = &layout->slice_align};
    for (size_t key = 0; key < VB_INPUT_KEYS; key++) {
        vb_integer_setting whole;
        if (!numbers[key] || !values[key])
            continue;
        if (!vb_load_integer(loader, values[key], vb_input_keys.keys[key].name, 1, UINT32_MAX,
                             &whole))
            return false;
        *numbers[key] = whole.value;
        stored[key] = whole.stored;
    }
    return true;
}

static bool check_digest(vb_loader *loader, const vb_yaml *stated, const vb_input *input)
{
    if (!vb_yaml_expect_text(stated, "digest", loader->error))
        return false;
    return strcmp(stated->text, input->digest) == 0 ||
           vb_equals_in_any_case(stated->text, input->digest) ||
           vb_yaml_fail(stated, loader->error,
                        "%s is not the file that this recipe was made with: its digest is %s. To "
                        "use it all the same, or another file, give --input %s=FILE",
                        input->path, input->digest, input->name);
}

static bool open_input(vb_loader *loader, const vb_yaml *file, vb_input *input)
{
    const vb_input_opener *opener = &loader->request->opener;
    if (!opener->open)
        return vb_yaml_fail(file, loader->error, "inputs cannot be opened here");
    char *name = vb_short_name(input->path);
    bool can_be_stored = vb_is_utf8(name);
    free(name);
    if (!can_be_stored)
        return vb_yaml_fail(file, loader->error,
                            "the recipe cannot store this file's name, which is not UTF-8");
    if (!opener->open(opener->context, input, loader->error))
        return vb_yaml_locate_error(file, loader->error);
    vb_input_info shape = {.channels = input->volume.format->channels, .grey = input->volume.grey};
    memcpy(shape.size, input->volume.size.axis, sizeof shape.size);
    arrput(loader->scope.inputs, shape);
    return true;
}

static bool load_input(vb_loader *loader, vb_definition definition, vb_input *input)
{
    const vb_yaml *values[VB_INPUT_KEYS] = {[VB_INPUT_FILE] = definition.value};
    if (definition.value && definition.value->kind == VB_YAML_MAP &&
        !vb_keys_read(&vb_input_keys, definition.value, values, loader->error))
        return false;
    const vb_yaml *file = definition.override ? definition.override : values[VB_INPUT_FILE];
    const vb_yaml *digest = definition.override ? NULL : values[VB_INPUT_DIGEST];
    if (!file || vb_yaml_is_null(file))
        return vb_yaml_fail(definition.key, loader->error,
                            "the input %s has no file; name one here, or give --input %s=FILE",
                            input->name, input->name);
    int stored[VB_INPUT_KEYS] = {0};
    input->path = vb_load_path(loader, file, "file");
    if (!input->path || !read_layout(loader, values, &input->layout, stored) ||
        !open_input(loader, file, input) || (digest && !check_digest(loader, digest, input)))
        return false;

    vb_store *store = &loader->store;
    char *name = vb_short_name(input->path);
    stored[VB_INPUT_FILE] = vb_store_text(store, name);
    free(name);
    stored[VB_INPUT_DIGEST] = vb_store_text(store, input->digest);
    vb_store_put(store, &loader->stored[VB_KEY_INPUTS], input->name,
                 vb_store_keys(store, &vb_input_keys, stored, true));
    return true;
}

bool vb_load_inputs(vb_loader *loader)
{
    for (size_t i = 0; i < arrlenu(loader->inputs); i++) {
        arrput(loader->recipe->inputs,
               ((vb_input){.name = vb_string_printf("%s", loader->inputs[i].key->text)}));
        if (!load_input(loader, loader->inputs[i], &arrlast(loader->recipe->inputs)))
            return false;
    }
    return true;
}
