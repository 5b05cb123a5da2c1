// The keys that name other files: inputs, and the preset's own GLSL.
#include "base/file.h"
#include "expr/glsl.h"
#include "preset/loader.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

static char *read_path(vb_loader *loader, const vb_yaml *node, const char *what)
{
    if (!vb_yaml_expect_text(node, what, loader->error))
        return NULL;
    if (!*node->text) {
        vb_yaml_fail(node, loader->error, "%s has no value", what);
        return NULL;
    }
    if (node->document->is_yaml && loader->request->path)
        return vb_path_beside(loader->request->path, node->text);
    // In a preset, "-" is a file like any other and not standard input.
    bool dash = node->document->is_yaml && strcmp(node->text, "-") == 0;
    return vb_string_printf("%s%s", dash ? "./" : "", node->text);
}

static bool read_layout(vb_loader *loader, const vb_yaml *const *values, vb_layout *layout,
                        int *stored)
{
    if (values[VB_INPUT_SIZE] && !vb_load_size_value(loader, values[VB_INPUT_SIZE], false,
                                                     &layout->size, &stored[VB_INPUT_SIZE]))
        return false;
    if (values[VB_INPUT_FORMAT]) {
        if (!vb_load_format_value(loader, values[VB_INPUT_FORMAT], &layout->format))
            return false;
        stored[VB_INPUT_FORMAT] = vb_store_text(&loader->store, layout->format->name);
    }
    uint32_t *numbers[VB_INPUT_KEYS] = {[VB_INPUT_COLUMNS] = &layout->columns,
                                        [VB_INPUT_ROW_ALIGN] = &layout->row_align,
                                        [VB_INPUT_SLICE_ALIGN] = &layout->slice_align};
    for (size_t key = 0; key < VB_INPUT_KEYS; key++) {
        vb_whole whole;
        if (!numbers[key] || !values[key])
            continue;
        if (!vb_load_whole(loader, values[key], vb_input_keys.keys[key].name, 1, UINT32_MAX,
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
    return strcmp(stated->text, input->digest) == 0 || vb_is_word(stated->text, input->digest) ||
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
    if (!vb_is_utf8(vb_path_base_name(input->path)))
        return vb_yaml_fail(file, loader->error,
                            "the recipe cannot store this file's name, which is not UTF-8");
    if (!opener->open(opener->context, input, loader->error))
        return vb_yaml_blame(file, loader->error);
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
    if (vb_yaml_is_null(file))
        return vb_yaml_fail(definition.key, loader->error,
                            "the input %s has no file; name one here, or give --input %s=FILE",
                            input->name, input->name);
    int stored[VB_INPUT_KEYS] = {0};
    input->path = read_path(loader, file, "file");
    if (!input->path || !read_layout(loader, values, &input->layout, stored) ||
        !open_input(loader, file, input) || (digest && !check_digest(loader, digest, input)))
        return false;

    vb_store *store = &loader->store;
    stored[VB_INPUT_FILE] = vb_store_text(store, vb_path_base_name(input->path));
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

// Takes the piece's file. Its text gets plain line breaks, and one at the end.
static void add_piece(vb_loader *loader, vb_glsl_piece piece, const char *bytes, size_t length)
{
    vb_text text = {0};
    vb_document_decode(bytes, length, &text);
    if (!text.length || text.data[text.length - 1] != '\n')
        vb_text_append(&text, "\n", 1);
    piece.text = text.data;
    arrput(loader->recipe->glsl, piece);
}

static bool load_include(vb_loader *loader, const vb_yaml *node, size_t *bytes)
{
    char *path = read_path(loader, node, "include");
    if (!path)
        return false;
    arrput(loader->recipe->files, path);
    vb_text text = {0};
    vb_text_append(&text, "", 0);
    bool ok = vb_file_read_all(path, VB_MAX_PRESET_BYTES, &text, loader->error);
    if (ok)
        add_piece(loader, (vb_glsl_piece){.file = vb_string_printf("%s", path), .first_line = 1},
                  text.data, text.length);
    *bytes += text.length;
    vb_text_free(&text);
    if (!ok)
        return vb_yaml_blame(node, loader->error);
    if (*bytes > VB_MAX_PRESET_BYTES)
        return vb_yaml_fail(node, loader->error, "the includes are too large: the limit is 1 MiB");
    return vb_is_utf8(arrlast(loader->recipe->glsl).text) ||
           vb_yaml_fail(node, loader->error, "%s is not UTF-8 text; save it as UTF-8", path);
}

static bool load_includes(vb_loader *loader, const vb_yaml *node)
{
    size_t bytes = 0;
    if (node->kind != VB_YAML_LIST)
        return load_include(loader, node, &bytes);
    if (arrlenu(node->items) > VB_MAX_INCLUDES)
        return vb_yaml_fail(node, loader->error, "too many includes: the limit is %d",
                            VB_MAX_INCLUDES);
    for (size_t i = 0; i < arrlenu(node->items); i++)
        if (!load_include(loader, node->items[i], &bytes))
            return false;
    return true;
}

static bool load_inline(vb_loader *loader, const vb_yaml *node)
{
    if (!vb_yaml_expect_text(node, "glsl", loader->error))
        return false;
    bool joined = node->last_line > node->start.line && node->style != VB_STYLE_LITERAL &&
                  node->style != VB_STYLE_DOUBLE_QUOTED;
    if (joined && (strstr(node->text, "//") || strchr(node->text, '#')))
        return vb_yaml_fail(node, loader->error,
                            "YAML joins these lines into one, which breaks // and # in GLSL; write "
                            "'glsl: |' with the lines indented below it");
    const char *code = vb_token_read(node->text).start;
    if (!*code)
        return true;
    // The piece starts with the line of its first token, so that the two can be lined up.
    const char *line = code;
    while (line > node->text && line[-1] != '\n')
        line--;
    vb_mark mark =
        vb_document_mark(node->document, vb_yaml_locate(node, (size_t)(code - node->text)));
    size_t own = (size_t)(code - line);
    vb_glsl_piece piece = {.file = vb_string_printf("%s", node->document->label),
                           .first_line = (unsigned)mark.line + 1,
                           .indent = (unsigned)(mark.column > own ? mark.column - own : 0)};
    add_piece(loader, piece, line, strlen(line));
    return true;
}

// Without tabs, blank lines at either end, or spaces that end a line, which would all make libyaml
// write the code as one quoted line.
static void append_tidied(vb_text *all, const char *code)
{
    for (const char *line = code; *line; line += strcspn(line, "\n") + 1) {
        const char *end = line + strcspn(line, "\n");
        while (end > line && vb_is_space(end[-1]) && (end - 1 == line || end[-2] != '\\'))
            end--;
        for (const char *c = line; c < end; c++)
            vb_text_append(all, *c == '\t' ? "    " : c, *c == '\t' ? 4 : 1);
        if (all->length)
            vb_text_append(all, "\n", 1);
    }
    while (all->length > 1 && all->data[all->length - 2] == '\n')
        all->data[--all->length] = '\0';
}

bool vb_load_glsl(vb_loader *loader)
{
    const vb_yaml *includes = loader->values[VB_KEY_INCLUDE];
    const vb_yaml *code = loader->values[VB_KEY_GLSL];
    if ((!vb_yaml_is_null(includes) && !load_includes(loader, includes)) ||
        (!vb_yaml_is_null(code) && !load_inline(loader, code)))
        return false;
    vb_text all = {0};
    for (size_t i = 0; i < arrlenu(loader->recipe->glsl); i++)
        append_tidied(&all, loader->recipe->glsl[i].text);
    if (all.length) {
        vb_glsl_scan(&loader->scope, all.data);
        loader->stored[VB_KEY_GLSL] = vb_store_text(&loader->store, all.data);
    }
    vb_text_free(&all);
    return true;
}
