// What is added takes the position of the user's text round it, so that errors still point there.
#include "preset/migrate.h"

#include "base/memory.h"
#include "expr/parser.h"
#include "preset/keys.h"

#include <stb_ds.h>
#include <string.h>

typedef struct {
    const char *noise;
    const char *argument;
    int value;
} old_default;

static const old_default old_defaults[] = {
    {"value", "shift", 0},
    {"worley", "dims", 3},
    {"alligator", "dims", 3},
};

static bool add_key(vb_yaml_tree *tree, vb_yaml *map, const char *key, const char *value,
                    vb_error *error)
{
    if (map->kind != VB_YAML_MAP || vb_yaml_find(map, key))
        return true;
    const char *texts[] = {key, value};
    for (size_t i = 0; i < VB_COUNT(texts); i++) {
        vb_yaml node = {
            .text = vb_string_printf("%s", texts[i]), .source = map->source, .start = map->start};
        vb_yaml *added = vb_yaml_tree_add(tree, node, error);
        if (!added)
            return false;
        arrput(map->items, added);
    }
    return true;
}

bool vb_migrate_keys(vb_yaml_tree *tree, vb_yaml *root, vb_error *error)
{
    const vb_yaml *passes = vb_yaml_find(root, "passes");
    for (size_t i = 0; passes && passes->kind == VB_YAML_LIST && i < arrlenu(passes->items); i++)
        if (!add_key(tree, passes->items[i], "edge", "wrap", error))
            return false;
    return add_key(tree, root, "vectors", "none", error);
}

static const old_default *old_default_of(const vb_step *step)
{
    const vb_noise *noise = step->kind == VB_STEP_CALL ? step->callee.noise : NULL;
    for (size_t i = 0; noise && i < VB_COUNT(old_defaults); i++)
        if (strcmp(noise->name, old_defaults[i].noise) == 0)
            return &old_defaults[i];
    return NULL;
}

// The token before the call's closing bracket, or an empty one if the call gives that argument.
static vb_token end_of_arguments(const char *call, const char *argument)
{
    vb_token last = vb_token_after(vb_token_read(call));
    for (unsigned depth = 1;;) {
        vb_token token = vb_token_after(last);
        if (depth == 1 && vb_token_is(token, "=") && vb_token_is(last, argument))
            return (vb_token){0};
        depth += vb_token_is(token, "(");
        depth -= vb_token_is(token, ")");
        if (depth == 0)
            return last;
        last = token;
    }
}

char *vb_migrate_expression(const char *text, vb_expression *expression)
{
    vb_text migrated = {0};
    vb_step *steps = NULL;
    const char *rest = text;
    // In postfix order, calls come in the order of their closing brackets.
    for (size_t i = 0; i < arrlenu(expression->steps); i++) {
        vb_step step = expression->steps[i];
        const old_default *old = old_default_of(&step);
        vb_token last = old ? end_of_arguments(text + step.offset, old->argument) : (vb_token){0};
        if (old && last.start) {
            const char *end = last.start + last.length;
            const char *comma = vb_token_is(last, ",") ? " " : ", ";
            vb_text_printf(&migrated, "%.*s%s%s=%d", (int)(end - rest), rest,
                           step.count ? comma : "", old->argument, old->value);
            rest = end;
            arrput(steps, ((vb_step){VB_STEP_NUMBER, step.offset, .number = old->value}));
            arrput(steps, ((vb_step){VB_STEP_KEYWORD, step.offset, .keyword = old->argument}));
            step.count++;
        }
        arrput(steps, step);
    }
    arrfree(expression->steps);
    expression->steps = steps;
    vb_text_printf(&migrated, "%s", rest);
    return migrated.data;
}
