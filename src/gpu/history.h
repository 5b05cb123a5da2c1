// Remembers which programs earlier processes would have liked to compile. A driver does not tell
// what its shader cache holds, and a clean build machine should not compile for a future that it
// will never have.
#pragma once

#include "gpu/context.h"

// Whether this was asked before about the same program and driver, as far as the driver's cache has
// been kept since.
bool vb_program_was_wanted(const vb_gpu *gpu, const char *text);
