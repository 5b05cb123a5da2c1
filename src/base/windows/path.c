#include "base/file.h"
#include "base/memory.h"
#include "base/system.h"
#include "base/windows/wide.h"

#include <ctype.h>
#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

const char vb_system_separators[] = "/\\";

static bool is_separator(char character)
{
    return character && strchr(vb_system_separators, character);
}

static size_t past_names(const char *path, size_t at, int count)
{
    for (int i = 0; i < count; i++) {
        at += strcspn(path + at, vb_system_separators);
        at += path[at] != '\0';
    }
    return at;
}

size_t vb_path_root_length(const char *path)
{
    if (isalpha((unsigned char)path[0]) && path[1] == ':')
        return 2U + is_separator(path[2]);
    if (!is_separator(path[0]) || !is_separator(path[1]))
        return is_separator(path[0]);
    // \\server\share\ and \\?\C:\ have two names, and \\?\UNC\server\share\ has four.
    return past_names(path, 2, _strnicmp(path + 2, "?\\UNC\\", 6) == 0 ? 4 : 2);
}

// Windows ignores case, and final dots and spaces.
char *vb_system_fold_name(const char *name)
{
    wchar_t *wide = vb_widen(name);
    if (!wide)
        return vb_string_printf("%s", name);
    for (size_t end = wcslen(wide); end > 0 && wcschr(L". ", wide[end - 1]); end--)
        wide[end - 1] = L'\0';
    char *folded = vb_narrow(CharUpperW(wide));
    free(wide);
    return folded;
}

bool vb_path_is_null(const char *path)
{
    return _stricmp(path, "NUL") == 0;
}

char *vb_path_absolute(const char *path)
{
    wchar_t *wide = vb_wide_path(path);
    char *absolute = wide ? vb_narrow_path(wide) : vb_string_printf("%s", path);
    free(wide);
    return absolute;
}

int vb_system_descriptor(const char *path)
{
    (void)path;
    return -1;
}

static char *final_path(const char *path)
{
    HANDLE handle = vb_wide_open(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (handle == INVALID_HANDLE_VALUE)
        return NULL;
    DWORD length = GetFinalPathNameByHandleW(handle, NULL, 0, 0);
    wchar_t *wide = calloc((size_t)length + 1, sizeof *wide);
    char *end = wide && GetFinalPathNameByHandleW(handle, wide, length + 1, 0)
                    ? vb_narrow_path(wide)
                    : NULL;
    free(wide);
    CloseHandle(handle);
    return end;
}

char *vb_system_follow(const char *path)
{
    bool is_link = false;
    if (strncmp(path, "\\\\.\\", 4) != 0) { // not a pipe or device
        wchar_t *wide = vb_wide_path(path);
        DWORD attributes = GetFileAttributesW(wide);
        free(wide);
        is_link =
            attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
    }
    char *end = is_link ? final_path(path) : NULL;
    return end ? end : vb_string_printf("%s", path);
}

char *vb_system_scratch_folder(void)
{
    wchar_t folder[MAX_PATH + 1] = L"";
    GetTempPathW(VB_COUNT(folder), folder);
    return vb_narrow(folder);
}

char *vb_path_cache_folder(void)
{
    char *local = vb_narrow_variable(L"LOCALAPPDATA");
    char *folder = local ? vb_string_printf("%s\\volbake", local) : NULL;
    free(local);
    return folder;
}

char **vb_folder_list(const char *path, vb_error *error)
{
    char *pattern = vb_path_in_folder(path, "*");
    wchar_t *wide = vb_wide_path(pattern);
    free(pattern);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide, &entry);
    vb_wide_free(wide);
    if (search == INVALID_HANDLE_VALUE) {
        if (GetLastError() != ERROR_FILE_NOT_FOUND) // as in an empty drive
            vb_path_fail(error, "list the folder", path);
        return NULL;
    }
    char **names = NULL;
    do
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0)
            arrput(names, vb_narrow(entry.cFileName));
    while (FindNextFileW(search, &entry));
    FindClose(search);
    return names;
}

bool vb_system_make_folder(const char *path)
{
    if (vb_path_exists(path)) // where creating is not allowed, Windows says only that
        return true;
    wchar_t *wide = vb_wide_path(path);
    bool ok = CreateDirectoryW(wide, NULL) || GetLastError() == ERROR_ALREADY_EXISTS;
    vb_wide_free(wide);
    return ok;
}
