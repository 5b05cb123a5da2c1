// Turns the text of options into the typed values that the library takes.
#pragma once

#include "cli/options.h"

bool cli_parse_values(cli_options *options, vb_error *error);
