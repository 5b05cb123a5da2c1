#include "base/font.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/windows/wide.h"

#include <stdlib.h>
#include <wchar.h>

char *vb_font_find(vb_font_style style)
{
    // Wine has none of Windows' fonts, but registers those of its host.
    static const wchar_t *const names[][4] = {
        [VB_FONT_SANS] = {L"Segoe UI", L"Arial", L"DejaVu Sans", L"Tahoma"},
        [VB_FONT_SANS_BOLD] = {L"Segoe UI Bold", L"Arial Bold", L"DejaVu Sans Bold",
                               L"Tahoma Bold"},
        [VB_FONT_MONO] = {L"Consolas", L"Courier New", L"DejaVu Sans Mono", L"Tahoma"},
    };
    wchar_t folder[MAX_PATH] = L"";
    GetWindowsDirectoryW(folder, VB_COUNT(folder));
    for (size_t i = 0; i < VB_COUNT(names[style]); i++) {
        wchar_t key[64];
        swprintf(key, VB_COUNT(key), L"%ls (TrueType)", names[style][i]);
        wchar_t value[MAX_PATH];
        DWORD size = sizeof value;
        if (RegGetValueW(HKEY_LOCAL_MACHINE,
                         L"SOFTWARE\\Microsoft\\Windows NT\\CurrentVersion\\Fonts", key,
                         RRF_RT_REG_SZ, NULL, value, &size) != ERROR_SUCCESS)
            continue;
        char *windows = vb_narrow(folder);
        char *fonts = vb_path_in_folder(windows, "Fonts");
        char *file = vb_narrow(value);
        char *path = vb_path_in_folder(fonts, file);
        free(file);
        free(fonts);
        free(windows);
        if (vb_path_is_file(path))
            return path;
        free(path);
    }
    return NULL;
}
