#include "base/file.h"
#include "base/memory.h"
#include "base/system.h"
#include "base/windows/wide.h"

#include <stdio.h>
#include <stdlib.h>

// Windows refuses transfers of some tens of MiB to pipes and network drives.
enum { MOST_AT_ONCE = 16 << 20 };

void vb_system_reason(char *reason, size_t size)
{
    DWORD code = GetLastError();
    wchar_t text[256] = L"another program has it open; close it there";
    if (code != ERROR_SHARING_VIOLATION) {
        DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS,
                                      NULL, code, 0, text, VB_COUNT(text), NULL);
        while (length > 0 && wcschr(L".\r\n ", text[length - 1]))
            length--;
        text[length] = L'\0';
    }
    if (!*text || !WideCharToMultiByte(CP_UTF8, 0, text, -1, reason, (int)size, NULL, NULL))
        snprintf(reason, size, "Windows error %lu", code);
}

bool vb_system_found_nothing(void)
{
    return GetLastError() == ERROR_FILE_NOT_FOUND || GetLastError() == ERROR_PATH_NOT_FOUND;
}

static uint64_t join(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

static vb_file_status status_of(HANDLE handle)
{
    DWORD type = GetFileType(handle);
    if (type != FILE_TYPE_DISK)
        return (vb_file_status){.kind = type == FILE_TYPE_CHAR ? VB_KIND_DEVICE : VB_KIND_STREAM};
    BY_HANDLE_FILE_INFORMATION found = {0};
    GetFileInformationByHandle(handle, &found);
    return (vb_file_status){
        .kind = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? VB_KIND_FOLDER : VB_KIND_FILE,
        .disk = found.dwVolumeSerialNumber,
        .number = join(found.nFileIndexHigh, found.nFileIndexLow),
        .size = join(found.nFileSizeHigh, found.nFileSizeLow),
        .changed = join(found.ftLastWriteTime.dwHighDateTime, found.ftLastWriteTime.dwLowDateTime),
    };
}

// Devices and pipes, and some network drives, do not number their files.
static uint64_t number_from_name(const char *path)
{
    char *absolute = vb_path_absolute(path);
    char *folded = vb_system_fold_name(absolute);
    uint64_t number = 0;
    for (const char *at = folded; *at; at++)
        number = (number + (unsigned char)*at) * 0x9e3779b97f4a7c15U;
    free(folded);
    free(absolute);
    return number;
}

bool vb_system_path_status(const char *path, vb_file_status *status)
{
    // Opening a named pipe to look at it would use up its connection.
    if (_strnicmp(path, "\\\\.\\pipe\\", 9) == 0) {
        *status = (vb_file_status){.kind = VB_KIND_STREAM};
    } else {
        HANDLE handle =
            vb_wide_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
        if (handle == INVALID_HANDLE_VALUE)
            return false;
        *status = status_of(handle);
        CloseHandle(handle);
    }
    if (status->number == 0)
        status->number = number_from_name(path);
    return true;
}

vb_handle vb_system_open(const char *path)
{
    return (vb_handle)vb_wide_open(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

bool vb_system_close(vb_handle handle)
{
    return CloseHandle((HANDLE)handle);
}

vb_file_kind vb_system_kind(vb_handle handle)
{
    vb_file_kind kind = status_of((HANDLE)handle).kind;
    LARGE_INTEGER position = {0};
    if (kind == VB_KIND_FILE)
        SetFilePointerEx((HANDLE)handle, position, &position, FILE_CURRENT);
    return position.QuadPart != 0 ? VB_KIND_STREAM : kind;
}

uint64_t vb_system_size(vb_handle handle)
{
    LARGE_INTEGER size;
    return GetFileSizeEx((HANDLE)handle, &size) ? (uint64_t)size.QuadPart : 0;
}

uint64_t vb_system_room(vb_handle handle, const char *path)
{
    (void)handle;
    char *folder = vb_path_beside(path, "./");
    wchar_t *wide = vb_wide_path(folder);
    ULARGE_INTEGER room;
    bool is_known = GetDiskFreeSpaceExW(wide, &room, NULL, NULL);
    free(wide);
    free(folder);
    return is_known ? room.QuadPart : UINT64_MAX;
}

bool vb_system_reserve(vb_handle handle, uint64_t size)
{
    FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = (LONGLONG)size};
    return SetFileInformationByHandle((HANDLE)handle, FileEndOfFileInfo, &end, sizeof end);
}

static OVERLAPPED *place_at(uint64_t offset, OVERLAPPED *place)
{
    *place = (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    return offset == VB_IN_ORDER ? NULL : place;
}

int64_t vb_system_read(vb_handle handle, uint64_t offset, void *data, size_t size)
{
    OVERLAPPED place;
    DWORD count = 0;
    if (ReadFile((HANDLE)handle, data, (DWORD)VB_MIN(size, MOST_AT_ONCE), &count,
                 place_at(offset, &place)))
        return count;
    return GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE ? 0 : -1;
}

int64_t vb_system_write(vb_handle handle, uint64_t offset, const void *data, size_t size)
{
    OVERLAPPED place;
    DWORD count = 0;
    if (!WriteFile((HANDLE)handle, data, (DWORD)VB_MIN(size, MOST_AT_ONCE), &count,
                   place_at(offset, &place)))
        return -1;
    return count;
}
