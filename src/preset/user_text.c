#include "preset/user_text.h"

#include "base/memory.h"
#include "expr/lexer.h"

#include <stdio.h>
#include <string.h>

enum { SHOWN_BEFORE = 100, SHOWN_AFTER = 60 }; // characters round the caret of a long line

static bool starts_with(const char *text, const char *end, const char *prefix)
{
    size_t length = strlen(prefix);
    return (size_t)(end - text) >= length && memcmp(text, prefix, length) == 0;
}

static void append_utf16(const char *bytes, size_t length, vb_text *text)
{
    const unsigned char *data = (const unsigned char *)bytes;
    unsigned high = data[0] == 0xFF;
    for (size_t i = 2; i + 1 < length; i += 2) {
        unsigned unit = (unsigned)data[i + high] << 8 | data[i + 1 - high];
        if (unit >= 0xD800 && unit < 0xDC00)
            continue;
        if (unit >= 0xDC00 && unit < 0xE000) // a pair is one column, shown as U+FFFD
            unit = 0xFFFD;
        char tail[] = {(char)(0x80 | (unit >> 6 & 0x3F)), (char)(0x80 | (unit & 0x3F))};
        unsigned tails = (unsigned)(unit >= 0x80) + (unit >= 0x800);
        char lead = (char)((tails == 2 ? 0xE0 : tails * 0xC0) | unit >> (6 * tails));
        vb_text_append(text, &lead, 1);
        vb_text_append(text, tail + 2 - tails, tails);
    }
}

// The length of the line break at `text`, of any kind that YAML 1.1 knows, or 0.
static size_t line_break(const char *text, const char *end)
{
    static const char *const breaks[] = {"\r\n", "\r", "\xC2\x85", "\u2028", "\u2029"};
    for (size_t i = 0; i < VB_COUNT(breaks); i++)
        if (*text == *breaks[i] && starts_with(text, end, breaks[i]))
            return strlen(breaks[i]);
    return 0;
}

void vb_user_text_decode(const char *bytes, size_t length, vb_text *text)
{
    const char *end = bytes + length;
    vb_text wide = {0};
    if (starts_with(bytes, end, "\xFF\xFE") || starts_with(bytes, end, "\xFE\xFF")) {
        vb_text_append(&wide, "", 0);
        append_utf16(bytes, length, &wide);
        bytes = wide.data;
        end = bytes + wide.length;
    } else if (starts_with(bytes, end, "\uFEFF")) {
        bytes += 3;
    }
    vb_text_append(text, "", 0);
    while (bytes < end) {
        size_t skipped = line_break(bytes, end);
        const char *byte = *bytes ? bytes : "\x7F";
        vb_text_append(text, skipped ? "\n" : byte, 1);
        bytes += VB_MAX(skipped, 1);
    }
    vb_text_free(&wide);
}

static const char *forward(const char *text, size_t characters)
{
    for (; characters > 0 && *text && *text != '\n'; characters--)
        do
            text++;
        while (vb_is_utf8_tail(*text));
    return text;
}

const char *vb_user_text_at(const vb_user_text *source, vb_text_position position)
{
    const char *at = source->text.data;
    for (; position.line > 0 && *at; at++)
        position.line -= *at == '\n';
    return forward(at, position.column);
}

vb_text_position vb_user_text_position(const vb_user_text *source, const char *at)
{
    vb_text_position position = {0};
    for (const char *c = source->text.data; c < at; c++)
        if (*c == '\n')
            position = (vb_text_position){.line = position.line + 1};
        else
            position.column += !vb_is_utf8_tail(*c);
    return position;
}

// Control characters would act on the terminal.
static void append_printable(vb_text *text, const char *from, const char *to)
{
    for (; from < to; from++) {
        bool control = (unsigned char)*from < ' ' || *from == '\x7F';
        const char *stand_in = vb_is_space(*from) ? " " : "?";
        vb_text_append(text, control ? stand_in : from, 1);
    }
}

static const char *odd_character_note(const char *at, const char *end)
{
    static const char quotes[] = "this line has typographic quotes; type plain \" or ' instead";
    static const char dash[] = "this line has a typographic dash; type a plain - instead";
    static const char space[] = "this line has a no-break or wide space; type a plain one instead";
    static const char *const notes[][2] = {
        {"\u2018", quotes},
        {"\u2019", quotes},
        {"\u201C", quotes},
        {"\u201D", quotes},
        {"\u201E", quotes},
        {"\u00AB", quotes},
        {"\u2212", dash},
        {"\u2013", dash},
        {"\u2014", dash},
        {"\u00A0", space},
        {"\u202F", space},
        {"\u3000", space},
        {"\u200B", "this line has an invisible zero-width space; type the line again"},
        {"\uFEFF", "this line has an invisible byte-order mark; type the line again"},
        {"\u00D7", "this line has a multiplication sign; type x in a size, or * to multiply"},
    };
    for (size_t i = 0; i < VB_COUNT(notes); i++)
        if (starts_with(at, end, notes[i][0]))
            return notes[i][1];
    return NULL;
}

// Whether the comma has digits on both sides, and is not one of a run such as 1,2,3 or 0.5,1.
static bool is_decimal_comma(const char *line, const char *comma)
{
    const char *before = comma;
    while (before > line && vb_is_digit(before[-1]))
        before--;
    const char *after = comma + 1 + strspn(comma + 1, "0123456789");
    if (before == comma || after == comma + 1 || *after == '.')
        return false;
    bool joined_before = before > line && (before[-1] == '.' || before[-1] == ',');
    bool joined_after = after[0] == ',' && vb_is_digit(after[1]);
    return *before == '0' || !(joined_before || joined_after);
}

static const char *likely_cause(const vb_user_text *source, const char *line, const char *end)
{
    if (source->is_yaml && memchr(line, '\t', strspn(line, " \t")))
        return "this line is indented with a tab; YAML takes only spaces";
    if (starts_with(line, end, "```"))
        return "this line is a Markdown code fence; remove it and the one that closes it";
    const char *note = NULL;
    for (const char *c = line; c < end; c++) {
        if (c[0] == ' ' && c[1] == '#')
            break;
        if ((unsigned char)*c >= 0xC0 && odd_character_note(c, end))
            return odd_character_note(c, end);
        if (*c == ',' && is_decimal_comma(line, c))
            note = "if this line has a decimal comma, write a point instead: 0.5, not 0,5";
    }
    return note;
}

bool vb_user_text_fail(const vb_user_text *source, const char *at, const char *message,
                       vb_error *error)
{
    if (error->status != VB_OK)
        return false;
    vb_text_position position = vb_user_text_position(source, at);
    const char *line = vb_user_text_at(source, (vb_text_position){.line = position.line});
    const char *end = line + strcspn(line, "\n");
    size_t hidden = position.column > SHOWN_BEFORE ? position.column - SHOWN_BEFORE : 0;
    const char *last = forward(at, SHOWN_AFTER);

    vb_text text = {0};
    vb_text_printf(&text, "%s:%zu:%zu: error: ", source->label, position.line + 1,
                   position.column + 1);
    append_printable(&text, message, message + strlen(message));
    vb_text_printf(&text, "\n%s", hidden ? "..." : "");
    append_printable(&text, forward(line, hidden), last);
    vb_text_printf(&text, "%s\n%*s^", last < end ? "..." : "",
                   (int)(position.column - hidden) + (hidden ? 3 : 0), "");
    vb_fail(error, VB_BAD_INPUT, "%s", text.data);
    vb_text_free(&text);
    error->located = true;

    const char *cause = likely_cause(source, line, end);
    if (cause)
        vb_error_note(error, cause);
    return false;
}

void vb_error_note(vb_error *error, const char *note)
{
    size_t length = strlen(error->message);
    snprintf(error->message + length, sizeof error->message - length, "\nnote: %s", note);
}
