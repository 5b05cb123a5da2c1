// What the steps of vb_recipe_load share. Each reads some keys into the recipe, and gives their
// normalised form to the store.
#pragma once

#include "expr/lower.h"
#include "preset/recipe.h"
#include "preset/stored_text.h"

typedef struct {
    const vb_yaml *key;
    const vb_yaml *value;
} vb_yaml_pair;

// A parameter or input, as the preset and the overrides give it.
typedef struct {
    const vb_yaml *key;
    const vb_yaml *value;    // NULL if only the command line has it
    const vb_yaml *override; // or NULL
    double number;           // a parameter's overriding value; `override` only locates its errors
} vb_definition;

// A stage's channels as normalised text.
typedef struct {
    int stored;     // the map
    char *alone[4]; // an expression for each channel that it sets, else NULL
} vb_channel_texts;

typedef struct {
    const vb_recipe_request *request;
    vb_overrides overrides;
    vb_error *error;
    vb_recipe *recipe;
    vb_yaml_tree tree;
    vb_scope scope;
    vb_store store;
    const vb_yaml *root;
    bool is_version_1;                     // also for the expressions of -c
    const vb_yaml *values[VB_PRESET_KEYS]; // NULL for a key that is absent
    int stored[VB_PRESET_KEYS];            // each key's node in `store`, or 0
    vb_definition *parameters;             // stb_ds arrays, in the order of the scope's
    vb_definition *inputs;
    const vb_yaml *turn;            // the value of `axes`, else of `flip`, or NULL
    double voxels_scaled[3];        // what --scale multiplied each axis by
    unsigned replaced_channels;     // a bit for each that -c sets
    vb_swizzle channel_order;       // its count is 0 without --channels
    vb_channel_texts last_channels; // of the stage that was lowered last
} vb_loader;

// overrides.c: arguments as nodes, so that their mistakes are shown like any other.
const vb_yaml *vb_override_value(vb_loader *loader, const char *option, const char *value);
bool vb_override_pair(vb_loader *loader, const char *option, volbake_named_text argument,
                      vb_yaml_pair *pair);
// Gives the override if there is one, else the preset's value, else NULL. It must be a scalar.
bool vb_choose_setting(vb_loader *loader, vb_preset_key key, const char *option,
                       const char *override, const vb_yaml **node);

// load_expression.c
void vb_report_expression_error(vb_text_location place, const char *message, vb_error *error);
// Parses a scalar, and appends its normalised text to `normal`.
bool vb_load_expression(vb_loader *loader, const vb_yaml *node, const char *what,
                        const char *own_name, vb_expression *expression, vb_text *normal);

typedef struct {
    uint32_t value;
    bool tunable; // it depends on a parameter
    int stored;   // its node in the stored text
} vb_integer_setting;

// A whole number, or an expression of numbers and parameters that gives one.
bool vb_load_integer(vb_loader *loader, const vb_yaml *node, const char *what, uint32_t least,
                     uint32_t most, vb_integer_setting *whole);

// load_names.c
bool vb_declare_names(vb_loader *loader);
bool vb_load_parameters(vb_loader *loader);
bool vb_load_lets(vb_loader *loader);
// Fails on a name that only an override gives and nothing uses: it is probably misspelt.
bool vb_check_overridden_names(vb_loader *loader);

// load_inputs.c
bool vb_load_inputs(vb_loader *loader);
// The path as this process opens it, to be released with free(). NULL after an error.
char *vb_load_path(vb_loader *loader, const vb_yaml *node, const char *what);

// load_glsl.c
bool vb_load_glsl(vb_loader *loader);
// Call it once all the expressions are stored.
void vb_store_needed_glsl(vb_loader *loader);

// load_settings.c
bool vb_load_size_value(vb_loader *loader, const vb_yaml *node, bool flat, vb_size *size,
                        int *stored);
bool vb_load_format_value(vb_loader *loader, const vb_yaml *node, const vb_format **format);
bool vb_load_size(vb_loader *loader);
bool vb_load_seed(vb_loader *loader);
bool vb_load_mips(vb_loader *loader);
bool vb_load_orientation(vb_loader *loader);
// The one that the preset itself names, or NULL.
const vb_format *vb_preset_format(const vb_loader *loader);
// Without the working state that passes keep in channels which the preset's own format lacks.
unsigned vb_count_output_channels(const vb_loader *loader);
bool vb_load_format(vb_loader *loader);
bool vb_fit_to_outputs(vb_loader *loader);

// load_frames.c
bool vb_load_frames(vb_loader *loader);

// load_world.c
bool vb_load_world(vb_loader *loader);
// For vb_recipe_read_labels.
void vb_read_stored_world(const vb_yaml *root, vb_volume *volume);

// load_labels.c
bool vb_load_look(vb_loader *loader);
bool vb_load_labels(vb_loader *loader);
// Call it once the format is final.
bool vb_check_orientation(vb_loader *loader);

// load_channels.c
// `pass` is the map that holds `map`, or NULL at the top level, where -c applies.
bool vb_load_channels(vb_loader *loader, const vb_yaml *map, const vb_yaml *pass, vb_stage *stage);
// Lowers the last stage again, with its channels as --channels wants them.
bool vb_reorder_channels(vb_loader *loader, vb_stage *stage);
void vb_channel_texts_clear(vb_channel_texts *texts);

// load_stages.c
// Up to the last that any stage sets.
unsigned vb_count_channels(const vb_recipe *recipe);
bool vb_load_stages(vb_loader *loader);
