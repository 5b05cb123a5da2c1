#include "base/process.h"

#include "base/system.h"
#include "base/windows/wide.h"

#include <io.h>
#include <stdlib.h>

enum { LONGEST_PATH = 32768 };

static HANDLE reserved_output;

static vb_handle duplicate(HANDLE handle)
{
    HANDLE process = GetCurrentProcess();
    HANDLE copy = NULL;
    SetLastError(ERROR_INVALID_HANDLE);
    bool ok = handle != INVALID_HANDLE_VALUE && // which would stand for the process itself
              DuplicateHandle(process, handle, process, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS);
    return ok ? (vb_handle)copy : -1;
}

vb_handle vb_system_duplicate_input(void)
{
    return duplicate(GetStdHandle(STD_INPUT_HANDLE));
}

vb_handle vb_system_duplicate_output(void)
{
    return duplicate(reserved_output ? reserved_output : GetStdHandle(STD_OUTPUT_HANDLE));
}

void vb_process_reserve_output(void)
{
    reserved_output = (HANDLE)vb_system_duplicate_output();
    if (_fileno(stdout) >= 0 && _fileno(stderr) >= 0)
        _dup2(_fileno(stderr), _fileno(stdout));
}

// _isatty is also true of NUL.
bool vb_is_terminal(FILE *stream)
{
    DWORD mode = 0;
    return _fileno(stream) >= 0 && GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &mode);
}

char *vb_process_executable(void)
{
    wchar_t *wide = calloc(LONGEST_PATH, sizeof *wide);
    char *path = wide && GetModuleFileNameW(NULL, wide, LONGEST_PATH) ? vb_narrow_path(wide) : NULL;
    free(wide);
    return path;
}
