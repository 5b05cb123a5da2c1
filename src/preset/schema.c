#include "preset/schema.h"

#include "base/memory.h"
#include "preset/keys.h"
#include "volume/format.h"

static void append_json(vb_text *text, const char *members)
{
    for (const char *c = members; *c; c++)
        vb_text_append(text, *c == '\'' ? "\"" : c, 1);
}

// The members of an object with these keys. Summaries hold nothing that JSON would escape.
static void append_table(vb_text *text, const vb_key_table *table, int indent)
{
    vb_text_printf(text, "%*s\"type\": \"object\",\n", indent, "");
    vb_text_printf(text, "%*s\"additionalProperties\": false,\n", indent, "");
    vb_text_printf(text, "%*s\"required\": [", indent, "");
    for (size_t i = 0, count = 0; i < table->count; i++)
        if (table->keys[i].required)
            vb_text_printf(text, "%s\"%s\"", count++ ? ", " : "", table->keys[i].name);
    vb_text_printf(text, "],\n%*s\"properties\": {\n", indent, "");
    for (size_t i = 0; i < table->count; i++) {
        const vb_key *key = &table->keys[i];
        vb_text_printf(text, "%*s\"%s\": {\"description\": \"%s\", ", indent + 2, "", key->name,
                       key->summary);
        append_json(text, key->schema);
        vb_text_printf(text, "}%s\n", i + 1 < table->count ? "," : "");
    }
    vb_text_printf(text, "%*s}", indent, "");
}

void vb_preset_schema(vb_text *text)
{
    const vb_key_table *const parts[] = {&vb_channel_keys, &vb_parameter_keys, &vb_input_keys,
                                         &vb_pass_keys, &vb_vectors_keys};
    append_json(text, "{\n  '$schema': 'http://json-schema.org/draft-07/schema#',\n"
                      "  'title': 'volbake preset',\n");
    append_table(text, &vb_preset_keys, 2);
    append_json(text, ",\n  'definitions': {\n");
    for (size_t i = 0; i < VB_COUNT(parts); i++) {
        vb_text_printf(text, "    \"%s\": {\n", parts[i]->name);
        append_table(text, parts[i], 6);
        vb_text_printf(text, "\n    },\n");
    }
    append_json(text, "    'format': {'enum': [");
    for (size_t i = 0; i < vb_format_count; i++)
        vb_text_printf(text, "%s\"%s\"", i ? ", " : "", vb_formats[i].name);
    vb_text_printf(text, "]}\n  }\n}\n");
}
