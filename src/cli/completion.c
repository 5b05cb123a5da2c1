#include "base/embedded.h"
#include "cli/commands.h"
#include "volume/format.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

// Prints the known words of that kind, each after a space.
static void print_words(cli_word word, const char *placeholder)
{
    if (word == CLI_WORD_FORMAT)
        for (size_t i = 0; i < vb_format_count; i++)
            printf(" %s", vb_formats[i].name);
    if (word == CLI_WORD_PRESET || word == CLI_WORD_BUILT_IN)
        for (size_t i = 0; i < vb_embedded_file_count; i++) {
            char name[64];
            if (sscanf(vb_embedded_files[i].path, "presets/%63[^.]", name) == 1)
                printf(" %s", name);
        }
    if (word == CLI_WORD_CHOICE || word == CLI_WORD_HINT) {
        putchar(' ');
        for (const char *at = placeholder; *at && !isupper((unsigned char)*at); at++)
            putchar(*at == '|' ? ' ' : *at);
    }
}

static bool takes_files(cli_word word)
{
    return word == CLI_WORD_FILE || word == CLI_WORD_PRESET;
}

static void print_bash_offer(cli_word word, const char *placeholder)
{
    fputs(") words='", stdout);
    print_words(word, placeholder);
    printf("' files=%s ;;\n", takes_files(word) ? "yes" : "");
}

static void print_bash_command(const cli_command *command)
{
    printf("    %s)\n        case $previous:$current in\n", command->name);
    for (size_t i = 0; i < cli_option_count; i++) {
        const cli_option *option = &cli_option_table[i];
        if (!(option->commands & command->bit) || !option->placeholder || option->implied)
            continue;
        printf("        --%s:*", option->name);
        if (option->letter)
            printf(" | -%c:*", option->letter);
        print_bash_offer(option->word, option->placeholder);
    }
    fputs("        *:-*) words='", stdout);
    for (size_t i = 0; i < cli_option_count; i++)
        if (cli_option_table[i].commands & command->bit)
            printf(" --%s", cli_option_table[i].name);
    fputs("' ;;\n        *", stdout);
    print_bash_offer(command->word, command->operands);
    puts("        esac ;;");
}

static void print_bash(void)
{
    puts("# shellcheck shell=bash\n_volbake() {\n"
         "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
         "    local words='' files='' command=''\n"
         "    ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}\n"
         "    case $command in");
    for (size_t i = 0; i < cli_command_count; i++)
        print_bash_command(&cli_commands[i]);
    fputs("    '') words='--help --version", stdout);
    for (size_t i = 0; i < cli_command_count; i++)
        printf(" %s", cli_commands[i].name);
    puts("' ;;\n    esac\n"
         "    mapfile -t COMPREPLY < <(\n"
         "        compgen -W \"$words\" -- \"$current\"\n"
         "        [[ $files ]] && compgen -f -- \"$current\"\n"
         "    )\n}\ncomplete -o filenames -F _volbake volbake");
}

// Between single quotes.
static void print_zsh_help(const char *help)
{
    for (; *help; help++)
        if (*help == '\'')
            fputs("'\\''", stdout);
        else
            putchar(*help);
}

static void print_zsh_action(cli_word word, const char *placeholder)
{
    fputs(":value:{compadd --", stdout);
    print_words(word, placeholder);
    fputs(takes_files(word) ? "; _files}" : "}", stdout);
}

static void print_zsh_option(const cli_option *option)
{
    printf("            '%s'", option->type == CLI_LIST ? "*" : "");
    const char *joint = option->implied ? "=-" : option->placeholder ? "=" : "";
    if (option->letter)
        printf("{-%c,--%s%s}'[", option->letter, option->name, joint);
    else
        printf("--%s%s'[", option->name, joint);
    print_zsh_help(option->help);
    putchar(']');
    if (option->placeholder)
        print_zsh_action(option->word, option->placeholder);
    puts("' \\");
}

static void print_zsh(void)
{
    puts("#compdef volbake\nif ((CURRENT == 2)); then\n    local -a subcommands=(");
    for (size_t i = 0; i < cli_command_count; i++) {
        printf("        '%s:", cli_commands[i].name);
        print_zsh_help(cli_commands[i].help);
        puts("'");
    }
    puts("    )\n    _describe command subcommands\n    return\nfi\n"
         "shift words\n((CURRENT--))\ncase $words[1] in");
    for (const cli_command *command = cli_commands; command < cli_commands + cli_command_count;
         command++) {
        printf("    %s)\n        _arguments \\\n", command->name);
        for (size_t i = 0; i < cli_option_count; i++)
            if (cli_option_table[i].commands & command->bit)
                print_zsh_option(&cli_option_table[i]);
        fputs("            '*", stdout);
        print_zsh_action(command->word, command->operands);
        puts("' ;;");
    }
    puts("esac");
}

static void print_powershell_offer(const char *command, const char *after, cli_word word,
                                   const char *placeholder)
{
    printf("        '%s %s' = '", command, after);
    print_words(word, placeholder);
    printf("%s'\n", takes_files(word) ? " <file>" : "");
}

static void print_powershell_command(const cli_command *command)
{
    print_powershell_offer(command->name, "", command->word, command->operands);
    printf("        '%s -' = '", command->name);
    for (size_t i = 0; i < cli_option_count; i++)
        if (cli_option_table[i].commands & command->bit)
            printf(" --%s", cli_option_table[i].name);
    puts("'");
    for (size_t i = 0; i < cli_option_count; i++) {
        const cli_option *option = &cli_option_table[i];
        if (!(option->commands & command->bit) || !option->placeholder || option->implied)
            continue;
        char name[64];
        snprintf(name, sizeof name, "--%s", option->name);
        print_powershell_offer(command->name, name, option->word, option->placeholder);
        if (option->letter)
            print_powershell_offer(command->name, (char[]){'-', option->letter, '\0'}, option->word,
                                   option->placeholder);
    }
}

// The table's keys are a command and the word before the cursor.
static void print_powershell(void)
{
    puts("Register-ArgumentCompleter -Native -CommandName volbake, volbake.exe -ScriptBlock {\n"
         "    param($current, $line, $cursor)\n    $offers = @{");
    for (size_t i = 0; i < cli_command_count; i++)
        print_powershell_command(&cli_commands[i]);
    fputs("    }\n    $words = '--help --version", stdout);
    for (size_t i = 0; i < cli_command_count; i++)
        printf(" %s", cli_commands[i].name);
    puts("'\n"
         "    $before = @($line.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor "
         "})\n"
         "    if ($before.Count -gt 1) {\n"
         "        $key = \"$($before[1]) $($before[-1])\"\n"
         "        if (-not $offers.ContainsKey($key)) { $key = \"$($before[1]) \" }\n"
         "        if ($current.StartsWith('-')) { $key = \"$($before[1]) -\" }\n"
         "        $words = [string]$offers[$key]\n"
         "    }\n"
         "    -split $words | Where-Object { $_ -ne '<file>' -and $_.StartsWith($current) }\n"
         "    if ($words.EndsWith('<file>')) {\n"
         "        [Management.Automation.CompletionCompleters]::CompleteFilename($current)\n"
         "    }\n}");
}

bool cli_completion(const cli_options *options, vb_error *error)
{
    const char *shell = cli_operand(options);
    if (strcmp(shell, "bash") == 0)
        print_bash();
    else if (strcmp(shell, "zsh") == 0)
        print_zsh();
    else if (strcmp(shell, "powershell") == 0)
        print_powershell();
    else
        return vb_fail(error, VB_BAD_INPUT,
                       "there is completion for bash, zsh and powershell, not '%s'", shell);
    return true;
}
