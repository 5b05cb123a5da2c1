// Windows takes UTF-16, and volbake holds UTF-8. Release each result with free().
#pragma once

#include <windows.h>

wchar_t *vb_widen(const char *text);
char *vb_narrow(const wchar_t *text);
// The path from the root, in the form that lifts the limit of 260 characters if it comes near.
wchar_t *vb_wide_path(const char *path);
// The reverse, with forward slashes.
char *vb_narrow_path(const wchar_t *path);
// A variable of the environment, or NULL.
char *vb_narrow_variable(const wchar_t *name);

// Releases memory, and keeps the reason of the latest failure.
void vb_wide_free(wchar_t *text);
// CreateFileW, which lets others do anything to the file meanwhile.
HANDLE vb_wide_open(const char *path, DWORD access, DWORD disposition, DWORD flags);
