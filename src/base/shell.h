// Commands that are printed for the user to paste.
#pragma once

#include "base/text.h"

// Appends one word, quoted only where it must be: for sh, or on Windows for both PowerShell and
// cmd. A word that those two cannot read alike, such as one with a $, is quoted for PowerShell.
void vb_shell_append_word(vb_text *command, const char *word);
