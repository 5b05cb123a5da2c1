#include "base/file.h"
#include "base/system.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

bool vb_system_may_write(const char *path)
{
    return access(path, W_OK) == 0;
}

vb_handle vb_system_open_stream(const char *path)
{
    return open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
}

// It has no name at all, and gets one through /proc.
vb_handle vb_system_create_fleeting(const char *path)
{
    if (!vb_path_exists("/proc/self/fd"))
        return -1;
    char *folder = vb_path_beside(path, ".");
    int descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    free(folder);
    return descriptor;
}

bool vb_system_keep(vb_handle handle, const char *path)
{
    char nameless[32];
    snprintf(nameless, sizeof nameless, "/proc/self/fd/%d", (int)handle);
    return linkat(AT_FDCWD, nameless, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

vb_handle vb_system_create(const char *path)
{
    return open(path, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
}

void vb_system_copy_permissions(vb_handle handle, const char *path)
{
    struct stat old;
    if (stat(path, &old) == 0)
        fchmod((int)handle, old.st_mode & 0777);
}

void vb_system_remove(const char *path)
{
    unlink(path);
}

bool vb_system_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool vb_system_exchange(const char *from, const char *to)
{
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_EXCHANGE) == 0;
}

bool vb_system_wait_if_busy(void)
{
    return false;
}

vb_handle vb_system_pin(const char *path)
{
    return open(path, O_PATH | O_CLOEXEC);
}

uint64_t vb_system_random(void)
{
    uint64_t number = (uint64_t)getpid() << 32;
    ssize_t ignored = getrandom(&number, sizeof number, GRND_NONBLOCK);
    (void)ignored;
    return number;
}
