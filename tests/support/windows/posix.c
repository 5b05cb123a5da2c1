#include "support/windows/posix.h"

#include "base/file.h"
#include "base/startup.h"
#include "base/windows/wide.h"

#include <io.h>
#include <stdlib.h>

FILE *open_as_posix(const char *path, const char *mode)
{
    wchar_t *wide = vb_wide_path(path);
    FILE *file =
        _wfopen(wide, (wchar_t[]){(wchar_t)mode[0], L'b', strchr(mode, '+') ? L'+' : 0, 0});
    free(wide);
    return file;
}

char *mkdtemp(char *pattern)
{
    return _mktemp(pattern) && vb_folder_create(pattern, &(vb_error){0}) ? pattern : NULL;
}

int setenv(const char *name, const char *value, int replaces)
{
    if (replaces || !getenv(name))
        vb_startup_set_variable(name, value);
    return 0;
}

int unsetenv(const char *name)
{
    vb_startup_set_variable(name, NULL);
    return 0;
}
