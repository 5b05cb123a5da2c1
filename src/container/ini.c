#include "container/ini.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

// Offsets into the text.
typedef struct {
    bool has_section;
    bool has_key;
    size_t start,
        end; // of the key's value; without the key, both are where the section's text ends
} location;

static bool is_section(const char *line, const char *section)
{
    size_t length = strlen(section);
    return line[0] == '[' && strncmp(line + 1, section, length) == 0 && line[length + 1] == ']';
}

// NULL if the line does not set the key.
static const char *value_in(const char *line, const char *key)
{
    if (strncmp(line, key, strlen(key)) != 0)
        return NULL;
    const char *sign = line + strlen(key) + strspn(line + strlen(key), " \t");
    return *sign == '=' ? sign + 1 + strspn(sign + 1, " \t") : NULL;
}

// Where a key is set twice, the last counts.
static location locate(const char *text, const char *section, const char *key)
{
    location found = {0};
    bool inside = false;
    const char *line = text + (strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0);
    for (; *(line += strspn(line, " \t\r\n")); line += strcspn(line, "\r\n")) {
        size_t end = (size_t)(line - text) + strcspn(line, "\r\n");
        if (line[0] == '[')
            inside = is_section(line, section);
        const char *value = inside ? value_in(line, key) : NULL;
        if (value)
            found = (location){true, true, (size_t)(value - text), end};
        else if (inside && !found.has_key)
            found = (location){true, false, end, end};
    }
    return found;
}

bool vb_ini_has(const vb_text *ini, const char *section, const char *key, const char *value)
{
    location found = locate(ini->data ? ini->data : "", section, key);
    if (!found.has_key || !ini->data || strncmp(ini->data + found.start, value, strlen(value)) != 0)
        return false;
    const char *rest = ini->data + found.start + strlen(value);
    return strchr(";\r\n", rest[strspn(rest, " \t")]) != NULL;
}

void vb_ini_set(vb_text *ini, const char *section, const char *key, const char *value)
{
    if (vb_ini_has(ini, section, key, value))
        return;
    const char *text = ini->data ? ini->data : "";
    const char *newline = strchr(text, '\r') ? "\r\n" : "\n";
    location found = locate(text, section, key);
    vb_text edited = {0};
    if (found.has_key)
        vb_text_printf(&edited, "%.*s%s%s", (int)found.start, text, value, text + found.end);
    else if (found.has_section)
        vb_text_printf(&edited, "%.*s%s%s=%s%s", (int)found.end, text, newline, key, value,
                       text + found.end);
    else
        vb_text_printf(&edited, "%s%s[%s]%s%s%s=%s%s", text, *text ? newline : "", section, newline,
                       newline, key, value, newline);
    vb_text_free(ini);
    *ini = edited;
}
