#include "preset/yaml_reader.h"

#include "base/memory.h"
#include "preset/recipe.h"

#include <stb_ds.h>
#include <string.h>
#include <yaml.h>

enum { MOST_DIRECTIVES = 64 };

typedef struct {
    char *key;
    vb_yaml *value;
} anchor;

typedef struct {
    vb_yaml_tree *tree;
    vb_user_text *source;
    vb_error *error;
    anchor *anchors; // stb_ds string map
    vb_yaml *open[VB_MAX_YAML_DEPTH];
    size_t depth;
    size_t expanded_bytes;
    vb_yaml *root;
} reader;

static vb_text_position position_of(yaml_mark_t position)
{
    return (vb_text_position){position.line, position.column};
}

static bool fail_at(const reader *self, yaml_mark_t position, const char *message)
{
    return vb_user_text_fail(self->source, vb_user_text_at(self->source, position_of(position)),
                             message, self->error);
}

static bool fail_to_decode(const reader *self, const yaml_parser_t *parser, const char *bytes)
{
    vb_text *text = &self->source->text;
    vb_text before = {0};
    vb_user_text_decode(bytes, parser->problem_offset, &before);
    size_t offset = VB_MIN(before.length, text->length);
    vb_text_free(&before);
    for (size_t i = 0; i < text->length; i++)
        if ((unsigned char)text->data[i] >= 0x80)
            text->data[i] = '?';
    vb_text message = {0};
    vb_text_printf(&message, "this is not UTF-8 text (%s); save the preset as UTF-8",
                   parser->problem);
    vb_user_text_fail(self->source, text->data + offset, message.data, self->error);
    vb_text_free(&message);
    return false;
}

static const char *syntax_note(const char *problem)
{
    static const char lines[] = "check the indentation; an expression on several lines needs | "
                                "after its key, with the lines indented below it";
    static const char quote[] = "an expression that starts with a symbol or holds \": \" needs "
                                "quotes round all of it";
    static const char *const notes[][2] = {
        {"expected ':'", lines},
        {"expected key", lines},
        {"expected '-'", lines},
        {"expected <document start>", lines},
        {"mapping values", "check the indentation, and that each key has a space after its colon; "
                           "other text with \": \" needs quotes; in an expression, an argument is "
                           "named with =, as in cells=4, and ?: is select(condition, a, b)"},
        {"sequence entries", quote},
        {"cannot start any token", quote},
        {"expected ',' or", "YAML splits the text inside { } and [ ] at commas and brackets; put "
                            "quotes round an expression there"},
        {"escape", "inside double quotes a backslash starts an escape; write paths with /"},
        {"hexdecimal", "inside double quotes a backslash starts an escape; write paths with /"},
    };
    for (size_t i = 0; i < VB_COUNT(notes); i++)
        if (strstr(problem, notes[i][0]))
            return notes[i][1];
    return NULL;
}

// libyaml notices some mistakes only lines later. This finds where they began.
static const char *syntax_culprit(const vb_user_text *source, const yaml_parser_t *parser)
{
    const char *at = vb_user_text_at(source, position_of(parser->problem_mark));
    const char *false_key = strstr(source->text.data, ":\u00A0");
    if (false_key && false_key < at) {
        // In a comment, a no-break space after a colon does no harm.
        vb_text_position line = {.line = vb_user_text_position(source, false_key).line};
        const char *start = vb_user_text_at(source, line);
        if (!memchr(start, '#', (size_t)(false_key - start)))
            return false_key + 1;
    }
    bool unfinished =
        !*at || strstr(parser->problem, "expected ':'") || strstr(parser->problem, "end of stream");
    return unfinished && parser->context
               ? vb_user_text_at(source, position_of(parser->context_mark))
               : at;
}

static bool fail_to_parse(const reader *self, const yaml_parser_t *parser, const char *bytes)
{
    if (parser->error == YAML_MEMORY_ERROR)
        return vb_fail(self->error, VB_FAILED, "out of memory");
    if (parser->error == YAML_READER_ERROR)
        return fail_to_decode(self, parser, bytes);
    vb_text message = {0};
    vb_text_printf(&message, "invalid YAML: %s%s%s", parser->problem, parser->context ? " " : "",
                   parser->context ? parser->context : "");
    vb_user_text_fail(self->source, syntax_culprit(self->source, parser), message.data,
                      self->error);
    vb_text_free(&message);
    if (syntax_note(parser->problem) && !strstr(self->error->message, "\nnote: "))
        vb_error_note(self->error, syntax_note(parser->problem));
    return false;
}

// In {r: min(a, b)} the value is "min(a". Say so before what follows turns into a stranger error.
static bool check_not_split(const reader *self, const vb_yaml *parent, const vb_yaml *node)
{
    if (parent->kind != VB_YAML_MAP || parent->style != VB_STYLE_FLOW ||
        node->kind != VB_YAML_SCALAR || node->style != VB_STYLE_PLAIN)
        return true;
    ptrdiff_t unclosed = 0;
    for (const char *c = node->text; *c; c++)
        unclosed += (*c == '(') - (*c == ')');
    return unclosed <= 0 ||
           vb_yaml_fail(node, self->error,
                        "'%.80s' lacks its ')': inside { } YAML splits the text at each comma or "
                        "bracket. Put quotes round the expression, or write one key a line",
                        node->text);
}

static bool attach(reader *self, vb_yaml *node, yaml_mark_t position)
{
    self->expanded_bytes += node->expanded_bytes;
    if (self->expanded_bytes > 2 * (size_t)VB_MAX_PRESET_BYTES)
        return fail_at(self, position, "aliases expand the preset beyond the limit of 2 MiB");
    if (self->depth > 0) {
        vb_yaml *parent = self->open[self->depth - 1];
        arrput(parent->items, node);
        return check_not_split(self, parent, node);
    }
    if (self->root && !vb_yaml_is_null(self->root))
        return vb_yaml_is_null(node) ||
               fail_at(self, position,
                       "a second YAML document starts here, but a file holds one preset");
    self->root = node;
    return true;
}

static vb_yaml *add_node(reader *self, const yaml_event_t *event, vb_yaml node,
                         const yaml_char_t *name, const yaml_char_t *tag)
{
    node.source = self->source;
    node.start = position_of(event->start_mark);
    node.last_line = event->end_mark.line;
    node.expanded_bytes++;
    vb_yaml *added = vb_yaml_tree_add(self->tree, node, self->error);
    if (!added || !attach(self, added, event->start_mark))
        return NULL;
    if (tag && strstr((const char *)tag, "tag:yaml.org,2002:") != (const char *)tag) {
        fail_at(self, event->start_mark,
                "YAML takes a word that starts with ! for a tag, and "
                "presets have none; for \"not\", subtract from 1");
        return NULL;
    }
    if (name)
        shput(self->anchors, (const char *)name, added);
    return added;
}

static bool read_scalar(reader *self, const yaml_event_t *event)
{
    static const vb_yaml_style styles[] = {
        [YAML_SINGLE_QUOTED_SCALAR_STYLE] = VB_STYLE_SINGLE_QUOTED,
        [YAML_DOUBLE_QUOTED_SCALAR_STYLE] = VB_STYLE_DOUBLE_QUOTED,
        [YAML_LITERAL_SCALAR_STYLE] = VB_STYLE_LITERAL,
        [YAML_FOLDED_SCALAR_STYLE] = VB_STYLE_FOLDED,
    };
    const char *text = (const char *)event->data.scalar.value;
    if (strlen(text) != event->data.scalar.length)
        return fail_at(self, event->start_mark, "this text holds a NUL character");
    vb_yaml node = {.style = styles[event->data.scalar.style],
                    .text = vb_string_printf("%s", text),
                    .expanded_bytes = event->data.scalar.length};
    return add_node(self, event, node, event->data.scalar.anchor, event->data.scalar.tag) != NULL;
}

static bool open_collection(reader *self, const yaml_event_t *event, vb_yaml_kind kind, bool flow,
                            const yaml_char_t *name, const yaml_char_t *tag)
{
    if (self->depth == VB_MAX_YAML_DEPTH)
        return fail_at(self, event->start_mark,
                       "this is nested too deeply: the limit is 32 levels");
    vb_yaml node = {.kind = kind, .style = flow ? VB_STYLE_FLOW : VB_STYLE_PLAIN};
    vb_yaml *added = add_node(self, event, node, name, tag);
    self->open[self->depth++] = added;
    return added != NULL;
}

static void close_collection(reader *self)
{
    vb_yaml *node = self->open[--self->depth];
    for (size_t i = 0; i < arrlenu(node->items); i++)
        node->expanded_bytes += node->items[i]->expanded_bytes;
}

static bool read_alias(reader *self, const yaml_event_t *event)
{
    vb_yaml *node = shget(self->anchors, (const char *)event->data.alias.anchor);
    if (!node)
        return fail_at(self, event->start_mark,
                       "YAML takes a word that starts with * for an alias, and no anchor before it "
                       "has this name");
    for (size_t i = 0; i < self->depth; i++)
        if (self->open[i] == node)
            return fail_at(self, event->start_mark, "an alias cannot stand inside its own anchor");
    return attach(self, node, event->start_mark);
}

static bool read_event(reader *self, const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return read_scalar(self, event);
    case YAML_ALIAS_EVENT:
        return read_alias(self, event);
    case YAML_SEQUENCE_START_EVENT:
        return open_collection(self, event, VB_YAML_LIST,
                               event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE,
                               event->data.sequence_start.anchor, event->data.sequence_start.tag);
    case YAML_MAPPING_START_EVENT:
        return open_collection(self, event, VB_YAML_MAP,
                               event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE,
                               event->data.mapping_start.anchor, event->data.mapping_start.tag);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        close_collection(self);
        return true;
    default:
        return true;
    }
}

// libyaml compares each %TAG with all before it, before it gives us any event.
static bool check_directives(const reader *self)
{
    size_t count = 0;
    for (const char *c = self->source->text.data; *c; c++)
        if (c[0] == '\n' && c[1] == '%' && ++count > MOST_DIRECTIVES)
            return vb_user_text_fail(self->source, c + 1,
                                     "too many YAML directives: the limit is 64", self->error);
    return true;
}

static bool read_events(reader *self, yaml_parser_t *parser, const char *bytes)
{
    for (;;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event))
            return fail_to_parse(self, parser, bytes);
        bool last = event.type == YAML_STREAM_END_EVENT;
        bool ok = read_event(self, &event);
        yaml_event_delete(&event);
        if (last || !ok)
            return ok;
    }
}

vb_yaml *vb_yaml_read(vb_yaml_tree *tree, const char *label, const char *bytes, size_t length,
                      vb_error *error)
{
    if (length > VB_MAX_PRESET_BYTES) {
        vb_fail(error, VB_BAD_INPUT, "%s is too large for a preset: the limit is 1 MiB", label);
        return NULL;
    }
    reader self = {.tree = tree, .error = error};
    self.source = vb_yaml_tree_add_source(tree, label, bytes, length, error);
    yaml_parser_t parser;
    if (!self.source || !yaml_parser_initialize(&parser)) {
        vb_fail(error, VB_FAILED, "out of memory");
        return NULL;
    }
    self.source->is_yaml = true;
    sh_new_arena(self.anchors);
    yaml_parser_set_input_string(&parser, (const unsigned char *)bytes, length);
    bool ok = check_directives(&self) && read_events(&self, &parser, bytes);
    yaml_parser_delete(&parser);
    shfree(self.anchors);
    if (ok && !self.root)
        return vb_yaml_tree_add(
            tree, (vb_yaml){.text = vb_string_printf("%s", ""), .source = self.source}, error);
    return ok ? self.root : NULL;
}
