#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

void vb_system_reason(char *reason, size_t size)
{
    snprintf(reason, size, "%s", strerror(errno));
}

bool vb_system_found_nothing(void)
{
    return errno == ENOENT;
}

static vb_file_kind kind_of(mode_t mode)
{
    return S_ISREG(mode)                    ? VB_KIND_FILE
           : S_ISDIR(mode)                  ? VB_KIND_FOLDER
           : S_ISCHR(mode) || S_ISBLK(mode) ? VB_KIND_DEVICE
                                            : VB_KIND_STREAM;
}

bool vb_system_path_status(const char *path, vb_file_status *status)
{
    struct stat found;
    if (stat(path, &found) != 0)
        return false;
    uint64_t changed = (uint64_t)found.st_ctim.tv_sec << 30 | (uint64_t)found.st_ctim.tv_nsec;
    *status = (vb_file_status){kind_of(found.st_mode), found.st_dev, found.st_ino,
                               (uint64_t)found.st_size, changed};
    return true;
}

vb_handle vb_system_open(const char *path)
{
    return open(path, O_RDONLY | O_CLOEXEC);
}

vb_handle vb_system_duplicate_input(void)
{
    return fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3);
}

bool vb_system_close(vb_handle handle)
{
    return close((int)handle) == 0;
}

vb_file_kind vb_system_kind(vb_handle handle)
{
    struct stat status = {0};
    fstat((int)handle, &status);
    vb_file_kind kind = kind_of(status.st_mode);
    return kind == VB_KIND_FILE && lseek((int)handle, 0, SEEK_CUR) != 0 ? VB_KIND_STREAM : kind;
}

uint64_t vb_system_size(vb_handle handle)
{
    struct stat status;
    return fstat((int)handle, &status) == 0 ? (uint64_t)status.st_size : 0;
}

uint64_t vb_system_room(vb_handle handle, const char *path)
{
    (void)path;
    struct statvfs disk;
    bool is_known = fstatvfs((int)handle, &disk) == 0 && disk.f_blocks > 0;
    return is_known ? (uint64_t)disk.f_bavail * disk.f_frsize : UINT64_MAX;
}

bool vb_system_reserve(vb_handle handle, uint64_t size)
{
    return TEMP_FAILURE_RETRY(fallocate((int)handle, 0, 0, (off_t)size)) == 0 ||
           (errno == EOPNOTSUPP && ftruncate((int)handle, (off_t)size) == 0);
}

int64_t vb_system_read(vb_handle handle, uint64_t offset, void *data, size_t size)
{
    return TEMP_FAILURE_RETRY(offset == VB_IN_ORDER
                                  ? read((int)handle, data, size)
                                  : pread((int)handle, data, size, (off_t)offset));
}

static ssize_t write_in_order(int descriptor, const void *data, size_t size)
{
    ssize_t count = write(descriptor, data, size);
    if (count < 0 && errno == EAGAIN) // a pipe that its owner made non-blocking
        return poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1) < 0 ? -1 : 0;
    return count;
}

int64_t vb_system_write(vb_handle handle, uint64_t offset, const void *data, size_t size)
{
    return TEMP_FAILURE_RETRY(offset == VB_IN_ORDER
                                  ? write_in_order((int)handle, data, size)
                                  : pwrite((int)handle, data, size, (off_t)offset));
}
