// A growing string, for text of bounded size. Start from {0}.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct {
    char *data; // NUL-terminated once anything was added
    size_t length;
    size_t capacity;
} vb_text;

void vb_text_append(vb_text *text, const char *bytes, size_t length);
void vb_text_printf(vb_text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void vb_text_free(vb_text *text);

// A text that cannot grow is left short, and that is counted. Take the count before some work, and
// check it before trusting the results.
unsigned vb_text_failures(void);
bool vb_text_check(unsigned earlier_failures, vb_error *error);

// The bytes of the well-formed UTF-8 character that starts here, or 0.
size_t vb_utf8_length(const char *text);

// A new string, to be released with free().
char *vb_string_printf(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Releases an stb_ds array of such strings.
void vb_strings_free(char **strings);
