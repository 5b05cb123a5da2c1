// The command line: one table of commands and one of options, behind parsing, help, the manual
// page and shell completion.
#pragma once

#include "base/error.h"

#include <volbake.h>

enum { CLI_MAX_OPTIONS = 96 };

// What was typed. NULL, 0 and false are "not given"; lists are stb_ds arrays.
typedef struct {
    const struct cli_command *command;
    const char **operands;
    uint8_t times_given[CLI_MAX_OPTIONS]; // for each row of the option table, up to 2

    volbake_options library; // with the texts below, parsed
    const char *size;
    const char *scale;
    const char *seed;
    const char *frame;
    const char **channels;
    const char **parameters;
    const char **inputs;
    bool mips;
    bool no_mips;
    bool srgb;
    bool no_srgb;
    const char **outputs;
    const char *slices;

    volbake_layout layout; // likewise
    const char *input_size;
    const char *input_offset;

    const char *depfile;
    bool depfile_is_absolute;
    const char *depfile_target;
    const char *report;
    bool list_outputs;
    const char *device;
    uint64_t max_memory;

    const char *mode;
    const char *look;
    const char *compare;
    const char *shown_frame;
    const char *screenshot;
    const char *window;
    const char *axis;
    const char *slice;
    const char *shown_channel;
    const char *level;
    const char *threshold;
    bool tile;

    bool json;
    bool quiet;
    bool help;
    bool version;

    // What the overrides point to.
    volbake_named_text *channel_values;
    volbake_named_number *parameter_values;
    volbake_named_text *input_values;
    char **names;
} cli_options;

// One bit for each command that has options of its own.
enum {
    CLI_BAKE = 1 << 0,
    CLI_VIEW = 1 << 1,
    CLI_INFO = 1 << 2,
    CLI_CONVERT = 1 << 3,
    CLI_CHECK = 1 << 4,
    CLI_SHADER = 1 << 5,
    CLI_OTHER = 1 << 6,
    CLI_ALL = (1 << 7) - 1,
};

// What a word can be, for completion.
typedef enum {
    CLI_WORD_FREE,
    CLI_WORD_FILE,
    CLI_WORD_PRESET, // a file or a built-in name
    CLI_WORD_BUILT_IN,
    CLI_WORD_FORMAT,
    CLI_WORD_CHOICE, // one of those in its placeholder: a|b|c
    CLI_WORD_HINT,   // likewise, but others are allowed, and a capital stands for them
} cli_word;

typedef struct cli_command {
    const char *name;
    unsigned bit;
    const char *operands;
    cli_word word;
    unsigned least; // operands
    unsigned most;
    bool (*run)(const cli_options *options, vb_error *error);
    const char *help;
} cli_command;

typedef enum {
    CLI_FLAG,  // bool
    CLI_TEXT,  // const char *
    CLI_LIST,  // const char **; the option may be repeated
    CLI_COUNT, // uint32_t from 1 to `most`
    CLI_BYTES, // uint64_t, typed with K, M or G
} cli_type;

typedef struct {
    const char *name;
    const char *placeholder; // NULL for a flag
    cli_type type;
    size_t offset; // in cli_options
    unsigned commands;
    const char *help;
    char letter;
    cli_word word;
    uint32_t most;
    const char *implied; // the value when none is given, which makes it optional
} cli_option;

extern const cli_command cli_commands[];
extern const size_t cli_command_count;
extern const cli_option cli_option_table[];
extern const size_t cli_option_count;

// `arguments` ends with NULL. Leaves `command` NULL where only --help or --version is asked for.
bool cli_parse(char **arguments, cli_options *options, vb_error *error);
void cli_options_free(cli_options *options);

// A whole decimal number with nothing around it.
bool cli_parse_number(const char *text, size_t length, uint64_t *number);
