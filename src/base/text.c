#include "base/text.h"

#include "base/memory.h"

#include <stb_ds.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static atomic_uint failures;

unsigned vb_text_failures(void)
{
    return failures;
}

bool vb_text_check(unsigned earlier_failures, vb_error *error)
{
    return failures == earlier_failures || vb_fail(error, VB_FAILED, "out of memory");
}

// Makes room for `length` more bytes and the terminator, and returns where they go, or NULL.
static char *extend(vb_text *text, size_t length)
{
    size_t needed = text->length + length + 1;
    if (!text->data || needed > text->capacity) {
        size_t capacity = VB_MAX(needed, 2 * text->capacity);
        char *grown = realloc(text->data, capacity);
        if (!grown) {
            failures++;
            text->data = text->data ? text->data : calloc(1, 1);
            return NULL;
        }
        text->data = grown;
        text->capacity = capacity;
    }
    char *end = text->data + text->length;
    text->length += length;
    end[length] = '\0';
    return end;
}

void vb_text_append(vb_text *text, const char *bytes, size_t length)
{
    char *end = extend(text, length);
    if (end && length > 0)
        memcpy(end, bytes, length);
}

__attribute__((format(printf, 2, 0))) static void append_formatted(vb_text *text,
                                                                   const char *format, va_list list)
{
    va_list measuring;
    va_copy(measuring, list);
    int measured = vsnprintf(NULL, 0, format, measuring);
    va_end(measuring);
    failures += measured < 0;
    size_t length = (size_t)VB_MAX(measured, 0);
    char *end = extend(text, length);
    if (end)
        vsnprintf(end, length + 1, format, list);
}

void vb_text_printf(vb_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    append_formatted(text, format, arguments);
    va_end(arguments);
}

void vb_text_free(vb_text *text)
{
    free(text->data);
    *text = (vb_text){0};
}

size_t vb_utf8_length(const char *text)
{
    static const uint32_t least_code[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4)
        return bytes[0] < 0x80;
    size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least_code[length] && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

char *vb_string_printf(const char *format, ...)
{
    vb_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    append_formatted(&text, format, arguments);
    va_end(arguments);
    return text.data;
}

void vb_strings_free(char **strings)
{
    for (size_t i = 0; i < arrlenu(strings); i++)
        free(strings[i]);
    arrfree(strings);
}
