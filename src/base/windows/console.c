// The console's settings, and its Ctrl-C.
#include "base/windows/console.h"

#include "base/system.h"

#include <string.h>
#include <windows.h>

static UINT code_page;
static HANDLE screen;
static DWORD screen_mode;
static void (*on_interruption)(int cause);

void vb_console_prepare(void)
{
    code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    if (GetConsoleMode(errors, &screen_mode) &&
        SetConsoleMode(errors, screen_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING))
        screen = errors;
}

void vb_console_restore(void)
{
    if (code_page)
        SetConsoleOutputCP(code_page);
    if (screen)
        SetConsoleMode(screen, screen_mode);
}

// ExitProcess would run the driver's clean-up after ending its threads, which can hang.
void vb_system_end(int cause, const char *last_words)
{
    (void)cause;
    DWORD written = 0;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), last_words, (DWORD)strlen(last_words), &written,
              NULL);
    vb_console_restore();
    TerminateProcess(GetCurrentProcess(), CONTROL_C_EXIT);
}

// It runs on a thread of its own. Returning from the console's closing would end the process at
// once, even while files are being replaced.
static BOOL WINAPI on_event(DWORD event)
{
    on_interruption((int)event + 1);
    Sleep(INFINITE);
    return TRUE;
}

void vb_system_catch_interruptions(void (*handler)(int cause))
{
    on_interruption = handler;
    SetConsoleCtrlHandler(on_event, TRUE);
}
