#include "base/interrupt.h"
#include "base/process.h"
#include "base/startup.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/messages.h"

#include <stb_ds.h>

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

static bool is_file_operand(const cli_options *options, const char *word)
{
    for (size_t i = 0; i < arrlenu(options->operands); i++)
        if (options->operands[i] == word)
            return options->command->word == CLI_WORD_FILE ||
                   options->command->word == CLI_WORD_PRESET;
    return false;
}

// A copy of the words with wildcards expanded, but only in files: an expression has stars too.
static char **expand_operands(char **words)
{
    cli_options options = {0};
    cli_parse(words, &options, &(vb_error){0});
    char **expanded = NULL;
    for (char **word = words; *word; word++) {
        char **paths = is_file_operand(&options, *word) ? vb_startup_expand(*word) : NULL;
        for (size_t i = 0; i < arrlenu(paths); i++)
            arrput(expanded, paths[i]);
        if (!paths)
            arrput(expanded, vb_string_printf("%s", *word));
        arrfree(paths);
    }
    arrput(expanded, NULL);
    cli_options_free(&options);
    return expanded;
}

int main(int count, char **arguments)
{
    (void)count;
    vb_startup_prepare();
    vb_interrupt_install(cli_farewell());
    char **words = vb_startup_arguments(arguments);
    const char *dropped =
        words[0] && !words[1] && vb_startup_is_dropped(words[0]) ? words[0] : NULL;
    bool from_desktop = (dropped || !words[0]) && vb_startup_from_desktop(dropped);
    char *view[] = {"view", words[0], NULL};
    words = expand_operands(dropped || from_desktop ? view : words);

    cli_options options = {0};
    vb_error error = {0};
    bool ok = cli_parse(words, &options, &error);
    cli_set_quiet(options.quiet);
    ok = ok && run(&options, &error);
    fflush(stdout);
    if (!ok)
        cli_print_error(&error);
    if (!ok && from_desktop) {
        fputs("Press Enter to close this window.\n", stderr);
        getchar();
    }
    cli_options_free(&options);
    vb_strings_free(words);
    return ok ? 0 : (int)(error.status == VB_OK ? VB_FAILED : error.status);
}
