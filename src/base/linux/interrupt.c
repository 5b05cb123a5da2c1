#include "base/system.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

void vb_system_end(int cause, const char *last_words)
{
    ssize_t ignored = write(STDERR_FILENO, last_words, strlen(last_words));
    (void)ignored;
    signal(cause, SIG_DFL);
    raise(cause);
}

void vb_system_catch_interruptions(void (*handler)(int cause))
{
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (signal(numbers[i], handler) == SIG_IGN) // under nohup, for example
            signal(numbers[i], SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}
