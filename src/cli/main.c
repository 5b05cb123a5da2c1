#include "base/interrupt.h"
#include "base/process.h"
#include "base/startup.h"
#include "cli/commands.h"
#include "cli/messages.h"

static bool run(const cli_options *options, vb_error *error)
{
    for (size_t i = 0; i < cli_option_count; i++)
        if (options->times_given[i] > 1)
            cli_note("--%s is given more than once; the last one counts", cli_option_table[i].name);
    if (options->version)
        puts("volbake " VOLBAKE_VERSION);
    else if (options->help)
        cli_print_help(options->command);
    else if (!options->command->run(options, error))
        return false;
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           vb_fail(error, VB_FAILED, "cannot write to standard output");
}

int main(int count, char **arguments)
{
    vb_startup_prepare();
    vb_interrupt_install(cli_farewell());
    cli_options options = {0};
    vb_error error = {0};
    bool ok = cli_parse(arguments + (count > 0), &options, &error);
    cli_set_quiet(options.quiet);
    ok = ok && run(&options, &error);
    if (!ok)
        cli_print_error(&error);
    cli_options_free(&options);
    return ok ? 0 : (int)(error.status == VB_OK ? VB_FAILED : error.status);
}
