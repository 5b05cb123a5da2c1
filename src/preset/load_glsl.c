// The keys `include` and `glsl`: the preset's own GLSL.
#include "base/file.h"
#include "base/memory.h"
#include "expr/glsl_calls.h"
#include "preset/loader.h"
#include "preset/strip_glsl.h"

#include <stb_ds.h>
#include <string.h>

// Takes ownership of the piece's file name. Its text gets plain line breaks, and one at the end.
static void add_piece(vb_loader *loader, vb_glsl_piece piece, const char *bytes, size_t length)
{
    vb_text text = {0};
    vb_user_text_decode(bytes, length, &text);
    if (!text.length || text.data[text.length - 1] != '\n')
        vb_text_append(&text, "\n", 1);
    piece.text = text.data;
    arrput(loader->recipe->glsl, piece);
}

static bool load_include(vb_loader *loader, const vb_yaml *node, size_t *bytes)
{
    char *path = vb_load_path(loader, node, "include");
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
        return vb_yaml_locate_error(node, loader->error);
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
    vb_text_position position =
        vb_user_text_position(node->source, vb_yaml_locate_byte(node, (size_t)(code - node->text)));
    size_t own = (size_t)(code - line);
    vb_glsl_piece piece = {.file = vb_string_printf("%s", node->source->label),
                           .first_line = (unsigned)position.line + 1,
                           .indent = (unsigned)(position.column > own ? position.column - own : 0)};
    add_piece(loader, piece, line, strlen(line));
    return true;
}

static vb_text joined_pieces(const vb_recipe *recipe)
{
    vb_text all = {0};
    vb_text_append(&all, "", 0);
    for (size_t i = 0; i < arrlenu(recipe->glsl); i++)
        vb_text_printf(&all, "%s", recipe->glsl[i].text);
    return all;
}

bool vb_load_glsl(vb_loader *loader)
{
    const vb_yaml *includes = loader->values[VB_KEY_INCLUDE];
    const vb_yaml *code = loader->values[VB_KEY_GLSL];
    if ((!vb_yaml_is_null(includes) && !load_includes(loader, includes)) ||
        (!vb_yaml_is_null(code) && !load_inline(loader, code)))
        return false;
    vb_text all = joined_pieces(loader->recipe);
    vb_glsl_scan(&loader->scope, all.data);
    vb_text_free(&all);
    return true;
}

void vb_store_needed_glsl(vb_loader *loader)
{
    if (!loader->recipe->glsl)
        return;
    vb_text expressions = {0};
    vb_text_append(&expressions, "", 0);
    static const vb_preset_key callers[] = {VB_KEY_LET, VB_KEY_CHANNELS, VB_KEY_PASSES};
    for (size_t i = 0; i < VB_COUNT(callers); i++)
        vb_store_list_values(&loader->store, loader->stored[callers[i]], &expressions);
    vb_text all = joined_pieces(loader->recipe);
    vb_text needed = {0};
    vb_strip_glsl(all.data, expressions.data, &needed);
    if (needed.length)
        loader->stored[VB_KEY_GLSL] = vb_store_text(&loader->store, needed.data);
    vb_text_free(&needed);
    vb_text_free(&all);
    vb_text_free(&expressions);
}
