#include "expr/reference.h"

#include "expr/advice.h"
#include "expr/functions.h"

#include <string.h>

enum { SUMMARY_COLUMN = 28 };

// Ends the line that began at `start`.
static void finish_line(vb_text *text, size_t start, const char *summary)
{
    size_t width = text->length - start;
    if (*summary && width + 2 > SUMMARY_COLUMN) {
        vb_text_printf(text, "\n");
        width = 0;
    }
    vb_text_printf(text, "%*s%s\n", *summary ? (int)(SUMMARY_COLUMN - width) : 0, "", summary);
}

static void list_entry(vb_text *text, const char *name, const char *arguments, const char *summary)
{
    size_t start = text->length;
    vb_text_printf(text, "  %s", name);
    if (arguments)
        vb_text_printf(text, "(%s)", arguments);
    finish_line(text, start, summary);
}

void vb_functions_list(vb_text *text)
{
    vb_text_printf(text, "Noise, with named arguments that `volbake functions NAME` lists\n");
    for (size_t i = 0; i < vb_noise_count; i++)
        list_entry(text, vb_noises[i].name, "...", vb_noises[i].summary);
    for (size_t i = 0; i < vb_function_group_count; i++) {
        const vb_function_group *group = &vb_function_groups[i];
        vb_text_printf(text, "\n%s\n", group->title);
        for (const vb_function *f = group->functions; f < group->functions + group->count; f++)
            list_entry(text, f->name, f->arguments, f->summary);
    }
    vb_text_printf(text, "\nNames\n");
    for (size_t i = 0; i < VB_BUILTIN_NAMES; i++)
        list_entry(text, vb_variables[i].name, NULL, vb_variables[i].summary);
    vb_text_printf(text, "\nOperators\n");
    list_entry(text, "+ - * /", NULL, "On floats or each component");
    list_entry(text, "< <= > >= == !=", NULL, "1 where it holds, else 0");
    list_entry(text, "v.xy v.bgr", NULL, "Components of a vector or a source");
}

static void describe_keywords(vb_text *text, vb_callee callee)
{
    vb_keyword keywords[VB_MAX_KEYWORDS];
    size_t count = vb_callee_keywords(callee, keywords);
    if (count)
        vb_text_printf(text, "\nArguments%s\n",
                       callee.noise ? ", with their defaults (of several words, the first)" : "");
    for (const vb_keyword *keyword = keywords; keyword < keywords + count; keyword++) {
        size_t start = text->length;
        vb_text_printf(text, "  %s=%s", keyword->name,
                       keyword->default_text ? keyword->default_text : "");
        for (size_t i = 0; keyword->words && i < VB_MAX_WORDS && keyword->words[i]; i++)
            vb_text_printf(text, "%s%s", i ? "|" : "", keyword->words[i]);
        finish_line(text, start, keyword->summary);
    }
}

bool vb_function_describe(const char *name, vb_text *text, vb_error *error)
{
    vb_token token = {VB_TOKEN_NAME, name, strlen(name)};
    const vb_variable *variable = vb_variable_find(token);
    if (variable) {
        vb_text_printf(text, "%s\n  %s\n", name, variable->summary);
        return true;
    }
    vb_callee callee = vb_callee_find(token);
    if (!callee.function) {
        vb_hint hint = {.typed = name, .length = token.length};
        vb_callee_offer_all(&hint);
        const char *advice = vb_advice_for_function(token);
        return vb_fail(error, VB_BAD_INPUT, "unknown function '%s'%s", name,
                       *advice ? advice : hint.text);
    }
    vb_text_printf(text, "%s(%s)\n  %s\n", name, callee.noise ? "..." : callee.function->arguments,
                   callee.noise ? callee.noise->summary : callee.function->summary);
    describe_keywords(text, callee);
    return true;
}
