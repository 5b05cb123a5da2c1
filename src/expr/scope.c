#include "expr/scope.h"

#include <stb_ds.h>
#include <stdarg.h>
#include <stdio.h>

void vb_scope_init(vb_scope *scope, void (*report)(vb_text_location, const char *, vb_error *),
                   vb_error *error)
{
    *scope = (vb_scope){.report = report, .error = error};
    sh_new_arena(scope->symbols);
    sh_new_arena(scope->glsl);
}

void vb_scope_free(vb_scope *scope)
{
    for (size_t i = 0; i < arrlenu(scope->lets); i++)
        arrfree(scope->lets[i].expression.steps);
    for (size_t i = 0; i < shlenu(scope->glsl); i++)
        arrfree(scope->glsl[i].overloads);
    shfree(scope->symbols);
    shfree(scope->glsl);
    arrfree(scope->parameters);
    arrfree(scope->inputs);
    arrfree(scope->lets);
}

// One character more than any name has, so that a longer token matches none.
typedef struct {
    char text[VB_MAX_NAME + 2];
} name_key;

static name_key key_of(vb_token name)
{
    name_key key = {{0}};
    for (size_t i = 0; i < name.length && i <= VB_MAX_NAME; i++)
        key.text[i] = name.start[i];
    return key;
}

vb_symbol *vb_scope_symbol(vb_scope *scope, vb_token name)
{
    name_key key = key_of(name);
    return shgetp_null(scope->symbols, key.text);
}

vb_glsl_function *vb_scope_glsl(vb_scope *scope, vb_token name)
{
    name_key key = key_of(name);
    return shgetp_null(scope->glsl, key.text);
}

bool vb_scope_fail(vb_scope *scope, vb_text_location place, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    scope->report(place, message, scope->error);
    return false;
}
