// The one table behind parsing, checking and the reference of every function and operator.
#pragma once

#include "expr/hint.h"
#include "expr/invocation.h"

enum { VB_MAX_KEYWORDS = 11 + VB_NOISE_CHOICES };

typedef struct {
    const char *title;
    const vb_function *functions;
    size_t count;
} vb_function_group;

// All but the noises, which are in vb_noises.
extern const vb_function_group vb_function_groups[];
extern const size_t vb_function_group_count;

typedef struct {
    const char *name;
    const vb_function *function; // NULL if there is none of that name
    const vb_noise *noise;       // if it is one
} vb_callee;

vb_callee vb_callee_find(vb_token name);
void vb_callee_offer_all(vb_hint *hint);
// Returns how many there are.
size_t vb_callee_keywords(vb_callee callee, vb_keyword keywords[VB_MAX_KEYWORDS]);

// Operators of a higher level bind more tightly.
enum { VB_LEVEL_COMPARISON, VB_LEVEL_SUM, VB_LEVEL_PRODUCT, VB_LEVEL_PREFIX };

// NULL if the token is no operator of that level.
const vb_function *vb_operator_find(vb_token token, unsigned level);

typedef enum {
    VB_NAME_P,
    VB_NAME_VOXEL,
    VB_NAME_SIZE,
    VB_NAME_PI,
    VB_NAME_TIME,
    VB_NAME_PREV
} vb_builtin_name;
enum { VB_BUILTIN_NAMES = VB_NAME_PREV + 1 };

typedef struct {
    const char *name;
    const char *summary;
} vb_variable;

extern const vb_variable vb_variables[VB_BUILTIN_NAMES];

// NULL if there is none of that name.
const vb_variable *vb_variable_find(vb_token name);
