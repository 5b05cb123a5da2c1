#include "preset/yaml_tree.h"

#include "base/memory.h"
#include "expr/lexer.h"

#include <stb_ds.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

vb_user_text *vb_yaml_tree_add_source(vb_yaml_tree *tree, const char *label, const char *bytes,
                                      size_t length, vb_error *error)
{
    vb_user_text *source = vb_allocate(1, sizeof *source, error);
    if (!source)
        return NULL;
    source->label = label;
    vb_user_text_decode(bytes, length, &source->text);
    arrput(tree->sources, source);
    return source;
}

vb_yaml *vb_yaml_tree_add(vb_yaml_tree *tree, vb_yaml node, vb_error *error)
{
    vb_yaml *added = vb_allocate(1, sizeof *added, error);
    if (!added) {
        free(node.text);
        return NULL;
    }
    *added = node;
    arrput(tree->nodes, added);
    return added;
}

// Keeps the spacing as it was typed, so that the parser can tell "0,5" from "0, 5".
static const char *separator(const vb_yaml *before, const vb_yaml *after)
{
    bool tight = after->style == VB_STYLE_PLAIN && after->start.line == before->start.line &&
                 after->start.column == before->start.column + strlen(before->text) + 1;
    return tight ? "," : ", ";
}

vb_yaml *vb_yaml_tree_join(vb_yaml_tree *tree, const vb_yaml *list, vb_error *error)
{
    for (size_t i = 0; i < arrlenu(list->items); i++)
        if (list->items[i]->kind != VB_YAML_SCALAR) {
            vb_yaml_fail(list->items[i], error, "an item of this list must be an expression");
            return NULL;
        }
    vb_text text = {0};
    vb_text_printf(&text, "[");
    for (size_t i = 0; i < arrlenu(list->items); i++)
        vb_text_printf(&text, "%s%s", i ? separator(list->items[i - 1], list->items[i]) : "",
                       list->items[i]->text);
    vb_text_printf(&text, "]");
    vb_yaml node = {
        .style = VB_STYLE_FLOW, .text = text.data, .source = list->source, .start = list->start};
    vb_yaml *joined = vb_yaml_tree_add(tree, node, error);
    for (size_t i = 0; joined && i < arrlenu(list->items); i++)
        arrput(joined->items, list->items[i]);
    return joined;
}

void vb_yaml_tree_free(vb_yaml_tree *tree)
{
    for (size_t i = 0; i < arrlenu(tree->nodes); i++) {
        free(tree->nodes[i]->text);
        arrfree(tree->nodes[i]->items);
        free(tree->nodes[i]);
    }
    for (size_t i = 0; i < arrlenu(tree->sources); i++) {
        vb_text_free(&tree->sources[i]->text);
        free(tree->sources[i]);
    }
    arrfree(tree->nodes);
    arrfree(tree->sources);
}

bool vb_yaml_spells_null(const char *text)
{
    static const char *const spellings[] = {"", "~", "null", "Null", "NULL"};
    for (size_t i = 0; i < VB_COUNT(spellings); i++)
        if (strcmp(text, spellings[i]) == 0)
            return true;
    return false;
}

bool vb_yaml_is_null(const vb_yaml *node)
{
    return !node || (node->kind == VB_YAML_SCALAR && node->style == VB_STYLE_PLAIN &&
                     node->source->is_yaml && vb_yaml_spells_null(node->text));
}

// Where a scalar's text starts: past any anchor, tag, opening quote or block header.
static const char *content_of(const vb_yaml *scalar)
{
    const char *at = vb_user_text_at(scalar->source, scalar->start);
    while (scalar->source->is_yaml && (*at == '&' || *at == '!')) {
        at += strcspn(at, " \t\n");
        at += strspn(at, " \t\n");
    }
    if (scalar->style == VB_STYLE_LITERAL || scalar->style == VB_STYLE_FOLDED)
        return at + strcspn(at, "\n");
    bool quoted =
        scalar->style == VB_STYLE_SINGLE_QUOTED || scalar->style == VB_STYLE_DOUBLE_QUOTED;
    return at + (quoted && *at);
}

static const char *skip_blanks(const char *at, vb_yaml_style style)
{
    for (;;) {
        if (vb_is_space(*at))
            at++;
        else if (style == VB_STYLE_DOUBLE_QUOTED && at[0] == '\\' && at[1] &&
                 strchr("ntrvf \t\n", at[1]))
            at += 2;
        else
            return at;
    }
}

static const char *skip_character(const char *at, vb_yaml_style style)
{
    size_t length = 1;
    if (style == VB_STYLE_SINGLE_QUOTED && at[0] == '\'')
        length = 2;
    if (style == VB_STYLE_DOUBLE_QUOTED && at[0] == '\\')
        length = 2U + (at[1] == 'x') * 2U + (at[1] == 'u') * 4U + (at[1] == 'U') * 8U;
    for (; *at && (length > 0 || vb_is_utf8_tail(*at)); at++)
        length -= length > 0;
    return at;
}

// Indentation and folding change only white space, so the nth other character of the text is the
// nth of the source.
const char *vb_yaml_locate_byte(const vb_yaml *scalar, size_t offset)
{
    for (size_t i = 0, start = 1; i < arrlenu(scalar->items) && offset >= start; i++) {
        size_t length = strlen(scalar->items[i]->text);
        if (offset <= start + length)
            return vb_yaml_locate_byte(scalar->items[i], offset - start);
        if (i + 1 < arrlenu(scalar->items))
            start += length + strlen(separator(scalar->items[i], scalar->items[i + 1]));
    }
    const char *at = content_of(scalar);
    for (size_t i = 0; i < offset; i++)
        if (!vb_is_space(scalar->text[i]) && !vb_is_utf8_tail(scalar->text[i]))
            at = skip_character(skip_blanks(at, scalar->style), scalar->style);
    char next = scalar->text[offset];
    return next && !vb_is_space(next) ? skip_blanks(at, scalar->style) : at;
}

bool vb_yaml_fail(const vb_yaml *node, vb_error *error, const char *format, ...)
{
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return vb_user_text_fail(node->source, vb_user_text_at(node->source, node->start), message,
                             error);
}

bool vb_yaml_locate_error(const vb_yaml *node, vb_error *error)
{
    if (error->located)
        return false;
    vb_error cause = *error;
    *error = (vb_error){0};
    vb_yaml_fail(node, error, "%s", cause.message);
    error->status = cause.status;
    return false;
}
