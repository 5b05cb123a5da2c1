// Reads the tokens of a preset's own GLSL, without comments, directives or branches that are off.
//
// A condition is understood if it is one test, such as `#ifdef A`, `#if !defined(A)` or
// `#if A > 2`, of numbers and the preset's own macros. All the branches of any other are read.
#pragma once

#include "expr/lexer.h"

typedef struct vb_glsl_macro vb_glsl_macro;
typedef struct vb_glsl_conditional vb_glsl_conditional;

// Start from {.rest = text}.
typedef struct {
    const char *rest;
    vb_glsl_macro *macros;             // stb_ds string map
    vb_glsl_conditional *conditionals; // stb_ds array of those that are open
} vb_glsl_lexer;

vb_token vb_glsl_lexer_next(vb_glsl_lexer *lexer);
void vb_glsl_lexer_free(vb_glsl_lexer *lexer);

// Whether `word` is a token anywhere outside comments, in a macro or any branch too.
bool vb_glsl_has_word(const char *text, const char *word);
