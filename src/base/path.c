#include "base/file.h"
#include "base/path_private.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <linux/magic.h>
#include <stb_ds.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

bool vb_path_fail(vb_error *error, const char *verb, const char *path)
{
    const char *name = strcmp(path, "-") == 0 ? "standard input" : path;
    return vb_fail(error, VB_FAILED, "cannot %s %s: %s", verb, name, strerror(errno));
}

const char *vb_path_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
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
    return path[0] == '/' ? vb_string_printf("%s", path) : vb_string_printf("%s/%s", folder, path);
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

int vb_path_descriptor(const char *path)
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

char *vb_path_follow(const char *path)
{
    char *current = vb_string_printf("%s", path);
    for (int i = 0; i < MAX_LINKS && vb_path_descriptor(current) < 0; i++) {
        char link[PATH_MAX] = {0};
        if (readlink(current, link, sizeof link - 1) < 0)
            break;
        char *next = vb_path_beside(current, link);
        free(current);
        current = next;
    }
    return current;
}

// A file that is missing is known by its name within its folder.
static char *identify_missing(const char *path)
{
    const char *name = vb_path_base_name(path);
    char *folder = vb_string_printf("%.*s", (int)(name - path) - (name > path + 1), path);
    char *identity = vb_path_identity(folder);
    free(folder);
    if (!*name || strcmp(name, ".") == 0)
        return identity;
    char *whole = vb_string_printf("%s/%s", identity, name);
    free(identity);
    return whole;
}

char *vb_path_identity(const char *path)
{
    char *end = vb_path_follow(*path ? path : ".");
    struct stat status;
    char *identity = NULL;
    if (vb_path_descriptor(end) == STDOUT_FILENO)
        identity = vb_string_printf("-");
    else if (stat(end, &status) == 0)
        identity = vb_string_printf("%jx:%jx", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    else
        identity = errno == ENOENT && *path ? identify_missing(end) : vb_string_printf("?%s", end);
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

bool vb_folder_create(const char *path, vb_error *error)
{
    char *walk = vb_string_printf("%s/", path);
    bool ok = true;
    for (char *slash = strchr(walk + 1, '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(walk, 0777) != 0 && errno != EEXIST)
            ok = vb_path_fail(error, "create the folder", walk);
        *slash = '/';
    }
    free(walk);
    return ok;
}
