// The programs that volbake is compared with. Each is a subcommand, so that it runs as a child and
// pays for its start as volbake does. main.c lists their arguments.
#pragma once

#include "base/error.h"

#include <stdint.h>

bool bench_context_write(char **arguments, vb_error *error);
bool bench_untiled(char **arguments, vb_error *error);
bool bench_through_library(char **arguments, vb_error *error);
bool bench_copy(char **arguments, vb_error *error);
bool bench_blur_loop(char **arguments, vb_error *error);
bool bench_fastnoise2(char **arguments, vb_error *error);

bool bench_parse_number(const char *text, uint64_t least, uint64_t most, uint64_t *number,
                        vb_error *error);
