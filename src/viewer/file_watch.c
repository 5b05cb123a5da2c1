#include "viewer/file_watch.h"

#include "base/file.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

static void add_path(vb_file_watch *watch, const char *path)
{
    for (size_t i = 0; i < arrlenu(watch->files); i++) {
        if (strcmp(watch->files[i].path, path) == 0)
            return;
    }
    vb_watched_file file = {vb_string_printf("%s", path), vb_path_stamp(path)};
    arrput(watch->files, file);
}

void vb_file_watch_add(vb_file_watch *watch, const vb_document *document)
{
    for (size_t i = 0; i < document->description->dependency_count; i++)
        add_path(watch, document->description->dependencies[i]);
}

bool vb_file_watch_changed(vb_file_watch *watch)
{
    bool changed = false;
    for (size_t i = 0; i < arrlenu(watch->files); i++) {
        uint64_t stamp = vb_path_stamp(watch->files[i].path);
        changed |= stamp != watch->files[i].stamp;
        watch->files[i].stamp = stamp;
    }
    return changed;
}

void vb_file_watch_free(vb_file_watch *watch)
{
    for (size_t i = 0; i < arrlenu(watch->files); i++)
        free(watch->files[i].path);
    arrfree(watch->files);
}

bool vb_file_watch_includes(const vb_file_watch *watch, const char *path)
{
    for (size_t i = 0; i < arrlenu(watch->files); i++) {
        if (vb_path_same(watch->files[i].path, path))
            return true;
    }
    return false;
}
