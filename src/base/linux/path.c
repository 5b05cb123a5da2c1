#include "base/file.h"
#include "base/system.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <linux/magic.h>
#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

const char vb_system_separators[] = "/";

size_t vb_path_root_length(const char *path)
{
    return path[0] == '/';
}

char *vb_system_fold_name(const char *name)
{
    return vb_string_printf("%s", name);
}

bool vb_path_is_null(const char *path)
{
    return strcmp(path, "/dev/null") == 0;
}

char *vb_path_absolute(const char *path)
{
    char folder[PATH_MAX];
    if (path[0] == '/' || !getcwd(folder, sizeof folder))
        return vb_string_printf("%s", path);
    return vb_string_printf("%s/%s", folder, path);
}

int vb_system_descriptor(const char *path)
{
    const char *name = vb_path_base_name(path);
    if (!*name || name[strspn(name, "0123456789")])
        return -1;
    char *folder = vb_path_beside(path, ".");
    struct statfs system;
    bool is_in_proc = statfs(folder, &system) == 0 && system.f_type == PROC_SUPER_MAGIC;
    free(folder);
    return is_in_proc ? (int)strtol(name, NULL, 10) : -1;
}

char *vb_system_follow(const char *path)
{
    char *current = vb_string_printf("%s", path);
    for (int i = 0; i < MAX_LINKS && vb_system_descriptor(current) < 0; i++) {
        char link[PATH_MAX] = {0};
        if (readlink(current, link, sizeof link - 1) < 0)
            break;
        char *next = vb_path_beside(current, link);
        free(current);
        current = next;
    }
    return current;
}

char *vb_system_scratch_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return vb_string_printf("%s/", folder && *folder ? folder : "/tmp");
}

char *vb_path_cache_folder(void)
{
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache && cache[0] == '/')
        return vb_string_printf("%s/volbake", cache);
    return home && *home ? vb_string_printf("%s/.cache/volbake", home) : NULL;
}

char **vb_folder_list(const char *path, vb_error *error)
{
    DIR *folder = opendir(path);
    if (!folder) {
        vb_path_fail(error, "list the folder", path);
        return NULL;
    }
    char **names = NULL;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            arrput(names, vb_string_printf("%s", entry->d_name));
    closedir(folder);
    return names;
}

bool vb_system_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}
