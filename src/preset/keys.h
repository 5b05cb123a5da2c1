// The keys of a preset: one set of tables behind reading, the stored text and the JSON Schema.
#pragma once

#include "preset/yaml_tree.h"

enum { VB_PRESET_VERSION = 2 };

typedef struct {
    const char *name;
    const char *summary;
    const char *schema; // the members of its JSON Schema, with ' for "
    bool required;
} vb_key;

typedef struct {
    const char *name; // in the schema
    const char *what; // in messages
    const vb_key *keys;
    size_t count;
} vb_key_table;

// Stored text has the keys in these orders.
typedef enum {
    VB_KEY_VERSION,
    VB_KEY_DESCRIPTION,
    VB_KEY_LOOK,
    VB_KEY_SIZE,
    VB_KEY_FORMAT,
    VB_KEY_SRGB,
    VB_KEY_VECTORS,
    VB_KEY_VOXEL_SIZE,
    VB_KEY_GRIDS,
    VB_KEY_SEED,
    VB_KEY_FRAMES,
    VB_KEY_FRAME,
    VB_KEY_MIPS,
    VB_KEY_AXES,
    VB_KEY_FLIP,
    VB_KEY_PARAMS,
    VB_KEY_INPUTS,
    VB_KEY_INCLUDE,
    VB_KEY_GLSL,
    VB_KEY_LET,
    VB_KEY_EDGE,
    VB_KEY_CHANNELS,
    VB_KEY_PASSES,
    VB_PRESET_KEYS,
} vb_preset_key;
enum { VB_PARAMETER_VALUE, VB_PARAMETER_MIN, VB_PARAMETER_MAX, VB_PARAMETER_KEYS };
enum {
    VB_INPUT_FILE,
    VB_INPUT_DIGEST,
    VB_INPUT_SIZE,
    VB_INPUT_FORMAT,
    VB_INPUT_OFFSET,
    VB_INPUT_COLUMNS,
    VB_INPUT_ROW_ALIGN,
    VB_INPUT_SLICE_ALIGN,
    VB_INPUT_KEYS,
};
enum { VB_PASS_REPEAT, VB_PASS_EDGE, VB_PASS_CHANNELS, VB_PASS_KEYS };
enum { VB_VECTORS_CHANNELS, VB_VECTORS_ZERO, VB_VECTORS_KEYS };
enum { VB_CHANNEL_KEYS = 10 };

extern const vb_key_table vb_preset_keys;
extern const vb_key_table vb_parameter_keys;
extern const vb_key_table vb_input_keys;
extern const vb_key_table vb_pass_keys;
extern const vb_key_table vb_vectors_keys;
extern const vb_key_table vb_channel_keys;

// `word` must be in lower case.
bool vb_equals_in_any_case(const char *text, const char *word);

// Fails unless the node is absent, empty, or a map whose keys are scalars. `what` names it.
bool vb_yaml_expect_map(const vb_yaml *node, const char *what, vb_error *error);
bool vb_yaml_expect_text(const vb_yaml *node, const char *what, vb_error *error);
bool vb_yaml_read_switch(const vb_yaml *node, const char *what, bool *on, vb_error *error);
// The number must fit a 32-bit float.
bool vb_yaml_read_number(const vb_yaml *node, const char *what, double *number, vb_error *error);

// The value of that lower-case key. NULL if `map` lacks it, is NULL or is no map.
const vb_yaml *vb_yaml_find(const vb_yaml *map, const char *key);

// Finds the key's index in the table, or fails with advice.
bool vb_key_find(const vb_key_table *table, const vb_yaml *key, size_t *index, vb_error *error);
// Sets values[i] to the value of the table's key i, or NULL. An unknown or repeated key is an
// error; a missing one is for the caller to judge, since an override may supply it.
bool vb_keys_read(const vb_key_table *table, const vb_yaml *map, const vb_yaml **values,
                  vb_error *error);
