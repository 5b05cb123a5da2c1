// The keys `params` and `let`, and the one namespace that they share with `inputs`.
#include "expr/parser.h"
#include "preset/loader.h"

#include <math.h>
#include <stb_ds.h>
#include <string.h>

static const char *const kinds[] = {
    [VB_SYMBOL_PARAMETER] = "parameter", [VB_SYMBOL_INPUT] = "input", [VB_SYMBOL_LET] = "let"};

static vb_token name_of(const vb_yaml *key)
{
    return (vb_token){VB_TOKEN_NAME, key->text, strlen(key->text)};
}

static bool declare(vb_loader *loader, const vb_yaml *key, vb_symbol_kind kind, size_t index)
{
    static const size_t limits[] = {[VB_SYMBOL_PARAMETER] = VB_MAX_PARAMETERS,
                                    [VB_SYMBOL_INPUT] = VB_MAX_INPUTS,
                                    [VB_SYMBOL_LET] = SIZE_MAX};
    vb_token token = vb_token_read(key->text);
    if (token.kind != VB_TOKEN_NAME || token.length != strlen(key->text))
        return vb_yaml_fail(key, loader->error,
                            "'%.80s' cannot be a name: use the letters a-z and A-Z, _, and after "
                            "the first, digits%s",
                            key->text,
                            strchr(key->text, ':') ? "; a key needs a space after its colon" : "");
    if (token.length > VB_MAX_NAME)
        return vb_yaml_fail(key, loader->error, "this name is too long: the limit is %d characters",
                            VB_MAX_NAME);
    const vb_symbol *earlier = vb_scope_symbol(&loader->scope, token);
    if (earlier)
        return vb_yaml_fail(key, loader->error, "the name '%s' is repeated: it is already %s %s",
                            key->text, earlier->kind == VB_SYMBOL_INPUT ? "an" : "a",
                            kinds[earlier->kind]);
    if (index == limits[kind])
        return vb_yaml_fail(key, loader->error, "too many %ss: the limit is %zu", kinds[kind],
                            index);
    shputs(loader->scope.symbols,
           ((vb_symbol){.key = key->text, .kind = kind, .index = (uint32_t)index}));
    return true;
}

static bool declare_map(vb_loader *loader, vb_preset_key key, vb_symbol_kind kind,
                        vb_definition **definitions)
{
    const vb_yaml *map = loader->values[key];
    if (!vb_yaml_expect_map(map, vb_preset_keys.keys[key].name, loader->error))
        return false;
    for (size_t i = 0; map && i < arrlenu(map->items); i += 2) {
        if (!declare(loader, map->items[i], kind, i / 2))
            return false;
        if (definitions)
            arrput(*definitions,
                   ((vb_definition){.key = map->items[i], .value = map->items[i + 1]}));
    }
    return true;
}

static bool fail_unknown(vb_loader *loader, const vb_yaml *key, vb_symbol_kind kind,
                         const vb_definition *definitions)
{
    vb_hint hint = {.typed = key->text, .length = strlen(key->text)};
    vb_text all = {0};
    vb_text_printf(&all, "; it has");
    size_t count = 0;
    for (; count < arrlenu(definitions) && definitions[count].value; count++) {
        vb_hint_offer(&hint, definitions[count].key->text);
        vb_text_printf(&all, "%s %s", count ? "," : "", definitions[count].key->text);
    }
    vb_text_printf(&all, "%s", count ? "" : " none");
    vb_yaml_fail(key, loader->error, "the preset has no %s '%s'%s", kinds[kind], key->text,
                 hint.text[0] ? hint.text : all.data);
    vb_text_free(&all);
    return false;
}

// An override may bring a new name, for -c to use, but not one that would change the meaning of
// the preset's own expressions.
static vb_definition *declare_override(vb_loader *loader, volbake_named_text argument,
                                       vb_symbol_kind kind, vb_definition **definitions)
{
    bool is_input = kind == VB_SYMBOL_INPUT;
    vb_yaml_pair pair;
    if (!vb_override_pair(loader, is_input ? "--input" : "--set", argument, &pair))
        return NULL;
    const vb_symbol *symbol = vb_scope_symbol(&loader->scope, name_of(pair.key));
    if (symbol && symbol->kind == kind) {
        (*definitions)[symbol->index].override = pair.value;
        return &(*definitions)[symbol->index];
    }
    if (!is_input && symbol && symbol->kind == VB_SYMBOL_LET)
        vb_yaml_fail(pair.key, loader->error, "--set changes only params, and '%s' is under let",
                     pair.key->text);
    else if (symbol || (loader->root && vb_variable_find(name_of(pair.key))))
        fail_unknown(loader, pair.key, kind, *definitions);
    else if (declare(loader, pair.key, kind, arrlenu(*definitions))) {
        arrput(*definitions, ((vb_definition){.key = pair.key, .override = pair.value}));
        return &arrlast(*definitions);
    }
    return NULL;
}

static bool declare_overrides(vb_loader *loader)
{
    const vb_overrides *overrides = &loader->overrides;
    for (size_t i = 0; i < overrides->parameter_count; i++) {
        volbake_named_number given = overrides->parameters[i];
        char *shown = vb_string_printf("%.15g", given.value);
        vb_definition *definition =
            declare_override(loader, (volbake_named_text){given.name, shown}, VB_SYMBOL_PARAMETER,
                             &loader->parameters);
        free(shown);
        if (!definition)
            return false;
        definition->number = given.value;
    }
    for (size_t i = 0; i < overrides->input_count; i++)
        if (!declare_override(loader, overrides->inputs[i], VB_SYMBOL_INPUT, &loader->inputs))
            return false;
    return true;
}

bool vb_declare_names(vb_loader *loader)
{
    return declare_map(loader, VB_KEY_PARAMS, VB_SYMBOL_PARAMETER, &loader->parameters) &&
           declare_map(loader, VB_KEY_INPUTS, VB_SYMBOL_INPUT, &loader->inputs) &&
           declare_map(loader, VB_KEY_LET, VB_SYMBOL_LET, NULL) && declare_overrides(loader);
}

static bool check_used(vb_loader *loader, vb_symbol_kind kind, const vb_definition *definitions)
{
    for (size_t i = 0; i < arrlenu(definitions); i++) {
        const vb_yaml *key = definitions[i].key;
        if (!definitions[i].value && !vb_scope_symbol(&loader->scope, name_of(key))->used)
            return fail_unknown(loader, key, kind, definitions);
    }
    return true;
}

bool vb_check_overridden_names(vb_loader *loader)
{
    return check_used(loader, VB_SYMBOL_PARAMETER, loader->parameters) &&
           check_used(loader, VB_SYMBOL_INPUT, loader->inputs);
}

static bool read_parameter(vb_loader *loader, vb_definition definition, vb_parameter *parameter)
{
    vb_error *error = loader->error;
    const vb_yaml *values[VB_PARAMETER_KEYS] = {[VB_PARAMETER_VALUE] = definition.value};
    if (definition.value && definition.value->kind == VB_YAML_MAP &&
        !vb_keys_read(&vb_parameter_keys, definition.value, values, error))
        return false;
    const vb_yaml *value = definition.override ? definition.override : values[VB_PARAMETER_VALUE];
    const vb_yaml *min = values[VB_PARAMETER_MIN];
    const vb_yaml *max = values[VB_PARAMETER_MAX];
    if (!value)
        return vb_yaml_fail(definition.key, error, "%s lacks the key 'value'", parameter->name);
    parameter->has_min = min != NULL;
    parameter->has_max = max != NULL;
    parameter->value = definition.number;
    if (isnan(parameter->value) || !vb_number_fits(parameter->value))
        return vb_yaml_fail(value, error, "%s does not fit a 32-bit float", parameter->name);
    if ((!definition.override &&
         !vb_yaml_read_number(value, parameter->name, &parameter->value, error)) ||
        (min && !vb_yaml_read_number(min, "min", &parameter->min, error)) ||
        (max && !vb_yaml_read_number(max, "max", &parameter->max, error)))
        return false;
    if (min && max && parameter->min > parameter->max)
        return vb_yaml_fail(min, error, "the min of %s is above its max", parameter->name);
    if (min && parameter->value < parameter->min)
        return vb_yaml_fail(value, error, "%s is %.15g, below its min of %.15g", parameter->name,
                            parameter->value, parameter->min);
    if (max && parameter->value > parameter->max)
        return vb_yaml_fail(value, error, "%s is %.15g, above its max of %.15g", parameter->name,
                            parameter->value, parameter->max);
    return true;
}

static int store_parameter(vb_store *store, const vb_parameter *parameter)
{
    int values[VB_PARAMETER_KEYS] = {[VB_PARAMETER_VALUE] =
                                         vb_store_number(store, parameter->value)};
    if (!parameter->has_min && !parameter->has_max)
        return values[VB_PARAMETER_VALUE];
    if (parameter->has_min)
        values[VB_PARAMETER_MIN] = vb_store_number(store, parameter->min);
    if (parameter->has_max)
        values[VB_PARAMETER_MAX] = vb_store_number(store, parameter->max);
    return vb_store_keys(store, &vb_parameter_keys, values, true);
}

bool vb_load_parameters(vb_loader *loader)
{
    for (size_t i = 0; i < arrlenu(loader->parameters); i++) {
        vb_definition definition = loader->parameters[i];
        arrput(loader->recipe->parameters,
               ((vb_parameter){.name = vb_string_printf("%s", definition.key->text)}));
        vb_parameter *parameter = &arrlast(loader->recipe->parameters);
        if (!read_parameter(loader, definition, parameter))
            return false;
        arrput(loader->scope.parameters, parameter->value);
        vb_store_put(&loader->store, &loader->stored[VB_KEY_PARAMS], parameter->name,
                     store_parameter(&loader->store, parameter));
    }
    return true;
}

bool vb_load_lets(vb_loader *loader)
{
    const vb_yaml *map = loader->values[VB_KEY_LET];
    bool ok = true;
    for (size_t i = 0; ok && map && i < arrlenu(map->items); i += 2) {
        vb_let let = {.name = map->items[i]->text};
        const vb_yaml *value = map->items[i + 1];
        // YAML takes `bands: [4, 8, 16]` apart; the expression language wants it whole.
        if (value->kind == VB_YAML_LIST)
            value = vb_yaml_tree_join(&loader->tree, value, loader->error);
        vb_text normal = {0};
        ok = value &&
             vb_load_expression(loader, value, let.name, let.name, &let.expression, &normal);
        arrput(loader->scope.lets, let);
        if (ok && arrlast(let.expression.steps).kind != VB_STEP_LIST)
            arrput(loader->recipe->lets, vb_string_printf("%s", let.name));
        if (ok)
            vb_store_put(&loader->store, &loader->stored[VB_KEY_LET], let.name,
                         vb_store_text(&loader->store, normal.data));
        vb_text_free(&normal);
    }
    return ok;
}
