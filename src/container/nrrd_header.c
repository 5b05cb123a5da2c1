// Splits a NRRD header into fields and words, after Teem's "Definition of NRRD File Format".
#include "container/nrrd.h"
#include "container/table.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const field_names[VB_NRRD_FIELD_COUNT] = {
    [VB_NRRD_TYPE] = "|type|",
    [VB_NRRD_DIMENSION] = "|dimension|",
    [VB_NRRD_SIZES] = "|sizes|",
    [VB_NRRD_ENCODING] = "|encoding|",
    [VB_NRRD_ENDIAN] = "|endian|",
    [VB_NRRD_KINDS] = "|kinds|",
    [VB_NRRD_DIRECTIONS] = "|space directions|",
    [VB_NRRD_DATA_FILE] = "|data file|datafile|",
    [VB_NRRD_LINE_SKIP] = "|line skip|lineskip|",
    [VB_NRRD_BYTE_SKIP] = "|byte skip|byteskip|",
    [VB_NRRD_SPACE] = "|space|",
    [VB_NRRD_SPACE_DIMENSION] = "|space dimension|",
    [VB_NRRD_ORIGIN] = "|space origin|",
    [VB_NRRD_SPACE_UNITS] = "|space units|",
    [VB_NRRD_FRAME] = "|measurement frame|",
    [VB_NRRD_SPACINGS] = "|spacings|",
    [VB_NRRD_AXIS_MINS] = "|axis mins|axismins|",
    [VB_NRRD_AXIS_MAXS] = "|axis maxs|axismaxs|",
    [VB_NRRD_CENTERS] = "|centers|centerings|",
    [VB_NRRD_UNITS] = "|units|",
};

static bool is_among(const char *names, const char *word, size_t length)
{
    for (const char *at = names; at && at[1]; at = strchr(at + 1, '|'))
        if (strcspn(at + 1, "|") == length && strncasecmp(at + 1, word, length) == 0)
            return true;
    return false;
}

bool vb_nrrd_field_is(const vb_nrrd_header *header, vb_nrrd_field field, const char *names)
{
    const char *value = header->fields[field];
    return value && is_among(names, value, strlen(value));
}

vb_nrrd_token vb_nrrd_word(const vb_nrrd_header *header, vb_nrrd_field field, unsigned index)
{
    vb_nrrd_token word = {header->fields[field] ? header->fields[field] : "", 0};
    for (unsigned i = 0; i <= index; i++) {
        word.text += word.length;
        word.text += strspn(word.text, " \t");
        const char *close = NULL;
        if (*word.text == '(' || *word.text == '"')
            close = strchr(word.text + 1, *word.text == '(' ? ')' : '"');
        word.length = close ? (size_t)(close + 1 - word.text) : strcspn(word.text, " \t");
    }
    return word;
}

bool vb_nrrd_word_is(const vb_nrrd_header *header, vb_nrrd_field field, unsigned index,
                     const char *names)
{
    vb_nrrd_token word = vb_nrrd_word(header, field, index);
    return is_among(names, word.text, word.length);
}

bool vb_nrrd_fail(const vb_nrrd_header *header, vb_nrrd_field field, const char *problem,
                  vb_error *error)
{
    const char *name = field_names[field] + 1;
    return vb_read_fail(header->file, error, "its field '%.*s' %s", (int)strcspn(name, "|"), name,
                        problem);
}

bool vb_nrrd_integers(const vb_nrrd_header *header, vb_nrrd_field field, int64_t *numbers,
                      int64_t count, vb_error *error)
{
    const char *at = header->fields[field];
    for (int64_t i = 0; at && i < count; i++) {
        char *end;
        numbers[i] = strtoll(at, &end, 10);
        if (end == at || numbers[i] < (field == VB_NRRD_BYTE_SKIP ? -1 : 0) ||
            numbers[i] == INT64_MAX)
            return vb_nrrd_fail(header, field, "lacks a number, or has one out of range", error);
        at = end;
    }
    return !at || *at == '\0' || vb_nrrd_fail(header, field, "has more than it should", error);
}

static char *unescaped(const char *text)
{
    static const char escapes[] = "\\nr";
    char *result = vb_string_printf("%s", text);
    char *to = result;
    for (; *text; text++) {
        const char *escape = text[0] == '\\' && text[1] ? strchr(escapes, text[1]) : NULL;
        *to++ = *(escape ? &"\\\n\r"[escape - escapes] : text);
        text += escape != NULL;
    }
    *to = '\0';
    return result;
}

static void take_line(vb_nrrd_header *header, const char *line)
{
    const char *colon = strchr(line, ':');
    if (!colon || line[0] == '#')
        return;
    size_t name_length = (size_t)(colon - line);
    if (colon[1] == '=') {
        if (!header->recipe && is_among("|" VB_RECIPE_KEY "|", line, name_length))
            header->recipe = unescaped(colon + 2);
        if (!header->vectors && is_among("|" VB_VECTORS_KEY "|", line, name_length))
            header->vectors = unescaped(colon + 2);
        return;
    }
    const char *value = colon + 1 + strspn(colon + 1, " \t");
    size_t length = strlen(value);
    while (length > 0 && isspace((unsigned char)value[length - 1]))
        length--;
    for (unsigned i = 0; i < VB_NRRD_FIELD_COUNT; i++)
        if (!header->fields[i] && is_among(field_names[i], line, name_length))
            header->fields[i] = vb_string_printf("%.*s", (int)length, value);
}

bool vb_nrrd_header_read(vb_nrrd_header *header, vb_scanner *scanner, vb_error *error)
{
    header->file = scanner->file;
    vb_text line = {0};
    bool ok = true;
    while ((ok = vb_scanner_line(scanner, &line, error)) && line.length > 0)
        take_line(header, line.data);
    vb_text_free(&line);
    for (vb_nrrd_field field = VB_NRRD_TYPE; ok && field <= VB_NRRD_ENCODING; field++)
        ok = header->fields[field] || vb_nrrd_fail(header, field, "is missing", error);
    int64_t dimension = 0;
    if (!ok || !vb_nrrd_integers(header, VB_NRRD_DIMENSION, &dimension, 1, error))
        return false;
    if (dimension < 1 || dimension > 4)
        return vb_nrrd_fail(header, VB_NRRD_DIMENSION, "must be 1 to 4", error);
    header->dimension = (unsigned)dimension;
    return vb_nrrd_integers(header, VB_NRRD_SIZES, header->sizes, dimension, error);
}

void vb_nrrd_header_free(vb_nrrd_header *header)
{
    for (unsigned i = 0; i < VB_NRRD_FIELD_COUNT; i++)
        free(header->fields[i]);
    free(header->recipe);
    free(header->vectors);
}
