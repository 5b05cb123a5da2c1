// The types of the language.
#pragma once

#include "expr/builder.h"

typedef enum {
    VB_VALUE_NUMBERS, // a float or vector: `parts` are nodes
    VB_VALUE_SOURCE,  // `parts` are planes, or VB_ALWAYS_0 or VB_ALWAYS_1
    VB_VALUE_LIST,    // `width` items from vb_invocation.items[parts[0]]
    VB_VALUE_WORD,    // parts[0] is its place among the keyword's words
} vb_value_kind;

// The channels that an input lacks.
#define VB_ALWAYS_0 (UINT32_MAX - 1)
#define VB_ALWAYS_1 UINT32_MAX

typedef struct {
    vb_value_kind kind;
    unsigned width;
    uint32_t parts[4];
    bool resampled;      // a source whose size is not the volume's
    const char *keyword; // as an argument: its name, or NULL
    vb_text_location place;
} vb_value;

// "a float", "a vec3", "a list"
const char *vb_value_type(const vb_value *value);

vb_value vb_value_position(vb_builder *builder);
