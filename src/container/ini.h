// Edits one key of an INI file, and leaves every other byte as it is.
#pragma once

#include "base/text.h"

#include <stdbool.h>

// Whether the section has the key with exactly this value.
bool vb_ini_has(const vb_text *ini, const char *section, const char *key, const char *value);

// Adds the key, and the section, where they are missing.
void vb_ini_set(vb_text *ini, const char *section, const char *key, const char *value);
