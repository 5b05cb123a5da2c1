// A preset file or a command-line argument as it was typed, and errors that point into it.
#pragma once

#include "base/error.h"
#include "base/text.h"

typedef struct {
    const char *label; // the file name in messages
    vb_text text;      // UTF-8 without a byte-order mark; every line ends in "\n" alone
    bool is_yaml;      // false for a command-line argument
} vb_user_text;

// From 0, in characters, as libyaml counts them.
typedef struct {
    size_t line;
    size_t column;
} vb_text_position;

// Appends `bytes` as UTF-8 with plain line breaks. UTF-16 is known by its byte-order mark.
void vb_user_text_decode(const char *bytes, size_t length, vb_text *text);

const char *vb_user_text_at(const vb_user_text *source, vb_text_position position);
vb_text_position vb_user_text_position(const vb_user_text *source, const char *at);

// Records VB_BAD_INPUT as "file:line:column: error: message", the line, and a caret. Where the
// line shows a likely cause, such as typographic quotes, a note follows. Returns false.
bool vb_user_text_fail(const vb_user_text *source, const char *at, const char *message,
                       vb_error *error);
// Adds a note to the error that was just recorded.
void vb_error_note(vb_error *error, const char *note);
