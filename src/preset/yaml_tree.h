// A preset as a tree, in which every node knows where it was written.
#pragma once

#include "preset/user_text.h"

typedef enum { VB_YAML_SCALAR, VB_YAML_LIST, VB_YAML_MAP } vb_yaml_kind;

typedef enum {
    VB_STYLE_PLAIN, // also a list or map by indentation
    VB_STYLE_SINGLE_QUOTED,
    VB_STYLE_DOUBLE_QUOTED,
    VB_STYLE_LITERAL,
    VB_STYLE_FOLDED,
    VB_STYLE_FLOW, // a list or map in brackets
} vb_yaml_style;

typedef struct vb_yaml vb_yaml;
struct vb_yaml {
    vb_yaml_kind kind;
    vb_yaml_style style;
    char *text;      // of a scalar
    vb_yaml **items; // stb_ds array; a map's keys and values alternate
    const vb_user_text *source;
    vb_text_position start;
    size_t last_line;
    size_t expanded_bytes; // roughly its size with aliases written out
};

// Owns the nodes and the texts that they came from. Start from {0}.
typedef struct {
    vb_yaml **nodes;
    vb_user_text **sources;
} vb_yaml_tree;

vb_user_text *vb_yaml_tree_add_source(vb_yaml_tree *tree, const char *label, const char *bytes,
                                      size_t length, vb_error *error);
// Takes ownership of the node's text, even when it fails.
vb_yaml *vb_yaml_tree_add(vb_yaml_tree *tree, vb_yaml node, vb_error *error);
// A scalar that spells a list of scalars as "[a, b]", and keeps the items to locate its text.
vb_yaml *vb_yaml_tree_join(vb_yaml_tree *tree, const vb_yaml *list, vb_error *error);
void vb_yaml_tree_free(vb_yaml_tree *tree);

// Whether a value is absent, or was left empty.
bool vb_yaml_is_null(const vb_yaml *node);
bool vb_yaml_spells_null(const char *text);

// Where byte `offset` of a scalar's text was written.
const char *vb_yaml_locate_byte(const vb_yaml *scalar, size_t offset);

// An error that points at the node. Returns false.
bool vb_yaml_fail(const vb_yaml *node, vb_error *error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// Makes the failure that another module recorded point at the node. Returns false.
bool vb_yaml_locate_error(const vb_yaml *node, vb_error *error);
