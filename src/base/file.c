// Reading and writing files that are open. How an output comes to be is in file_output.c.
#include "base/file_private.h"
#include "base/memory.h"
#include "base/path_private.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { CHUNK = 1 << 16 };

vb_file *vb_file_adopt(int descriptor, const char *path, bool seekable, vb_error *error)
{
    vb_file *file = vb_allocate(1, sizeof *file, error);
    if (!file) {
        close(descriptor);
        return NULL;
    }
    *file = (vb_file){.descriptor = descriptor,
                      .path = vb_string_printf("%s", path),
                      .seekable = seekable,
                      .replaced = -1};
    return file;
}

static int open_to_read(const char *path, vb_error *error)
{
    int descriptor = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)
                                            : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        vb_path_fail(error, "open", path);
    return descriptor;
}

// Returns 0 at the end, and after a failure.
static size_t read_chunk(int descriptor, const char *path, char chunk[CHUNK], bool *ok,
                         vb_error *error)
{
    ssize_t count = TEMP_FAILURE_RETRY(read(descriptor, chunk, CHUNK));
    if (count >= 0)
        return (size_t)count;
    *ok = vb_path_fail(error, "read", path);
    return 0;
}

// Appends until the end, or until it has appended more than `limit` bytes.
static bool read_up_to(int descriptor, const char *path, size_t limit, vb_text *contents,
                       vb_error *error)
{
    vb_text_append(contents, "", 0);
    bool ok = true;
    char chunk[CHUNK];
    size_t count = 0;
    for (size_t total = 0;
         total <= limit && (count = read_chunk(descriptor, path, chunk, &ok, error));
         total += count)
        vb_text_append(contents, chunk, count);
    return ok;
}

vb_file *vb_file_from_memory(const char *path, const void *data, size_t size, vb_error *error)
{
    char *copy = vb_allocate(size, 1, error);
    vb_file *file = copy ? vb_file_adopt(-1, path, true, error) : NULL;
    if (!file) {
        free(copy);
        return NULL;
    }
    file->memory = size ? memcpy(copy, data, size) : copy;
    file->memory_size = size;
    return file;
}

static vb_file *spool(int descriptor, const char *path, const vb_text *start, vb_error *error)
{
    vb_file *file = vb_file_scratch(NULL, error);
    bool ok = file && vb_file_write(file, 0, start->data, start->length, error);
    char chunk[CHUNK];
    size_t count = 0;
    for (uint64_t at = start->length;
         ok && (count = read_chunk(descriptor, path, chunk, &ok, error)); at += count)
        ok = vb_file_write(file, at, chunk, count, error);
    if (!ok) {
        vb_file_close(file);
        return NULL;
    }
    free(file->path);
    file->path = vb_string_printf("%s", path);
    return file;
}

static vb_file *read_stream(int descriptor, const char *path,
                            bool (*wants_rest)(const void *, size_t), vb_error *error)
{
    vb_text start = {0};
    vb_file *file = NULL;
    if (read_up_to(descriptor, path, VB_MIB, &start, error))
        file = start.length > VB_MIB && (!wants_rest || wants_rest(start.data, start.length))
                   ? spool(descriptor, path, &start, error)
                   : vb_file_from_memory(path, start.data, start.length, error);
    vb_text_free(&start);
    return file;
}

vb_file *vb_file_open_if(const char *path, bool (*wants_rest)(const void *start, size_t size),
                         vb_error *error)
{
    int descriptor = open_to_read(path, error);
    if (descriptor < 0)
        return NULL;
    struct stat status = {0};
    fstat(descriptor, &status);
    // Standard input may be a file of which another program has read the start.
    if (S_ISREG(status.st_mode) && lseek(descriptor, 0, SEEK_CUR) == 0)
        return vb_file_adopt(descriptor, path, true, error);
    vb_file *file = NULL;
    bool is_device = S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode);
    if (S_ISDIR(status.st_mode) || (is_device && !wants_rest))
        vb_fail(error, VB_FAILED, "cannot read %s: it is a %s, not a file", path,
                is_device ? "device" : "folder");
    else
        file = read_stream(descriptor, path, wants_rest, error);
    close(descriptor);
    return file;
}

vb_file *vb_file_open(const char *path, vb_error *error)
{
    return vb_file_open_if(path, NULL, error);
}

bool vb_file_read_all(const char *path, size_t limit, vb_text *contents, vb_error *error)
{
    int descriptor = open_to_read(path, error);
    if (descriptor < 0)
        return false;
    size_t before = contents->length;
    bool ok = read_up_to(descriptor, path, limit, contents, error);
    close(descriptor);
    return ok && (contents->length - before <= limit ||
                  vb_fail(error, VB_BAD_INPUT, "%s is larger than the limit of %zu KiB", path,
                          limit / 1024));
}

const char *vb_file_path(const vb_file *file)
{
    return file->path;
}

bool vb_file_seekable(const vb_file *file)
{
    return file->seekable;
}

uint64_t vb_file_size(const vb_file *file)
{
    if (file->memory)
        return file->memory_size;
    struct stat status;
    if (file->seekable && fstat(file->descriptor, &status) == 0)
        return (uint64_t)status.st_size;
    return file->streamed;
}

bool vb_file_reserve(vb_file *file, uint64_t size, vb_error *error)
{
    uint64_t present = vb_file_size(file);
    if (!file->seekable || size <= present)
        return true;
    // Asked first, because a claim that fails fills the disk for everyone while it lasts.
    struct statvfs disk;
    if (fstatvfs(file->descriptor, &disk) == 0 && disk.f_blocks > 0) {
        uint64_t room = (uint64_t)disk.f_bavail * disk.f_frsize;
        if (size - present > room)
            return vb_fail(error, VB_FAILED,
                           "no space for %s: it needs %" PRIu64 " MiB, and the disk has %" PRIu64
                           " MiB free",
                           file->path, vb_divide_up(size, VB_MIB), room / VB_MIB);
    }
    if (TEMP_FAILURE_RETRY(fallocate(file->descriptor, 0, 0, (off_t)size)) == 0)
        return true;
    if (errno == EOPNOTSUPP && ftruncate(file->descriptor, (off_t)size) == 0)
        return true;
    return vb_path_fail(error, "make room for", file->path);
}

static ssize_t write_some(vb_file *file, uint64_t offset, const char *bytes, size_t size)
{
    if (file->seekable)
        return pwrite(file->descriptor, bytes, size, (off_t)offset);
    ssize_t count = write(file->descriptor, bytes, size);
    if (count < 0 && errno == EAGAIN) // a pipe that its owner made non-blocking
        return poll(&(struct pollfd){.fd = file->descriptor, .events = POLLOUT}, 1, -1) < 0 ? -1
                                                                                            : 0;
    return count;
}

bool vb_file_write(vb_file *file, uint64_t offset, const void *data, size_t size, vb_error *error)
{
    if (!file->seekable && offset != file->streamed)
        return vb_fail(error, VB_FAILED, "cannot write %s out of order: it is a pipe or device",
                       file->path);
    for (size_t done = 0; done < size;) {
        ssize_t count = TEMP_FAILURE_RETRY(
            write_some(file, offset + done, (const char *)data + done, size - done));
        if (count < 0)
            return vb_path_fail(error, "write to", file->path);
        done += (size_t)count;
    }
    if (!file->seekable)
        file->streamed += size;
    return true;
}

static ssize_t read_some(vb_file *file, uint64_t offset, char *bytes, size_t size)
{
    if (!file->memory)
        return pread(file->descriptor, bytes, size, (off_t)offset);
    offset = VB_MIN(offset, file->memory_size);
    size = VB_MIN(size, file->memory_size - offset);
    memcpy(bytes, file->memory + offset, size);
    return (ssize_t)size;
}

bool vb_file_read(vb_file *file, uint64_t offset, void *data, size_t size, vb_error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t count =
            TEMP_FAILURE_RETRY(read_some(file, offset + done, (char *)data + done, size - done));
        if (count < 0)
            return vb_path_fail(error, "read", file->path);
        if (count == 0)
            return vb_fail(error, VB_FAILED,
                           "%s is cut short: it has %" PRIu64 " bytes, and %" PRIu64 " are needed",
                           file->path, vb_file_size(file), offset + size);
        done += (size_t)count;
    }
    return true;
}
