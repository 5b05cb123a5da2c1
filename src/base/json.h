#pragma once

#include "base/text.h"

// Appends the string with its quotes, or null for NULL. A byte that is not UTF-8 becomes U+FFFD.
void vb_json_string(vb_text *json, const char *string);
