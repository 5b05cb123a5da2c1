#include "viewer/preset_edit.h"

#include "base/memory.h"
#include "preset/keys.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

// Positions count characters after any byte-order mark, as libyaml's marks do.
typedef struct {
    size_t start;
    size_t end;
    char *text; // ASCII
} replacement;

typedef struct {
    const unsigned char *bytes;
    size_t length;
    size_t mark;               // bytes of the byte-order mark
    size_t unit;               // bytes of a code unit
    bool big_endian;           // of UTF-16
    yaml_event_t *events;      // stb_ds array of the whole stream
    replacement *replacements; // stb_ds array
} editor;

char *vb_shortest_number(double value)
{
    for (int digits = 15;; digits++) {
        char *text = vb_string_printf("%.*g", digits, value);
        if (digits == 17 || strtod(text, NULL) == value)
            return text;
        free(text);
    }
}

static void detect_encoding(editor *self)
{
    const char *start = (const char *)self->bytes;
    self->big_endian = strncmp(start, "\xFE\xFF", 2) == 0;
    self->unit = self->big_endian || strncmp(start, "\xFF\xFE", 2) == 0 ? 2 : 1;
    self->mark = self->unit == 2 ? 2 : strncmp(start, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

// 0 at the end.
static unsigned unit_at(const editor *self, size_t offset)
{
    if (offset + self->unit > self->length)
        return 0;
    const unsigned char *at = self->bytes + offset;
    return self->unit == 1 ? at[0] : (unsigned)at[!self->big_endian] << 8 | at[self->big_endian];
}

static size_t next_character(const editor *self, size_t offset)
{
    unsigned mask = self->unit == 1 ? 0xC0 : 0xFC00;
    unsigned continuation = self->unit == 1 ? 0x80 : 0xDC00;
    do
        offset += self->unit;
    while ((unit_at(self, offset) & mask) == continuation);
    return VB_MIN(offset, self->length);
}

static size_t offset_of(const editor *self, size_t position)
{
    size_t offset = self->mark;
    while (position-- > 0)
        offset = next_character(self, offset);
    return offset;
}

static size_t end_of_line(const editor *self, size_t position)
{
    for (size_t offset = offset_of(self, position);; offset = next_character(self, offset)) {
        unsigned unit = unit_at(self, offset);
        if (unit == '\r' || unit == '\n' || unit == 0)
            return position;
        position++;
    }
}

// As the first line ends.
static const char *line_break(const editor *self)
{
    size_t offset = offset_of(self, end_of_line(self, 0));
    if (unit_at(self, offset) != '\r')
        return "\n";
    return unit_at(self, offset + self->unit) == '\n' ? "\r\n" : "\r";
}

static bool parse(editor *self)
{
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return false;
    yaml_parser_set_input_string(&parser, self->bytes, self->length);
    yaml_event_t event = {0};
    while (event.type != YAML_STREAM_END_EVENT && yaml_parser_parse(&parser, &event))
        arrput(self->events, event);
    yaml_parser_delete(&parser);
    return self->events && event.type == YAML_STREAM_END_EVENT;
}

// The event after a whole node.
static const yaml_event_t *after(const yaml_event_t *node)
{
    int depth = 0;
    do {
        depth += node->type == YAML_MAPPING_START_EVENT || node->type == YAML_SEQUENCE_START_EVENT;
        depth -= node->type == YAML_MAPPING_END_EVENT || node->type == YAML_SEQUENCE_END_EVENT;
        node++;
    } while (depth > 0);
    return node;
}

// The preset's own keys may be in any letter case, and names may not. NULL if there is none.
static const yaml_event_t *value_of(const yaml_event_t *map, const char *name, bool any_case)
{
    if (!map || map->type != YAML_MAPPING_START_EVENT)
        return NULL;
    for (const yaml_event_t *key = map + 1; key->type != YAML_MAPPING_END_EVENT;
         key = after(after(key))) {
        const char *text = key->type == YAML_SCALAR_EVENT ? (char *)key->data.scalar.value : "";
        if (any_case ? vb_equals_in_any_case(text, name) : strcmp(text, name) == 0)
            return after(key);
    }
    return NULL;
}

static void replace(editor *self, size_t start, size_t end, char *text)
{
    arrput(self->replacements, ((replacement){start, end, text}));
}

// A scalar's start mark takes in its anchor and tag, so the digits are found from its end.
static bool replace_number(editor *self, const yaml_event_t *node, double value)
{
    size_t end = node->end_mark.index;
    if (node->type == YAML_ALIAS_EVENT) {
        replace(self, node->start_mark.index, end, vb_shortest_number(value));
        return true;
    }
    if (node->type != YAML_SCALAR_EVENT)
        return false;
    const char *old = (const char *)node->data.scalar.value;
    char *rest = NULL;
    if (strtod(old, &rest) == value && rest != old && !*rest)
        return true;
    yaml_scalar_style_t style = node->data.scalar.style;
    if (style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE)
        return false;
    end -= style != YAML_PLAIN_SCALAR_STYLE; // the closing quote
    char *number = vb_shortest_number(value);
    replace(self, end - VB_MIN(strlen(old), end), end,
            vb_string_printf(*old ? "%s" : " %s", number));
    free(number);
    return true;
}

static bool is_short_setting(const yaml_event_t *key)
{
    return key->type == YAML_SCALAR_EVENT && key[1].type != YAML_MAPPING_START_EVENT &&
           (after(key + 1) - 1)->end_mark.line == key->start_mark.line;
}

// After the one-line settings that the preset starts with, where a person would put it.
static void add_seed(editor *self, const yaml_event_t *root, uint32_t seed)
{
    const yaml_event_t *first = root + 1;
    size_t start = first->start_mark.index;
    int indent = (int)first->start_mark.column;
    if (root->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE) {
        const char *quote = unit_at(self, offset_of(self, start)) == '"' ? "\"" : "";
        replace(self, start, start, vb_string_printf("%sseed%s: %u, ", quote, quote, seed));
        return;
    }
    const yaml_event_t *last = NULL;
    for (const yaml_event_t *key = first; is_short_setting(key); key = after(key + 1))
        last = key;
    if (last) {
        size_t end = end_of_line(self, last->start_mark.index);
        replace(self, end, end,
                vb_string_printf("%s%*sseed: %u", line_break(self), indent, "", seed));
    } else {
        replace(self, start, start,
                vb_string_printf("seed: %u%s%*s", seed, line_break(self), indent, ""));
    }
}

static bool plan(editor *self, const vb_preset_numbers *numbers, vb_error *error)
{
    const yaml_event_t *root = self->events;
    while (root->type != YAML_MAPPING_START_EVENT && root->type != YAML_STREAM_END_EVENT)
        root++;
    if (root->type != YAML_MAPPING_START_EVENT)
        return vb_fail(error, VB_BAD_INPUT, "the preset has no keys");
    for (size_t i = 0; i < numbers->parameter_count; i++) {
        const volbake_named_number *parameter = &numbers->parameters[i];
        const yaml_event_t *node = value_of(value_of(root, "params", true), parameter->name, false);
        const yaml_event_t *inner = value_of(node, "value", true);
        if (!node || !replace_number(self, inner ? inner : node, parameter->value))
            return vb_fail(error, VB_BAD_INPUT, "%s has no number of its own under params",
                           parameter->name);
    }
    const yaml_event_t *seed = value_of(root, "seed", true);
    if (numbers->has_seed && !seed && numbers->seed != 0)
        add_seed(self, root, numbers->seed);
    return !numbers->has_seed || !seed || replace_number(self, seed, numbers->seed) ||
           vb_fail(error, VB_BAD_INPUT, "the seed is not written as a plain number");
}

static int by_position(const void *a, const void *b)
{
    const replacement *first = a;
    const replacement *second = b;
    return (first->start > second->start) - (first->start < second->start);
}

static void apply(editor *self, vb_text *edited)
{
    size_t count = arrlenu(self->replacements);
    if (count > 0)
        qsort(self->replacements, count, sizeof *self->replacements, by_position);
    size_t copied = 0;
    for (size_t i = 0; i < count; i++) {
        const replacement *change = &self->replacements[i];
        size_t start = VB_MAX(offset_of(self, change->start), copied);
        vb_text_append(edited, (const char *)self->bytes + copied, start - copied);
        for (const char *c = change->text; *c; c++) {
            char unit[2] = {0};
            unit[self->big_endian] = *c;
            vb_text_append(edited, unit, self->unit);
        }
        copied = offset_of(self, change->end);
    }
    vb_text_append(edited, (const char *)self->bytes + copied, self->length - copied);
}

bool vb_preset_edit(const vb_text *preset, const vb_preset_numbers *numbers, vb_text *edited,
                    vb_error *error)
{
    editor self = {.bytes = (const unsigned char *)preset->data, .length = preset->length};
    detect_encoding(&self);
    bool ok = parse(&self) ? plan(&self, numbers, error)
                           : vb_fail(error, VB_BAD_INPUT, "the preset is not valid YAML");
    if (ok)
        apply(&self, edited);
    for (size_t i = 0; i < arrlenu(self.events); i++)
        yaml_event_delete(&self.events[i]);
    for (size_t i = 0; i < arrlenu(self.replacements); i++)
        free(self.replacements[i].text);
    arrfree(self.events);
    arrfree(self.replacements);
    return ok;
}
