#include "expr/glsl_lexer.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

// In this order, "and" is the lesser of two, and "or" the greater.
typedef enum { NO, MAYBE, YES } truth;

typedef struct {
    truth defined;
    double number; // NaN unless it stands for one known whole number
} macro_value;

static const macro_value no_macro = {NO, 0};
static const macro_value unknown_macro = {MAYBE, NAN};

struct vb_glsl_macro {
    char *key;
    macro_value value;
};

struct vb_glsl_conditional {
    truth outside; // the code around it is on
    truth taken;   // this branch or an earlier one is chosen
    truth on;      // the code in this branch is on
};

enum { MOST_DIRECTIVE_TOKENS = 8 };

// The start of a directive, from its name on. The tokens past `count` are empty.
typedef struct {
    vb_token tokens[MOST_DIRECTIVE_TOKENS];
    size_t count;
} directive;

static bool is_continuation(const char *text)
{
    return text[0] == '\\' && text[1 + (text[1] == '\r')] == '\n';
}

// Skips white space, comments and continued lines. `ends_line` is set if a line ends among them.
static const char *skip_blanks(const char *text, bool *ends_line)
{
    for (bool in_line_comment = false; *text;) {
        if (is_continuation(text)) {
            text = strchr(text, '\n') + 1;
        } else if (*text == '\n') {
            *ends_line = true;
            in_line_comment = false;
            text++;
        } else if (in_line_comment || vb_is_space(*text) || (text[0] == '/' && text[1] == '/')) {
            in_line_comment |= *text++ == '/';
        } else if (text[0] == '/' && text[1] == '*') {
            for (text += 2; *text && !(text[0] == '*' && text[1] == '/');)
                text++;
            text += *text ? 2 : 0;
        } else {
            break;
        }
    }
    return text;
}

// Gives an empty token at the end of the text, and if `within_line` at the end of the line.
static vb_token take_token(const char **rest, bool within_line)
{
    bool ends_line = false;
    *rest = skip_blanks(*rest, &ends_line);
    vb_token token = vb_token_read(within_line && ends_line ? "" : *rest);
    *rest += token.length;
    return token;
}

bool vb_glsl_has_word(const char *text, const char *word)
{
    vb_token token;
    do
        token = take_token(&text, false);
    while (token.length && !vb_token_is(token, word));
    return token.length != 0;
}

static directive take_directive(vb_glsl_lexer *lexer)
{
    directive line = {0};
    for (size_t i = 0; i < MOST_DIRECTIVE_TOKENS; i++)
        line.tokens[i] = vb_token_read("");
    for (vb_token token; (token = take_token(&lexer->rest, true)).length; line.count++) {
        if (line.count < MOST_DIRECTIVE_TOKENS)
            line.tokens[line.count] = token;
    }
    return line;
}

static macro_value *find_macro(vb_glsl_lexer *lexer, vb_token name)
{
    char *key = vb_string_printf("%.*s", (int)name.length, name.start);
    if (!lexer->macros)
        sh_new_arena(lexer->macros);
    if (shgeti(lexer->macros, key) < 0) {
        // The driver and the generated program define macros too.
        bool is_foreign = strncmp(key, "GL_", 3) == 0 || strncmp(key, "__", 2) == 0 ||
                          strncmp(key, "VB_", 3) == 0 || strncmp(key, "vb_", 3) == 0;
        shput(lexer->macros, key, is_foreign ? unknown_macro : no_macro);
    }
    macro_value *value = &shgetp(lexer->macros, key)->value;
    free(key);
    return value;
}

// NaN unless it is a whole number in decimal digits.
static double whole_number(vb_token token)
{
    bool is_decimal = token.length && strspn(token.start, "0123456789") == token.length &&
                      (token.start[0] != '0' || token.length == 1);
    return is_decimal ? vb_token_number(token) : NAN;
}

static double operand(vb_glsl_lexer *lexer, vb_token token)
{
    return token.kind == VB_TOKEN_NAME ? find_macro(lexer, token)->number : whole_number(token);
}

static truth negate(truth value)
{
    return (truth)(YES - value);
}

static truth compare(double a, vb_token symbol, double b)
{
    static const char *const symbols[] = {"==", "!=", "<", "<=", ">", ">="};
    const bool holds[] = {a == b, a != b, (a < b), a <= b, (a > b), a >= b};
    for (size_t i = 0; i < VB_COUNT(symbols) && !isnan(a + b); i++) {
        if (vb_token_is(symbol, symbols[i]))
            return holds[i] ? YES : NO;
    }
    return MAYBE;
}

// The condition of an #if or #elif.
static truth evaluate(vb_glsl_lexer *lexer, const directive *line)
{
    bool negated = vb_token_is(line->tokens[1], "!");
    const vb_token *tokens = &line->tokens[1 + negated];
    size_t count = line->count - 1 - negated;
    truth result = MAYBE;
    if (vb_token_is(tokens[0], "defined") && count == (vb_token_is(tokens[1], "(") ? 4 : 2))
        result = find_macro(lexer, tokens[count / 2])->defined;
    else if (count == 1)
        result = compare(operand(lexer, tokens[0]), vb_token_read("!="), 0);
    else if (count == 3 && !negated)
        result = compare(operand(lexer, tokens[0]), tokens[1], operand(lexer, tokens[2]));
    return negated ? negate(result) : result;
}

static truth code_is_on(const vb_glsl_lexer *lexer)
{
    return arrlenu(lexer->conditionals) ? arrlast(lexer->conditionals).on : YES;
}

static void enter_branch(vb_glsl_conditional *conditional, truth condition)
{
    truth chosen = VB_MIN(condition, negate(conditional->taken));
    conditional->on = VB_MIN(conditional->outside, chosen);
    conditional->taken = VB_MAX(conditional->taken, condition);
}

static void open_conditional(vb_glsl_lexer *lexer, truth condition)
{
    vb_glsl_conditional conditional = {.outside = code_is_on(lexer), .taken = NO};
    enter_branch(&conditional, condition);
    arrput(lexer->conditionals, conditional);
}

static void set_macro(vb_glsl_lexer *lexer, vb_token name, macro_value value)
{
    if (code_is_on(lexer) != NO)
        *find_macro(lexer, name) = code_is_on(lexer) == YES ? value : unknown_macro;
}

static void follow_directive(vb_glsl_lexer *lexer)
{
    directive line = take_directive(lexer);
    vb_token word = line.tokens[0];
    vb_token name = line.tokens[1];
    bool is_open = arrlenu(lexer->conditionals) > 0;
    if (vb_token_is(word, "define"))
        set_macro(lexer, name,
                  (macro_value){YES, line.count == 3 ? whole_number(line.tokens[2]) : NAN});
    else if (vb_token_is(word, "undef"))
        set_macro(lexer, name, no_macro);
    else if (vb_token_is(word, "ifdef"))
        open_conditional(lexer, find_macro(lexer, name)->defined);
    else if (vb_token_is(word, "ifndef"))
        open_conditional(lexer, negate(find_macro(lexer, name)->defined));
    else if (vb_token_is(word, "if"))
        open_conditional(lexer, evaluate(lexer, &line));
    else if (is_open && vb_token_is(word, "elif"))
        enter_branch(&arrlast(lexer->conditionals), evaluate(lexer, &line));
    else if (is_open && vb_token_is(word, "else"))
        enter_branch(&arrlast(lexer->conditionals), YES);
    else if (is_open && vb_token_is(word, "endif"))
        (void)arrpop(lexer->conditionals);
}

vb_token vb_glsl_lexer_next(vb_glsl_lexer *lexer)
{
    for (;;) {
        vb_token token = take_token(&lexer->rest, false);
        if (vb_token_is(token, "#"))
            follow_directive(lexer);
        else if (token.kind == VB_TOKEN_END || code_is_on(lexer) != NO)
            return token;
    }
}

void vb_glsl_lexer_free(vb_glsl_lexer *lexer)
{
    shfree(lexer->macros);
    arrfree(lexer->conditionals);
}
