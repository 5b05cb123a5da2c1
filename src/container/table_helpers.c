// What the containers' writers and readers call. It calls none of them.
#include "container/table.h"

#include <stb_ds.h>
#include <stdarg.h>
#include <stdio.h>

vb_file *vb_output_add_file(const char *path, vb_file ***files, vb_error *error)
{
    vb_file *file = vb_file_create(path, error);
    if (file)
        arrput(*files, file);
    return file;
}

bool vb_read_fail(const vb_file *file, vb_error *error, const char *format, ...)
{
    char problem[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    return vb_fail(error, VB_FAILED, "cannot read %s: %s", vb_file_path(file), problem);
}
