#include "base/file_private.h"

#include <errno.h>
#include <limits.h>
#include <linux/magic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

const char *vb_path_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *vb_path_beside(const char *file, const char *relative)
{
    int folder = file && relative[0] != '/' ? (int)(vb_path_base_name(file) - file) : 0;
    return vb_string_printf("%.*s%s", folder, file ? file : "", relative);
}

char *vb_path_absolute(const char *path)
{
    char folder[PATH_MAX];
    if (path[0] == '/' || !getcwd(folder, sizeof folder))
        return vb_string_printf("%s", path);
    return vb_string_printf("%s/%s", folder, path);
}

bool vb_path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool vb_path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool vb_path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

uint64_t vb_path_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    const uint64_t parts[] = {status.st_ino, (uint64_t)status.st_size,
                              (uint64_t)status.st_ctim.tv_sec, (uint64_t)status.st_ctim.tv_nsec};
    uint64_t stamp = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        stamp = (stamp + parts[i]) * 0x9e3779b97f4a7c15U;
    return stamp ? stamp : 1;
}

static bool is_in_proc(const char *path)
{
    char *folder = vb_path_beside(path, ".");
    struct statfs system;
    bool found = statfs(folder, &system) == 0 && system.f_type == PROC_SUPER_MAGIC;
    free(folder);
    return found;
}

char *vb_path_follow(const char *path)
{
    char *current = vb_string_printf("%s", path);
    for (int i = 0; current && i < MAX_LINKS; i++) {
        char link[PATH_MAX] = {0};
        if (readlink(current, link, sizeof link - 1) < 0)
            break;
        char *next = is_in_proc(current) ? NULL : vb_path_beside(current, link);
        free(current);
        current = next;
    }
    return current;
}

static bool exist_as_one(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool are_one_entry(const char *a, const char *b)
{
    char *folder_a = vb_path_beside(a, ".");
    char *folder_b = vb_path_beside(b, ".");
    bool same = strcmp(vb_path_base_name(a), vb_path_base_name(b)) == 0 &&
                (strcmp(folder_a, folder_b) == 0 || exist_as_one(folder_a, folder_b));
    free(folder_a);
    free(folder_b);
    return same;
}

bool vb_path_same(const char *a, const char *b)
{
    char *end_a = vb_path_follow(a);
    char *end_b = vb_path_follow(b);
    bool same = exist_as_one(a, b) || (end_a && end_b && are_one_entry(end_a, end_b));
    free(end_a);
    free(end_b);
    return same;
}

char *vb_path_cache_folder(void)
{
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache && cache[0] == '/')
        return vb_string_printf("%s/volbake", cache);
    return home && *home ? vb_string_printf("%s/.cache/volbake", home) : NULL;
}

bool vb_folder_create(const char *path, vb_error *error)
{
    char *walk = vb_string_printf("%s/", path);
    bool ok = true;
    for (char *slash = strchr(walk + 1, '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(walk, 0777) != 0 && errno != EEXIST)
            ok = vb_file_fail(error, "create the folder", walk);
        *slash = '/';
    }
    free(walk);
    return ok;
}
