#include "base/json.h"

void vb_json_string(vb_text *json, const char *string)
{
    if (!string) {
        vb_text_printf(json, "null");
        return;
    }
    vb_text_printf(json, "\"");
    for (const char *at = string; *at;) {
        size_t length = vb_utf8_length(at);
        if (length == 0)
            vb_text_printf(json, "\\ufffd");
        else if (*at == '"' || *at == '\\')
            vb_text_printf(json, "\\%c", *at);
        else if (*at == '\n')
            vb_text_printf(json, "\\n");
        else if ((unsigned char)*at < ' ')
            vb_text_printf(json, "\\u%04x", (unsigned)*at);
        else
            vb_text_append(json, at, length);
        at += length ? length : 1;
    }
    vb_text_printf(json, "\"");
}
