#include "cli/options.h"

#include "base/memory.h"
#include "base/text.h"
#include "cli/values.h"
#include "expr/hint.h"

#include <ctype.h>
#include <errno.h>
#include <stb_ds.h>
#include <stdio.h>
#include <strings.h>

typedef struct {
    char **next; // ends with NULL
    cli_options *options;
    vb_error *error;
} parser;

bool cli_parse_number(const char *text, size_t length, uint64_t *number)
{
    if (!isdigit((unsigned char)text[0]))
        return false;
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return errno == 0 && end == text + length;
}

static bool parse_bytes(const char *text, uint64_t *bytes)
{
    char *unit = NULL;
    double amount = isdigit((unsigned char)text[0]) ? strtod(text, &unit) : 0;
    if (!unit)
        return false;
    unit += *unit == ' ';
    static const char prefixes[] = "KMGT";
    const char *prefix = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    if (prefix) {
        amount *= (double)((uint64_t)1024 << 10 * (prefix - prefixes));
        unit += 1 + (tolower((unsigned char)unit[1]) == 'i');
    }
    if ((*unit && strcasecmp(unit, "b") != 0) || amount < 1 || amount > 0x1p62)
        return false;
    *bytes = (uint64_t)amount;
    return true;
}

static bool is_choice(const char *choices, const char *word)
{
    for (const char *at = choices; *at; at += *at == '|') {
        size_t length = strcspn(at, "|");
        if (strlen(word) == length && strncasecmp(at, word, length) == 0)
            return true;
        at += length;
    }
    return false;
}

static bool store_text(const cli_option *option, const char *value, const char **field,
                       vb_error *error)
{
    if (option->word == CLI_WORD_CHOICE && !is_choice(option->placeholder, value))
        return vb_fail(error, VB_BAD_INPUT, "--%s takes one of %s, not '%s'", option->name,
                       option->placeholder, value);
    *field = value;
    return true;
}

static bool store_count(const cli_option *option, const char *value, uint32_t *field,
                        vb_error *error)
{
    uint64_t count = 0;
    if (!cli_parse_number(value, strlen(value), &count) || count < 1 || count > option->most)
        return vb_fail(error, VB_BAD_INPUT, "--%s takes a whole number from 1 to %u, not '%s'",
                       option->name, option->most, value);
    *field = (uint32_t)count;
    return true;
}

static bool store_bytes(const cli_option *option, const char *value, uint64_t *field,
                        vb_error *error)
{
    return parse_bytes(value, field) ||
           vb_fail(error, VB_BAD_INPUT, "--%s takes a size such as 16M or 1G, not '%s'",
                   option->name, value);
}

static bool store(const cli_option *option, const char *value, cli_options *options,
                  vb_error *error)
{
    uint8_t *times = &options->times_given[option - cli_option_table];
    bool may_repeat = option->type == CLI_FLAG || option->type == CLI_LIST;
    *times = *times && !may_repeat ? 2 : 1;
    void *field = (char *)options + option->offset;
    switch (option->type) {
    case CLI_FLAG:
        *(bool *)field = true;
        return true;
    case CLI_LIST:
        arrput(*(const char ***)field, value);
        return true;
    case CLI_TEXT:
        return store_text(option, value, field, error);
    case CLI_COUNT:
        return store_count(option, value, field, error);
    case CLI_BYTES:
        return store_bytes(option, value, field, error);
    }
    return false;
}

// `name` is a long name, or a letter alone.
static const cli_option *find_option(const char *name, unsigned commands)
{
    for (size_t i = 0; i < cli_option_count; i++) {
        const cli_option *option = &cli_option_table[i];
        bool named = name[0] && !name[1] ? name[0] == option->letter : !strcmp(name, option->name);
        if (named && (option->commands & commands))
            return option;
    }
    return NULL;
}

static bool fail_elsewhere(const cli_option *option, const cli_command *command, vb_error *error)
{
    if (!command)
        return vb_fail(error, VB_BAD_INPUT, "a command must come before --%s; see volbake --help",
                       option->name);
    char prefixed[64];
    snprintf(prefixed, sizeof prefixed, "input-%s", option->name);
    if (find_option(prefixed, command->bit))
        return vb_fail(error, VB_BAD_INPUT, "--%s does not apply to %s; did you mean --%s?",
                       option->name, command->name, prefixed);
    return vb_fail(error, VB_BAD_INPUT, "--%s does not apply to %s; see volbake %s --help",
                   option->name, command->name, command->name);
}

static bool fail_unknown(const char *typed, const char *name, const cli_command *command,
                         vb_error *error)
{
    const cli_option *elsewhere = find_option(name, CLI_ALL);
    if (elsewhere)
        return fail_elsewhere(elsewhere, command, error);
    vb_hint hint = {.typed = typed, .length = strcspn(typed, "=")};
    for (size_t i = 0; i < cli_option_count; i++) {
        char spelt[64];
        snprintf(spelt, sizeof spelt, "--%s", cli_option_table[i].name);
        if (cli_option_table[i].commands & (command ? command->bit : CLI_OTHER))
            vb_hint_offer(&hint, spelt);
    }
    return vb_fail(error, VB_BAD_INPUT, "unknown option '%s'%s", typed,
                   hint.text[0] ? hint.text : "; see --help");
}

// The value of an option that has none attached.
static const char *take_value(parser *self, const cli_option *option)
{
    const char *next = *self->next;
    uint64_t number = 0;
    if (option->implied && !(next && cli_parse_number(next, strlen(next), &number)))
        return option->implied;
    if (!next || strncmp(next, "--", 2) == 0)
        return NULL;
    self->next++;
    return next;
}

static bool parse_option(parser *self, const char *typed)
{
    bool is_long = typed[1] == '-';
    size_t length = is_long ? strcspn(typed + 2, "=") : 1;
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)length, typed + 1 + is_long);
    const char *rest = typed + 1 + is_long + length;
    const char *value = *rest ? rest + (*rest == '=') : NULL;

    const cli_command *command = self->options->command;
    const cli_option *option = find_option(name, command ? command->bit : CLI_OTHER);
    // -size is a misspelt --size, and -output must not write the file "utput".
    if (!is_long && value && (!option || find_option(typed + 1, CLI_ALL)))
        return vb_fail(self->error, VB_BAD_INPUT, "unknown option '%s'; long options start with --",
                       typed);
    if (!option)
        return fail_unknown(typed, name, command, self->error);
    if (option->type == CLI_FLAG)
        return value ? vb_fail(self->error, VB_BAD_INPUT, "--%s takes no value", option->name)
                     : store(option, NULL, self->options, self->error);
    value = value ? value : take_value(self, option);
    if (!value || !*value)
        return vb_fail(self->error, VB_BAD_INPUT, "--%s needs a value: %s", option->name,
                       option->placeholder);
    if (option->letter == 'c' && !strchr(value, '=') && command && command->bit == CLI_VIEW)
        option = find_option("show", CLI_VIEW);
    return store(option, value, self->options, self->error);
}

static bool parse_command(const char *name, cli_options *options, vb_error *error)
{
    if (strcmp(name, "help") == 0) {
        options->help = true;
        return true;
    }
    vb_hint hint = {.typed = name, .length = strlen(name)};
    for (size_t i = 0; i < cli_command_count; i++) {
        if (strcmp(name, cli_commands[i].name) == 0) {
            options->command = &cli_commands[i];
            return true;
        }
        vb_hint_offer(&hint, cli_commands[i].name);
    }
    return vb_fail(error, VB_BAD_INPUT, "unknown command '%s'%s", name,
                   hint.text[0] ? hint.text : "; see volbake --help");
}

static bool check_operands(const cli_options *options, vb_error *error)
{
    const cli_command *command = options->command;
    if (!command)
        return vb_fail(error, VB_BAD_INPUT,
                       "no command given. Try volbake bake cloud-shape, or see volbake --help");
    size_t count = arrlenu(options->operands);
    if (count > command->most)
        return vb_fail(error, VB_BAD_INPUT, "unexpected '%s'; the usage is volbake %s %s%s",
                       options->operands[command->most], command->name, command->operands,
                       command->bit == CLI_CONVERT ? " -o OUT" : "");
    bool needs_preset = command->word == CLI_WORD_PRESET && !options->channels &&
                        (command->bit != CLI_VIEW || options->screenshot);
    if (count < command->least || (count == 0 && needs_preset))
        return vb_fail(error, VB_BAD_INPUT, "%s needs %s%s", command->name, command->operands,
                       needs_preset ? ", or a channel given with -c; see volbake presets" : "");
    return true;
}

static bool check_device(const char *device, vb_error *error)
{
    uint64_t number = 0;
    return !device || is_choice("auto|gpu|cpu", device) ||
           cli_parse_number(device, strlen(device), &number) ||
           vb_fail(error, VB_BAD_INPUT, "--device takes auto, gpu, cpu or a number, not '%s'",
                   device);
}

bool cli_parse(char **arguments, cli_options *options, vb_error *error)
{
    parser self = {arguments, options, error};
    bool only_operands = false;
    bool ok = true;
    while (ok && *self.next) {
        const char *word = *self.next++;
        if (!only_operands && strcmp(word, "--") == 0)
            only_operands = true;
        else if (!only_operands && word[0] == '-' && word[1])
            ok = parse_option(&self, word);
        else if (!options->command)
            ok = parse_command(word, options, error);
        else
            arrput(options->operands, word);
    }
    if (!ok || options->help || options->version)
        return ok;
    return check_operands(options, error) && check_device(options->device, error) &&
           cli_parse_values(options, error);
}

void cli_options_free(cli_options *options)
{
    for (size_t i = 0; i < cli_option_count; i++)
        if (cli_option_table[i].type == CLI_LIST) {
            void *field = (char *)options + cli_option_table[i].offset;
            arrfree(*(const char ***)field);
        }
    arrfree(options->operands);
    arrfree(options->channel_values);
    arrfree(options->parameter_values);
    arrfree(options->input_values);
    vb_strings_free(options->names);
}
