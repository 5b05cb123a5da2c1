// Outputs that appear whole or not at all. An output is written as a fleeting file, so that nothing
// is left however the process ends. Where the file system cannot do that, it has a hidden name.
#include "base/file_private.h"
#include "base/interrupt.h"
#include "base/memory.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WAITS = 20, LEAST_PINNED_MIB = 16 };

// The functions that give or take a hidden name run while interruptions are held.
static void mark_temporary(vb_file *file)
{
    vb_interrupt_mark(file->temporary);
    file->is_marked = true;
}

static void remove_temporary(vb_file *file)
{
    if (!file->is_marked)
        return;
    vb_system_remove(file->temporary);
    vb_interrupt_unmark(file->temporary);
    file->is_marked = false;
}

// Takes `target`.
static vb_file *create_hidden(const char *path, char *target, vb_error *error)
{
    vb_file *file = vb_file_adopt(-1, path, true, error);
    if (!file) {
        free(target);
        return NULL;
    }
    static atomic_uint made;
    char name[32];
    snprintf(name, sizeof name, ".volbake-%016" PRIx64, vb_system_random() + made++);
    file->target = target;
    file->temporary = vb_path_beside(target, name);

    vb_interrupt_hold();
    file->handle = vb_system_create_fleeting(file->temporary);
    if (file->handle < 0) {
        mark_temporary(file);
        file->handle = vb_system_create(file->temporary);
    }
    bool ok = file->handle >= 0 || vb_path_fail(error, "create", path);
    vb_interrupt_release();
    if (ok)
        return file;
    vb_file_close(file);
    return NULL;
}

static vb_file *write_through(vb_handle handle, const char *path, vb_error *error)
{
    if (handle >= 0)
        return vb_file_adopt(handle, path, false, error);
    vb_path_fail(error, "write to", path);
    return NULL;
}

// `target` is where the path's links end.
static vb_file *create_at(const char *path, const char *target, vb_error *error)
{
    int descriptor = vb_system_descriptor(target);
    if (descriptor == VB_STANDARD_OUTPUT)
        return write_through(vb_system_duplicate_output(), path, error);
    vb_file_status old;
    bool exists = vb_system_path_status(path, &old);
    if (exists ? !vb_system_may_write(path) : !vb_system_found_nothing()) {
        vb_path_fail(error, "write to", path);
        return NULL;
    }
    if (descriptor >= 0 || (exists && old.kind != VB_KIND_FILE))
        return write_through(vb_system_open_stream(path), path, error);
    vb_file *file = create_hidden(path, vb_string_printf("%s", target), error);
    if (file && exists)
        vb_system_copy_permissions(file->handle, path);
    return file;
}

vb_file *vb_file_create(const char *path, vb_error *error)
{
    if (strcmp(path, "-") == 0)
        return write_through(vb_system_duplicate_output(), "standard output", error);
    char *target = vb_system_follow(path);
    vb_file *file = create_at(path, target, error);
    free(target);
    return file;
}

vb_file *vb_file_scratch(const vb_file *beside, vb_error *error)
{
    char *place = beside && beside->target ? vb_string_printf("%s", beside->target)
                                           : vb_system_scratch_folder();
    char *label = vb_string_printf("a scratch file at %s", place);
    vb_file *file = create_hidden(label, place, error);
    free(label);
    if (file) {
        vb_interrupt_hold();
        remove_temporary(file);
        vb_interrupt_release();
    }
    return file;
}

// Everything that can still fail for want of space happens here, before any file is replaced.
static bool stage(vb_file *file, vb_error *error)
{
    if (!file->target || file->handle < 0)
        return true;
    if (!file->is_marked) {
        mark_temporary(file);
        if (!vb_system_keep(file->handle, file->temporary))
            return vb_path_fail(error, "create", file->path);
    }
    file->size = vb_system_size(file->handle);
    // A network file system reports late failures now.
    bool closed = vb_system_close(file->handle);
    file->handle = -1;
    return closed || vb_path_fail(error, "write to", file->path);
}

bool vb_file_set_aside(vb_file *file, vb_error *error)
{
    vb_interrupt_hold();
    bool ok = stage(file, error);
    vb_interrupt_release();
    return ok;
}

// An exchange leaves the old file under the hidden name, from where it can be put back.
static bool put_in_place(vb_file *file, vb_error *error)
{
    if (!file->target)
        return true;
    vb_file_status old = {0};
    file->had_old = vb_system_path_status(file->target, &old);
    if (old.size >= LEAST_PINNED_MIB * VB_MIB)
        file->pinned = vb_system_pin(file->target);
    bool is_file = file->had_old && old.kind == VB_KIND_FILE;
    for (int waits = 0;; waits++) {
        if (is_file && vb_system_exchange(file->temporary, file->target))
            return true;
        bool is_busy = is_file && vb_system_wait_if_busy();
        if (!is_busy && vb_system_rename(file->temporary, file->target))
            return true;
        if (waits == MOST_WAITS || !(is_busy || vb_system_wait_if_busy()))
            return vb_path_fail(error, "replace", file->path);
    }
}

static void take_back(const vb_file *file)
{
    if (file->had_old)
        vb_system_exchange(file->temporary, file->target);
    else if (file->target)
        vb_system_remove(file->target);
}

bool vb_file_commit(vb_file *const *files, size_t count, vb_error *error)
{
    vb_interrupt_hold();
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = stage(files[i], error);
    size_t placed = 0;
    while (ok && placed < count && (ok = put_in_place(files[placed], error)))
        placed++;
    while (!ok && placed > 0)
        take_back(files[--placed]);
    for (size_t i = count; i-- > 0;) // the latest mark is the quickest to clear
        remove_temporary(files[i]);
    vb_interrupt_release();
    return ok;
}

void vb_file_close(vb_file *file)
{
    if (!file)
        return;
    if (file->handle >= 0)
        vb_system_close(file->handle);
    if (file->pinned >= 0)
        vb_system_close(file->pinned);
    vb_interrupt_hold();
    remove_temporary(file);
    vb_interrupt_release();
    free(file->memory);
    free(file->temporary);
    free(file->target);
    free(file->path);
    free(file);
}
