#include "base/startup.h"

#include "base/machine.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

void vb_startup_prepare(void)
{
    // Read-only, so that writing to a closed stream still fails.
    int filler = 0;
    do
        filler = open("/dev/null", O_RDONLY);
    while (filler >= 0 && filler <= STDERR_FILENO);
    close(filler);

    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
#ifdef M_ARENA_MAX
    // glibc would reserve 64 MiB for each of the driver's threads, until none is left.
    if (vb_machine_address_space() != UINT64_MAX)
        mallopt(M_ARENA_MAX, 1);
#endif
}

char **vb_startup_arguments(char **arguments)
{
    return arguments + (*arguments != NULL);
}

char **vb_startup_expand(const char *word)
{
    (void)word; // the shell has done it
    return NULL;
}

bool vb_startup_is_dropped(const char *word)
{
    (void)word;
    return false;
}

bool vb_startup_from_desktop(const char *dropped)
{
    (void)dropped;
    return false;
}

void vb_startup_set_variable(const char *name, const char *value)
{
    if (value)
        setenv(name, value, 1);
    else
        unsetenv(name);
}
