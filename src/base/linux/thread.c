#include "base/thread.h"
#include "base/system.h"

#include <locale.h>
#include <sched.h>
#include <signal.h>

void vb_system_run_plainly(void (*work)(void *), void *argument)
{
    sigset_t write_failures;
    sigemptyset(&write_failures);
    sigaddset(&write_failures, SIGPIPE);
    sigaddset(&write_failures, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &write_failures, NULL);
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    uselocale(plain);

    work(argument);

    uselocale(LC_GLOBAL_LOCALE);
    if (plain)
        freelocale(plain);
}

unsigned vb_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
}
