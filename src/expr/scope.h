// What the expressions of one preset can name, and where their mistakes go.
#pragma once

#include "base/error.h"
#include "expr/graph.h"
#include "expr/lexer.h"

enum {
    VB_MAX_NAME = 127,         // characters
    VB_MAX_NESTING = 200,      // of brackets in one expression
    VB_MAX_OPERATIONS = 16384, // in one graph, weighted by the code that they compile to
    VB_MAX_WORK = 1000000,     // steps that lowering a whole preset may take
};

// A place in an expression's text, for a message to point at.
typedef struct {
    const void *origin; // the caller's name for an expression
    size_t offset;      // in its text
} vb_text_location;

typedef struct vb_step vb_step;

// A parsed expression: an stb_ds array in postfix order, so that no later walk needs recursion.
typedef struct {
    vb_step *steps;
    const void *origin;
} vb_expression;

typedef enum { VB_SYMBOL_PARAMETER, VB_SYMBOL_INPUT, VB_SYMBOL_LET } vb_symbol_kind;

typedef struct {
    char *key; // the name
    vb_symbol_kind kind;
    uint32_t index; // in the scope's list of that kind
    bool used;      // some expression names it
} vb_symbol;

typedef struct {
    const char *name;
    vb_expression expression;
    bool checked; // lowered at least once
} vb_let;

typedef struct {
    uint32_t size[3];
    unsigned channels;
    bool grey; // its first channel stands for r, g and b
} vb_input_info;

typedef struct {
    vb_call call;
    const char *problem; // why an expression cannot call it, or NULL
} vb_overload;

typedef struct {
    char *key; // the name
    vb_overload *overloads;
} vb_glsl_function;

// The lists are stb_ds arrays, and the two with a `key` are stb_ds string maps.
typedef struct {
    uint32_t size[3]; // zeros until it is known
    uint32_t frames;  // in the loop; noise evolves only if there are several
    vb_symbol *symbols;
    double *parameters;
    vb_input_info *inputs;
    vb_let *lets;
    vb_glsl_function *glsl;
    size_t work;
    void (*report)(vb_text_location place, const char *message, vb_error *error);
    vb_error *error;
} vb_scope;

void vb_scope_init(vb_scope *scope, void (*report)(vb_text_location, const char *, vb_error *),
                   vb_error *error);
void vb_scope_free(vb_scope *scope);

// NULL if the preset has no such name.
vb_symbol *vb_scope_symbol(vb_scope *scope, vb_token name);
vb_glsl_function *vb_scope_glsl(vb_scope *scope, vb_token name);

// Returns false.
bool vb_scope_fail(vb_scope *scope, vb_text_location place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
