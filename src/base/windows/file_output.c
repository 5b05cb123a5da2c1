#define _CRT_RAND_S // NOLINT(*-reserved-identifier,cert-dcl*): asks for rand_s
#include <stdlib.h>

#include "base/system.h"
#include "base/text.h"
#include "base/windows/wide.h"

bool vb_system_may_write(const char *path)
{
    if (_strnicmp(path, "\\\\.\\", 4) == 0) // a pipe or device has no attributes
        return true;
    wchar_t *wide = vb_wide_path(path);
    DWORD attributes = GetFileAttributesW(wide);
    free(wide);
    SetLastError(ERROR_FILE_READ_ONLY);
    return attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_READONLY);
}

vb_handle vb_system_open_stream(const char *path)
{
    return (vb_handle)vb_wide_open(path, GENERIC_WRITE, OPEN_EXISTING, 0);
}

vb_handle vb_system_create(const char *path)
{
    return (vb_handle)vb_wide_open(path, GENERIC_READ | GENERIC_WRITE | DELETE, CREATE_NEW,
                                   FILE_ATTRIBUTE_NORMAL);
}

// Unlike FILE_FLAG_DELETE_ON_CLOSE, this can be undone.
static bool delete_on_close(vb_handle handle, bool deletes)
{
    FILE_DISPOSITION_INFO disposition = {deletes};
    return SetFileInformationByHandle((HANDLE)handle, FileDispositionInfo, &disposition,
                                      sizeof disposition);
}

vb_handle vb_system_create_fleeting(const char *path)
{
    vb_handle handle = vb_system_create(path);
    if (handle < 0 || delete_on_close(handle, true))
        return handle;
    vb_system_close(handle);
    vb_system_remove(path);
    return -1;
}

bool vb_system_keep(vb_handle handle, const char *path)
{
    (void)path;
    return delete_on_close(handle, false);
}

// vb_system_exchange carries them over.
void vb_system_copy_permissions(vb_handle handle, const char *path)
{
    (void)handle;
    (void)path;
}

void vb_system_remove(const char *path)
{
    wchar_t *wide = vb_wide_path(path);
    DeleteFileW(wide);
    free(wide);
}

bool vb_system_rename(const char *from, const char *to)
{
    wchar_t *wide_from = vb_wide_path(from);
    wchar_t *wide_to = vb_wide_path(to);
    bool ok = MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING);
    vb_wide_free(wide_from);
    vb_wide_free(wide_to);
    return ok;
}

bool vb_system_exchange(const char *from, const char *to)
{
    char *backup = vb_string_printf("%s-old", from);
    wchar_t *wide_backup = vb_wide_path(backup);
    wchar_t *wide_from = vb_wide_path(from);
    wchar_t *wide_to = vb_wide_path(to);
    bool ok =
        ReplaceFileW(wide_to, wide_from, wide_backup, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL);
    DWORD reason = GetLastError();
    // A failure can leave the old file under the backup's name too.
    if (!MoveFileW(wide_backup, ok ? wide_from : wide_to) && ok)
        DeleteFileW(wide_backup);
    free(wide_to);
    free(wide_from);
    free(wide_backup);
    free(backup);
    // This is how it tells of a file that is open elsewhere.
    SetLastError(reason == ERROR_UNABLE_TO_REMOVE_REPLACED ? ERROR_SHARING_VIOLATION : reason);
    return ok;
}

// Virus scanners and indexers also open a new file for a moment.
bool vb_system_wait_if_busy(void)
{
    DWORD reason = GetLastError();
    bool is_busy = reason == ERROR_SHARING_VIOLATION || reason == ERROR_ACCESS_DENIED ||
                   reason == ERROR_LOCK_VIOLATION || reason == ERROR_USER_MAPPED_FILE;
    if (is_busy)
        Sleep(100);
    SetLastError(reason);
    return is_busy;
}

// An open handle would only be in the way.
vb_handle vb_system_pin(const char *path)
{
    (void)path;
    return -1;
}

uint64_t vb_system_random(void)
{
    unsigned number = 0;
    rand_s(&number);
    return (uint64_t)GetCurrentProcessId() << 32 | number;
}
