// Builds the normalised text of a recipe, which volumes store, with libyaml's emitter.
#pragma once

#include "preset/keys.h"
#include "volume/volume.h"

#include <yaml.h>

// The functions take and return nodes as libyaml's ids, where 0 is none. After running out of
// memory they do nothing, and vb_store_finish reports it.
typedef struct {
    yaml_document_t document;
    bool failed;
} vb_store;

void vb_store_init(vb_store *store);
void vb_store_free(vb_store *store);

int vb_store_text(vb_store *store, const char *text);
int vb_store_number(vb_store *store, double number);
int vb_store_size(vb_store *store, vb_size size);
int vb_store_list(vb_store *store, bool on_one_line);
int vb_store_map(vb_store *store, bool on_one_line);
// A map of the table's keys that have a value.
int vb_store_keys(vb_store *store, const vb_key_table *table, const int *values, bool on_one_line);

void vb_store_append(vb_store *store, int list, int item);
// Creates the map on its first key, so that an empty one stays 0 and is left out.
void vb_store_put(vb_store *store, int *map, const char *key, int value);

// Appends a line for each scalar at or below the node, but for the keys of maps.
void vb_store_list_values(vb_store *store, int node, vb_text *values);

// The whole text, to be released with free().
char *vb_store_finish(vb_store *store, const int values[VB_PRESET_KEYS], vb_error *error);

// libyaml writes only valid UTF-8.
bool vb_is_utf8(const char *text);
