#include "expr/glsl_calls.h"

#include "base/memory.h"
#include "base/text.h"
#include "expr/glsl_lexer.h"

#include <stb_ds.h>
#include <stdio.h>
#include <string.h>

static bool is_among(vb_token token, const char *const *words)
{
    while (*words && !vb_token_is(token, *words))
        words++;
    return *words != NULL;
}

// Whether the token is a scalar or vector type.
static bool read_type(vb_token token, vb_glsl_type *type)
{
    static const char *const scalars[] = {"float", "double", "int", "uint", "bool", NULL};
    static const char *const vectors[] = {"vec", "dvec", "ivec", "uvec", "bvec", NULL};
    if (token.kind != VB_TOKEN_NAME)
        return false;
    vb_token stem = {token.kind, token.start, token.length - 1};
    char last = token.start[stem.length];
    if (is_among(token, scalars))
        type->components = 1;
    else if (last >= '2' && last <= '4' && is_among(stem, vectors))
        type->components = (unsigned)(last - '0');
    else
        return false;
    memcpy(type->name, token.start, token.length);
    return true;
}

// Reads up to the ',' or ')' after one parameter, and returns that.
static vb_token read_parameter(vb_glsl_lexer *lexer, vb_overload *overload)
{
    static const char *const harmless[] = {"in",      "const", "precise", "highp",
                                           "mediump", "lowp",  NULL};
    static const char *const outputs[] = {"out", "inout", NULL};
    static const char *const ends[] = {",", ")", "{", ";", "", NULL};
    vb_call *call = &overload->call;
    vb_token token = vb_glsl_lexer_next(lexer);
    while (is_among(token, harmless))
        token = vb_glsl_lexer_next(lexer);
    if (is_among(token, outputs))
        overload->problem = "it has an out parameter";
    else if (call->parameter_count == VB_MAX_CALL_PARAMETERS)
        overload->problem = "it has more than 16 parameters";
    else if (read_type(token, &call->parameters[call->parameter_count]))
        call->parameter_count++;
    else if (!vb_token_is(token, "void") && !vb_token_is(token, ")"))
        overload->problem = "it has a parameter that is no scalar or vector";
    for (; !is_among(token, ends); token = vb_glsl_lexer_next(lexer))
        if (vb_token_is(token, "["))
            overload->problem = "it has an array parameter";
    return token;
}

static void define(vb_scope *scope, vb_token name, vb_overload overload)
{
    if (name.length > VB_MAX_NAME)
        return;
    memcpy(overload.call.name, name.start, name.length);
    if (!vb_scope_glsl(scope, name))
        shputs(scope->glsl, ((vb_glsl_function){.key = overload.call.name}));
    vb_glsl_function *function = vb_scope_glsl(scope, name);
    if (arrlenu(function->overloads) < VB_MAX_OVERLOADS)
        arrput(function->overloads, overload);
}

// From the '(' after a name. Returns the token after the parameters.
static vb_token read_function(vb_scope *scope, vb_token result, vb_token name, vb_glsl_lexer *lexer)
{
    vb_overload overload = {0};
    vb_token token;
    do
        token = read_parameter(lexer, &overload);
    while (vb_token_is(token, ","));
    if (!vb_token_is(token, ")"))
        return token;
    token = vb_glsl_lexer_next(lexer);
    if (!read_type(result, &overload.call.result))
        overload.problem = "it does not return a scalar or vector";
    if (vb_token_is(token, "{"))
        define(scope, name, overload);
    return token;
}

void vb_glsl_scan(vb_scope *scope, const char *text)
{
    vb_token before[2] = {vb_token_read(""), vb_token_read("")};
    size_t depth = 0;
    vb_glsl_lexer lexer = {.rest = text};
    for (vb_token token; (token = vb_glsl_lexer_next(&lexer)).kind != VB_TOKEN_END;) {
        bool typed = before[0].kind == VB_TOKEN_NAME || vb_token_is(before[0], "]");
        if (depth == 0 && typed && before[1].kind == VB_TOKEN_NAME && vb_token_is(token, "("))
            token = read_function(scope, before[0], before[1], &lexer);
        depth += vb_token_is(token, "{");
        depth -= depth > 0 && vb_token_is(token, "}");
        before[0] = before[1];
        before[1] = token;
    }
    vb_glsl_lexer_free(&lexer);
}

// 0 if the arguments do not fit; otherwise more is better. Expressions hold floats, so an overload
// that takes them wins over one that takes integers of the same shape.
static unsigned fit(const vb_invocation *call, const vb_overload *overload)
{
    if (overload->problem || overload->call.parameter_count != call->count)
        return 0;
    unsigned score = 1;
    for (unsigned i = 0; i < call->count; i++) {
        const vb_glsl_type *type = &overload->call.parameters[i];
        if (type->components != call->arguments[i].width)
            return 0;
        score += type->name[0] == 'f' || type->name[0] == 'v';
    }
    return score;
}

static void append_parameters(vb_text *text, const vb_call *form)
{
    vb_text_printf(text, "(");
    for (unsigned i = 0; i < form->parameter_count; i++)
        vb_text_printf(text, "%s%s", i ? ", " : "", form->parameters[i].name);
    vb_text_printf(text, ")");
}

// Two forms with the same parameters lie in branches of an #if that we could not decide. The
// compiler will, but the expression's type must be known before that.
static bool check_one_result(const vb_invocation *call, const vb_overload *overloads,
                             const vb_call *chosen)
{
    for (size_t i = 0; i < arrlenu(overloads); i++) {
        const vb_call *other = &overloads[i].call;
        if (overloads[i].problem || other->result.components == chosen->result.components ||
            memcmp(other->parameters, chosen->parameters, sizeof other->parameters) != 0)
            continue;
        vb_text parameters = {0};
        append_parameters(&parameters, chosen);
        vb_scope_fail(
            call->builder->scope, call->place,
            "cannot tell whether the GLSL defines %s %s%s or %s %s%s; remove one, or choose "
            "with a simple #if or #ifdef on a macro of the preset's own",
            chosen->result.name, call->name, parameters.data, other->result.name, call->name,
            parameters.data);
        vb_text_free(&parameters);
        return false;
    }
    return true;
}

static bool fail_to_fit(const vb_invocation *call, const vb_overload *overloads)
{
    vb_text text = {0};
    vb_text_printf(&text, "cannot call %s with", call->name);
    for (unsigned i = 0; i < VB_MIN(call->count, VB_MAX_CALL_PARAMETERS + 1); i++)
        vb_text_printf(&text, "%s %s", i ? "," : "", vb_value_type(&call->arguments[i]));
    vb_text_printf(&text, "%s", call->count ? "" : " no arguments");
    for (size_t i = 0; i < arrlenu(overloads); i++) {
        vb_text_printf(&text, "%s", i ? "; in another form " : ": ");
        if (overloads[i].problem) {
            vb_text_printf(&text, "%s, so only GLSL can call it", overloads[i].problem);
            continue;
        }
        vb_text_printf(&text, "it takes ");
        append_parameters(&text, &overloads[i].call);
    }
    vb_scope_fail(call->builder->scope, call->place, "%s", text.data);
    vb_text_free(&text);
    return false;
}

bool vb_lower_glsl(const vb_invocation *call, uint32_t function, vb_value *result)
{
    vb_builder *builder = call->builder;
    for (unsigned i = 0; i < call->count; i++)
        if (!vb_value_to_numbers(builder, &call->arguments[i]))
            return false;
    const vb_overload *overloads = builder->scope->glsl[function].overloads;
    uint32_t best = 0;
    for (uint32_t i = 1; i < arrlenu(overloads); i++)
        if (fit(call, &overloads[i]) > fit(call, &overloads[best]))
            best = i;
    if (!fit(call, &overloads[best]))
        return fail_to_fit(call, overloads);
    const vb_call *chosen = &overloads[best].call;
    if (!check_one_result(call, overloads, chosen))
        return false;

    vb_node_id arguments[4 * VB_MAX_CALL_PARAMETERS];
    uint32_t count = 0;
    for (unsigned i = 0; i < call->count; i++)
        for (unsigned part = 0; part < call->arguments[i].width; part++)
            arguments[count++] = call->arguments[i].parts[part];
    vb_node_id whole =
        vb_build_call(builder, chosen, function * VB_MAX_OVERLOADS + best, arguments, count);
    *result = (vb_value){.width = chosen->result.components};
    for (unsigned i = 0; i < result->width; i++)
        result->parts[i] = vb_build_component(builder, whole, i, result->width);
    return true;
}
