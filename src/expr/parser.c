// Recursive descent. Only brackets recurse, and VB_MAX_NESTING bounds them.
#include "expr/parser.h"

#include "base/memory.h"
#include "base/text.h"
#include "expr/advice.h"

#include <stb_ds.h>
#include <string.h>

typedef struct {
    vb_scope *scope;
    const char *text;
    const char *own_name;
    vb_expression *result;
    vb_token token; // the next one
    unsigned depth;
} parser;

// A call whose arguments are being parsed.
typedef struct {
    vb_token name;
    vb_callee callee; // empty for the preset's own GLSL
    unsigned unnamed;
    unsigned named;
    bool given[VB_MAX_KEYWORDS];
} open_call;

static bool parse_expression(parser *self);

static vb_text_location place_of(const parser *self, vb_token token)
{
    return (vb_text_location){self->result->origin, (size_t)(token.start - self->text)};
}

static vb_token take(parser *self)
{
    vb_token token = self->token;
    self->token = vb_token_after(token);
    return token;
}

static bool accept(parser *self, const char *symbol)
{
    if (!vb_token_is(self->token, symbol))
        return false;
    take(self);
    return true;
}

static bool emit(parser *self, vb_token token, vb_step step)
{
    step.offset = (uint32_t)place_of(self, token).offset;
    arrput(self->result->steps, step);
    return true;
}

static bool emit_operator(parser *self, vb_token token, const vb_function *function)
{
    return emit(self, token,
                (vb_step){.kind = VB_STEP_CALL,
                          .count = function->most,
                          .callee = {function->name, function, NULL}});
}

static bool fail_expected(parser *self, const char *expected)
{
    vb_token token = self->token;
    if (token.kind == VB_TOKEN_END)
        return vb_scope_fail(self->scope, place_of(self, token),
                             "expected %s, but the expression ends here", expected);
    return vb_scope_fail(self->scope, place_of(self, token), "expected %s, but found '%.*s'%s",
                         expected, vb_token_shown(token), token.start, vb_advice_for_symbol(token));
}

static bool parse_number(parser *self, bool negative)
{
    vb_token token = take(self);
    if (self->token.kind == VB_TOKEN_NAME && self->token.start == token.start + token.length)
        return vb_scope_fail(self->scope, place_of(self, token),
                             "'%.*s%.*s' is not a decimal number; to multiply, write *",
                             vb_token_shown(token), token.start, vb_token_shown(self->token),
                             self->token.start);
    double number = vb_token_number(token);
    if (!vb_number_fits(number))
        return vb_scope_fail(self->scope, place_of(self, token),
                             "this number is too large for a 32-bit float");
    return emit(self, token,
                (vb_step){.kind = VB_STEP_NUMBER, .number = negative ? -number : number});
}

static bool fail_unknown_name(parser *self, vb_token name)
{
    vb_scope *scope = self->scope;
    int shown = vb_token_shown(name);
    if (vb_callee_find(name).function || vb_scope_glsl(scope, name))
        return vb_scope_fail(scope, place_of(self, name), "'%.*s' is a function: write %.*s(...)",
                             shown, name.start, shown, name.start);
    if (name.length == 1 && strchr("xyz", *name.start))
        return vb_scope_fail(scope, place_of(self, name), "unknown name '%c'; did you mean 'p.%c'?",
                             *name.start, *name.start);
    vb_hint hint = {.typed = name.start, .length = name.length};
    for (size_t i = 0; i < shlenu(scope->symbols); i++)
        vb_hint_offer(&hint, scope->symbols[i].key);
    for (size_t i = 0; i < VB_BUILTIN_NAMES; i++)
        vb_hint_offer(&hint, vb_variables[i].name);
    return vb_scope_fail(scope, place_of(self, name), "unknown name '%.*s'%s", shown, name.start,
                         hint.text);
}

static bool parse_name(parser *self, vb_token name)
{
    static const vb_step_kind kinds[] = {[VB_SYMBOL_PARAMETER] = VB_STEP_PARAMETER,
                                         [VB_SYMBOL_INPUT] = VB_STEP_INPUT,
                                         [VB_SYMBOL_LET] = VB_STEP_LET};
    vb_symbol *symbol = vb_scope_symbol(self->scope, name);
    const vb_variable *builtin = vb_variable_find(name);
    if (builtin && (!symbol || (self->own_name && vb_token_is(name, self->own_name))))
        return emit(
            self, name,
            (vb_step){.kind = VB_STEP_BUILTIN, .index = (uint32_t)(builtin - vb_variables)});
    if (!symbol)
        return fail_unknown_name(self, name);
    symbol->used = true;
    return emit(self, name, (vb_step){.kind = kinds[symbol->kind], .index = symbol->index});
}

static bool fail_unknown_function(parser *self, vb_token name)
{
    vb_scope *scope = self->scope;
    if (vb_scope_symbol(scope, name) || vb_variable_find(name))
        return vb_scope_fail(scope, place_of(self, name), "'%.*s' is not a function",
                             vb_token_shown(name), name.start);
    vb_hint hint = {.typed = name.start, .length = name.length};
    for (size_t i = 0; i < shlenu(scope->glsl); i++)
        vb_hint_offer(&hint, scope->glsl[i].key);
    vb_callee_offer_all(&hint);
    const char *advice = vb_advice_for_function(name);
    advice = *advice ? advice : hint.text;
    return vb_scope_fail(scope, place_of(self, name), "unknown function '%.*s'%s",
                         vb_token_shown(name), name.start,
                         *advice ? advice : "; `volbake functions` lists them");
}

// Parses one of `count` names and gives its place among them. `advice` may be empty.
static bool parse_choice(parser *self, const char *owner, const char *what, const char *advice,
                         const char *const *names, size_t count, uint32_t *index)
{
    vb_token token = take(self);
    for (*index = 0; *index < count; ++*index)
        if (vb_token_is(token, names[*index]))
            return true;
    vb_hint hint = {.typed = token.start, .length = token.length};
    vb_text all = {0};
    for (size_t i = 0; i < count; i++) {
        vb_hint_offer(&hint, names[i]);
        vb_text_printf(&all, "%s%s", i ? ", " : "", names[i]);
    }
    vb_scope_fail(self->scope, place_of(self, token), "%s has no %s '%.*s' (it takes %s)%s", owner,
                  what, vb_token_shown(token), token.start, count ? all.data : "none by name",
                  *advice ? advice : hint.text);
    vb_text_free(&all);
    return false;
}

static bool parse_word(parser *self, const vb_keyword *keyword)
{
    size_t count = 0;
    while (count < VB_MAX_WORDS && keyword->words[count])
        count++;
    vb_token token = self->token;
    vb_step step = {.kind = VB_STEP_WORD};
    bool quoted = vb_token_is(token, "\"") || vb_token_is(token, "'");
    const char *advice = quoted ? "; write the word without quotes" : "";
    return parse_choice(self, keyword->name, "choice", advice, keyword->words, count,
                        &step.index) &&
           emit(self, token, step);
}

static bool parse_named_argument(parser *self, open_call *call)
{
    vb_keyword keywords[VB_MAX_KEYWORDS];
    const char *names[VB_MAX_KEYWORDS];
    size_t count = vb_callee_keywords(call->callee, keywords);
    for (size_t i = 0; i < count; i++)
        names[i] = keywords[i].name;
    vb_token name = self->token;
    uint32_t index = 0;
    const vb_noise *noise = call->callee.noise;
    bool has_cells = noise && noise->walk != VB_WALK_VOXELS;
    const char *advice = has_cells ? vb_advice_for_argument(name) : "";
    if (!parse_choice(self, call->callee.name, "argument", advice, names, count, &index))
        return false;
    if (call->given[index])
        return vb_scope_fail(self->scope, place_of(self, name), "%s is given twice", names[index]);
    call->given[index] = true;
    call->named++;
    take(self);
    return (keywords[index].words ? parse_word(self, &keywords[index]) : parse_expression(self)) &&
           emit(self, name, (vb_step){.kind = VB_STEP_KEYWORD, .keyword = names[index]});
}

static bool parse_argument(parser *self, open_call *call)
{
    if (self->token.kind == VB_TOKEN_NAME && vb_token_is(vb_token_after(self->token), "="))
        return parse_named_argument(self, call);
    if (call->callee.noise && self->token.kind != VB_TOKEN_END)
        return vb_scope_fail(self->scope, place_of(self, self->token),
                             "arguments of a noise need names, as in %s(%s)", call->callee.name,
                             call->callee.noise->walk == VB_WALK_VOXELS ? "seed=1"
                             : vb_token_is(self->token, "p")            ? "at=p"
                                                                        : "cells=8");
    if (call->named && self->token.kind != VB_TOKEN_END)
        return vb_scope_fail(self->scope, place_of(self, self->token),
                             "an argument without a name cannot follow a named one");
    call->unnamed++;
    return parse_expression(self);
}

static bool check_count(parser *self, const open_call *call)
{
    const vb_function *function = call->callee.function;
    if (call->unnamed >= function->least && call->unnamed <= function->most)
        return true;
    return vb_scope_fail(self->scope, place_of(self, call->name),
                         "%s(%s) takes %u argument%s%s, but got %u", function->name,
                         function->arguments, function->most, function->most == 1 ? "" : "s",
                         function->keyword ? " without a name" : "", call->unnamed);
}

static bool parse_call(parser *self, vb_token name)
{
    const vb_glsl_function *glsl = vb_scope_glsl(self->scope, name);
    open_call call = {.name = name,
                      .callee = glsl ? (vb_callee){.name = glsl->key} : vb_callee_find(name)};
    if (!call.callee.name)
        return fail_unknown_function(self, name);
    while (!accept(self, ")")) {
        if (!parse_argument(self, &call))
            return false;
        if (!vb_token_is(self->token, ")") && !accept(self, ","))
            return fail_expected(self, "',' or ')'");
    }
    vb_step step = {
        .kind = VB_STEP_CALL, .count = call.unnamed + call.named, .callee = call.callee};
    if (glsl) {
        step.kind = VB_STEP_GLSL;
        step.index = (uint32_t)(glsl - self->scope->glsl);
    }
    return (glsl || check_count(self, &call)) && emit(self, name, step);
}

static bool parse_list(parser *self)
{
    vb_token bracket = take(self);
    uint32_t count = 0;
    vb_token tight_zero = {0};
    bool spaced = false;
    do {
        vb_token first = self->token;
        if (!parse_expression(self))
            return false;
        count++;
        // A list may be any length, so no later check would catch [1, 0,5].
        if (strncmp(first.start, "0,", 2) == 0 && vb_is_digit(first.start[2]))
            tight_zero = first;
        spaced |= vb_token_is(self->token, ",") && vb_is_space(self->token.start[1]);
        if (tight_zero.start && spaced)
            return vb_scope_fail(self->scope, place_of(self, tight_zero),
                                 "this may be one number or two; for two, put a space after the "
                                 "comma");
        if (!vb_token_is(self->token, "]") && !accept(self, ","))
            return fail_expected(self, "',' or ']'");
    } while (!accept(self, "]"));
    return emit(self, bracket, (vb_step){.kind = VB_STEP_LIST, .count = count});
}

static bool parse_primary(parser *self)
{
    if (self->token.kind == VB_TOKEN_NUMBER)
        return parse_number(self, false);
    if (self->token.kind == VB_TOKEN_NAME) {
        vb_token name = take(self);
        return accept(self, "(") ? parse_call(self, name) : parse_name(self, name);
    }
    if (vb_token_is(self->token, "["))
        return parse_list(self);
    if (!accept(self, "("))
        return fail_expected(self, "a value");
    return parse_expression(self) && (accept(self, ")") || fail_expected(self, "')'"));
}

static bool parse_swizzle(parser *self)
{
    static const char *const sets[] = {"xyzw", "rgba", "stpq"};
    if (self->token.kind != VB_TOKEN_NAME)
        return fail_expected(self, "components such as x or rgb");
    vb_token token = take(self);
    for (size_t set = 0; set < VB_COUNT(sets) && token.length <= 4; set++) {
        if (strspn(token.start, sets[set]) < token.length)
            continue;
        vb_step step = {.kind = VB_STEP_SWIZZLE, .count = (uint32_t)token.length};
        for (uint32_t i = 0; i < step.count; i++)
            step.index |= (uint32_t)(strchr(sets[set], token.start[i]) - sets[set]) << (2 * i);
        return emit(self, token, step);
    }
    return vb_scope_fail(self->scope, place_of(self, token),
                         "'.%.*s' is not a swizzle: use one to four of xyzw, or of rgba",
                         vb_token_shown(token), token.start);
}

static bool parse_operand(parser *self)
{
    vb_token first = self->token;
    const vb_function *negate = NULL;
    while (vb_token_is(self->token, "-") || vb_token_is(self->token, "+")) {
        const vb_function *sign = vb_operator_find(take(self), VB_LEVEL_PREFIX);
        if (sign)
            negate = negate ? NULL : sign;
    }
    bool literal = self->token.kind == VB_TOKEN_NUMBER;
    if (!(literal ? parse_number(self, negate != NULL) : parse_primary(self)))
        return false;
    while (accept(self, "."))
        if (!parse_swizzle(self))
            return false;
    return literal || !negate || emit_operator(self, first, negate);
}

static bool parse_level(parser *self, unsigned level)
{
    if (level == VB_LEVEL_PREFIX)
        return parse_operand(self);
    if (!parse_level(self, level + 1))
        return false;
    for (bool first = true;; first = false) {
        const vb_function *function = vb_operator_find(self->token, level);
        if (!function)
            return true;
        vb_token token = take(self);
        if (level == VB_LEVEL_COMPARISON && !first)
            return vb_scope_fail(self->scope, place_of(self, token),
                                 "comparisons do not chain; write (a < b) * (b < c)");
        if (!parse_level(self, level + 1))
            return false;
        emit_operator(self, token, function);
    }
}

static bool parse_expression(parser *self)
{
    if (self->depth > VB_MAX_NESTING)
        return vb_scope_fail(self->scope, place_of(self, self->token),
                             "brackets are nested too deeply: the limit is %d", VB_MAX_NESTING);
    self->depth++;
    bool ok = parse_level(self, VB_LEVEL_COMPARISON);
    self->depth--;
    return ok;
}

bool vb_parse(vb_scope *scope, const char *text, const void *origin, const char *own_name,
              vb_expression *expression)
{
    *expression = (vb_expression){.origin = origin};
    parser self = {scope, text, own_name, expression, vb_token_read(text), 0};
    return parse_expression(&self) &&
           (self.token.kind == VB_TOKEN_END || fail_expected(&self, "an operator"));
}
