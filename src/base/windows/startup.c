#include "base/startup.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/windows/console.h"
#include "base/windows/wide.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stb_ds.h>
#include <stdlib.h>

void vb_startup_prepare(void)
{
    FILE *const streams[] = {stdin, stdout, stderr};
    for (size_t i = 0; i < 3; i++)
        if (_fileno(streams[i]) >= 0)
            _setmode(_fileno(streams[i]), _O_BINARY);
    // A console can garble a character that arrives in pieces.
    if (vb_is_terminal(stdout))
        setvbuf(stdout, NULL, _IOFBF, VB_MIB);
    vb_console_prepare();
    atexit(vb_console_restore);
}

// main's own are in a code page that cannot hold every name.
char **vb_startup_arguments(char **arguments)
{
    (void)arguments;
    static char **words;
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    for (int i = 1; i < count; i++)
        arrput(words, vb_narrow(wide[i]));
    arrput(words, NULL);
    LocalFree(wide);
    return words;
}

// No command has a dot or a drive. A folder may hold slices.
bool vb_startup_is_dropped(const char *word)
{
    return (strchr(word, '.') || vb_path_root_length(word)) && vb_path_exists(word);
}

bool vb_startup_from_desktop(const char *dropped)
{
    // A shell would share the console. Explorer says how to show the window; build tools that make
    // a console hide it or take the output.
    DWORD process = 0;
    STARTUPINFOW start;
    GetStartupInfoW(&start);
    bool is_shown = start.dwFlags & STARTF_USESHOWWINDOW && start.wShowWindow != SW_HIDE;
    if (!is_shown || !vb_is_terminal(stderr) || GetConsoleProcessList(&process, 1) != 1)
        return false;
    if (dropped && vb_path_root_length(dropped)) {
        char *folder = vb_path_beside(dropped, ".");
        wchar_t *wide = vb_wide_path(folder);
        SetCurrentDirectoryW(wide);
        free(wide);
        free(folder);
    }
    return true;
}

void vb_startup_set_variable(const char *name, const char *value)
{
    _putenv_s(name, value ? value : "");
}
