// Checks the types of parsed expressions, and turns them into the nodes of one graph.
#pragma once

#include "expr/invocation.h"

typedef struct vb_let_slot vb_let_slot;

// Start from {.builder = {.scope = ...}}.
typedef struct {
    vb_builder builder;
    bool has_previous; // this is a pass
    vb_let_slot *lets; // each is lowered once, when first needed
    vb_value *stack;
    vb_value *items; // of all lists
} vb_lowering;

bool vb_lower(vb_lowering *lowering, const vb_expression *expression, vb_value *result);
void vb_lowering_free(vb_lowering *lowering);

// Finds the mistakes in lets that nothing has used.
bool vb_check_unused_lets(vb_scope *scope);
