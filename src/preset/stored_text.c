#include "preset/stored_text.h"

#include "preset/recipe.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROOT = 1 }; // libyaml takes the first node that is added as the root

static int checked(vb_store *store, int result)
{
    store->failed |= !result;
    return result;
}

void vb_store_init(vb_store *store)
{
    *store = (vb_store){0};
    checked(store, yaml_document_initialize(&store->document, NULL, NULL, NULL, 1, 1));
    vb_store_map(store, false);
}

void vb_store_free(vb_store *store)
{
    yaml_document_delete(&store->document);
}

int vb_store_text(vb_store *store, const char *text)
{
    yaml_scalar_style_t style = YAML_ANY_SCALAR_STYLE;
    if (vb_yaml_spells_null(text))
        style = YAML_SINGLE_QUOTED_SCALAR_STYLE;
    else if (strchr(text, '\n'))
        style = YAML_LITERAL_SCALAR_STYLE;
    if (store->failed)
        return 0;
    return checked(store, yaml_document_add_scalar(&store->document, NULL,
                                                   (const yaml_char_t *)text, -1, style));
}

int vb_store_number(vb_store *store, double number)
{
    char text[32];
    int digits = DBL_DIG;
    do
        snprintf(text, sizeof text, "%.*g", digits++, number);
    while (strtod(text, NULL) != number && digits <= DBL_DECIMAL_DIG);
    return vb_store_text(store, text);
}

int vb_store_size(vb_store *store, vb_size size)
{
    int list = vb_store_list(store, true);
    for (unsigned axis = 0; axis < 3; axis++)
        vb_store_append(store, list, vb_store_number(store, size.axis[axis]));
    return list;
}

int vb_store_list(vb_store *store, bool on_one_line)
{
    if (store->failed)
        return 0;
    return checked(store, yaml_document_add_sequence(&store->document, NULL,
                                                     on_one_line ? YAML_FLOW_SEQUENCE_STYLE
                                                                 : YAML_BLOCK_SEQUENCE_STYLE));
}

int vb_store_map(vb_store *store, bool on_one_line)
{
    if (store->failed)
        return 0;
    return checked(store, yaml_document_add_mapping(&store->document, NULL,
                                                    on_one_line ? YAML_FLOW_MAPPING_STYLE
                                                                : YAML_BLOCK_MAPPING_STYLE));
}

void vb_store_append(vb_store *store, int list, int item)
{
    if (!store->failed)
        checked(store, yaml_document_append_sequence_item(&store->document, list, item));
}

void vb_store_put(vb_store *store, int *map, const char *key, int value)
{
    if (!*map)
        *map = vb_store_map(store, false);
    int name = vb_store_text(store, key);
    if (!store->failed)
        checked(store, yaml_document_append_mapping_pair(&store->document, *map, name, value));
}

static int put_keys(vb_store *store, int map, const vb_key_table *table, const int *values)
{
    for (size_t i = 0; i < table->count; i++)
        if (values[i])
            vb_store_put(store, &map, table->keys[i].name, values[i]);
    return map;
}

int vb_store_keys(vb_store *store, const vb_key_table *table, const int *values, bool on_one_line)
{
    return put_keys(store, vb_store_map(store, on_one_line), table, values);
}

void vb_store_list_values(vb_store *store, int node, vb_text *values)
{
    const yaml_node_t *found =
        store->failed ? NULL : yaml_document_get_node(&store->document, node);
    if (!found)
        return;
    if (found->type == YAML_SCALAR_NODE) {
        vb_text_printf(values, "%s\n", (const char *)found->data.scalar.value);
    } else if (found->type == YAML_SEQUENCE_NODE) {
        for (const yaml_node_item_t *item = found->data.sequence.items.start;
             item < found->data.sequence.items.top; item++)
            vb_store_list_values(store, *item, values);
    } else {
        for (const yaml_node_pair_t *pair = found->data.mapping.pairs.start;
             pair < found->data.mapping.pairs.top; pair++)
            vb_store_list_values(store, pair->value, values);
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): libyaml fixes the signature
static int collect(void *text, unsigned char *bytes, size_t length)
{
    vb_text_append(text, (const char *)bytes, length);
    return 1;
}

char *vb_store_finish(vb_store *store, const int values[VB_PRESET_KEYS], vb_error *error)
{
    put_keys(store, ROOT, &vb_preset_keys, values);
    vb_text text = {0};
    yaml_emitter_t emitter;
    bool ok = !store->failed && yaml_emitter_initialize(&emitter);
    if (ok) {
        yaml_emitter_set_output(&emitter, collect, &text);
        yaml_emitter_set_unicode(&emitter, 1);
        yaml_emitter_set_width(&emitter, -1);
        ok = yaml_emitter_dump(&emitter, &store->document) && yaml_emitter_flush(&emitter);
        yaml_emitter_delete(&emitter);
    }
    if (ok && text.length <= VB_MAX_PRESET_BYTES)
        return text.data;
    vb_text_free(&text);
    if (ok)
        vb_fail(error, VB_BAD_INPUT,
                "the preset is too large with its includes and aliases written out: the limit is "
                "1 MiB");
    vb_fail(error, VB_FAILED, "out of memory");
    return NULL;
}

bool vb_is_utf8(const char *text)
{
    yaml_event_t event;
    if (!yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text, -1, 1, 1,
                                      YAML_ANY_SCALAR_STYLE))
        return false;
    yaml_event_delete(&event);
    return true;
}
