// Neither cmd nor PowerShell expands * and ? for a program. FindFirstFile is no use for it: it also
// matches short names, so that *.ktx would take .ktx2 files.
#include "base/startup.h"

#include "base/file.h"
#include "base/system.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

static const char *next_character(const char *text)
{
    size_t length = vb_utf8_length(text);
    return text + (length ? length : 1);
}

static bool matches(const char *pattern, const char *name)
{
    const char *after_star = NULL;
    const char *star_ends = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_ends = name;
        } else if (*pattern == '?' || *pattern == *name) {
            name = *pattern++ == '?' ? next_character(name) : name + 1;
        } else if (after_star) {
            pattern = after_star;
            name = star_ends = next_character(star_ends);
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

static int compare(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// Expands the first name that has a wildcard, and then the rest.
static void expand(const char *word, char ***paths)
{
    const char *wildcard = strpbrk(word + vb_path_root_length(word), "*?");
    if (!wildcard) {
        if (vb_path_exists(word))
            arrput(*paths, vb_string_printf("%s", word));
        return;
    }
    const char *rest = wildcard + strcspn(wildcard, vb_system_separators);
    char *start = vb_string_printf("%.*s", (int)(rest - word), word);
    char *pattern = vb_system_fold_name(vb_path_base_name(start));
    char *folder = vb_path_beside(start, ".");
    char **names = vb_folder_list(folder, &(vb_error){0});
    for (size_t i = 0; i < arrlenu(names); i++) {
        char *folded = vb_system_fold_name(names[i]);
        if ((folded[0] != '.' || pattern[0] == '.') && matches(pattern, folded)) {
            int kept = (int)(vb_path_base_name(start) - start);
            char *path = vb_string_printf("%.*s%s%s", kept, start, names[i], rest);
            expand(path, paths);
            free(path);
        }
        free(folded);
    }
    vb_strings_free(names);
    free(folder);
    free(pattern);
    free(start);
}

char **vb_startup_expand(const char *word)
{
    char **paths = NULL;
    if (strpbrk(word, "*?"))
        expand(word, &paths);
    if (paths)
        qsort(paths, arrlenu(paths), sizeof *paths, compare);
    return paths;
}
