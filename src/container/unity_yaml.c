#include "container/unity_yaml.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *vb_unity_value(const char *text, const char *key)
{
    size_t length = strlen(key);
    for (; *(text += strspn(text, " \r\n")); text += strcspn(text, "\r\n"))
        if (strncmp(text, key, length) == 0 && text[length] == ':')
            return text + length + 1 + strspn(text + length + 1, " ");
    return NULL;
}

int64_t vb_unity_number(const char *text, const char *key, int64_t missing)
{
    const char *value = vb_unity_value(text, key);
    return value && *value && strchr("-0123456789", *value) ? strtoll(value, NULL, 10) : missing;
}

void vb_unity_set(vb_text *yaml, size_t from, int indent, const char *key, int64_t number)
{
    const char *text = yaml->data;
    const char *value = vb_unity_value(text + from, key);
    const char *end = value ? value : text + from;
    end += strcspn(end, "\r\n");
    vb_text edited = {0};
    if (value)
        vb_text_printf(&edited, "%.*s%s", (int)(value - text), text, value[-1] == ' ' ? "" : " ");
    else
        vb_text_printf(&edited, "%.*s%s%*s%s: ", (int)(end - text), text,
                       *end == '\r' ? "\r\n" : "\n", indent, "", key);
    vb_text_printf(&edited, "%" PRId64 "%s", number, end);
    vb_text_free(yaml);
    *yaml = edited;
}

// clang-format off
static const vb_pixel_format_code texture_formats[] = {
    {63, VB_U8, "r"},  {62, VB_U8, "rg"},  {3, VB_U8, "rgb"},   {4, VB_U8, "rgba"},
    {9, VB_U16, "r"},  {72, VB_U16, "rg"}, {73, VB_U16, "rgb"}, {74, VB_U16, "rgba"},
    {15, VB_F16, "r"}, {16, VB_F16, "rg"}, {17, VB_F16, "rgba"},
    {18, VB_F32, "r"}, {19, VB_F32, "rg"}, {20, VB_F32, "rgba"},
    {26, VB_BC4, "r"}, {27, VB_BC5, "rg"},
    {1, VB_U8, "a"},   {5, VB_U8, "argb"}, {14, VB_U8, "bgra"},
};
// clang-format on

uint32_t vb_unity_texture_format(const vb_format *format)
{
    return vb_pixel_format_code_of(texture_formats, VB_COUNT(texture_formats), format);
}

bool vb_unity_texture_encoding(uint32_t code, vb_pixel_format *encoding)
{
    return vb_pixel_format_from_code(texture_formats, VB_COUNT(texture_formats), code, encoding);
}
