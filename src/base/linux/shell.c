#include "base/shell.h"

#include <ctype.h>
#include <string.h>

void vb_shell_append_word(vb_text *command, const char *word)
{
    bool is_plain = *word;
    for (const char *at = word; *at; at++)
        is_plain &= isalnum((unsigned char)*at) || strchr("_-+=.,:/@%", *at);
    if (is_plain) {
        vb_text_printf(command, "%s", word);
        return;
    }
    vb_text_printf(command, "'");
    for (const char *at = word; *at; at++)
        vb_text_printf(command, *at == '\'' ? "'\\'%c" : "%c", *at);
    vb_text_printf(command, "'");
}
