#include "base/process.h"

#include "base/system.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static int output = STDOUT_FILENO;

vb_handle vb_system_duplicate_output(void)
{
    return fcntl(output, F_DUPFD_CLOEXEC, 3);
}

void vb_process_reserve_output(void)
{
    output = (int)vb_system_duplicate_output();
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
