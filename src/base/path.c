#include "base/file.h"
#include "base/system.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool vb_path_fail(vb_error *error, const char *verb, const char *path)
{
    char reason[512];
    vb_system_reason(reason, sizeof reason);
    const char *name = strcmp(path, "-") == 0 ? "standard input" : path;
    return vb_fail(error, VB_FAILED, "cannot %s %s: %s", verb, name, reason);
}

const char *vb_path_base_name(const char *path)
{
    const char *name = path + vb_path_root_length(path);
    for (const char *separator; (separator = strpbrk(name, vb_system_separators));)
        name = separator + 1;
    return name;
}

char *vb_path_stem(const char *path)
{
    const char *name = vb_path_base_name(path);
    const char *dot = strrchr(name, '.');
    return vb_string_printf("%.*s", (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name)),
                            name);
}

char *vb_path_in_folder(const char *folder, const char *path)
{
    if (vb_path_root_length(path))
        return vb_string_printf("%s", path);
    bool ends_in_separator = *folder && strchr(vb_system_separators, folder[strlen(folder) - 1]);
    return vb_string_printf("%s%s%s", folder, ends_in_separator ? "" : "/", path);
}

char *vb_path_beside(const char *file, const char *relative)
{
    int folder = file && !vb_path_root_length(relative) ? (int)(vb_path_base_name(file) - file) : 0;
    return vb_string_printf("%.*s%s", folder, file ? file : "", relative);
}

bool vb_path_exists(const char *path)
{
    return vb_system_path_status(path, &(vb_file_status){0});
}

bool vb_path_is_file(const char *path)
{
    vb_file_status status;
    return vb_system_path_status(path, &status) && status.kind == VB_KIND_FILE;
}

bool vb_path_is_folder(const char *path)
{
    vb_file_status status;
    return vb_system_path_status(path, &status) && status.kind == VB_KIND_FOLDER;
}

uint64_t vb_path_stamp(const char *path)
{
    vb_file_status status;
    if (!vb_system_path_status(path, &status))
        return 0;
    const uint64_t parts[] = {status.number, status.size, status.changed};
    uint64_t stamp = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        stamp = (stamp + parts[i]) * 0x9e3779b97f4a7c15U;
    return stamp ? stamp : 1;
}

// A file that is missing is known by its name within its folder.
static char *identify_missing(const char *path)
{
    const char *name = vb_path_base_name(path);
    bool is_in_root = name == path + vb_path_root_length(path);
    char *folder = vb_string_printf("%.*s", (int)(name - path) - !is_in_root, path);
    char *identity = vb_path_identity(folder);
    free(folder);
    if (!*name || strcmp(name, ".") == 0)
        return identity;
    char *folded = vb_system_fold_name(name);
    char *whole = vb_string_printf("%s/%s", identity, folded);
    free(folded);
    free(identity);
    return whole;
}

char *vb_path_identity(const char *path)
{
    char *end = vb_system_follow(*path ? path : ".");
    vb_file_status status;
    char *identity = NULL;
    if (vb_system_descriptor(end) == VB_STANDARD_OUTPUT)
        identity = vb_string_printf("-");
    else if (vb_system_path_status(end, &status))
        identity = vb_string_printf("%" PRIx64 ":%" PRIx64, status.disk, status.number);
    else if (vb_system_found_nothing() && *path && end[vb_path_root_length(end)])
        identity = identify_missing(end);
    else
        identity = vb_string_printf("?%s", end);
    free(end);
    return identity;
}

bool vb_path_same(const char *a, const char *b)
{
    char *first = vb_path_identity(a);
    char *second = vb_path_identity(b);
    bool same = strcmp(first, second) == 0;
    free(first);
    free(second);
    return same;
}

bool vb_folder_create(const char *path, vb_error *error)
{
    char *walk = vb_string_printf("%s/", path);
    bool ok = true;
    for (char *at = walk + vb_path_root_length(walk);
         ok && (at = strpbrk(at, vb_system_separators)); at++) {
        char separator = *at;
        *at = '\0';
        ok = vb_system_make_folder(walk) || vb_path_fail(error, "create the folder", walk);
        *at = separator;
    }
    free(walk);
    return ok;
}
