// The command line that bakes what the viewer has tuned.
#pragma once

#include "base/text.h"

#include <volbake.h>

// Appends it, quoted for the shell. `preset` may be NULL.
void vb_bake_command(vb_text *command, const char *preset, const volbake_options *options);
