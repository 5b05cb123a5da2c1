// Reading and writing files that are open. How an output comes to be is in file_output.c.
#include "base/file_private.h"
#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 1 << 16 };

vb_file *vb_file_adopt(vb_handle handle, const char *path, bool seekable, vb_error *error)
{
    vb_file *file = vb_allocate(1, sizeof *file, error);
    if (!file) {
        vb_system_close(handle);
        return NULL;
    }
    *file = (vb_file){
        .handle = handle, .path = vb_string_printf("%s", path), .seekable = seekable, .pinned = -1};
    return file;
}

static vb_handle open_to_read(const char *path, vb_error *error)
{
    vb_handle handle = strcmp(path, "-") == 0 ? vb_system_duplicate_input() : vb_system_open(path);
    if (handle < 0)
        vb_path_fail(error, "open", path);
    return handle;
}

// Returns 0 at the end, and after a failure.
static size_t read_chunk(vb_handle handle, const char *path, char chunk[CHUNK], bool *ok,
                         vb_error *error)
{
    int64_t count = vb_system_read(handle, VB_IN_ORDER, chunk, CHUNK);
    if (count >= 0)
        return (size_t)count;
    *ok = vb_path_fail(error, "read", path);
    return 0;
}

// Appends until the end, or until it has appended more than `limit` bytes.
static bool read_up_to(vb_handle handle, const char *path, size_t limit, vb_text *contents,
                       vb_error *error)
{
    vb_text_append(contents, "", 0);
    bool ok = true;
    char chunk[CHUNK];
    size_t count = 0;
    for (size_t total = 0; total <= limit && (count = read_chunk(handle, path, chunk, &ok, error));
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
    file->size = size;
    return file;
}

static vb_file *spool(vb_handle handle, const char *path, const vb_text *start, vb_error *error)
{
    vb_file *file = vb_file_scratch(NULL, error);
    bool ok = file && vb_file_write(file, 0, start->data, start->length, error);
    char chunk[CHUNK];
    size_t count = 0;
    for (uint64_t at = start->length; ok && (count = read_chunk(handle, path, chunk, &ok, error));
         at += count)
        ok = vb_file_write(file, at, chunk, count, error);
    if (!ok) {
        vb_file_close(file);
        return NULL;
    }
    free(file->path);
    file->path = vb_string_printf("%s", path);
    return file;
}

static vb_file *read_stream(vb_handle handle, const char *path,
                            bool (*wants_rest)(const void *, size_t), vb_error *error)
{
    vb_text start = {0};
    vb_file *file = NULL;
    if (read_up_to(handle, path, VB_MIB, &start, error))
        file = start.length > VB_MIB && (!wants_rest || wants_rest(start.data, start.length))
                   ? spool(handle, path, &start, error)
                   : vb_file_from_memory(path, start.data, start.length, error);
    vb_text_free(&start);
    return file;
}

vb_file *vb_file_open_if(const char *path, bool (*wants_rest)(const void *start, size_t size),
                         vb_error *error)
{
    vb_handle handle = open_to_read(path, error);
    if (handle < 0)
        return NULL;
    vb_file_kind kind = vb_system_kind(handle);
    if (kind == VB_KIND_FILE)
        return vb_file_adopt(handle, path, true, error);
    vb_file *file = NULL;
    bool is_device = kind == VB_KIND_DEVICE;
    if (kind == VB_KIND_FOLDER || (is_device && !wants_rest))
        vb_fail(error, VB_FAILED, "cannot read %s: it is a %s, not a file", path,
                is_device ? "device" : "folder");
    else
        file = read_stream(handle, path, wants_rest, error);
    vb_system_close(handle);
    return file;
}

vb_file *vb_file_open(const char *path, vb_error *error)
{
    return vb_file_open_if(path, NULL, error);
}

bool vb_file_read_all(const char *path, size_t limit, vb_text *contents, vb_error *error)
{
    vb_handle handle = open_to_read(path, error);
    if (handle < 0)
        return false;
    size_t before = contents->length;
    bool ok = read_up_to(handle, path, limit, contents, error);
    vb_system_close(handle);
    if (!ok || contents->length - before <= limit)
        return ok;
    contents->length = before + limit;
    contents->data[contents->length] = '\0';
    return vb_fail(error, VB_BAD_INPUT, "%s is larger than the limit of %zu KiB", path,
                   limit / 1024);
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
    return file->seekable && file->handle >= 0 ? vb_system_size(file->handle) : file->size;
}

bool vb_file_reserve(vb_file *file, uint64_t size, vb_error *error)
{
    uint64_t present = vb_file_size(file);
    if (!file->seekable || size <= present)
        return true;
    // Asked first, because a claim that fails fills the disk for everyone while it lasts.
    uint64_t room = vb_system_room(file->handle, file->temporary);
    if (size - present > room)
        return vb_fail(error, VB_FAILED,
                       "no space for %s: it needs %" PRIu64 " MiB, and the disk has %" PRIu64
                       " MiB free",
                       file->path, vb_divide_up(size, VB_MIB), room / VB_MIB);
    return vb_system_reserve(file->handle, size) ||
           vb_path_fail(error, "make room for", file->path);
}

bool vb_file_write(vb_file *file, uint64_t offset, const void *data, size_t size, vb_error *error)
{
    if (!file->seekable && offset != file->size)
        return vb_fail(error, VB_FAILED, "cannot write %s out of order: it is a pipe or device",
                       file->path);
    for (size_t done = 0; done < size;) {
        int64_t count = vb_system_write(file->handle, file->seekable ? offset + done : VB_IN_ORDER,
                                        (const char *)data + done, size - done);
        if (count < 0)
            return vb_path_fail(error, "write to", file->path);
        done += (size_t)count;
    }
    if (!file->seekable)
        file->size += size;
    return true;
}

static int64_t read_some(vb_file *file, uint64_t offset, char *bytes, size_t size)
{
    if (!file->memory)
        return vb_system_read(file->handle, offset, bytes, size);
    offset = VB_MIN(offset, file->size);
    size = VB_MIN(size, file->size - offset);
    memcpy(bytes, file->memory + offset, size);
    return (int64_t)size;
}

bool vb_file_read(vb_file *file, uint64_t offset, void *data, size_t size, vb_error *error)
{
    for (size_t done = 0; done < size;) {
        int64_t count = read_some(file, offset + done, (char *)data + done, size - done);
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

void vb_file_keep_in_cache(const char *folder, const char *path, const char *text)
{
    vb_error ignored = {0};
    vb_file *file = vb_folder_create(folder, &ignored) ? vb_file_create(path, &ignored) : NULL;
    if (file && vb_file_write(file, 0, text, strlen(text), &ignored))
        vb_file_commit(&file, 1, &ignored);
    vb_file_close(file);
}
