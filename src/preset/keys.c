#include "preset/keys.h"

#include "base/memory.h"
#include "expr/hint.h"
#include "expr/lexer.h"

#include <stb_ds.h>
#include <string.h>

#define TEXT "'type': 'string'"
#define NUMBER "'type': ['number', 'string']"
#define WHOLE "'type': ['integer', 'string'], 'minimum': 0"
#define SIZE                                                                               \
    "'type': ['integer', 'string', 'array'], 'minimum': 1, 'minItems': 1, 'maxItems': 3, " \
    "'items': {'type': ['integer', 'string'], 'minimum': 1}"
#define EDGE "'enum': ['wrap', 'clamp']"
#define RUNS "'rg', 'gb', 'ba', 'rgb', 'gba'"
#define REFER(name) "{'$ref': '#/definitions/" name "'}"
#define AS(name) "'allOf': [" REFER(name) "]"
#define NAMED(schema)                                                                        \
    "'type': ['object', 'null'], 'propertyNames': {'pattern': '^[A-Za-z_][A-Za-z0-9_]*$'}, " \
    "'additionalProperties': {" schema "}"

static const vb_key preset[VB_PRESET_KEYS] = {
    [VB_KEY_VERSION] = {"version",
                        "The version of the preset format; keep it, so that the look stays",
                        "'enum': [1, 2, '1', '2']", false},
    [VB_KEY_DESCRIPTION] = {"description", "What the volume is, in a line", TEXT, false},
    [VB_KEY_LOOK] = {"look", "How the viewer draws the volume",
                     "'enum': ['cloud', 'smoke', 'glow', 'solid', 'flow']", false},
    [VB_KEY_SIZE] = {"size", "Voxels: 128, 128x32x128 or [128, 32, 128]; two numbers make it 2D",
                     SIZE, false},
    [VB_KEY_FORMAT] = {"format", "How voxels are stored", AS("format"), false},
    [VB_KEY_SRGB] = {"srgb", "Whether r, g and b are sRGB-encoded colour", "'type': 'boolean'",
                     false},
    [VB_KEY_VECTORS] = {"vectors", "The run of channels that axes and flip turn with the voxels",
                        "'anyOf': [{'enum': [" RUNS ", 'none', 'unknown']}, " REFER("vectors") "]",
                        false},
    [VB_KEY_VOXEL_SIZE] = {"voxel-size", "The size of a voxel in the world: one number or three",
                           "'type': ['number', 'string', 'array'], 'items': {" NUMBER "}", false},
    [VB_KEY_GRIDS] = {"grids", "Names for the channels, as in {r: density}",
                      "'type': ['object', 'null'], 'additionalProperties': {" TEXT "}", false},
    [VB_KEY_SEED] = {"seed", "Changes every noise", WHOLE, false},
    [VB_KEY_FRAMES] = {"frames", "Makes a loop of this many frames", WHOLE, false},
    [VB_KEY_FRAME] = {"frame", "Only this frame of the loop, or A:B for frames A to B-1", WHOLE,
                      false},
    [VB_KEY_MIPS] = {"mips", "Whether to write all mip levels", "'type': 'boolean'", false},
    [VB_KEY_AXES] = {"axes", "Reorders the axes on the way out, as in xzy", TEXT, false},
    [VB_KEY_FLIP] = {"flip", "Mirrors these axes on the way out, as in y", TEXT, false},
    [VB_KEY_PARAMS] = {"params", "Numbers that --set and the viewer change",
                       NAMED("'anyOf': [{" NUMBER "}, " REFER("parameter") "]"), false},
    [VB_KEY_INPUTS] = {"inputs", "Volumes and images that expressions read",
                       NAMED("'anyOf': [{" TEXT "}, " REFER("input") "]"), false},
    [VB_KEY_INCLUDE] = {"include", "Files of GLSL functions",
                        "'type': ['string', 'array'], 'items': {" TEXT "}", false},
    [VB_KEY_GLSL] = {"glsl", "GLSL functions for expressions to call", TEXT, false},
    [VB_KEY_LET] = {"let", "Named expressions, in any order",
                    NAMED("'type': ['number', 'string', 'array']"), false},
    [VB_KEY_EDGE] = {"edge", "What inputs and passes give beyond the border", EDGE, false},
    [VB_KEY_CHANNELS] = {"channels", "An expression for each channel", AS("channels"), true},
    [VB_KEY_PASSES] = {"passes", "Steps that run in order after the channels",
                       "'type': ['array', 'null'], 'items': " REFER("pass"), false},
};

static const vb_key parameter[VB_PARAMETER_KEYS] = {
    [VB_PARAMETER_VALUE] = {"value", "The number", NUMBER, true},
    [VB_PARAMETER_MIN] = {"min", "The least that it may be", NUMBER, false},
    [VB_PARAMETER_MAX] = {"max", "The most that it may be", NUMBER, false},
};

static const vb_key input[VB_INPUT_KEYS] = {
    [VB_INPUT_FILE] = {"file", "The path, relative to the preset", TEXT, true},
    [VB_INPUT_DIGEST] = {"digest", "Refuses a file with other contents", TEXT, false},
    [VB_INPUT_SIZE] = {"size", "The voxels of a raw file or foreign atlas", SIZE, false},
    [VB_INPUT_FORMAT] = {"format", "How a raw file stores its voxels",
                         "'anyOf': [" REFER(
                             "format") ", {'enum': ['rgb8', 'rgb16', 'rgb16f', 'rgb32f']}]",
                         false},
    [VB_INPUT_OFFSET] = {"offset", "Bytes before a raw file's voxels", WHOLE, false},
    [VB_INPUT_COLUMNS] = {"columns", "Slices in each row of an atlas", WHOLE, false},
    [VB_INPUT_ROW_ALIGN] = {"row-align", "Raw rows start at multiples of this many bytes", WHOLE,
                            false},
    [VB_INPUT_SLICE_ALIGN] = {"slice-align", "Raw slices start at multiples of this many bytes",
                              WHOLE, false},
};

static const vb_key pass[VB_PASS_KEYS] = {
    [VB_PASS_REPEAT] = {"repeat", "How often the pass runs; may use parameters", WHOLE, false},
    [VB_PASS_EDGE] = {"edge", "Replaces the top-level edge for this pass", EDGE, false},
    [VB_PASS_CHANNELS] = {"channels", "The channels that the pass changes", AS("channels"), true},
};

static const vb_key vectors[VB_VECTORS_KEYS] = {
    [VB_VECTORS_CHANNELS] = {"channels", "The run that holds x, y and perhaps z",
                             "'enum': [" RUNS "]", true},
    [VB_VECTORS_ZERO] = {"zero", "The value that stands for a component of 0", NUMBER, false},
};

static const vb_key channels[VB_CHANNEL_KEYS] = {
    {"r", "A float", NUMBER, false},  {"g", "A float", NUMBER, false},
    {"b", "A float", NUMBER, false},  {"a", "A float", NUMBER, false},
    {"rg", "A vec2", NUMBER, false},  {"gb", "A vec2", NUMBER, false},
    {"ba", "A vec2", NUMBER, false},  {"rgb", "A vec3", NUMBER, false},
    {"gba", "A vec3", NUMBER, false}, {"rgba", "A vec4", NUMBER, false},
};

const vb_key_table vb_preset_keys = {"preset", "a preset", preset, VB_COUNT(preset)};
const vb_key_table vb_parameter_keys = {"parameter", "a parameter", parameter, VB_COUNT(parameter)};
const vb_key_table vb_input_keys = {"input", "an input", input, VB_COUNT(input)};
const vb_key_table vb_pass_keys = {"pass", "a pass", pass, VB_COUNT(pass)};
const vb_key_table vb_vectors_keys = {"vectors", "vectors", vectors, VB_COUNT(vectors)};
const vb_key_table vb_channel_keys = {"channels", "channels", channels, VB_COUNT(channels)};

bool vb_equals_in_any_case(const char *text, const char *word)
{
    while (*word && vb_ascii_lower(*text) == *word) {
        text++;
        word++;
    }
    return !*text && !*word;
}

static const char *kind_of(const vb_yaml *node)
{
    static const char *const kinds[] = {
        [VB_YAML_SCALAR] = "text", [VB_YAML_LIST] = "a list", [VB_YAML_MAP] = "a map of keys"};
    return kinds[node->kind];
}

// YAML takes "size:64" and "size = 64" for plain text.
static const char *colon_advice(const vb_yaml *node)
{
    const char *sign = node->kind == VB_YAML_SCALAR ? strpbrk(node->text, ":=(") : NULL;
    return sign && *sign != '(' ? "; a key needs a colon and a space after it" : "";
}

bool vb_yaml_expect_map(const vb_yaml *node, const char *what, vb_error *error)
{
    if (vb_yaml_is_null(node))
        return true;
    if (node->kind != VB_YAML_MAP)
        return vb_yaml_fail(node, error, "%s must be lines of 'key: value', but this is %s%s", what,
                            kind_of(node), colon_advice(node));
    for (size_t i = 0; i < arrlenu(node->items); i += 2) {
        const vb_yaml *key = node->items[i];
        if (key->kind != VB_YAML_SCALAR)
            return vb_yaml_fail(key, error, "a key must be a word, but this is %s", kind_of(key));
        if (strcmp(key->text, "<<") == 0)
            return vb_yaml_fail(key, error, "presets have no merge keys; write the keys out");
    }
    return true;
}

bool vb_yaml_expect_text(const vb_yaml *node, const char *what, vb_error *error)
{
    if (vb_yaml_is_null(node))
        return vb_yaml_fail(node, error, "%s has no value", what);
    return node->kind == VB_YAML_SCALAR ||
           vb_yaml_fail(node, error, "%s must be a single value, but this is %s", what,
                        kind_of(node));
}

bool vb_yaml_read_switch(const vb_yaml *node, const char *what, bool *on, vb_error *error)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    if (!vb_yaml_expect_text(node, what, error))
        return false;
    for (size_t i = 0; i < VB_COUNT(words); i++)
        if (vb_equals_in_any_case(node->text, words[i])) {
            *on = i % 2 == 1;
            return true;
        }
    return vb_yaml_fail(node, error, "%s must be true or false, not '%.80s'", what, node->text);
}

bool vb_yaml_read_number(const vb_yaml *node, const char *what, double *number, vb_error *error)
{
    if (!vb_yaml_expect_text(node, what, error))
        return false;
    if (!vb_number_parse(node->text, number))
        return vb_yaml_fail(node, error, "%s must be a number such as 0.5, not '%.80s'%s", what,
                            node->text,
                            strpbrk(node->text, "(*/") ? "; an expression goes under let" : "");
    return vb_number_fits(*number) ||
           vb_yaml_fail(node, error, "%s is too large for a 32-bit float", what);
}

const vb_yaml *vb_yaml_find(const vb_yaml *map, const char *key)
{
    for (size_t i = 0; map && map->kind == VB_YAML_MAP && i < arrlenu(map->items); i += 2)
        if (map->items[i]->kind == VB_YAML_SCALAR &&
            vb_equals_in_any_case(map->items[i]->text, key))
            return map->items[i + 1];
    return NULL;
}

static bool table_has(const vb_key_table *table, const char *text, size_t *index)
{
    for (*index = 0; *index < table->count; ++*index)
        if (vb_equals_in_any_case(text, table->keys[*index].name))
            return true;
    return false;
}

static const char *indentation_advice(const vb_key_table *table, const char *key)
{
    size_t index = 0;
    if (table != &vb_channel_keys && table_has(&vb_channel_keys, key, &index))
        return "; a channel goes under 'channels:', indented";
    if (table != &vb_preset_keys && table_has(&vb_preset_keys, key, &index))
        return "; it goes at the top level, with no indentation";
    return NULL;
}

bool vb_key_find(const vb_key_table *table, const vb_yaml *key, size_t *index, vb_error *error)
{
    if (table_has(table, key->text, index))
        return true;
    vb_hint hint = {.typed = key->text, .length = strlen(key->text)};
    vb_text all = {0};
    vb_text_printf(&all, "; the keys are");
    for (size_t i = 0; i < table->count; i++) {
        if (table != &vb_channel_keys)
            vb_hint_offer(&hint, table->keys[i].name);
        vb_text_printf(&all, "%s %s", i ? "," : "", table->keys[i].name);
    }
    const char *advice = indentation_advice(table, key->text);
    if (*colon_advice(key))
        advice = colon_advice(key);
    if (!advice)
        advice = hint.text[0] ? hint.text : all.data;
    vb_yaml_fail(key, error, "unknown key '%.80s' in %s%s", key->text, table->what, advice);
    vb_text_free(&all);
    return false;
}

bool vb_keys_read(const vb_key_table *table, const vb_yaml *map, const vb_yaml **values,
                  vb_error *error)
{
    for (size_t i = 0; i < table->count; i++)
        values[i] = NULL;
    if (!vb_yaml_expect_map(map, table->what, error))
        return false;
    for (size_t i = 0; map && i < arrlenu(map->items); i += 2) {
        size_t index = 0;
        if (!vb_key_find(table, map->items[i], &index, error))
            return false;
        if (values[index])
            return vb_yaml_fail(map->items[i], error, "the key '%s' is repeated; see line %zu",
                                table->keys[index].name, values[index]->start.line + 1);
        values[index] = map->items[i + 1];
    }
    return true;
}
