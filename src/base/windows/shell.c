#include "base/shell.h"

#include <ctype.h>
#include <string.h>

// PowerShell takes U+2018 to U+201E for quotes too: the first four for ', and the rest for ".
static bool is_curly_quote(const char *at, unsigned char last)
{
    return strncmp(at, "\xE2\x80", 2) == 0 && (unsigned char)at[2] >= 0x98 &&
           (unsigned char)at[2] <= last;
}

static void append_for_powershell(vb_text *command, const char *word)
{
    vb_text_printf(command, "'");
    for (const char *at = word; *at; at++) {
        if (*at == '\'' || is_curly_quote(at, 0x9B))
            vb_text_printf(command, "'");
        vb_text_append(command, at, 1);
    }
    vb_text_printf(command, "'");
}

void vb_shell_append_word(vb_text *command, const char *word)
{
    // PowerShell splits a bare word like -a.b in two.
    bool is_plain = *word && !(word[0] == '-' && strpbrk(word, ".:"));
    // cmd expands %NAME% even between double quotes.
    bool suits_both = strchr(word, '%') == strrchr(word, '%');
    for (const char *at = word; *at; at++) {
        is_plain &= isalnum((unsigned char)*at) || strchr("_-+=.:/\\", *at);
        suits_both &= !strchr("$`\"\r\n", *at) && !is_curly_quote(at, 0x9E);
    }
    if (is_plain) {
        vb_text_printf(command, "%s", word);
    } else if (suits_both) {
        // Backslashes before the closing quote would escape it, unless they are doubled.
        const char *backslashes = word + strlen(word);
        while (backslashes > word && backslashes[-1] == '\\')
            backslashes--;
        vb_text_printf(command, "\"%s%s\"", word, backslashes);
    } else {
        append_for_powershell(command, word);
    }
}
