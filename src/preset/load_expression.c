// Parses the expression in a YAML scalar, and locates its errors there.
#include "expr/parser.h"
#include "preset/loader.h"
#include "preset/migrate.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

void vb_report_expression_error(vb_text_location place, const char *message, vb_error *error)
{
    const vb_yaml *node = place.origin;
    if (error->status != VB_OK)
        return;
    const char *at = vb_yaml_locate_byte(node, place.offset);
    vb_user_text_fail(node->source, at, message, error);
    if (node->text[place.offset] || node->style != VB_STYLE_PLAIN || !node->source->is_yaml)
        return;
    // YAML may have ended the expression before its author did.
    if (at[strspn(at, " \t")] == ',')
        vb_error_note(error, "YAML splits the text inside { } and [ ] at each comma; put quotes "
                             "round an expression there");
    else
        vb_error_note(error, "an expression on several lines needs | after its key, with the lines "
                             "indented below it");
}

// Turns comments into spaces, so that offsets stay. Only a | block can have any: elsewhere YAML
// joins the lines, and a comment would swallow those after it.
static void blank_comments(char *text)
{
    for (bool inside = false; *text; text++) {
        if (*text == '\n')
            inside = false;
        else if (*text == '#' || (text[0] == '/' && text[1] == '/'))
            inside = true;
        if (inside)
            *text = ' ';
    }
}

static void append_collapsed(vb_text *normal, const char *text)
{
    const char *before = NULL;
    for (vb_token token = vb_token_read(text); token.length; token = vb_token_after(token)) {
        if (before && before != token.start)
            vb_text_append(normal, " ", 1);
        vb_text_append(normal, token.start, token.length);
        before = token.start + token.length;
    }
}

bool vb_load_expression(vb_loader *loader, const vb_yaml *node, const char *what,
                        const char *own_name, vb_expression *expression, vb_text *normal)
{
    if (!vb_yaml_expect_text(node, what, loader->error))
        return false;
    char *text = vb_string_printf("%s", node->text);
    if (node->style == VB_STYLE_LITERAL)
        blank_comments(text);
    // Trim it, so that an error at its end points just after the last token.
    for (size_t length = strlen(text); length > 0 && vb_is_space(text[length - 1]); length--)
        text[length - 1] = '\0';
    bool ok = vb_parse(&loader->scope, text, node, own_name, expression);
    if (ok && loader->is_version_1) {
        char *migrated = vb_migrate_expression(text, expression);
        free(text);
        text = migrated;
    }
    if (ok)
        append_collapsed(normal, text);
    free(text);
    return ok;
}

bool vb_load_integer(vb_loader *loader, const vb_yaml *node, const char *what, uint32_t least,
                     uint32_t most, vb_integer_setting *whole)
{
    vb_expression expression = {0};
    vb_text normal = {0};
    vb_lowering lowering = {.builder = {.scope = &loader->scope}, .has_previous = true};
    vb_value value;
    bool ok = vb_load_expression(loader, node, what, NULL, &expression, &normal) &&
              vb_lower(&lowering, &expression, &value) &&
              vb_value_whole(&lowering.builder, &value, what, least, most, &whole->value);
    if (ok) {
        // The stored recipe keeps the link to a parameter, so that --set still works on it.
        whole->tunable = lowering.builder.facts[value.parts[0]].tunable;
        whole->stored = whole->tunable ? vb_store_text(&loader->store, normal.data)
                                       : vb_store_number(&loader->store, whole->value);
    }
    vb_lowering_free(&lowering);
    vb_text_free(&normal);
    arrfree(expression.steps);
    return ok;
}
