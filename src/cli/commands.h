// The commands. Each has the file of its name, and convert shares that of bake.
#pragma once

#include "cli/options.h"

bool cli_bake(const cli_options *options, vb_error *error);
bool cli_view(const cli_options *options, vb_error *error);
bool cli_info(const cli_options *options, vb_error *error);
bool cli_convert(const cli_options *options, vb_error *error);
bool cli_check(const cli_options *options, vb_error *error);
bool cli_presets(const cli_options *options, vb_error *error);
bool cli_functions(const cli_options *options, vb_error *error);
bool cli_shader(const cli_options *options, vb_error *error);
bool cli_devices(const cli_options *options, vb_error *error);
bool cli_schema(const cli_options *options, vb_error *error);
bool cli_completion(const cli_options *options, vb_error *error);
bool cli_manual(const cli_options *options, vb_error *error);

// Opens a job with the command line's options, and prints its notes. `path` may be NULL.
volbake_job *cli_open(const cli_options *options, const char *path, volbake_use use,
                      vb_error *error);

// For NULL, the list of commands.
void cli_print_help(const cli_command *command);

// The first operand, or NULL.
static inline const char *cli_operand(const cli_options *options)
{
    return options->operands ? options->operands[0] : NULL;
}
