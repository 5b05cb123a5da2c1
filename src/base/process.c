#include "base/process.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

void vb_process_prepare(void)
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
}

static int output = STDOUT_FILENO;

int vb_process_duplicate_output(void)
{
    return fcntl(output, F_DUPFD_CLOEXEC, 3);
}

void vb_process_reserve_output(void)
{
    output = vb_process_duplicate_output();
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

bool vb_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) == 1;
}

char *vb_process_executable(void)
{
    return realpath("/proc/self/exe", NULL);
}
