#include "preset/strip_glsl.h"

#include "expr/lexer.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

// A definition or prototype.
typedef struct {
    const char *start;
    const char *end;
    ptrdiff_t namesake; // an earlier function of the same name, or -1
    bool kept;
} function;

typedef struct {
    char *key;
    ptrdiff_t value; // the last function of that name, or -1 once they are all kept
} function_name;

// The lists are stb_ds arrays.
typedef struct {
    function *functions;
    function_name *names; // stb_ds string map
    ptrdiff_t *pending;   // kept functions whose bodies have not been searched yet
    bool keep_all;

    // Where the scan is.
    int brackets;
    int *conditionals; // `brackets` at each open #if
    bool in_declaration;
    const char *function_start; // NULL unless the declaration is a function that could be cut out
    vb_token function_name;
    size_t function_conditionals; // those that were open at its start
} program;

static const char *line_end(const char *text)
{
    return text + strcspn(text, "\n");
}

static const char *next_line(const char *text)
{
    const char *end = line_end(text);
    return end + (*end != '\0');
}

// As the preprocessor does: continued lines are joined first, and then a comment is a space.
static char *without_comments(const char *code)
{
    char *text = vb_string_printf("%s", code);
    char *to = text;
    for (const char *from = code; *from; from++) {
        if (from[0] == '\\' && from[1] == '\n')
            from++;
        else if (strncmp(from, "\uFEFF", 3) == 0) // loading would drop one that came to be first
            from += 2;
        else
            *to++ = *from;
    }
    *to = '\0';
    to = text;
    for (const char *from = text; *from;) {
        if (from[0] == '/' && from[1] == '/') {
            from = line_end(from);
        } else if (from[0] == '/' && from[1] == '*') {
            for (from += 2; *from && !(from[0] == '*' && from[1] == '/');)
                from++;
            from += *from ? 2 : 0;
            *to++ = ' ';
        } else {
            *to++ = *from++;
        }
    }
    *to = '\0';
    return text;
}

typedef enum { NOT_CONDITIONAL, OPENS, CONTINUES, CLOSES } conditional;

static conditional conditional_of(const char *line)
{
    line += strcspn(line, "#\n");
    vb_token word = vb_token_read(*line == '#' ? line + 1 : "");
    if (word.kind != VB_TOKEN_NAME || word.start > line_end(line))
        return NOT_CONDITIONAL;
    if (vb_token_is(word, "endif"))
        return CLOSES;
    if (vb_token_is(word, "else") || vb_token_is(word, "elif"))
        return CONTINUES;
    bool opens =
        vb_token_is(word, "if") || vb_token_is(word, "ifdef") || vb_token_is(word, "ifndef");
    return opens ? OPENS : NOT_CONDITIONAL;
}

static bool is_if_0(const char *line)
{
    if (conditional_of(line) != OPENS || line[strspn(line, " \t")] != '#')
        return false;
    vb_token condition = vb_token_after(vb_token_after(vb_token_read(line)));
    return vb_token_is(condition, "0") && vb_token_after(condition).start >= line_end(line);
}

// The #elif, #else or #endif that ends the branch which starts at `line`.
static const char *end_of_branch(const char *line)
{
    for (unsigned depth = 0; *line; line = next_line(line)) {
        conditional kind = conditional_of(line);
        if (depth == 0 && kind >= CONTINUES)
            break;
        depth += kind == OPENS;
        depth -= kind == CLOSES;
    }
    return line;
}

// Also drops blank lines, tabs and the spaces that end a line, any of which can make libyaml write
// the code as one quoted line.
static void append_live_lines(const char *line, vb_text *text)
{
    vb_text_append(text, "", 0);
    while (*line) {
        const char *next = is_if_0(line) ? end_of_branch(next_line(line)) : next_line(line);
        if (is_if_0(line) && conditional_of(next) == CLOSES) {
            line = next_line(next);
            continue;
        }
        const char *end = line_end(line);
        while (end > line && vb_is_space(end[-1]))
            end--;
        for (const char *c = line; c < end; c++)
            vb_text_append(text, *c == '\t' ? "    " : c, *c == '\t' ? 4 : 1);
        if (end > line) // a stray backslash must not come to continue its line
            vb_text_printf(text, "%s\n", end[-1] == '\\' ? " " : "");
        line = next;
    }
}

static int bracket_change(vb_token token)
{
    return (vb_token_is(token, "{") || vb_token_is(token, "(")) -
           (vb_token_is(token, "}") || vb_token_is(token, ")"));
}

static void scan_directive(program *self, const char *line)
{
    const char *end = line_end(line);
    int brackets = 0;
    for (vb_token token = vb_token_read(line); token.start < end; token = vb_token_after(token)) {
        brackets += bracket_change(token);
        self->keep_all |= strncmp(token.start, "##", 2) == 0;
    }
    self->keep_all |= brackets != 0;

    conditional kind = conditional_of(line);
    size_t open = arrlenu(self->conditionals);
    // Only whole conditionals can be cut out with a function.
    if (kind == NOT_CONDITIONAL || (kind != OPENS && open == self->function_conditionals))
        self->function_start = NULL;
    if (kind == OPENS)
        arrput(self->conditionals, self->brackets);
    else if (kind != NOT_CONDITIONAL)
        self->keep_all |= open == 0 || self->conditionals[open - 1] != self->brackets;
    if (kind == CLOSES && open)
        arrsetlen(self->conditionals, open - 1);
}

// The name, if the declaration that starts at `token` is a function's; else an empty token.
static vb_token name_of_function(vb_token token)
{
    while (vb_token_is(token, "precise") || vb_token_is(token, "const") ||
           vb_token_is(token, "highp") || vb_token_is(token, "mediump") ||
           vb_token_is(token, "lowp"))
        token = vb_token_after(token);
    vb_token name = vb_token_after(token);
    if (vb_token_is(name, "[") && vb_token_is(vb_token_after(vb_token_after(name)), "]"))
        name = vb_token_after(vb_token_after(vb_token_after(name)));
    bool is_function = token.kind == VB_TOKEN_NAME && name.kind == VB_TOKEN_NAME &&
                       !vb_token_is(name, "layout") && vb_token_is(vb_token_after(name), "(");
    return is_function ? name : (vb_token){0};
}

static void add_function(program *self, const char *end)
{
    char *key =
        vb_string_printf("%.*s", (int)self->function_name.length, self->function_name.start);
    function added = {self->function_start, end, shget(self->names, key), false};
    shput(self->names, key, arrlen(self->functions));
    arrput(self->functions, added);
    free(key);
}

static void find_functions(program *self, const char *code)
{
    int parentheses = 0;
    for (vb_token token = vb_token_read(code); token.length; token = vb_token_after(token)) {
        if (vb_token_is(token, "#")) {
            scan_directive(self, token.start);
            token.length = (size_t)(line_end(token.start) - token.start);
            continue;
        }
        if (!self->in_declaration) {
            self->function_name = name_of_function(token);
            self->function_start = self->function_name.length ? token.start : NULL;
            self->function_conditionals = arrlenu(self->conditionals);
        }
        self->brackets += bracket_change(token);
        parentheses += vb_token_is(token, "(") - vb_token_is(token, ")");
        self->keep_all |= self->brackets < 0 || parentheses < 0 ||
                          (parentheses > 0 && (vb_token_is(token, "{") || vb_token_is(token, "}")));
        vb_token next = vb_token_after(token);
        bool ends_parameters = self->brackets == 0 && vb_token_is(token, ")");
        if (ends_parameters && !vb_token_is(next, "{") && !vb_token_is(next, ";"))
            self->function_start = NULL;
        self->in_declaration =
            self->brackets != 0 || !(vb_token_is(token, ";") || vb_token_is(token, "}"));
        if (!self->in_declaration && self->function_start &&
            self->function_conditionals == arrlenu(self->conditionals))
            add_function(self, token.start + 1);
    }
}

// Keeps the functions that the text from `start` to `end` names.
static void keep_named(program *self, const char *start, const char *end)
{
    if (!self->functions)
        return;
    for (vb_token token = vb_token_read(start); token.start < end; token = vb_token_after(token)) {
        if (token.kind != VB_TOKEN_NAME)
            continue;
        char *key = vb_string_printf("%.*s", (int)token.length, token.start);
        for (ptrdiff_t i = shget(self->names, key); i >= 0; i = self->functions[i].namesake) {
            self->functions[i].kept = true;
            arrput(self->pending, i);
            shput(self->names, key, -1);
        }
        free(key);
    }
}

static void append_needed(const char *code, const char *callers, vb_text *needed)
{
    program self = {0};
    sh_new_arena(self.names);
    shdefault(self.names, -1);
    find_functions(&self, code);

    keep_named(&self, callers, callers + strlen(callers));
    const char *rest = code;
    for (size_t i = 0; i < arrlenu(self.functions); rest = self.functions[i++].end)
        keep_named(&self, rest, self.functions[i].start);
    keep_named(&self, rest, rest + strlen(rest));
    while (arrlenu(self.pending)) {
        function reached = self.functions[arrpop(self.pending)];
        keep_named(&self, reached.start, reached.end);
    }

    rest = code;
    for (size_t i = 0; !self.keep_all && i < arrlenu(self.functions); i++) {
        if (self.functions[i].kept)
            continue;
        vb_text_append(needed, rest, (size_t)(self.functions[i].start - rest));
        rest = self.functions[i].end;
    }
    vb_text_append(needed, rest, strlen(rest));
    arrfree(self.functions);
    shfree(self.names);
    arrfree(self.pending);
    arrfree(self.conditionals);
}

void vb_strip_glsl(const char *code, const char *callers, vb_text *stripped)
{
    char *uncommented = without_comments(code);
    vb_text live = {0};
    vb_text needed = {0};
    append_live_lines(uncommented, &live);
    append_needed(live.data, callers, &needed);
    append_live_lines(needed.data, stripped);
    vb_text_free(&needed);
    vb_text_free(&live);
    free(uncommented);
}
