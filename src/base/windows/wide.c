#include "base/windows/wide.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

wchar_t *vb_widen(const char *text)
{
    int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = calloc((size_t)length + 1, sizeof *wide);
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    return wide;
}

char *vb_narrow(const wchar_t *text)
{
    int length = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = calloc((size_t)length + 1, 1);
    if (narrow)
        WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, length, NULL, NULL);
    return narrow;
}

static char *full_path(const char *path)
{
    wchar_t *given = vb_widen(path);
    DWORD length = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *full = calloc((size_t)length + 1, sizeof *full);
    if (full)
        GetFullPathNameW(given, length, full, NULL);
    char *narrow = vb_narrow(full);
    free(full);
    free(given);
    return narrow;
}

wchar_t *vb_wide_path(const char *path)
{
    enum { SHORT_ENOUGH = MAX_PATH - 20 }; // a folder's limit is lower, and a backup's name longer
    char *full = full_path(path);
    if (!full)
        return NULL;
    bool is_share = strncmp(full, "\\\\", 2) == 0;
    bool stays = strlen(full) < SHORT_ENOUGH || (is_share && (full[2] == '?' || full[2] == '.'));
    const char *prefix = stays ? "" : is_share ? "\\\\?\\UNC" : "\\\\?\\";
    char *whole = vb_string_printf("%s%s", prefix, full + (is_share && !stays));
    wchar_t *wide = vb_widen(whole);
    free(whole);
    free(full);
    return wide;
}

char *vb_narrow_path(const wchar_t *path)
{
    bool is_share = wcsncmp(path, L"\\\\?\\UNC\\", 8) == 0;
    bool is_drive = wcsncmp(path, L"\\\\?\\", 4) == 0 && path[4] && path[5] == L':';
    char *narrow = vb_narrow(path + (is_share ? 6 : is_drive ? 4 : 0));
    if (narrow && is_share)
        narrow[0] = '/';
    for (char *at = narrow; at && (at = strchr(at, '\\'));)
        *at = '/';
    return narrow;
}

char *vb_narrow_variable(const wchar_t *name)
{
    const wchar_t *value = _wgetenv(name);
    return value && *value ? vb_narrow(value) : NULL;
}

void vb_wide_free(wchar_t *text)
{
    DWORD reason = GetLastError();
    free(text);
    SetLastError(reason);
}

HANDLE vb_wide_open(const char *path, DWORD access, DWORD disposition, DWORD flags)
{
    wchar_t *wide = vb_wide_path(path);
    HANDLE handle =
        CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    disposition, flags, NULL);
    vb_wide_free(wide);
    return handle;
}
