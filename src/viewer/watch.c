#include "viewer/watch.h"

#include "base/file.h"

#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

static void add_path(vb_watch *watch, const char *path)
{
    for (size_t i = 0; i < arrlenu(watch->files); i++) {
        if (strcmp(watch->files[i].path, path) == 0)
            return;
    }
    vb_watched file = {vb_string_printf("%s", path), vb_path_stamp(path)};
    arrput(watch->files, file);
}

void vb_watch_add(vb_watch *watch, const vb_subject *subject)
{
    for (size_t i = 0; i < subject->about->dependency_count; i++)
        add_path(watch, subject->about->dependencies[i]);
}

bool vb_watch_changed(vb_watch *watch)
{
    bool changed = false;
    for (size_t i = 0; i < arrlenu(watch->files); i++) {
        uint64_t stamp = vb_path_stamp(watch->files[i].path);
        changed |= stamp != watch->files[i].stamp;
        watch->files[i].stamp = stamp;
    }
    return changed;
}

void vb_watch_free(vb_watch *watch)
{
    for (size_t i = 0; i < arrlenu(watch->files); i++)
        free(watch->files[i].path);
    arrfree(watch->files);
}

bool vb_watch_includes(const vb_watch *watch, const char *path)
{
    for (size_t i = 0; i < arrlenu(watch->files); i++) {
        if (vb_path_same(watch->files[i].path, path))
            return true;
    }
    return false;
}
