// Outputs that appear whole or not at all. An output is written with no name, so that nothing is
// left however the process ends. Where the file system cannot do that, it has a hidden name.
#include "base/file_private.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/path_private.h"
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

// The functions that give or take a hidden name run while interruptions are held.
static void choose_temporary(vb_file *file)
{
    uint64_t unique = (uint64_t)getpid() << 32 | (uint32_t)file->descriptor;
    ssize_t ignored = getrandom(&unique, sizeof unique, GRND_NONBLOCK);
    (void)ignored;
    char name[32];
    snprintf(name, sizeof name, ".volbake-%016" PRIx64, unique);
    file->temporary = vb_path_beside(file->target, name);
    vb_interrupt_mark(file->temporary);
}

static void remove_temporary(vb_file *file)
{
    if (!file->temporary)
        return;
    unlink(file->temporary);
    vb_interrupt_unmark(file->temporary);
    free(file->temporary);
    file->temporary = NULL;
}

// Takes `target`.
static vb_file *create_hidden(const char *path, char *target, vb_error *error)
{
    vb_file *file = vb_file_adopt(-1, path, true, error);
    if (!file) {
        free(target);
        return NULL;
    }
    file->target = target;
    char *folder = vb_path_beside(target, ".");
    if (vb_path_exists("/proc/self/fd")) // through which a nameless file gets its name
        file->descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    free(folder);
    if (file->descriptor >= 0)
        return file;

    vb_interrupt_hold();
    choose_temporary(file);
    file->descriptor = open(file->temporary, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    bool ok = file->descriptor >= 0 || vb_path_fail(error, "create", path);
    vb_interrupt_release();
    if (ok)
        return file;
    vb_file_close(file);
    return NULL;
}

static vb_file *write_through(int descriptor, const char *path, vb_error *error)
{
    if (descriptor >= 0)
        return vb_file_adopt(descriptor, path, false, error);
    vb_path_fail(error, "write to", path);
    return NULL;
}

// `target` is where the path's links end.
static vb_file *create_at(const char *path, const char *target, vb_error *error)
{
    int descriptor = vb_path_descriptor(target);
    if (descriptor == STDOUT_FILENO)
        return write_through(vb_process_duplicate_output(), path, error);
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT) {
        vb_path_fail(error, "write to", path);
        return NULL;
    }
    if (descriptor >= 0 || (exists && !S_ISREG(old.st_mode)))
        return write_through(open(path, O_WRONLY | O_APPEND | O_CLOEXEC), path, error);
    vb_file *file = create_hidden(path, vb_string_printf("%s", target), error);
    if (file && exists)
        fchmod(file->descriptor, old.st_mode & 0777);
    return file;
}

vb_file *vb_file_create(const char *path, vb_error *error)
{
    if (strcmp(path, "-") == 0)
        return write_through(vb_process_duplicate_output(), "standard output", error);
    char *target = vb_path_follow(path);
    vb_file *file = create_at(path, target, error);
    free(target);
    return file;
}

vb_file *vb_file_scratch(const vb_file *beside, vb_error *error)
{
    const char *folder = getenv("TMPDIR");
    char *place = beside && beside->target
                      ? vb_string_printf("%s", beside->target)
                      : vb_string_printf("%s/", folder && *folder ? folder : "/tmp");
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
    if (!file->target)
        return true;
    // A network file system reports late failures when a descriptor is closed.
    int copy = dup(file->descriptor);
    if (copy >= 0 && close(copy) != 0)
        return vb_path_fail(error, "write to", file->path);
    if (file->temporary)
        return true;
    char nameless[32];
    snprintf(nameless, sizeof nameless, "/proc/self/fd/%d", file->descriptor);
    choose_temporary(file);
    return linkat(AT_FDCWD, nameless, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) == 0 ||
           vb_path_fail(error, "create", file->path);
}

static bool exchange(const vb_file *file)
{
    return renameat2(AT_FDCWD, file->temporary, AT_FDCWD, file->target, RENAME_EXCHANGE) == 0;
}

// An exchange leaves the old file under the hidden name, from where it can be put back.
static bool put_in_place(vb_file *file, vb_error *error)
{
    if (!file->target)
        return true;
    file->replaced = open(file->target, O_PATH | O_CLOEXEC);
    return (vb_path_is_file(file->target) && exchange(file)) ||
           rename(file->temporary, file->target) == 0 || vb_path_fail(error, "replace", file->path);
}

static void take_back(const vb_file *file)
{
    if (file->target && !exchange(file) && file->replaced < 0)
        unlink(file->target);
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
    for (size_t i = 0; i < count; i++)
        remove_temporary(files[i]);
    vb_interrupt_release();
    return ok;
}

void vb_file_close(vb_file *file)
{
    if (!file)
        return;
    if (file->descriptor >= 0)
        close(file->descriptor);
    if (file->replaced >= 0)
        close(file->replaced);
    vb_interrupt_hold();
    remove_temporary(file);
    vb_interrupt_release();
    free(file->memory);
    free(file->target);
    free(file->path);
    free(file);
}
