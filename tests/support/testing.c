#include "support/testing.h"

#include "base/file.h"
#include "base/system.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <unistd.h>

static void remove_tree(const char *path)
{
    vb_system_remove(path); // a link goes here, and is not followed
    char **names = vb_path_is_folder(path) ? vb_folder_list(path, &(vb_error){0}) : NULL;
    for (size_t i = 0; i < arrlenu(names); i++) {
        char *inner = vb_path_in_folder(path, names[i]);
        remove_tree(inner);
        free(inner);
    }
    vb_strings_free(names);
    rmdir(path);
}

void remove_folder(const char *path)
{
    char *absolute = vb_path_absolute(path);
    assert_int_equal(chdir("/"), 0); // Windows keeps a folder that a process is in
    remove_tree(absolute);
    free(absolute);
}
