// A built-in function, what it sees of a call to it, and how it checks its arguments.
#pragma once

#include "expr/value.h"

enum { VB_MAX_WORDS = 5 };

typedef struct vb_function vb_function;

// One call, with its arguments already lowered.
typedef struct {
    vb_builder *builder;
    const vb_function *function;
    const vb_noise *noise;
    const char *name;
    vb_text_location place;
    vb_value *arguments; // those without a name come first
    unsigned count;
    const vb_value *items; // of all lists
} vb_invocation;

// An argument that is given by name.
typedef struct {
    const char *name;
    const char *default_text; // the default as one would type it, or NULL
    const char *summary;
    const char *const *words; // the VB_MAX_WORDS that it may be, padded with NULL; or NULL
} vb_keyword;

struct vb_function {
    const char *name;
    const char *arguments; // as the reference shows them
    const char *summary;
    unsigned least; // arguments without a name
    unsigned most;
    bool (*lower)(const vb_invocation *call, vb_value *result);
    vb_op op; // for vb_lower_each, unless there is a formula
    vb_node_id (*formula)(vb_builder *builder, const vb_node_id *arguments);
    const vb_keyword *keyword;
};

// NULL if the call does not give it.
vb_value *vb_named_argument(const vb_invocation *call, const char *keyword);

// Makes a value VB_VALUE_NUMBERS, by reading a source at this voxel, or fails.
bool vb_value_to_numbers(vb_builder *builder, vb_value *value);
// Likewise, and it must have this width. `what` is the subject of the message.
bool vb_value_expect(vb_builder *builder, vb_value *value, unsigned width, const char *what);

// The finite value of one component, which must be made of numbers and parameters.
bool vb_value_known(vb_builder *builder, const vb_value *value, unsigned part, const char *what,
                    double *number);
// Likewise for a float, which must be in a range.
bool vb_value_in_range(vb_builder *builder, vb_value *value, const char *what, double least,
                       double most, double *number);
bool vb_value_whole(vb_builder *builder, vb_value *value, const char *what, uint32_t least,
                    uint32_t most, uint32_t *number);
