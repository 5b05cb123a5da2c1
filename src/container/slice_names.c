// The names of numbered files.
#include "container/slices.h"
#include "container/table.h"

#include <string.h>

char *vb_name_with_number(const char *name, const char *placeholder, uint64_t number)
{
    vb_text numbered = {0};
    for (const char *at; (at = strstr(name, placeholder)); name = at + strlen(placeholder))
        vb_text_printf(&numbered, "%.*s%04" PRIu64, (int)(at - name), name, number);
    vb_text_printf(&numbered, "%s", name);
    return numbered.data;
}

bool vb_is_slice_pattern(const char *path)
{
    return strstr(path, VB_SLICE_PLACEHOLDER) != NULL;
}

bool vb_names_slices(const char *path)
{
    return vb_is_slice_pattern(path) || (strcmp(path, "-") != 0 && vb_path_is_folder(path));
}
