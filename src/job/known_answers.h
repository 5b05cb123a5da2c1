// Tests a driver on small bakes whose bytes are known, since we cannot test every driver ourselves.
#pragma once

#include "base/text.h"
#include "gpu/context.h"

// Bakes the known recipes, and fails if one gives other bytes. They cover each kind of program and
// texel, mips, levelling, passes, an input, and readback in several transfers.
bool vb_known_answers_check(vb_gpu *gpu, vb_error *error);

// Opens a device as vb_gpu_open does. Unless it is llvmpipe, or the user's cache folder records
// that this driver and version passed, it must also pass the check; the time for that is added to
// `*check_seconds`. If it fails, "auto" appends a line to `notes` and goes on to the next device,
// and any other choice is an error.
vb_gpu *vb_gpu_open_checked(const char *choice, vb_text *notes, double *check_seconds,
                            vb_error *error);
